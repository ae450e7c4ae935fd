"""Regression trees, and the limits on leaves and on the rows of a split."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_diabetes
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtree_core as dt
from dtree_core.engine import compiler
from tests import reference
from tests.reference import assert_same_tree, random_table

Y = [4.50, 4.75, 4.91, 5.34, 5.80, 7.05, 7.90, 8.23, 8.70, 9.00]
LI_HANG = pd.DataFrame({"x": np.arange(1.0, 11), "y": Y})


def regress(frame, **options):
    return dt.fit(frame, frame.columns[-1], task="regression", keep_identifiers=True, **options)


def splits_of(model):
    return [node.test and node.test.to_dict() for node in model.tree.walk()]


def test_li_hangs_exercise():
    model = dt.fit(LI_HANG, max_depth=2)
    root = model.explain()
    assert (model.algorithm, root.impurity) == ("cart", pytest.approx(27.63236))
    assert root.chosen.branch_moments[1] == pytest.approx([1.0582, 2.30052])
    assert root.figure(root.chosen) == pytest.approx(1.0582 + 2.30052)
    assert [node.test.threshold for node in model.tree.walk() if node.test] == [5.5, 3.5, 7.5]
    assert model.predict(LI_HANG).unique() == pytest.approx([4.72, 5.57, 7.475, 8.6433], abs=5e-5)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"min_leaf": 3},
        {"min_split": 6, "fractional_missing": False},
        {"min_gain": 0.05},
        {"categorical_split": "multiway", "split_on_zero_gain": False},
    ],
    ids=str,
)
def test_growth_equals_brute_force(options):
    for seed in range(25):
        frame = random_table(seed, regression=True)
        model = regress(frame, **{"categorical_split": "one_vs_rest"} | options)
        ours = json.loads(model.to_json())["tree"]
        assert_same_tree(ours, reference.grow(model.table.frame, model.options), (seed,))


def test_each_subset_is_as_good_as_brute_force_and_its_terms_add_up():
    for seed in range(25):
        model = regress(random_table(seed, regression=True))
        learner = reference.Learner(model.table.frame, model.options)
        for node in model.grown.inner[:5]:
            working = model.explain(model.grown.node(node))
            rows = list(zip(working.rows, working.row_weights, strict=True))
            for c in (c for c in working.ranking if c.verdict != "one_class"):
                best = learner.offer(c.feature, rows)["gain"] * working.impurity
                assert c.score == pytest.approx(best, abs=1e-9)
                assert working.try_split(c.split).score == pytest.approx(best, abs=1e-9)
                if not c.scored_missing:
                    assert c.squared_error == pytest.approx(working.impurity - best, abs=1e-9)


@pytest.mark.parametrize("change", [lambda y: y * 1e-8, lambda y: y + 1e9], ids=["unit", "origin"])
@pytest.mark.parametrize("options", [{}, {"max_leaves": 5}], ids=str)
def test_the_targets_unit_and_origin_change_no_test(change, options):
    for seed in range(30):
        frame = random_table(seed, regression=True)
        moved = frame.assign(y=change(frame["y"]))
        assert splits_of(regress(moved, **options)) == splits_of(regress(frame, **options)), seed


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({"max_depth": 4}, {"max_depth": 4}),
        ({"max_leaves": 17}, {"max_leaf_nodes": 17}),
        ({"max_leaves": 90, "min_leaf": 3}, {"max_leaf_nodes": 90, "min_samples_leaf": 3}),
        ({"min_split": 30}, {"min_samples_split": 30}),
        ({"min_gain": 25}, {"min_impurity_decrease": 25}),
        ({"alpha": 40}, {"ccp_alpha": 40}),
    ],
    ids=str,
)
def test_diabetes_as_in_scikit_learn(ours, theirs):
    frame = load_diabetes(as_frame=True, scaled=False).frame
    X, y = frame.iloc[:, :-1], frame.iloc[:, -1]
    model, rival = regress(frame, **ours), DecisionTreeRegressor(random_state=0, **theirs).fit(X, y)
    assert model.tree.n_leaves == rival.get_n_leaves()
    np.testing.assert_allclose(model.predict(frame), rival.predict(X))


@pytest.mark.parametrize("count", [2, 3, 6, 11])
def test_the_best_splits_come_first_for_classes_too(count):
    frame = dt.load_dataset("moons")
    X, y = frame.iloc[:, :-1], frame.iloc[:, -1]
    model = dt.fit(frame, algorithm="cart", max_leaves=count)
    rival = DecisionTreeClassifier(max_leaf_nodes=count, random_state=0).fit(X, y)
    assert model.tree.n_leaves == count
    np.testing.assert_allclose(model.predict_proba(X)[rival.classes_], rival.predict_proba(X))


def test_a_long_chain_of_best_splits_is_followed_to_its_end():
    frame = pd.DataFrame({"x": np.arange(14.0), "y": 5.0 ** np.arange(14)})
    assert regress(frame, max_leaves=12).tree.depth == 11


def test_each_limit_gives_its_reason():
    tennis = dt.load_dataset("play_tennis")
    model = dt.fit(tennis, algorithm="id3", max_leaves=4)
    assert [model.explain([name]).reason for name in ("Sunny", "Rain")] == [
        "best_score",
        "max_leaves",
    ]
    assert "only 4 leaves" in str(model.explain(["Rain"]))
    assert "needs 6 rows" in str(dt.fit(tennis, algorithm="id3", min_split=6).explain(["Rain"]))


def test_a_forced_test_is_made_before_better_ones():
    model = dt.fit(LI_HANG, max_leaves=3)
    assert model.tree.find(["<="]).is_leaf
    forced = model.with_split(["<="], "x", 2.5).tree
    assert (forced.n_leaves, forced.find(["<="]).test.threshold) == (3, 2.5)


def test_a_missing_value_gets_the_weighted_mean_of_its_branches():
    assert dt.fit(LI_HANG).predict(pd.DataFrame({"x": [np.nan]}))[0] == pytest.approx(np.mean(Y))


@pytest.mark.parametrize("method", [{"pruning": "reduced_error"}, {"validation_pre_pruning": True}])
def test_validation_steps_give_the_mean_squared_error_of_each_tree(method):
    for seed in range(6):
        model = regress(random_table(seed, rows=60, regression=True), **method)
        last = model.pruning[-1]
        kept = last.as_leaf if last.changes_tree else last.as_subtree
        assert model.score(model.validation) == pytest.approx(kept)
        assert all(
            step.changes_tree == (step.as_leaf < step.as_subtree)
            for step in model.pruning
            if step.as_leaf != step.as_subtree
        )


def test_compiled_and_plain_runs_agree_to_the_last_bit():
    for seed in range(4):
        frame, results = random_table(seed, 120, 0.1 * (seed % 2), regression=True), []
        for compiled in (False, True):
            with compiler.always(compiled):
                model = regress(frame)
                results.append((model.to_json(), model.explain().to_dict(), model.score()))
        assert results[0] == results[1]


@pytest.mark.parametrize(
    ("y", "options", "cause"),
    [
        ([*Y[:-1], np.inf], {}, "infinite"),
        ([*Y[:-1], 1e200], {}, "too large"),
        (np.multiply(Y, 1e-200), {"task": "regression"}, "too small"),
        (Y, {"algorithm": "id3"}, "ID3 only tells classes apart. Use CART"),
        (Y, {"criterion": "gini"}, "only tells classes apart"),
        (Y, {"pruning": "error_based"}, "cannot go with a regression tree"),
        ([*"aabbaabbcc"], {"task": "regression"}, "'a' is not one"),
        (Y, {"task": "ranking"}, "task must be one of"),
        (Y, {"max_leaves": 0}, "1 or more"),
    ],
)
def test_what_cannot_be_done_is_named(y, options, cause):
    with pytest.raises(dt.DataError, match=cause):
        dt.fit(LI_HANG.assign(y=y), "y", **options)


def test_a_few_whole_numbers_are_announced_and_can_be_switched():
    grades = LI_HANG.assign(y=[3, 3, 3, 4, 4, 4, 4, 5, 5, 5])
    with pytest.warns(UserWarning, match="taken as classes"):
        assert not dt.fit(grades).is_regression
    assert dt.fit(grades, task="regression").predict(grades).dtype == float
    hours = LI_HANG.assign(y=[25, 30, 46, 45, 52, 23, 43, 35, 38, 46])
    with pytest.warns(UserWarning, match="taken as a number"):
        assert dt.fit(hours).is_regression
    assert len(dt.fit(hours, algorithm="id3").classes) == 9
    assert len(dt.fit(LI_HANG, algorithm="id3", task="classification").classes) == 10


def test_a_leafs_mean_rounds_a_half_up_as_its_working_does():
    stump = dt.fit(dt.load_dataset("boosting_lihang"), max_depth=1)
    assert [leaf.label for leaf in stump.tree.root.children] == ["6.237", "8.913"]
