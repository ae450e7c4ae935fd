"""Weights beyond growth: scores, other trees, files, the estimators and the command line."""

import json

import numpy as np
import pytest
from sklearn import metrics
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, export_text

import dtree_core as dt
from dtree_core.analysis.overfitting.curve import overfitting_curve
from dtree_core.cli import main
from tests.engine.test_weights import assert_alike
from tests.reference import random_table

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def weighted_table(regression=False, whole=True):
    frame = random_table(5, rows=60, missing=0, regression=regression)
    weights = np.random.default_rng(0).integers(0, 4, 60) * (1 if whole else 0.37)
    return frame.assign(n=weights)[["n", *frame]]


@pytest.mark.parametrize("regression", [False, True])
def test_a_test_row_counts_by_its_weight(regression):
    frame = weighted_table(regression)
    model = dt.fit(frame[:30], weights="n", max_depth=2)
    repeated = frame[30:].loc[frame.index[30:].repeat(frame["n"][30:])].drop(columns="n")
    ours, theirs = (dt.evaluate(model, rows).to_dict() for rows in (frame[30:], repeated))
    assert_alike(ours | {"rows": 0}, theirs | {"rows": 0})


def test_folds_balance_their_own_rows_and_score_without_class_weights():
    frame = weighted_table(whole=False)
    model = dt.fit(frame, weights="n", class_weights="balanced", algorithm="cart", max_depth=2)
    evaluation = dt.evaluate(model, folds=3)
    sizes = evaluation.model_of(0).tree.root.weights
    assert sizes == pytest.approx(sizes[0])
    tested = evaluation.predictions
    weights = frame["n"][tested.index]
    assert len(tested) == (frame["n"] > 0).sum()
    expected = metrics.accuracy_score(tested["actual"], tested["predicted"], sample_weight=weights)
    assert evaluation.accuracy == pytest.approx(expected)
    assert f"of {weights.sum():.2f} right" in str(evaluation)
    curve = overfitting_curve(model, plan=evaluation.folds.plan)
    assert curve.points[2].held_out == pytest.approx(expected)
    side = {"algorithm": "cart", "max_depth": 2}
    sides = {"left": side | {"class_weights": "balanced"}, "right": side}
    report = dt.compare(frame, **sides, weights="n", folds=3)
    assert report.left.to_json() == model.to_json()
    assert f"{expected:.1%}" in str(report)
    report = dt.compare(frame, left=side | {"class_weights": {"k0": 20}}, right=side, folds=None)
    assert "because of one rule: class weights" in str(report) and "k0 × 20" in str(report)


@pytest.mark.parametrize("learner", [DecisionTreeClassifier, DecisionTreeRegressor])
def test_the_estimators_agree_with_scikit_learn(learner):
    random = np.random.default_rng(0)
    X, weights = random.normal(size=(80, 3)).round(4), random.uniform(0.2, 3, 80)
    y, ours = X[:, 0] + X[:, 1] ** 2, dt.TreeRegressor(max_depth=2)
    theirs = learner(max_depth=2)
    if learner is DecisionTreeClassifier:
        y, ours = y + random.normal(size=80) > 1.5, dt.TreeClassifier("cart", max_depth=2)
        for estimator in (ours, theirs):
            estimator.set_params(class_weight={True: 3, False: 1})
    ours.fit(X, y, sample_weight=weights), theirs.fit(X, y, sample_weight=weights)
    np.testing.assert_allclose(ours.predict(X), theirs.predict(X))
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_, atol=1e-9)
    assert metrics.adjusted_rand_score(ours.apply(X), theirs.apply(X)) == 1
    visits = [sorted(each.decision_path(X).sum(axis=0).A1) for each in (ours, theirs)]
    assert visits[0] == visits[1]
    unknown = np.full((1, 3), np.nan)
    node = ours.model_.tree.root
    while node.children:
        node = max(node.children, key=lambda child: child.weight)
    assert ours.apply(unknown)[0] == node.id
    assert ours.decision_path(unknown).sum() == ours.model_.tree.n_nodes


def test_an_imported_or_checked_tree_has_the_weights():
    frame, weights = dt.load_dataset("iris"), np.linspace(0.5, 3, 150)
    model = dt.fit(frame, weights=weights, class_weights="balanced")
    assert str(dt.import_tree(model, frame)) == str(model)
    X, y = frame.iloc[:, :-1], frame.iloc[:, -1]
    tree = DecisionTreeClassifier(max_depth=3, random_state=0).fit(X, y, sample_weight=weights)
    text = export_text(tree, feature_names=X.columns)
    assert dt.import_tree(text, frame, weights=weights).tree.root.weight == pytest.approx(262.5)
    settings = {"algorithm": "cart", "max_depth": 3}
    assert dt.check(tree, frame, weights=weights, **settings).to_dict()["same"]
    assert not dt.check(tree, frame, **settings).to_dict()["same"]


def test_arff_has_weights_of_its_own(tmp_path, capsys):
    path = tmp_path / "weighted.arff"
    header = "@relation r\n@attribute a {x,y}\n@attribute c {p,q}\n@data\n"
    path.write_text(header + "x,p,{3}\ny,q\n{0 y,1 q}, { 2.5 }\n")
    model = dt.fit(dt.read_table(path))
    assert model.features == ["a"] and model.tree.root.weights.tolist() == [3, 3.5]
    assert main(["fit", str(path), "--class-weights", "p=2", "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out)["tree"]["weights"] == {"p": 6, "q": 3.5}


def test_the_command_line_keeps_weights_in_a_lesson(tmp_path, capsys):
    frame, table, lesson = weighted_table(), tmp_path / "t.csv", tmp_path / "t.lesson.json"
    frame.to_csv(table, index=False)
    flags = ["--weights", "n", "--class-weights", "balanced"]
    assert main(["fit", str(table), *flags, "-o", str(lesson)]) == 0
    assert main(["fit", str(lesson), "--format", "json"]) == 0
    weights = json.loads(capsys.readouterr().out)["tree"]["weights"]
    assert [*weights.values()] == pytest.approx([frame["n"].sum() / len(weights)] * len(weights))
    assert main(["evaluate", str(lesson), "--working", "--folds", "3"]) == 0
    assert f"of {frame['n'].sum()} right" in capsys.readouterr().out


def test_text_and_rules_say_that_their_counts_include_class_weights():
    frame = dt.load_dataset("play_tennis")
    plain = dt.fit(frame, algorithm="id3")
    balanced = plain.refit(class_weights="balanced")
    for format in ("text", "rules"):
        assert "class weights" in balanced.export(format).splitlines()[-1]
        assert "class weights" not in plain.export(format)
    assert dt.import_tree(balanced.export("text"), frame).to_dict() == balanced.to_dict()
