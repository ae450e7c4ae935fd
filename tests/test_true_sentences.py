"""Sentences that are easy to get wrong, each with its right value."""

import re

import numpy as np
import pandas as pd
import pytest

import dtree_core as dt
from dtree_core.analysis.comparison import noise
from dtree_core.analysis.comparison.noise_chart import noise_verdict
from dtree_core.analysis.comparison.partings import Comparison
from dtree_core.analysis.comparison.reasons import reasons
from dtree_core.analysis.evaluation.folds import Plan
from dtree_core.analysis.evaluation.report import verdict
from dtree_core.analysis.overfitting import overfitting_curve
from dtree_core.analysis.pruning.bound import bound_formula
from dtree_core.draw.faces import class_counts
from dtree_core.teach import prompts
from dtree_core.teach.marking import check
from dtree_core.teach.questions import questions_at
from dtree_core.text.document import to_text
from dtree_core.text.formula import words
from tests.test_truth import NAMES, fitted

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def test_the_books_figures_come_out_at_the_default_digits():
    working = str(fitted("play_tennis", "id3").explain())
    assert "= 0.940 bits" in working and "= 0.694 bits" in working
    assert "Gain(S, Outlook) = 0.9403 − 0.6935 = 0.247 bits" in working


def test_a_switch_that_pruning_hides_is_not_promised():
    partings = Comparison(fitted("lenses", "id3"), fitted("lenses", "c45")).partings
    proofs = [reasons(pair, NAMES)[-1].words for pair in partings]
    assert any("RIGHT grows the other's choice here, but pruning then" in p for p in proofs)


def test_missing_values_against_cart_stay_in_gini():
    left, right = fitted("labor", "c45", fractional_missing=False), fitted("labor", "cart")
    said = to_text(reasons(Comparison(left, right).pair_at(0, 0), NAMES))
    assert re.search(r"its decrease in Gini is 0\.494\. .* leaves 0\.078", said)


def test_an_identifier_does_not_set_the_bar_and_a_tie_is_not_a_win():
    stump = dt.fit(dt.load_dataset("play_tennis"), None, "id3", keep_identifiers=True, max_depth=1)
    assert {c.feature for c in noise.best_columns(stump, ["Day"]).values()} == {"Outlook"}
    scores, day = noise.random_column_scores(stump), noise.best_columns(stump)["gain"]
    assert "14 values ties with Day (0.940)" in noise_verdict(scores, "gain", day)


@pytest.mark.parametrize(
    ("limit", "option"),
    [({"max_depth": 1}, "alpha"), ({"min_leaf": 40}, "max_depth"), ({"min_gain": 0.3}, "min_leaf")],
)
def test_a_curve_starts_from_the_full_tree(limit, option):
    curve = overfitting_curve(fitted("iris", "cart", **limit), option, Plan("holdout"))
    assert curve.largest.n_leaves == 9


def test_a_leaf_that_raising_refilled_has_one_account():
    model = fitted("labor", "c45")
    leaves = [model.explain(node) for node in model.tree.walk() if node.is_leaf]
    (said,) = {str(x) for x in leaves if x.is_refilled and x.reason == "pure"}
    assert "every row that it was grown on is good" in said and "Every row here" not in said


def test_an_edit_in_a_raised_subtree_changes_the_drawn_node():
    model = fitted("labor", "c45")
    raised = [model.tree.node(id) for id in model.tree.raised_to.values()][:2]
    assert raised
    for node in [each for top in raised for each in (top, *top.children[:2])]:
        forced = model.with_split(node, "duration").tree.find(node.path)
        assert (forced.route, forced.test.feature) == (node.route, "duration")
        assert forced.weights == pytest.approx(node.weights)
        leaf = model.with_leaf(node).grown.find(node.path)
        assert (leaf.route, leaf.is_leaf) == (node.route, True)


def test_an_empty_leaf_names_its_parents_tie():
    model = fitted("credit-g", "c45")
    empty = [model.explain(node) for node in model.tree.walk() if node.is_empty]
    here = next(each for each in empty if each.tied_classes)
    assert "The vote is tied between good and bad" in str(here)
    assert check(questions_at(here)[-1], "bad").result == "right"


@pytest.mark.parametrize(
    ("table", "how", "said"),
    [
        ("credit-g", {}, "Chance alone could give that difference"),
        ("iris", {}, "That beats the baseline"),
        ("iris", {"training": True}, "The baseline is 33.3%"),
        ("lenses", {}, "With so few rows, the difference means little."),
    ],
)
def test_the_baseline_is_beaten_only_beyond_chance(table, how, said):
    found = verdict(dt.evaluate(fitted(table, "c45"), **how)).words
    assert said in found and ("beats" in found) == ("beats" in said)


def test_classes_that_are_numbers_do_not_run_into_their_counts():
    model = dt.fit(pd.DataFrame({"x": [*"aaaabbb"], "Y": [0] * 4 + [1] * 3}), "Y", "id3")
    assert "7 rows: 4 with Y = 0 and 3 with Y = 1." in str(model.explain())
    assert class_counts(model.tree, model.tree.root) == ["4 (Y = 0)", "3 (Y = 1)"]


def test_prune_says_why_the_watermelons_differ_from_the_book(open_page):
    app = open_page("prune", dataset="watermelon_2_train", algorithm="id3", pruning="reduced_error")
    said = "".join(element.proto.body for element in app.get("html"))
    assert "色泽 ties with 脐部" in said and "The book takes 脐部" in said


@pytest.mark.parametrize(
    ("typed", "slip"), [("0.694", "remainder"), ("0.293", "unweighted"), ("0.171", "natural_log")]
)
def test_a_slip_in_a_gain_that_was_not_divided_is_named(typed, slip):
    mark = check(questions_at(fitted("play_tennis", "c45").explain())[1], typed)
    assert mark.slips == (slip, "gain_for_ratio")
    assert mark.message.endswith("Then divide the gain by the split information.")


def test_practice_says_why_a_column_is_not_asked_about():
    winner = questions_at(fitted("weather_numeric", "c45").explain())[-1]
    assert [name and name.lower() for name in winner.choices] == ["outlook", "windy", None]
    assert to_text(prompts.not_asked(winner)).count("nothing left of gain") == 2


def test_words_in_a_formula_need_no_command_that_mathjax_prints():
    assert words("0<=X<200").latex == r"\text{0}{<}\text{=X}{<}\text{200}"
    assert not re.search(r"\\text\{[^}]*\\", words("".join(map(chr, range(32, 127))) + "≤₂").latex)


def test_the_bound_is_typeset():
    html = bound_formula(1, 16, 0.25).html()
    assert "dt-over" in html and "dt-root" in html and "U<sub>25%</sub>" in html


def test_a_tiny_gain_is_told_apart_from_the_penalty_that_takes_it():
    rows = np.arange(40_000)
    frame = pd.DataFrame({"x": rows % 7 * 1.5, "kind": rows % 2, "y": np.where(rows % 2, "a", "b")})
    said = str(dt.fit(frame, "y").explain())
    gain, penalty = re.findall(r"gain ([\d.]+) after the penalty of ([\d.]*\d)", said)[0]
    assert float(gain) < float(penalty)
