"""Every sentence of the working is true, and every formula comes to its result."""

import random
import re

import pandas as pd
import pytest

import dtree_core as dt
from dtree_core.explanation import remarks, verdicts
from dtree_core.explanation.working import candidate_working, full_working, ranking
from dtree_core.text import phrases
from dtree_core.text.document import to_text
from tests.by_hand import faults_in
from tests.reference import random_table

MIXES = {
    "criterion": ["gain", "gain_ratio", "gini", "error"],
    "categorical_split": ["multiway", "one_vs_rest", "subset"],
    "pruning": ["error_based", "reduced_error"],
    "min_leaf": [0, 0.5, 1, 3],
    "min_gain": [0.05, 0.2],
    "max_depth": [1, 3],
    **{
        switch: [True, False]
        for switch in ("fractional_missing", "split_on_zero_gain", "average_gain_filter")
    },
}


def random_model(seed):
    pick = random.Random(seed)
    options = {name: pick.choice(values) for name, values in MIXES.items() if pick.random() < 0.25}
    frame = random_table(seed, missing=pick.choice([0, 0.3]))
    model = dt.fit(frame, algorithm=pick.choice(["id3", "c45", "cart"]), **options)
    here = model.explain(pick.choice(list(model.grown.walk())))
    tests = [here.candidate(name) for name in model.features if not here.node.is_empty]
    if pick.random() < 0.4 and (tests := [test for test in tests if test.split]):
        test = pick.choice(tests)
        cut = None if test.threshold is None else pick.choice(list(test.cuts["midpoint"]))
        return model.with_split(here.node, test.feature, cut)
    return model


def check(here, digits):
    blocks = full_working(here, digits)
    for name in here.model.features:
        if here.candidates and here.candidate(name).threshold is not None:
            blocks += candidate_working(here.try_cut(name, here.cuts(name)["high"].max()), digits)
    text = to_text(blocks)
    assert not re.search(r"−0\.0+(?![\d·/.])|\b(nan|None|inf)\b|(?<![\d.])1 rows", text)
    assert not faults_in(blocks)
    if here.final and here.final.is_leaf:
        said = verdicts.decision(here) + remarks.on_pruning(here)
        assert here.final.label in said or here.node.is_forced
    for candidate in here.ranking:
        if candidate.verdict == "lower_score":
            assert candidate.score < here.leader.score
        if here.ranks_by_index:
            assert here.figure(candidate) == pytest.approx(candidate.gini_index, abs=1e-6)


@pytest.mark.parametrize("seed", range(40))
def test_random_trees(seed):
    model = random_model(seed)
    with dt.language(["en", "zh"][seed % 2]):
        for node in list(model.grown.walk())[:25]:
            check(model.explain(node), digits=2 + seed % 3)


def fit(name, algorithm, ignore=(), **options):
    return dt.fit(dt.load_dataset(name), algorithm=algorithm, ignore=ignore, **options)


def tennis(algorithm="id3", **options):
    return fit("play_tennis", algorithm, ["Day"], **options)


def small(algorithm, classes, options=None, **columns):
    columns = {name: list(cells) for name, cells in columns.items()}
    frame = pd.DataFrame({**columns, "y": list(classes)})
    return dt.fit(frame, algorithm=algorithm, **options or {})


def notes(here, digits=3):
    return {bar.label: bar.note for bar in ranking(here, digits).bars}


@pytest.mark.parametrize(
    ("model", "path", "words"),
    [
        (tennis, [], "Outlook wins with the highest information gain, 0.247."),
        (tennis, ["Sunny"], "already used above"),
        (tennis, ["Overcast"], "Every row here is Yes, so this is a leaf."),
        (lambda: tennis("c45"), [], "gain 0.029 is below the average of 0.119"),
        (lambda: tennis("cart"), [], "wins with the lowest Gini index, 0.357."),
        (lambda: tennis(max_depth=0), [], "limit is 0. The majority vote gives Yes, with 9 of 14"),
        (lambda: tennis(min_leaf=3), ["Rain"], "too small to give two branches 3 rows each"),
        (lambda: tennis(min_gain=0.3), [], "Outlook, gains 0.247, and the minimum is 0.300"),
        (lambda: tennis(min_gain=0.3), [], "gain 0.152 is below the minimum of 0.300"),
        (lambda: tennis("cart", alpha=1), [], "Each leaf costs α = 1."),
        (
            lambda: fit("play_tennis", "c45", keep_identifiers=True),
            [],
            "Day scores more, 0.247, but is ruled out: fewer than two branches with 2 rows.",
        ),
        (lambda: fit("golf", "c45"), [], "nothing left of gain 0.045 after the penalty of"),
        (lambda: fit("golf", "c45"), ["sunny"], "C4.5 writes it as 75, the largest value"),
        (lambda: fit("xor", "id3"), [], "no test that is allowed gains anything"),
        (lambda: fit("xor", "cart"), [], "It gains nothing yet"),
        (lambda: small("id3", "ab", p="uv", q="uv"), [], "tied; lost by column order"),
        (lambda: small("id3", "abbcc", p="uuuuu"), [], "no column is left that tells these rows"),
        (lambda: small("id3", "abbcc", p="uuuuu"), [], "between b and c; b takes it, being"),
        (lambda: small("id3", "abcdefgh", p="u" * 8), [], "1 e and 3 in 3 other classes"),
        (lambda: small("id3", "abcc", p="uuvv", q="xyxz"), ["u", "z"], "An empty branch becomes"),
        (lambda: small("c45", "aabb", p="uuvv", q=[1] * 4), [], "only many-valued columns"),
        (
            lambda: small("c45", "aabb", p=[1, 1, 1.000001, 1.000001]),
            [],
            "0.00001 apart are not cut",
        ),
        (lambda: small("c45", "aaab", p=[1.0, 1, 1, 2]), [], "no cut leaves 2 rows on each side"),
        (lambda: small("c45", "aaab", p=[1.0, 1, 1, 2]), [], "The rules allow no cut here."),
        (lambda: small("c45", "aaaaab", p=range(6)), [], "cut that the rules allow is at 3.5"),
        (
            lambda: small("id3", "abab", p=[1.0, 1, 2, 2]),
            [],
            "No cut that is allowed gains anything",
        ),
        (lambda: small("id3", "abba", p=range(4)), [], "The cut at 2.5 is as good"),
        (lambda: small("cart", "aab", p=[1, 2, None]), [], "have a value are all of one class"),
        (lambda: tennis().with_leaf([]), [], "leaf. The algorithm would have chosen Outlook"),
        (lambda: tennis().with_split([], "Outlook"), [], "would have chosen the same test"),
        (lambda: tennis().with_split([], "Wind"), [], "lower score than Outlook"),
        (lambda: tennis(max_depth=0).with_split([], "Wind"), [], "would have made this a leaf"),
        (lambda: small("id3", "aabb", p=range(4)).with_split([], "p", 0.5), [], "chosen p ≤ 1.5"),
        (
            lambda: tennis("c45").with_split(["Overcast"], "Wind"),
            ["Overcast"],
            "Pruning would have removed this test",
        ),
    ],
)
def test_in_words(model, path, words):
    assert words in str(model().explain(path))


def test_gini_is_ranked_as_in_the_books():
    bars = ranking(tennis("cart").explain()).bars
    assert [bar.shown for bar in bars] == ["0.357", "0.367", "0.429", "0.443"]
    assert bars[1].note == "higher Gini index"


def test_scores_that_look_alike_are_told_apart():
    assert notes(tennis().explain(), 1)["Humidity"] == "lower score: 0.15 against 0.25"


def test_a_forbidden_cut_does_not_rule_out_its_column():
    here = fit("golf", "c45").explain()
    assert to_text(candidate_working(here.try_cut("humidity", 66))).endswith(
        "humidity ≤ 66 is ruled out: this cut leaves fewer than 2 rows on one side."
    )


def test_a_node_lost_to_raising_is_not_said_to_be_cut():
    model = fit("labor", "c45")
    workings = [model.explain(node) for node in model.grown.walk()]
    lost = [w for w in workings if w.fate == "removed" and w.pruning_step.action == "raised"]
    assert lost
    assert all("by raising a branch" in remarks.on_pruning(working) for working in lost)


def test_a_weight_just_short_of_a_row_is_not_called_one():
    texts = [phrases.rows_text(rows) for rows in (1, 0.9996, 1 + 1e-12)]
    assert texts == ["1 row", "0.9996 rows", "1 row"]
