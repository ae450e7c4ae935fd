"""Scoring a regression tree, and following a case down it."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy.stats import ttest_rel
from sklearn import metrics
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import KFold, LeaveOneOut, cross_val_predict
from sklearn.tree import DecisionTreeRegressor

import dtree_core as dt
from dtree_core.analysis.evaluation.chance import meaning_of_errors
from dtree_core.analysis.evaluation.report import report, verdict
from dtree_core.analysis.prediction.journey import journey
from dtree_core.analysis.prediction.predictions import summary
from dtree_core.text.document import Formula, to_latex, to_text
from tests.by_hand import faults_in, typed_in

WAYS = [{}, {"folds": 3}, {"holdout": 0.3}, {"leave_one_out": True}, {"training": True}]


def table(seed=0, rows=60, signal=3):
    random = np.random.default_rng(seed)
    a, b, noise = random.normal(size=(3, rows)).astype(np.float32).astype(float)
    return pd.DataFrame({"a": a, "b": b, "y": signal * (a + (b > 0)) + noise})


def scikit_learn(actual, predicted):
    return {
        "mse": metrics.mean_squared_error(actual, predicted),
        "rmse": metrics.root_mean_squared_error(actual, predicted),
        "mae": metrics.mean_absolute_error(actual, predicted),
        "r2": metrics.r2_score(actual, predicted),
    }


@pytest.mark.filterwarnings("ignore:R.2 score")
@pytest.mark.parametrize("way", [*WAYS, {"test": table(1)}])
def test_the_scores_are_scikit_learns(way):
    model = dt.fit(table(), max_depth=2)
    result = dt.evaluate(model, **way)
    found, rows = json.loads(json.dumps(result.to_dict())), result.predictions
    expected = scikit_learn(rows.actual, rows.predicted)
    assert {name: found[name] for name in expected} == pytest.approx(expected)
    assert (result.rmse, result.mae, result.r2) == (found["rmse"], found["mae"], found["r2"])
    assert found["training"]["mse"] == pytest.approx(model.score())
    by_fold = [scikit_learn(x.actual, x.predicted)["rmse"] for _, x in rows.groupby("fold")]
    assert found["fold_rmses"] == pytest.approx(by_fold)
    assert "RMSE" in repr(result)


@pytest.mark.parametrize(
    ("way", "splitter"),
    [({}, KFold(10, shuffle=True, random_state=0)), ({"leave_one_out": True}, LeaveOneOut())],
)
def test_the_tree_and_the_baseline_are_cross_validated_as_by_scikit_learn(way, splitter):
    frame, peer = table(), DecisionTreeRegressor(max_depth=2)
    X, y = frame[["a", "b"]], frame.y
    result = dt.evaluate(dt.fit(frame, max_depth=2), **way)
    assert result.predicted == pytest.approx(cross_val_predict(peer, X, y, cv=splitter))
    means = cross_val_predict(DummyRegressor(), X, y, cv=splitter)
    assert result.baseline.to_dict() == pytest.approx(scikit_learn(y, means))
    assert result.importances[["a", "b"]].tolist() == pytest.approx(
        peer.fit(X, y).feature_importances_
    )


def test_chance_is_judged_by_the_paired_t_test():
    random, found = np.random.default_rng(0), set()
    for _ in range(200):
        one, other = random.normal(size=(2, 60)) ** 2 * [[1], [1.6]]
        found.add(
            (
                meaning_of_errors(one, other, np.ones(len(one))),
                bool(ttest_rel(one, other).pvalue < 0.05),
            )
        )
    assert found == {("clear", True), ("chance", False)}
    assert meaning_of_errors(one, one * (1 + 1e-15), np.ones(len(one))) == "chance"


@pytest.mark.parametrize(
    ("frame", "options", "way", "words"),
    [
        (table(), {}, {}, "That beats always"),
        (table(rows=200, signal=0), {}, {}, "That is worse than always"),
        (table(signal=0.6), {"max_depth": 1}, {}, "paired t-test"),
        (table(), {"max_depth": 0}, {"leave_one_out": True}, "no better than"),
        (table(rows=30), {}, {}, "so few rows"),
        (table(), {}, {"training": True}, ". Always predicting"),
        (table(), {}, {"test": table()}, ". Always predicting"),
    ],
)
def test_the_mean_is_beaten_only_clearly_and_on_unseen_rows(frame, options, way, words):
    assert words in verdict(dt.evaluate(dt.fit(frame, **options), **way)).words


@pytest.mark.parametrize(("unit", "origin"), [(1, 0), (1e-8, 0), (1e6, 0), (1, 1e9), (1, -50)])
@pytest.mark.parametrize("digits", [1, 3, 6])
def test_every_formula_works_on_a_calculator_in_any_unit(unit, origin, digits):
    frame = table(rows=9)
    plain = dt.evaluate(dt.fit(frame, max_depth=2), folds=3)
    model = dt.fit(frame.assign(y=frame.y * unit + origin), task="regression", max_depth=2)
    result = dt.evaluate(model, folds=3)
    assert (result.rmse / unit, result.r2) == pytest.approx((plain.rmse, plain.r2), rel=1e-5)
    blocks = report(result, digits, working=True) + journey(dt.trace(model, {}), digits)
    formulas = [block for block in blocks if isinstance(block, Formula)]
    assert len(formulas) == 7
    assert not faults_in(formulas)
    for formula in (formula for formula in formulas if formula.steps):
        assert typed_in(formula.steps[-1].text) == pytest.approx(
            typed_in(formula.result), rel=0.2, abs=0
        )
    assert to_latex(formulas).isascii()


def test_test_rows_may_be_constant_or_lack_the_target_but_not_be_infinite():
    model, rows = dt.fit(table()), table(1, rows=4)
    result = dt.evaluate(model, rows.assign(y=[0.1, 0.1, None, 0.1]))
    assert (result.to_dict()["r2"], result.rows.tolist()) == (None, [0, 1, 3])
    text = to_text(report(result, working=True))
    assert "R² is undefined" in text
    assert "no y and were not tested: 1" in text
    for cell, cause in {np.inf: "infinite", None: "empty"}.items():
        with pytest.raises(dt.DataError, match=cause):
            dt.evaluate(model, rows.assign(y=cell))


def test_a_case_with_a_gap_gets_the_weighted_sum_of_means():
    model = dt.fit(dt.load_dataset("curve_lihang"), max_depth=2)
    (x,), y = model.features, model.target
    assert repr(dt.trace(model, {x: 2})).startswith(f"The tree says {y} = 4.72.")
    trace = dt.trace(model, {})
    assert "ŷ = 0.300 × 4.720 + 0.200 × 5.570 + 0.200 × 7.475 + 0.300 × 8.643 = 6.618" in repr(
        trace
    )
    found = trace.to_dict()
    assert found["prediction"] == pytest.approx(
        sum(x["share"] * x["mean"] for x in found["leaves"])
    )


def test_leaves_that_are_not_followed_still_add_up_when_they_are_negative():
    frame = table(rows=30)
    trace = dt.trace(dt.fit(frame.assign(y=frame.y - 50)), {})
    assert trace.remainder[0] < 0 < trace.unfollowed
    assert not faults_in(trace.blocks())


def test_predictions_are_added_in_full():
    model, cases = dt.fit(table(), max_depth=2), table(1)
    added = dt.with_predictions(model, cases)
    assert added["Predicted y"].tolist() == model.predict(cases).tolist()


def test_classes_that_are_numbers_do_not_run_into_their_counts():
    model = dt.fit(pd.DataFrame({"x": list("aabb"), "y": [0, 0, 1, 1]}))
    expected = "The tree's answers: 17 with y = 0 and 13 with y = 1."
    assert summary(model, pd.Series([0] * 17 + [1] * 13)) == expected
