import io
import json
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import ensemble as scikit
from sklearn.datasets import load_breast_cancer, load_diabetes

import dtree_core as dt
from dtree_core.base import threads
from dtree_core.cli import main
from dtree_core.engine import compiler
from dtree_core.engine.draw import shuffle
from dtree_core.export.nested import to_json
from tests.engine.test_weights import assert_alike
from tests.reference import random_table

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
LI_HANG = pd.DataFrame({"x": range(10), "y": [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]})


@pytest.fixture
def compiled():
    with compiler.always():
        yield


def test_li_hangs_example_8_1():
    boost = dt.fit_ensemble(LI_HANG, method="adaboost", n_trees=3, criterion="error")
    assert [model.tree.root.test.threshold for model in boost.trees] == [2.5, 8.5, 5.5]
    assert [round(each.error, 4) for each in boost.rounds] == [0.3, 0.2143, 0.1818]
    assert [round(each.alpha, 4) for each in boost.rounds] == [0.4236, 0.6496, 0.7520]
    assert boost.weights(1) / 10 == pytest.approx([1 / 14] * 6 + [1 / 6] * 3 + [1 / 14])
    assert (boost.weights(3) / 10).round(3).tolist()[::3] == [0.125, 0.102, 0.065, 0.125]
    assert boost.errors() == pytest.approx([0.3, 0.3, 0])


@pytest.mark.parametrize("start", ["mean", "zero"])
def test_li_hangs_example_8_2(start):
    frame = dt.load_dataset("boosting_lihang")
    settings = {"n_trees": 6, "max_depth": 1, "learning_rate": 1, "start": start}
    boost = dt.fit_ensemble(frame, method="gradient_boosting", **settings)
    cuts = [model.tree.root.test.threshold for model in boost.trees]
    assert cuts == [6.5, 3.5, 6.5, 4.5, 6.5, 2.5]
    left = [1.9300, 0.8007, 0.4780, 0.3056, 0.2289, 0.1722]
    assert (10 * boost.errors()).round(4).tolist() == left
    assert boost.residuals(1).round(2).tolist()[:3] == [-0.68, -0.54, -0.33]
    assert boost.trees[0].tree.root.mean == pytest.approx(7.307 if start == "zero" else 0)


@pytest.mark.parametrize(("name", "rate"), [("wine", 1.0), ("cancer", 0.5)])
def test_adaboost_equals_scikit_learns(name, rate, compiled):
    frame = dt.load_dataset(name) if name == "wine" else load_breast_cancer(as_frame=True).frame
    X, y = frame.iloc[:, :-1], frame.iloc[:, -1]
    ours = dt.fit_ensemble(frame, method="adaboost", n_trees=20, learning_rate=rate)
    theirs = scikit.AdaBoostClassifier(n_estimators=20, learning_rate=rate, random_state=0).fit(
        X, y
    )
    assert [each.error for each in ours.rounds] == pytest.approx(theirs.estimator_errors_)
    assert [2 * each.alpha for each in ours.rounds] == pytest.approx(theirs.estimator_weights_)
    for a, b in zip(ours.staged_predict(frame), theirs.staged_predict(X), strict=True):
        assert a.tolist() == b.tolist()


def test_gradient_boosting_equals_scikit_learns(compiled):
    X, y = load_diabetes(return_X_y=True, as_frame=True, scaled=False)
    weights = np.linspace(0.5, 2, len(y))
    ours = dt.fit_ensemble(X, y, "gradient_boosting", 30, weights=weights)
    theirs = scikit.GradientBoostingRegressor(n_estimators=30, random_state=0).fit(X, y, weights)
    np.testing.assert_allclose([*ours.staged_predict(X)], [*theirs.staged_predict(X)])
    np.testing.assert_allclose(ours.importances[X.columns], theirs.feature_importances_, atol=0.01)


@pytest.mark.parametrize("load", [load_breast_cancer, load_diabetes])
def test_a_forests_out_of_bag_score_is_scikit_learns_within_noise(load, compiled):
    X, y = load(return_X_y=True, as_frame=True)
    ours = dt.fit_ensemble(X, y)
    kind = scikit.RandomForestRegressor if ours.is_regression else scikit.RandomForestClassifier
    theirs = kind(oob_score=True, max_features=ours.options.max_features, random_state=0).fit(X, y)
    noise = 0.03 if ours.is_regression else 0.015
    assert ours.out_of_bag_score == pytest.approx(theirs.oob_score_, abs=noise)
    assert ours.out_of_bag.errors[-1] < 0.7 * ours.out_of_bag.alone.mean()


def test_votes_and_the_rows_left_out_give_the_answers():
    frame = random_table(3, rows=30, missing=0.1)
    forest, y = dt.fit_ensemble(frame, n_trees=7), frame["class"]
    votes = pd.concat([model.predict(frame) for model in forest.trees], axis="columns")
    assert forest.votes(frame).to_numpy().tolist() == votes.to_numpy().tolist()
    shares = pd.DataFrame({name: (votes == name).mean(axis="columns") for name in forest.classes})
    np.testing.assert_allclose(forest.predict_proba(frame), shares)
    assert forest.predict(frame).tolist() == shares.idxmax(axis="columns").tolist()
    unseen = np.column_stack([forest.draws(at) == 0 for at in range(7)])
    counts = pd.DataFrame({name: ((votes == name) & unseen).sum(axis=1) for name in forest.classes})
    right = (counts.idxmax(axis="columns") == y)[unseen.any(axis=1)]
    assert forest.out_of_bag_score == pytest.approx(right.mean())
    assert forest.trees[2].table.frame.index.tolist() == np.flatnonzero(forest.draws(2)).tolist()


@pytest.mark.parametrize(
    "settings",
    [
        {"method": "forest", "class_weights": "balanced"},
        {"method": "forest", "algorithm": "c45"},
        {"method": "forest", "task": "regression", "max_leaves": 6},
        {"method": "bagging", "algorithm": "id3", "pruning": "error_based"},
        {"method": "bagging", "pruning": "reduced_error"},
        {"method": "adaboost", "max_depth": 2},
        {"method": "gradient_boosting", "task": "regression", "max_features": 2},
    ],
    ids=str,
)
def test_a_member_is_an_ordinary_model_and_survives_a_lesson_file(settings):
    for seed in range(4):
        frame = random_table(seed, rows=40, regression="task" in settings)
        frame.iloc[3, -1] = None
        weights = np.arange(40) % 3 if seed % 2 else None
        ensemble = dt.fit_ensemble(frame, n_trees=3, seed=seed, weights=weights, **settings)
        model, grown = ensemble.trees[-1], json.loads(to_json(ensemble.rounds[-1].tree))
        saved = dt.read_lesson(dt.Lesson.of(model).to_json().encode()).fit()
        assert_alike(json.loads(model.to_json()), grown)
        assert saved.to_json() == model.to_json()


def test_the_explanation_replays_the_draw():
    model = dt.fit_ensemble(dt.load_dataset("wine"), n_trees=1).trees[0]
    draws = set()
    for node in map(model.tree.node, model.tree.inner):
        verdicts = {c.feature: c.verdict for c in model.explain(node).candidates}
        draws.add(drawn := frozenset(name for name in verdicts if verdicts[name] != "not_drawn"))
        assert len(drawn) == 3 and verdicts[node.test.feature] == "won"
    assert len(draws) > 2 and "not drawn at this node" in str(model.explain())


def test_each_column_is_drawn_equally_often():
    firsts, order = [], np.arange(5)
    for place in range(2000):
        shuffle(order, 7, place)
        firsts.append(order[0] * 5 + order[1])
    counts = np.bincount(firsts)[np.unique(firsts)]
    assert len(counts) == 20 and 65 < counts.min() <= counts.max() < 135


def test_the_seed_decides_whatever_the_threads(compiled, monkeypatch):
    monkeypatch.setattr(threads, "CELLS_WORTH_THREADS", 0)
    monkeypatch.setattr(threads, "CORES", 3)
    frame = random_table(1, rows=300, missing=0.05)

    def trees(**settings):
        forest = pickle.loads(pickle.dumps(dt.fit_ensemble(frame, n_trees=8, **settings)))
        return [to_json(each.tree) for each in forest.rounds]

    assert trees(threads=1) == trees(threads=3) != trees(seed=1)


def test_progress_can_stop_a_run():
    seen = []

    def progress(done, total):
        seen.append((done, total))
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        dt.fit_ensemble(LI_HANG, n_trees=2000, progress=progress)
    assert seen == [(1, 2000), (2, 2000)]


def test_adaboost_stops_at_a_perfect_tree_and_at_chance():
    perfect = dt.fit_ensemble(LI_HANG, method="adaboost", max_depth=5)
    assert (perfect.stopped, len(perfect.trees), perfect.score()) == ("perfect", 1, 1)
    useless = dt.fit_ensemble(dt.load_dataset("xor"), method="adaboost")
    assert (useless.stopped, len(useless.trees), useless.score()) == ("chance", 1, 0.5)


def test_the_scoreboard_uses_the_folds_of_evaluate():
    frame, seen = dt.load_dataset("iris")[::3], []
    model = dt.fit(frame)
    board = dt.scoreboard(model, n_trees=3, folds=2, progress=lambda *told: seen.append(told))
    entries = board.to_dict()["entries"]
    assert [entry["method"] for entry in entries] == ["tree", "bagging", "forest", "adaboost"]
    assert entries[0]["accuracy"] == dt.evaluate(model, folds=2).accuracy
    training, test = board.folds.frame.take(board.folds.training(0)), board.folds.test_frame(0)
    assert entries[2]["folds"][0] == pytest.approx(dt.fit_ensemble(training, n_trees=3).score(test))
    assert seen[-1] == (27, 27) and "Random forest" in str(board)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"n_trees": 2001}, "from 1 to 2,000"),
        ({"method": "gradient_boosting"}, "For classes, use AdaBoost"),
        ({"method": "adaboost", "task": "regression"}, "use gradient boosting"),
        ({"method": "jungle"}, "method must be one of"),
        ({"method": "adaboost", "learning_rate": 0}, "learning_rate must be above 0"),
        ({"learning_rate": 0.5}, "learning_rate has no effect"),
        ({"max_features": 1.5}, "max_features must be"),
        ({"threads": 0}, "threads must be"),
        ({"n_estimators": 5}, "no option n_estimators"),
    ],
)
def test_bad_settings_are_refused_by_name(settings, message):
    with pytest.raises(dt.DataError, match=message):
        dt.fit_ensemble(LI_HANG, "y", **settings)


def test_the_command_gives_what_python_gives(tmp_path, capsys):
    frame, table = dt.load_dataset("iris")[::5], tmp_path / "iris.csv"
    frame.to_csv(table, index=False)
    forest = dt.fit_ensemble(frame, n_trees=4, seed=2)

    def output(*more):
        assert main(["ensemble", str(table), *more, "-n", "4", "--seed", "2"]) == 0
        return capsys.readouterr().out

    assert json.loads(output("--format", "json"))["out_of_bag_score"] == forest.out_of_bag_score
    assert f"out-of-bag error is {1 - forest.out_of_bag_score:.1%}" in output()
    answers = pd.read_csv(io.StringIO(output(str(table))))
    assert answers.iloc[:, 5].tolist() == forest.predict(frame).tolist()
    np.testing.assert_allclose(answers.iloc[:, 7:], forest.predict_proba(frame))
    assert (
        dt.read_lesson(output("--tree", "4").encode()).fit().to_json() == forest.trees[3].to_json()
    )
    assert "One tree (CART)" in output("--method", "adaboost", "--folds", "2")


def test_adaboost_is_perfect_only_if_no_row_is_wrong(compiled):
    boost = dt.fit_ensemble(
        dt.load_dataset("iris"), method="adaboost", n_trees=300, learning_rate=2
    )
    assert boost.stopped != "perfect" and boost.weights(len(boost.rounds)).all()


def test_many_classes_lower_the_limit_on_nodes(monkeypatch):
    monkeypatch.setattr("dtree_core.ensemble.members.MAX_ENSEMBLE_NODES", 90)
    frame = pd.DataFrame({"x": np.arange(60) / 7, "y": [f"c{row // 2}" for row in range(60)]})
    with pytest.raises(dt.DataError, match="over 30 nodes"):
        dt.fit_ensemble(frame, "y", n_trees=1)


@pytest.mark.parametrize(("asked", "drawn"), [("0.25", 1), ("3", 3), ("sqrt", 2)])
def test_the_command_takes_max_features_as_python_does(asked, drawn, capsys):
    main(["ensemble", "iris", "-n", "1", "--max-features", asked])
    assert f"draws {drawn} of the 4" in capsys.readouterr().out


def test_a_newcomer_is_pointed_the_right_way():
    with pytest.raises(dt.DataError, match="For classes, use AdaBoost"):
        dt.fit_ensemble(dt.load_dataset("iris"), method="gradient_boosting")
    with pytest.raises(dt.DataError, match="nearest is n_trees"):
        dt.fit_ensemble(LI_HANG, n_estimators=5)
