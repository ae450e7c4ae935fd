"""Pruning, the overfitting curve and Compare, for a tree that predicts a number."""

import json
import re
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from scipy.stats import ttest_rel
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.tree import DecisionTreeRegressor

import dtree_core as dt
from dtree_core.analysis.comparison.pairing import counterpart_in, difference
from dtree_core.analysis.comparison.reasons import reasons
from dtree_core.analysis.evaluation.folds import Plan
from dtree_core.analysis.overfitting import overfitting_curve
from dtree_core.analysis.overfitting.chart import finding
from dtree_core.analysis.overfitting.small_tree import alpha_for_small_tree
from dtree_core.analysis.pruning.decisions import PruningDecision, all_steps
from dtree_core.analysis.pruning.summary import before_and_after, listing
from dtree_core.analysis.pruning.working import decision_working
from dtree_core.base.errors import DataError
from dtree_core.cli import main
from dtree_core.explanation.remarks import on_pruning
from dtree_core.teach.handout import handout
from dtree_core.text.document import Formula, to_text
from tests.by_hand import faults_in, typed_in

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
NAMES = "LEFT", "RIGHT"
METHODS = [{"alpha": 0}, {"pruning": "reduced_error"}, {"validation_pre_pruning": True}]


def wave(n_rows=90, seed=0):
    pick = np.random.default_rng(seed)
    frame = pd.DataFrame(
        pick.random((n_rows, 2)).astype("float32").astype(float), columns=["a", "b"]
    )
    return frame.assign(y=np.sin(5 * frame["a"]) + frame["b"] + pick.normal(0, 0.4, n_rows))


def workings(model, digits=3):
    steps = all_steps(model)
    return [decision_working(PruningDecision(model, steps, at), digits) for at in range(len(steps))]


def test_li_hangs_last_link():
    model = dt.fit(dt.load_dataset("curve_lihang"), max_depth=1, alpha=3)
    text = to_text(workings(model)[0])
    assert "R(t) = 27.6324/10 = 2.7632" in text
    assert "R(Tₜ) = (1.0582 + 2.3005)/10 = 0.3359" in text
    assert "α = 2.427" in text and "10 times this α: 24.27" in text
    assert "R(t) = 27.6324/10 = 2.7632" in handout(model, "text")
    remark = on_pruning(model.explain())
    assert "leaf that predicts 6.618" in remark and "2.427 of mean squared error" in remark


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("unit", "origin"), [(1, -0.5), (1e-5, 0), (1e5, 1e6), (1e9, 0)])
def test_each_equation_holds_in_any_unit(method, unit, origin):
    frame = wave(40)
    frame["a"] = frame["a"].mask(frame.index % 7 == 0)
    model = dt.fit(frame.assign(y=frame["y"] * unit + origin), max_leaves=9, **method)
    blocks = [block for digits in (2, 5) for each in workings(model, digits) for block in each]
    results = [block.result for block in blocks if isinstance(block, Formula)]
    assert len(results) > 10 and all(map(typed_in, results))
    assert not faults_in(blocks)
    blocks += [before_and_after(model), *listing(model, all_steps(model))]
    remarks = [on_pruning(model.explain(node)) for node in model.grown.walk()]
    assert not re.search("accuracy|class|%|impurity", " ".join([to_text(blocks), *remarks]))


def test_the_validation_errors_are_those_of_the_two_trees():
    training = pd.DataFrame({"x": [1, 2, 3, 4], "y": [1.5, 2.5, 7.5, 8.5]})
    validation = pd.DataFrame({"x": [1, 2, 4], "y": [2.5, 2.0, 8.0]})
    text = to_text(workings(dt.fit(training, pruning="reduced_error", validation=validation))[0])
    assert "the validation MSE falls from 0.500 to 0.167" in text
    assert "SSE as a leaf = (2.5 − 2)² + (2 − 2)² = 0.250" in text
    assert "MSE as a subtree = (1.250 + 0.250)/3 = 0.500" in text


def test_the_curve_is_scikit_learns():
    frame = wave()
    x, y = frame[["a", "b"]], frame["y"]
    curve = overfitting_curve(dt.fit(frame, min_split=40, max_depth=1), "max_leaves", Plan(folds=3))
    assert [point.n_leaves for point in curve.points] == [point.value for point in curve.points]
    assert curve.largest.n_leaves == 90 > curve.best.n_leaves
    assert curve.best.held_out == min(point.held_out for point in curve.points)
    assert "is lowest" in finding(curve)
    for point in curve.points[1:4]:
        tree = DecisionTreeRegressor(max_leaf_nodes=point.value)
        predicted = cross_val_predict(tree, x, y, cv=KFold(3, shuffle=True, random_state=0))
        assert point.held_out == pytest.approx(((predicted - y) ** 2).mean())
        assert point.training == pytest.approx(((tree.fit(x, y).predict(x) - y) ** 2).mean())
    with pytest.raises(DataError, match="nothing to count"):
        overfitting_curve(dt.fit(frame), "confidence")


@pytest.mark.parametrize("frame", [wave(), dt.load_dataset("iris")], ids=["number", "classes"])
def test_a_curve_on_a_test_table(frame):
    training, test = frame.iloc[::2], frame.iloc[1::2]
    model = dt.fit(training, algorithm="cart")
    for point in overfitting_curve(model, "max_leaves", test=test).points[:5]:
        alone = dt.fit(training, algorithm="cart", max_leaves=point.value)
        assert (point.training, point.held_out) == (alone.score(), alone.score(test))
    assert "10 of 10" in overfitting_curve(model, test=training[:10]).doubt
    with pytest.raises(DataError, match=model.target):
        overfitting_curve(model, test=test.drop(columns=model.target))


@pytest.mark.parametrize("unit", [1, 1e-8, 1e6])
def test_a_small_tree_finds_the_steps_in_any_unit(unit):
    frame = wave(150)
    steps = 3.0 * (frame["a"] > 0.3) + 3.0 * (frame["a"] > 0.7)
    frame["y"] = unit * (steps + np.random.default_rng(1).normal(0, 0.5, 150))
    assert dt.fit(frame, alpha=alpha_for_small_tree(dt.fit(frame))).tree.n_leaves == 3


def test_the_scoreboard_and_its_paired_test():
    frame = wave(200)
    x, y = frame[["a", "b"]], frame["y"]
    meanings = set()
    for sizes in [(2, 7), (4, 5), (6, 7)]:
        report = dt.compare(frame, left={"max_leaves": sizes[0]}, right={"max_leaves": sizes[1]})
        folds = KFold(10, shuffle=True, random_state=0)
        trees = [DecisionTreeRegressor(max_leaf_nodes=size) for size in sizes]
        errors = [(cross_val_predict(tree, x, y, cv=folds) - y) ** 2 for tree in trees]
        found = json.loads(report.to_json())
        assert found["right"]["cross_validation"]["rmse"] == pytest.approx(errors[1].mean() ** 0.5)
        assert found["meaning"] == ("clear" if ttest_rel(*errors).pvalue < 0.05 else "chance")
        meanings.add(found["meaning"])
    assert meanings == {"clear", "chance"}


def test_the_usual_sides_and_those_that_need_classes(capsys):
    frame = dt.load_dataset("curve_lihang")
    report = dt.compare(frame)
    assert (report.left.tree.n_leaves, report.right.tree.n_leaves) == (10, 4)
    assert {pair.cause.rules for pair in report.partings} == {("max_leaves",)}
    assert not re.search("accuracy|class", str(report))
    main(["compare", "curve_lihang"])
    assert capsys.readouterr().out.strip() == report.to_document().strip()
    with pytest.raises(DataError, match="ID3 only tells classes apart"):
        dt.compare(frame, left="id3")
    with pytest.raises(DataError, match="only tell classes apart"):
        _ = report.ladder


def test_one_side_decides_the_task_of_a_target_that_could_be_either():
    frame = pd.DataFrame({"x": np.arange(12) / 7, "stars": [1, 2, 3] * 4})
    assert not dt.compare(frame).left.is_regression
    assert dt.compare(frame, task="regression").left.is_regression
    assert dt.compare(
        frame, right={"algorithm": "cart", "criterion": "squared_error"}
    ).left.is_regression


def test_other_means_are_no_parting():
    frame = pd.DataFrame({"x": [1, 1, 1, 2, 2, None], "y": [1.5, 2.5, 2.0, 7.5, 8.5, 5.1]})
    report = dt.compare(frame, right={"fractional_missing": False}, folds=None)
    assert report.is_same and "different means" in str(report)
    assert "the means are" in to_text(reasons(report.comparison.pair_at(0, 1), NAMES))


LIMITS = [
    {"max_leaves": 3},
    {"max_leaves": 6, "min_split": 25},
    {"max_leaves": 6, "min_leaf": 8},
    {"min_split": 30},
    {"max_leaves": 5, "max_depth": 2, "min_split": 4},
]


@pytest.mark.parametrize("is_regression", [True, False])
@pytest.mark.parametrize("sides", list(permutations(LIMITS, 2)))
def test_each_promise_about_a_limit_is_true_of_the_drawn_tree(sides, is_regression):
    frame = wave(60)
    if not is_regression:
        frame["y"] = pd.qcut(frame["y"], 3, ["low", "middle", "high"])
    left, right = ({"algorithm": "cart", **side} for side in sides)
    comparison = dt.compare(frame, left=left, right=right, folds=None).comparison
    for pair in comparison.partings:
        cause, text = pair.cause, to_text(reasons(pair, NAMES))
        stopped = {here.reason for here in pair.explanations}
        assert cause.stage == "whole" or "max_leaves" not in {*cause.rules, *stopped}
        assert ("limit is on the whole tree" in text) == ("max_leaves" in stopped)
        if cause.rules == ("min_split",) and cause.stage == "growing":
            assert "rows to be split" in text
        promise = re.search(r"Checked: .*? in (.+?), and", text)
        for side in cause.sides:
            options = comparison.options_with(side, cause.rules)
            other = pair.nodes[1 - side]
            found = counterpart_in(comparison.models[side].refit(options=options).tree, other)
            is_drawn = found is not None and difference(found, other) in (None, "threshold")
            assert is_drawn == bool(promise and promise[1] in (NAMES[side], "either tree"))
