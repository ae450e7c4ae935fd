"""What scikit-learn and Weka really give is accounted for, whole, and never accused."""

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, export_text

import dtree_core as dt
from tests.analysis.test_checking import is_innocent, names
from tests.analysis.test_importing import PRINTED
from tests.parity.test_weka import FOLDER, table_in
from tests.students import random_table

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
SEEDS = range(3)


def table(seed, estimator=DecisionTreeClassifier, **shape):
    frame = random_table(seed, **{"numeric": 2, "categorical": 3, "rows": 70} | shape)
    if estimator is DecisionTreeRegressor:
        noise = np.random.default_rng(seed).normal(size=len(frame))
        frame["class"] = 3.0 * (frame["class"] == "yes") + noise
    return frame


def piped(frame, encoder, tree):
    coding = make_column_transformer((encoder, list("ABC")), remainder="passthrough")
    return make_pipeline(coding, tree).fit(frame.drop(columns="class"), frame["class"])


def test_the_headline_names_the_one_explanation():
    frame = dt.load_dataset("play_tennis")
    features = pd.get_dummies(frame[["Outlook", "Temperature", "Humidity", "Wind"]])
    tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
    report = dt.check(tree.fit(features, frame.iloc[:, -1]), frame)
    assert report.headline.startswith("Your tree is CART by entropy on one-hot columns")
    assert (report.findings[0].path, report.findings[0].name) == ((), "one_hot")


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize(
    ("encoder", "words"), [(OneHotEncoder, "one-hot columns"), (OrdinalEncoder, "integer codes")]
)
def test_codes_are_a_convention(encoder, words, criterion, algorithm):
    for seed in SEEDS:
        frame, tree = table(seed), DecisionTreeClassifier(criterion=criterion, random_state=seed)
        report = dt.check(piped(frame, encoder(), tree), frame, algorithm=algorithm)
        assert is_innocent(report) and str(report), (seed, report.findings)
        assert report.is_same or algorithm == "cart" or words in report.headline, seed


@pytest.mark.parametrize("estimator", [DecisionTreeClassifier, DecisionTreeRegressor])
@pytest.mark.parametrize("as_text", [False, True])
@pytest.mark.parametrize(
    ("setting", "option"),
    [
        ({"max_depth": 3}, "max_depth"),
        ({"ccp_alpha": 0.02}, "alpha"),
        ({"min_samples_leaf": 4}, "min_leaf"),
        ({"min_samples_split": 12}, "min_split"),
    ],
    ids=str,
)
def test_limits_and_pruning_are_found_again(estimator, as_text, setting, option):
    for seed in SEEDS:
        frame = table(seed, estimator)
        features = pd.get_dummies(frame.drop(columns="class"))
        tree = estimator(random_state=seed, **setting).fit(features, frame["class"])
        tree = export_text(tree, feature_names=features.columns, max_depth=99) if as_text else tree
        report = dt.check(tree, frame, algorithm="cart")
        assert is_innocent(report) and str(report), (seed, report.findings)
        assert option in report.options, (seed, report.options)


@pytest.mark.parametrize("estimator", [DecisionTreeClassifier, DecisionTreeRegressor])
def test_thresholds_that_export_text_rounds(estimator):
    for seed in SEEDS:
        frame = table(seed, estimator, categorical=0, rows=200)
        frame[["x0", "x1"]] = (
            frame[["x0", "x1"]] / 5 + np.random.default_rng(0).random((200, 2)) / 9
        )
        tree = estimator(random_state=seed, max_depth=5).fit(frame[["x0", "x1"]], frame["class"])
        report = dt.check(export_text(tree, feature_names=["x0", "x1"]), frame, algorithm="cart")
        assert is_innocent(report), (seed, report.findings)


@pytest.mark.parametrize("seed", SEEDS)
def test_missing_values_and_a_dropped_dummy(seed):
    frame = table(seed)
    frame.loc[::7, "x0"] = np.nan
    frame.loc[::9, "A"] = None
    for drop_first in False, True:
        features = pd.get_dummies(frame.drop(columns="class"), drop_first=drop_first)
        tree = DecisionTreeClassifier(random_state=seed).fit(features, frame["class"])
        report = dt.check(tree, frame)
        assert is_innocent(report) and str(report), report.findings


def test_a_tree_of_fewer_columns():
    frame = table(1)
    tree = DecisionTreeClassifier(random_state=0).fit(frame[["x1"]], frame["class"])
    report = dt.check(tree, frame, algorithm="cart")
    assert is_innocent(report) and report.options["ignore"] == ["A", "B", "C", "x0"]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_tree_of_other_rows_is_unexplained_and_not_accused(seed):
    frame = table(seed)
    tree = piped(frame[:45], OneHotEncoder(), DecisionTreeClassifier(random_state=seed))
    report = dt.check(tree, frame)
    assert names(report, "unexplained") and not names(report, "slip") and str(report)


@pytest.mark.parametrize(
    ("name", "algorithm", "headline"),
    [
        ("labor.j48", "c45", "is exactly what C4.5 grows"),
        ("glass.j48", "c45", "is exactly what C4.5 grows"),
        ("glass.j48", "id3", "is C4.5."),
        ("labor.j48", "cart", "is C4.5."),
        ("labor.j48-binary-unpruned", "c45", "is C4.5 on one-hot columns"),
        ("contact-lenses.id3", "id3", "is exactly what ID3 grows"),
        ("contact-lenses.id3", "c45", "Your tree is "),
    ],
)
def test_wekas_printed_trees(name, algorithm, headline):
    frame = table_in(FOLDER / name.split(".")[0])
    report = dt.check((PRINTED / f"{name}.txt").read_text(), frame, algorithm=algorithm)
    assert is_innocent(report) and headline in report.headline, report.headline


@pytest.mark.parametrize("seed", SEEDS)
def test_gaps_that_a_pipeline_fills(seed):
    frame = table(seed)
    gaps = np.random.default_rng(seed).random(frame.shape) < 0.15
    frame = frame.astype(dict.fromkeys("ABC", object)).mask(gaps & (frame.columns != "class"))
    coding = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="most_frequent"), OneHotEncoder()), list("ABC")),
        remainder=SimpleImputer(strategy="median"),
    )
    tree = make_pipeline(coding, DecisionTreeClassifier(random_state=seed))
    report = dt.check(tree.fit(frame.drop(columns="class"), frame["class"]), frame)
    assert is_innocent(report) and "missing values filled in" in report.headline


def test_a_tree_of_other_rows_or_weights_says_so():
    frame = dt.load_dataset("iris")
    features, classes = frame.iloc[::2, :-1], frame.iloc[::2, -1]
    tree = DecisionTreeClassifier(max_features=1, random_state=0).fit(features, classes)
    report = dt.check(tree, frame)
    assert "counts 75 rows, and this table has 150" in " ".join(str(report).split())
    assert "max_features=1" in str(report)

    printed = (
        "Outlook = Sunny: Yes (3.0/1.0)\nOutlook = Overcast: Yes (2.0)\nOutlook = Rain: No (1.0)"
    )
    assert not names(dt.check(printed, dt.load_dataset("play_tennis")), "slip")


@pytest.mark.parametrize("seed", SEEDS)
def test_weights_are_followed_if_they_are_given(seed):
    frame = table(seed)
    features, classes = pd.get_dummies(frame.drop(columns="class")), frame["class"]
    weights = np.random.default_rng(seed).integers(1, 9, len(frame))
    tree = DecisionTreeClassifier(max_depth=3, class_weight="balanced", random_state=seed)
    assert is_innocent(dt.check(tree.fit(features, classes), frame, class_weights="balanced"))
    tree.set_params(class_weight=None).fit(features, classes, sample_weight=weights)
    assert is_innocent(dt.check(tree, frame, weights=weights))
    assert is_innocent(plain := dt.check(tree, frame)) or "sample_weight" in str(plain)

    frame.insert(0, "w", weights - 1)
    own = dt.fit(frame, algorithm="id3", weights="w").to_dict()
    assert dt.check(own, frame, weights="w").is_same
