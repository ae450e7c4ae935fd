"""Which rows test which tree."""

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import KFold, StratifiedKFold, cross_val_predict, train_test_split
from sklearn.tree import DecisionTreeRegressor

import dtree_core as dt
from dtree_core.analysis.evaluation.folds import METHODS, Plan, each_fold, make_folds, out_of_fold
from dtree_core.base import i18n, threads


def model_of(classes, **options):
    frame = pd.DataFrame({"x": range(len(classes)), "y": list(classes)})
    return dt.fit(frame, algorithm="id3", **options)


def test_the_rows_are_those_that_scikit_learn_draws():
    frame = dt.load_dataset("penguins")
    model, y = dt.fit(frame), frame.iloc[:, -1].astype(str)
    theirs = StratifiedKFold(5, shuffle=True, random_state=7).split(frame, y)
    ours = make_folds(model, Plan(folds=5, seed=7)).tests
    assert [test.tolist() for test in ours] == [test.tolist() for _, test in theirs]

    _, held = train_test_split(frame, test_size=0.3, stratify=y, random_state=7)
    ours = make_folds(model, Plan("holdout", share=0.3, seed=7)).tests
    assert ours[0].tolist() == sorted(held.index)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("classes", ["ab", "aa", "aab", "abcd", "aaaaaaaaaaab", "aabbccddeeffg"])
def test_tiny_tables_and_classes_are_divided(method, classes):
    folds = make_folds(model_of(classes), Plan(method))
    for fold, test in enumerate(folds.tests):
        training = folds.training(fold)
        assert len(test) and len(training)
        assert sorted([*test, *training]) == list(range(len(classes)))
    if method != "holdout":
        assert sorted(np.concatenate(folds.tests)) == list(range(len(classes)))


def test_classes_smaller_than_the_number_of_folds_are_still_spread():
    folds = make_folds(model_of("a" * 9 + "b" * 5))
    assert len(folds) == 10
    assert all(len(set(folds.labels[test])) == len(test) for test in folds.tests)


def test_a_hold_out_leaves_a_lone_row_for_training():
    for seed in range(10):
        assert 6 not in make_folds(model_of("aaabbbc"), Plan("holdout", seed=seed)).tests[0]


def test_rows_without_a_class_are_in_no_fold():
    folds = make_folds(model_of(["a", None, "b", "a"]))
    assert folds.plan.method == "leave_one_out"
    assert [test.tolist() for test in folds.tests] == [[0], [2], [3]]
    assert folds.training(0).tolist() == [2, 3]


def test_no_test_row_moves_a_threshold():
    """C4.5 moves a threshold to a value of the table, which must not be the tested row's."""
    frame = pd.DataFrame({"x": [1, 2, 3, 4, 20, 21, 22, 23], "y": list("aaaabbbb")})
    model = dt.fit(frame)
    folds = make_folds(model, Plan("leave_one_out"))
    assert model.tree.root.test.threshold == 4
    assert folds.refit(model, 3).tree.root.test.threshold == 3
    assert out_of_fold(model, folds).predicted.tolist() == [0, 0, 0, 1, 1, 1, 1, 1]


def test_no_test_row_prunes():
    model = dt.fit(dt.load_dataset("labor"), algorithm="id3", pruning="reduced_error")
    folds = make_folds(model, Plan(folds=3))
    for fold, test in enumerate(folds.tests):
        fitted = folds.refit(model, fold)
        seen = {*fitted.table.frame.index, *fitted.validation.index}
        assert seen == set(range(57)) - set(test)


def test_a_fold_that_cannot_spare_validation_rows_is_left_unpruned():
    model = model_of("aabb", pruning="reduced_error", validation_pre_pruning=True)
    fitted = make_folds(model, Plan(folds=2)).refit(model, 0)
    assert (fitted.validation, fitted.tree.n_leaves) == (None, 2)


def test_threads_give_the_same_answers_and_report_progress(monkeypatch):
    model = dt.fit(dt.load_dataset("iris"))
    folds, told = make_folds(model, Plan(folds=4)), []
    alone = out_of_fold(model, folds)
    monkeypatch.setattr(threads, "CELLS_WORTH_THREADS", 0)
    together = out_of_fold(model, folds, lambda *progress: told.append(progress))
    assert np.array_equal(alone, together)
    assert told == [(1, 4), (2, 4), (3, 4), (4, 4)]


def test_threads_speak_the_callers_language(monkeypatch):
    monkeypatch.setattr(threads, "CELLS_WORTH_THREADS", 0)
    model = model_of("aabb")
    with dt.language("zh"):
        spoken = each_fold(model, make_folds(model), lambda *_: i18n.current_language())
        assert set(spoken) == {"zh"}


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ({"method": "boot"}, "method must be"),
        ({"folds": 1}, "number of folds"),
        ({"folds": 2.5}, "number of folds"),
        ({"share": 30}, "between 0 and 1"),
        ({"share": float("nan")}, "between 0 and 1"),
        ({"seed": -1}, "seed must be"),
    ],
)
def test_a_bad_plan_is_refused(plan, message):
    with pytest.raises(dt.DataError, match=message):
        Plan(**plan)


def test_too_few_rows_and_too_many_trees_are_refused():
    with pytest.raises(dt.DataError, match="at least two rows"):
        make_folds(model_of("a"))
    with pytest.raises(dt.DataError, match="2,002 trees"):
        make_folds(model_of("ab" * 1001, max_depth=0), Plan("leave_one_out"))


def test_a_numeric_target_is_divided_and_predicted_as_by_scikit_learn():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"x": random.normal(size=83), "y": random.normal(size=83)})
    frame.loc[[3, 40], "y"] = np.nan
    model, known = dt.fit(frame, max_depth=2), frame.dropna()
    splitter = KFold(5, shuffle=True, random_state=7)
    ours = out_of_fold(model, make_folds(model, Plan(folds=5, seed=7)))
    theirs = cross_val_predict(
        DecisionTreeRegressor(max_depth=2), known[["x"]], known.y, cv=splitter
    )
    assert (ours.rows.tolist(), ours.actual.tolist()) == (known.index.tolist(), known.y.tolist())
    assert ours.predicted == pytest.approx(theirs)

    _, held = train_test_split(known, test_size=0.3, random_state=7)
    assert make_folds(model, Plan("holdout", share=0.3, seed=7)).tests[0].tolist() == sorted(
        held.index
    )


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("pruning", ["none", "reduced_error"])
@pytest.mark.parametrize("targets", [[1.5, 2.5], [1.5, 1.5, 1.5, 2.5]])
def test_a_fold_of_one_row_or_of_equal_targets_still_predicts(method, pruning, targets):
    frame = pd.DataFrame({"x": np.arange(len(targets)) / 2, "y": targets})
    model = dt.fit(frame, task="regression", pruning=pruning)
    predicted = out_of_fold(model, make_folds(model, Plan(method, share=0.9))).predicted
    assert ((predicted >= 1.5) & (predicted <= 2.5)).all()
