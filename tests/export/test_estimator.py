import pickle

import numpy as np
import pytest
from sklearn.compose import make_column_transformer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import dtree_core as dt


@pytest.mark.filterwarnings("ignore")
def test_it_passes_scikit_learns_checks():
    check_estimator(dt.TreeClassifier())


def test_every_option_is_a_parameter():
    assert dt.TreeClassifier().get_params().keys() == {
        "algorithm",
        "keep_identifiers",
        "class_weight",
        *vars(dt.Options()).keys() - {"class_weights", "test_share", "positive", "cutoff"},
    }


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
def test_it_is_the_tree_that_fit_gives(mixed_table, algorithm):
    frame, cases = mixed_table(0), mixed_table(1).drop(columns="label")
    model = dt.fit(frame, algorithm=algorithm, max_depth=4)
    estimator = dt.TreeClassifier(algorithm, max_depth=4).fit(frame[cases.columns], frame["label"])
    estimator = pickle.loads(pickle.dumps(estimator))
    assert estimator.model_.to_json() == model.to_json()
    assert estimator.predict(cases).tolist() == model.predict(cases).tolist()
    assert estimator.classes_.tolist() == ["a", "b", "c"]
    expected = model.predict_proba(cases)[["a", "b", "c"]]
    np.testing.assert_allclose(estimator.predict_proba(cases), expected)


@pytest.mark.parametrize("y", [["yes", "no"], ["no", "yes"]])
def test_a_tie_goes_to_the_first_class_in_the_probabilities_too(y):
    estimator = dt.TreeClassifier().fit([[1], [1]], y)
    shares = estimator.predict_proba([[1]])
    assert estimator.predict([[1]])[0] == estimator.classes_[shares.argmax()] == y[0]
    assert shares[0] == pytest.approx([0.5, 0.5])


def test_text_columns_go_through_a_pipeline_and_a_grid():
    X = dt.load_dataset("labor")
    y = X.pop(X.columns[-1])
    scaler = make_column_transformer(
        (StandardScaler(), list(X.select_dtypes("number"))), remainder="passthrough"
    )
    grid = {"treeclassifier__algorithm": ["c45", "cart"], "treeclassifier__confidence": [0.1]}
    pipeline = make_pipeline(scaler, dt.TreeClassifier())
    search = GridSearchCV(pipeline, grid, cv=3, error_score="raise").fit(X, y)
    kinds = [column.kind for column in search.best_estimator_[-1].model_.table.columns]
    assert kinds.count("numeric") == X.select_dtypes("number").shape[1]
    assert search.best_score_ > 0.7


def test_a_list_may_mix_numbers_and_text_and_a_column_may_be_called_class():
    rows = [[1, "a"], [2, "a"], [None, "b"], [9, "b"], [10, "a"]]
    estimator = dt.TreeClassifier("id3").fit(rows, [0, 0, 1, 1, 1])
    assert estimator.predict([[1.5, "a"], [20, "z"]]).tolist() == [0, 1]
    frame = dt.load_dataset("play_tennis").rename(columns={"Outlook": "class"})
    X, y = frame.iloc[:, 1:-1], frame.iloc[:, -1].to_numpy()
    assert dt.TreeClassifier("id3").fit(X, y).model_.tree.root.test.feature == "class"
