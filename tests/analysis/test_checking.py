"""A right tree is never accused, and a slip that changes the tree is named."""

import json
import re

import numpy as np
import pandas as pd
import pytest

import dtree_core as dt
from dtree_core.analysis.checking import words
from dtree_core.analysis.checking.examples import EXAMPLES
from dtree_core.analysis.comparison.pairing import pair
from dtree_core.cli import main
from dtree_core.text.document import Formula
from tests.students import Student, random_table, shifted_labels

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
SEEDS = range(12)
TENNIS = {
    "Outlook": {
        "Sunny": {"Humidity": {"High": "No", "Normal": "Yes"}},
        "Overcast": "Yes",
        "Rain": {"Wind": {"Weak": "Yes", "Strong": "No"}},
    }
}


def names(report, *kinds):
    return {f.name for f in report.findings if f.kind in kinds or not kinds}


def is_innocent(report):
    return not names(report, "slip", "unexplained") and report.to_dict()["whole"]


def changed(tree, path, below):
    if not path:
        return below
    ((name, branches),) = tree.items()
    return {name: branches | {path[0]: changed(branches[path[0]], path[1:], below)}}


@pytest.fixture(scope="module")
def tennis():
    return dt.load_dataset("play_tennis")


def test_the_books_tree_is_the_same(tennis):
    report = dt.check(str(TENNIS), tennis)
    assert report.to_dict()["same"] and report.to_dict()["findings"] == []
    assert report.headline == "Your tree is exactly what ID3 grows."
    assert report.yours.to_dict() == report.ours.to_dict() == TENNIS


@pytest.mark.parametrize("seed", SEEDS)
def test_random_tie_breaking_gives_only_ties(seed):
    frame = random_table(seed, numeric=seed % 3)
    report = dt.check(Student(frame, seed=seed).tree(), frame)
    assert names(report) <= {"tie", "tied_vote", "absent_value"} and is_innocent(report)
    assert report.is_same == (not pair(report.yours.tree, report.ours.tree).differences)
    depths = [len(finding.path) for finding in report.findings]
    assert depths == sorted(depths)
    for finding in report.findings:
        assert finding.node_in(report.yours.tree).path == finding.path


@pytest.mark.parametrize(
    ("habit", "name"),
    [
        ({"categories": "one_hot"}, "one_hot"),
        ({"absent": "none"}, "absent_value"),
        ({"threshold": "value"}, "threshold"),
        ({"once": True}, "used_once"),
        ({"max_depth": 2}, "depth_limit"),
        ({"min_split": 8}, "pruning"),
        ({"zero_gain": "split"}, "zero_gain"),
        ({"measure": "gini", "categories": "one_hot"}, "one_hot"),
    ],
    ids=str,
)
def test_a_convention_is_named_and_never_accused(habit, name):
    found = set()
    for seed in SEEDS:
        frame = random_table(seed, numeric=seed % 3, categorical=3)
        report = dt.check(Student(frame, seed=seed, **habit).tree(), frame)
        assert is_innocent(report), (seed, report.findings)
        assert str(report)
        found |= names(report, "convention")
    assert name in found


@pytest.mark.parametrize(
    "slip",
    [
        "lowest_gain",
        "unweighted",
        "unweighted_sum",
        "whole_table",
        "ratio_for_gain",
        "first_column",
        "not_majority",
    ],
)
def test_a_slip_that_changes_the_tree_is_named(slip):
    n_named = 0
    for seed in SEEDS:
        frame = random_table(seed, numeric=int(seed % 3 == 0 and "unweighted" not in slip))
        report = dt.check(Student(frame, slip=slip, absent="none").tree(), frame)
        assert str(report)
        if is_right_by_hand(report):
            assert is_innocent(report), seed
        else:
            said = {*names(report, "slip"), *report.to_dict()["other_slips"]}
            assert slip.removesuffix("_sum") in said, (seed, report.findings)
            if report.verdict == "slip":
                assert "but for a slip" in report.headline
                n_named += 1
            else:  # then some options must grow it with no slip
                assert is_innocent(report) and report.options, seed
    assert n_named >= 4


def is_right_by_hand(report):
    """Has every test the best gain, and every leaf the most votes?"""
    frame, tree = report.yours.table.frame, report.yours.tree
    student, pending = Student(frame), [(tree.root, frame)]
    for node, part in pending:
        rows, counts = part.to_dict("records"), part["class"].value_counts()
        if not rows:
            continue
        if node.is_leaf:
            if counts.get(node.label, 0) < counts.max():
                return False
            continue
        sides = node.test.branches_for(node.test.column.numbers(part[node.test.feature]))
        parts = {at: part[sides == at].to_dict("records") for at in set(sides)}
        tests = [test for name in student.columns for test in student.tests(rows, name)]
        if student.gain(rows, parts) < max(student.gain(rows, test) for test in tests) - 1e-9:
            return False
        pending += [(child, part[sides == at]) for at, child in enumerate(node.children)]
    return True


@pytest.mark.parametrize("same_values", [False, True])
@pytest.mark.parametrize("way", ["shared", "never removed"])
def test_shifted_labels_are_named_even_if_the_tree_does_not_fit(way, same_values):
    n_named = 0
    for seed in range(40):
        frame = random_table(seed, categorical=6, rows=12, same_values=same_values, noise=0)
        try:
            tree = shifted_labels(frame, way)
        except IndexError:  # the student's program stops too
            continue
        if tree != (right := shifted_labels(frame, "right")):
            report = dt.check(tree, frame)
            if not is_innocent(report):  # the wrong name may be of a column that ties
                assert names(report, "slip") == {"labels_shifted"}, seed
                assert report.yours.to_dict() == dt.import_tree(right, frame).to_dict()
                assert "but these are the branches of" in str(report)
                n_named += 1
    assert n_named >= 3


def test_an_id_column_is_a_slip_unless_it_was_asked_for(tennis):
    frame = tennis.drop(columns="Day", errors="ignore")
    frame.insert(0, "Day", [f"D{at}" for at in range(1, 15)])
    tree = Student(frame.astype(str)).tree()
    report = dt.check(tree, frame)
    assert [(f.path, f.kind, f.name) for f in report.findings] == [((), "slip", "identifier")]
    assert dt.check(tree, frame, keep_identifiers=True).is_same
    assert dt.check(TENNIS, frame).is_same


def test_a_test_that_nothing_gives_is_unexplained(tennis):
    report = dt.check(dt.fit(tennis, algorithm="id3").with_split((), "Wind").to_dict(), tennis)
    assert [(f.path, f.kind) for f in report.findings] == [((), "unexplained")]
    assert report.headline.startswith("No one explanation") and report.options == {}
    assert all(figure in str(report) for figure in ("0.247", "0.048"))


def test_a_slip_is_not_named_where_it_would_not_have_come(tennis):
    """Wind gains least among the sunny days, but the lowest gain would not start with Outlook."""
    tree = dt.fit(tennis, algorithm="id3").with_split(["Sunny"], "Wind").to_dict()
    assert [f.to_dict()["kind"] for f in dt.check(tree, tennis).findings] == ["unexplained"]


def test_a_wrong_leaf_and_a_cut_branch_each_get_their_finding(tennis):
    tree = changed(changed(TENNIS, ["Rain", "Weak"], "No"), ["Sunny"], "No")
    found = [(f.path, f.name) for f in dt.check(tree, tennis).findings]
    assert found == [(("Sunny",), "pruning"), (("Rain", "Weak"), "not_majority")]


@pytest.mark.parametrize(
    "options",
    [
        {"max_depth": 2},
        {"min_split": 9},
        {"min_gain": 0.3},
        {"min_leaf": 3},
        {"max_leaves": 6},
        {"threshold_at_value": True},
        {"categorical_split": "one_vs_rest"},
        {"categorical_split": "subset", "criterion": "gini"},
        {"pruning": "cost_complexity", "alpha": 0.05},
        {"pruning": "error_based", "subtree_raising": False},
        {"algorithm": "c45"},
    ],
    ids=str,
)
def test_the_options_that_are_named_reproduce_the_tree(options):
    for seed in range(5):
        frame = random_table(seed, numeric=2, categorical=3, rows=60)
        model = dt.fit(frame, **{"algorithm": "id3"} | options)
        assert dt.check(model.to_dict(), frame, **options).is_same, seed
        report = dt.check(model.to_dict(), frame)
        assert is_innocent(report), (seed, report.findings)
        again = dt.fit(frame, algorithm="id3", **report.options)
        assert not pair(again.tree, model.tree).differences, (seed, report.options)


@pytest.mark.parametrize("seed", range(6))
def test_a_tree_that_is_not_pruned_differs_by_a_convention(seed):
    frame = random_table(seed, numeric=1, rows=80)
    tree = dt.fit(frame, pruning="none", collapse=False).to_dict()
    report = dt.check(tree, frame, algorithm="c45")
    assert names(report) <= {"pruning"}
    assert dt.fit(frame, **report.options).to_dict() == tree


def test_rows_kept_aside_for_pruning_are_left_out():
    frame = random_table(3, numeric=1, rows=90)
    options = {"algorithm": "id3", "pruning": "reduced_error"}
    assert dt.check(dt.fit(frame, **options).to_dict(), frame, **options).is_same


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("unit", [1e-5, 1e6])
def test_regression_is_checked_against_cart(seed, unit):
    frame = random_table(seed, numeric=2, categorical=0, rows=40).drop(columns="class")
    frame["y"] = unit * (frame["x0"] + np.random.default_rng(seed).normal(size=40))
    settings = {"measure": "squared_error", "max_depth": 3}
    report = dt.check(Student(frame, seed=seed, **settings).tree(), frame)
    assert report.headline.startswith("Your tree is CART by squared error, with a depth limit of 3")
    wrong = dt.check(Student(frame, slip="first_column", **settings).tree(), frame)
    assert is_innocent(report) and names(wrong, "slip") <= {"first_column"}
    assert str(report) and str(wrong)
    assert names(dt.check(frame["y"].max(), frame), "slip") == {"not_mean"}


def test_numbers_that_a_student_takes_as_categories():
    for seed in SEEDS:
        frame = random_table(seed)
        coded = frame.apply(lambda cells: pd.factorize(cells)[0]).assign(
            **{"class": frame["class"]}
        )
        assert is_innocent(dt.check(Student(coded, absent="none", max_depth=2).tree(), coded)), seed


def test_every_finding_has_its_words_in_chinese(tennis):
    tree = Student(tennis.drop(columns="Day", errors="ignore").astype(str), slip="lowest_gain")
    report = dt.check(tree.tree(), tennis)
    english = {name: (words.phrase(name), words.meaning(name)) for name in words.WORDS}
    with dt.language("zh"):
        assert "你的树" in report.headline and "你的树" in report._repr_html_()
        for name, (phrase, meaning) in english.items():
            assert words.phrase(name) != phrase and words.meaning(name) != meaning


def test_names_stay_text_in_a_notebook():
    frame = pd.DataFrame({"<b>": list("aabb"), "<i>": list("ccdd"), "class": list("xxyy")})
    html = dt.check({"<i>": {"c": "x", "d": "y"}}, frame)._repr_html_()
    assert "&lt;i&gt;" in html and "tests <i>" not in html


@pytest.mark.parametrize("bad", [{"algorithm": "c5"}, {"explained": -1}, {"min_leaves": 3}])
def test_bad_settings_are_refused(tennis, bad):
    with pytest.raises(dt.DataError):
        dt.check(TENNIS, tennis, **bad)


def test_a_class_is_checked_in_one_table(tmp_path, capsys):
    trees = {
        "ann.txt": str(TENNIS),
        "bo.txt": str(changed(TENNIS, ["Overcast"], "No")),
        "cy.txt": "{'Outlook': {'Sunny': ",
    }
    for name, text in trees.items():
        (tmp_path / name).write_text(text, encoding="utf-16" if name == "ann.txt" else "utf-8")
    files = [str(tmp_path / name) for name in (*trees, "lost.txt")]
    assert main(["check", "play_tennis", *files, "--format", "json"]) == 0
    verdicts = [each["verdict"] for each in json.loads(capsys.readouterr().out)]
    assert verdicts == ["same", "slip", "unreadable", "unreadable"]
    assert main(["check", "play_tennis", *files]) == 0
    assert "Outlook = Overcast" in capsys.readouterr().out
    assert main(["check", "play_tennis", files[1]]) == 0
    assert "not the majority" in capsys.readouterr().out
    assert main(["check", "play_tennis", files[2]]) == 2
    assert main(["check", "play_tennis", *files, "-o", files[0]]) == 2
    assert main(["check", "play_tennis", *files, "--min-leaf", "-1"]) == 2


def with_pandas(rows, columns, target):
    """`groupby` passes over a row with a gap, in the gain and in the branches."""

    def entropy(part):
        shares = part[target].value_counts(normalize=True)
        return -(shares * np.log2(shares)).sum()

    def remainder(column):
        return sum(len(part) / len(rows) * entropy(part) for _value, part in rows.groupby(column))

    if rows[target].nunique() == 1 or not columns:
        return rows[target].mode()[0]
    best = min(columns, key=remainder)
    rest = [column for column in columns if column != best]
    return {best: {value: with_pandas(part, rest, target) for value, part in rows.groupby(best)}}


@pytest.mark.parametrize("name", ["missing_dropped", "missing_filled"])
def test_a_way_with_gaps_is_no_slip(name):
    frame = dt.load_dataset("watermelon_2_alpha").iloc[:, 1:].astype(object)
    seen = frame.fillna(frame.mode().iloc[0]) if name == "missing_filled" else frame
    report = dt.check(with_pandas(seen, [*frame.columns[:-1]], frame.columns[-1]), frame)
    assert is_innocent(report) and name in names(report)
    assert words.phrase(name) in str(report)


def test_the_unweighted_figure_is_worked_out():
    frame = dt.load_dataset("restaurant")
    report = dt.check(EXAMPLES["slip"].text(), frame)
    sums = [b for b in report.arithmetic(report.findings[0]) if isinstance(b, Formula)]
    assert "0.433" in sums[-1].source and "0.971" in sums[-1].source


@pytest.mark.parametrize(
    "text",
    [
        str(TENNIS).replace("'", "’"),
        str(TENNIS).replace(": ", "：").replace(", ", "，"),
        str(TENNIS).replace(" ", "\xa0"),
        f"My tree is {TENNIS}",
        f"{TENNIS}\n{{'accuracy': 1.0}}",
    ],
)
def test_text_is_read_as_it_is_pasted(tennis, text):
    assert dt.check(text, tennis).is_same


def test_a_stray_brace_does_not_cut_a_tree_short(tennis):
    with pytest.raises(dt.DataError, match="cannot be read"):
        dt.check("{'Outlook': {'Sunny': 'No'}}\n, 'Rain': 'Yes'}}", tennis)


def test_a_leaf_that_rows_with_gaps_could_tip_is_not_blamed():
    frame = pd.DataFrame({"A": [*"pqqqq", None, None], "class": [*"ynnnnnn"]})
    assert not names(dt.check({"A": {"p": "n", "q": "n"}}, frame), "slip")
    assert "not_majority" in names(dt.check({"A": {"p": "y", "q": "y"}}, frame))


def test_a_slip_is_only_a_possibility_where_a_convention_gives_the_tree():
    cells = np.random.default_rng(15).choice(list("pqr"), (14, 4))
    frame = pd.DataFrame(cells, columns=[*"ABC", "class"])
    tree = dt.fit(frame, algorithm="id3", criterion="gini", max_depth=1).to_dict()
    report = dt.check(tree, frame)
    assert report.verdict == "convention" and report.to_dict()["other_slips"]
    assert report.headline.startswith("Your tree is ID3 by Gini impurity")
    assert "a slip could give the same tree" in report.headline
    assert dt.fit(frame, algorithm="id3", **report.options).to_dict() == tree


def with_gaps(seed, numeric=0):
    frame = random_table(seed, numeric=numeric, categorical=3, rows=14 + seed % 20)
    gaps = np.random.default_rng(seed).random(frame.shape) < 0.08
    return frame.mask(gaps & (frame.columns != "class"))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_tree_by_gini_with_gaps_is_not_accused(seed):
    frame = with_gaps(seed, seed % 2)
    tree = dt.fit(frame, algorithm="id3", criterion="gini", max_depth=2).to_dict()
    assert is_innocent(dt.check(tree, frame))


@pytest.mark.parametrize("seed", [0, 20])
def test_no_branch_is_needed_for_a_row_that_was_dropped(seed):
    frame = with_gaps(seed)
    assert is_innocent(dt.check(with_pandas(frame, [*"ABC"], "class"), frame))


@pytest.mark.parametrize("seed", [*range(6), 15])
def test_thresholds_rounded_to_one_decimal(seed):
    frame = random_table(seed, numeric=2, categorical=seed % 3)
    text = str(Student(frame, max_depth=4).tree())
    rounded = re.sub(r"-?\d\.\d+(e-\d+)?", lambda cut: f"{float(cut[0]):.1f}", text)
    assert is_innocent(dt.check(rounded, frame))


@pytest.mark.parametrize("quote", ["'", '"'])
def test_a_key_that_is_written_twice_is_refused(tennis, quote):
    text = str(TENNIS).replace("'Strong'", "'Weak'").replace("'", quote)
    with pytest.raises(dt.DataError, match="At Outlook: Rain: “Weak” is written twice"):
        dt.check(text, tennis)
    with pytest.raises(dt.DataError, match="root of the tree: “Wind” is written twice"):
        dt.check("{'Wind': {'Weak': 'Yes'}, 'Wind': {'Strong': 'No'}}".replace("'", quote), tennis)


@pytest.mark.parametrize(
    "tree",
    [
        {"x <= 2.5": ["low", "high"]},
        {"x=2.5": {"大于": "high", "小于": "low"}},
        {"x:2.5": {"<=2.5": "low", ">2.5": "high"}},
    ],
    ids=str,
)
def test_spellings_from_homework(tree):
    frame = pd.DataFrame({"x": [1.0, 2.0, 3.0, 4.0], "class": ["low", "low", "high", "high"]})
    assert dt.check(tree, frame).is_same and dt.check(str(tree), frame).is_same


def test_a_threshold_that_is_not_given_is_asked_for():
    frame = pd.DataFrame({"x": [1.0, 2.0], "class": ["low", "high"]})
    with pytest.raises(dt.DataError, match="do not give its threshold"):
        dt.check({"x": {"小于": "low", "大于": "high"}}, frame)


def test_a_program_need_not_try_to_part_only_the_gaps():
    frame = pd.DataFrame({"x": [1.0, 2.0, 3.0, None, None], "class": [*"nnnyy"]})
    report = dt.check({"x": {"<=2.5": "n", ">2.5": "y"}}, frame)
    assert is_innocent(report) and not names(report, "tie")
