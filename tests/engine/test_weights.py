"""A row of weight 3 is that row three times, and a row of weight 0 is no row."""

import json

import numpy as np
import pandas as pd
import pytest

import dtree_core as dt
from dtree_core.engine import compiler
from tests.reference import random_table

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

SETTINGS = [
    {"algorithm": "id3"},
    {"algorithm": "id3", "fractional_missing": False, "min_split": 7, "min_gain": 0.05},
    {"algorithm": "id3", "pruning": "reduced_error", "seed": 3},
    {"algorithm": "id3", "validation_pre_pruning": True},
    {"algorithm": "id3", "pruning": "error_based", "criterion": "error"},
    {"algorithm": "c45"},
    {"algorithm": "c45", "categorical_split": "one_vs_rest", "class_weights": "balanced"},
    {"algorithm": "cart"},
    {"algorithm": "cart", "alpha": 0.02, "min_leaf": 3},
    {"algorithm": "cart", "max_leaves": 5, "max_features": 2},
    {"task": "regression"},
    {"task": "regression", "min_gain": 0.02, "threshold_at_value": True},
    {"task": "regression", "alpha": 0.02, "min_leaf": 4},
    {"task": "regression", "pruning": "reduced_error"},
]


def leaves_and_numbers(value):
    """Nested values as flat lists: the texts, and the numbers."""
    if isinstance(value, dict):
        value = list(value.items())
    if not isinstance(value, list | tuple):
        return ([], [value]) if isinstance(value, float) else ([value], [])
    parts = [leaves_and_numbers(part) for part in value]
    return [x for part in parts for x in part[0]], [x for part in parts for x in part[1]]


def assert_alike(ours, theirs):
    (texts, numbers), expected = leaves_and_numbers(ours), leaves_and_numbers(theirs)
    assert texts == expected[0]
    np.testing.assert_allclose(numbers, expected[1], rtol=1e-7, atol=1e-7)


def summary(model):
    steps = [(step.node, step.action, step.as_leaf, step.as_subtree) for step in model.pruning]
    return json.loads(model.to_json())["tree"], model.explain().to_dict(), steps, model.score()


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_a_whole_weight_equals_repeating_the_row(settings):
    for seed in range(8):
        frame = random_table(seed, rows=30, regression="task" in settings)
        weights = np.random.default_rng(seed).integers(0, 5 if seed % 4 else 30, len(frame))
        repeated = frame.loc[frame.index.repeat(weights)]
        assert_alike(
            summary(dt.fit(frame, weights=weights, keep_identifiers=True, **settings)),
            summary(dt.fit(repeated, keep_identifiers=True, **settings)),
        )


@pytest.mark.parametrize("settings", [SETTINGS[5], SETTINGS[9], SETTINGS[10]], ids=str)
def test_compiled_and_plain_runs_agree(settings):
    frame = random_table(1, rows=80, missing=0.1, regression="task" in settings)
    for weights in (np.arange(80) % 3, np.linspace(0.1, 3, 80)):
        results = []
        for compiled in (False, True):
            with compiler.always(compiled):
                results.append(summary(dt.fit(frame, weights=weights, **settings)))
        assert results[0] == results[1]


def test_class_weights_multiply_the_rows_weights():
    frame = dt.load_dataset("play_tennis")
    is_no, own = frame.iloc[:, -1] == "No", np.arange(14) % 2 + 1.0
    by_class = dt.fit(frame, weights=own, class_weights={"No": 2.5})
    assert by_class.to_json() == dt.fit(frame, weights=own * np.where(is_no, 2.5, 1)).to_json()
    assert dt.fit(frame, class_weights="balanced").tree.root.weights == pytest.approx([7, 7])
    without = dt.fit(frame, class_weights={"No": 0})
    assert without.classes == ("No", "Yes") and without.tree.root.weights.tolist() == [0, 9]


def test_a_column_of_weights_is_no_feature():
    frame = dt.load_dataset("play_tennis").assign(Count=range(1, 15))
    for weights in ("count", frame["Count"]):
        model = dt.fit(frame, weights=weights)
        assert model.target == frame.columns[-2] and "Count" not in model.features
        assert model.tree.root.weight == 105


def test_weights_survive_refit_and_a_lesson_file():
    frame, weights = dt.load_dataset("play_tennis"), np.linspace(0.2, 4, 14)
    model = dt.fit(frame, weights=weights, class_weights={"No": 2}, max_features=2, seed=5)
    saved = dt.read_lesson(dt.Lesson.of(model).to_json().encode()).fit()
    assert saved.to_json() == model.to_json()
    cart = dt.fit(frame, algorithm="cart", weights=weights, class_weights={"No": 2})
    assert model.refit(algorithm="cart").to_json() == cart.to_json()
    plain = dt.fit(frame, algorithm="cart")
    assert plain.refit(weights=weights, class_weights={"No": 2}).to_json() == cart.to_json()
    assert cart.refit(weights=None, class_weights=None).to_json() == plain.to_json()


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"weights": [1, -2, 1, 1]}, "Row 2 has a negative weight in “Row weight”: -2"),
        ({"weights": [1, 1, None, 1]}, "Row 3 has no weight"),
        ({"weights": [1, 1, np.inf, 1]}, "Row 3 has a weight above"),
        ({"weights": [0, 0, 0, 0]}, "Every weight in “Row weight” is zero"),
        ({"weights": [1e-12] * 4}, "A weight of 1 is one row"),
        ({"weights": [1, 2]}, "a number for each of 4 rows"),
        ({"weights": "a"}, "Row 1 has x in “a”, but a weight is a number"),
        ({"weights": "c"}, "c is the target"),
        ({"weights": "z"}, "no column z"),
        ({"class_weights": {"r": 2}}, "name “r”, but the classes are: p, q"),
        ({"class_weights": {"p": -1}}, "class p must be from 0"),
        ({"class_weights": {"p": 0, "q": 0}}, "weigh 0 in all"),
        ({"class_weights": "even"}, "must be balanced"),
        ({"class_weights": "balanced", "target": "b", "task": "regression"}, "no classes"),
    ],
)
def test_bad_weights_are_refused_by_name(given, message):
    frame = pd.DataFrame({"a": list("xxyy"), "b": [1.5, 2, 3, 4], "c": list("ppqq")})
    with pytest.raises(dt.DataError, match=message):
        dt.fit(frame, **{"target": "c"} | given)


def test_a_series_of_weights_is_matched_by_its_index():
    frame, weights = dt.load_dataset("play_tennis"), pd.Series(np.arange(1.0, 15))
    assert dt.fit(frame, weights=weights[::-1]).table.weights.tolist() == weights.tolist()
