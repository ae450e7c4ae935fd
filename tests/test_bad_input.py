"""Bad input gets a message that names the cause."""

import numpy as np
import pandas as pd
import pytest

import dtree_core as dt

GOLF = dt.load_dataset("golf")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"algorithm": "j48"}, "algorithm must be one of id3, c45, cart"),
        ({"criterion": "best"}, "criterion must be one of"),
        ({"max_depth": -1}, "max_depth"),
        ({"max_depth": 1.5}, "max_depth"),
        ({"min_leaf": float("nan")}, "min_leaf"),
        ({"min_leaf": "2"}, "min_leaf"),
        ({"min_leaf": 10**400}, "min_leaf"),
        ({"confidence": 1}, "confidence"),
        ({"collapse": "no"}, "collapse"),
        ({"maxdepth": 2}, "nearest is max_depth"),
        ({"alpha": 0.1}, "alpha has no effect with pruning=error_based"),
        ({"pruning": "none", "confidence": 0.1}, "confidence has no effect with pruning=none"),
        ({"validation": GOLF}, "validation has no effect"),
        ({"criterion": "gini", "threshold_penalty": True}, "threshold_penalty.*criterion=gini"),
        ({"target": "Klass"}, "no column Klass"),
        ({"ignore": ["Day"]}, "no column Day"),
        ({"target": "class", "ignore": "class"}, "class is the target"),
        ({"ignore": GOLF.columns[:-1]}, "no column to predict class from"),
        ({"frame": GOLF.iloc[:0]}, "no rows"),
        ({"frame": [[1, 2]]}, "DataFrame"),
        ({"frame": GOLF.set_axis(list("aabcd"), axis=1)}, "Two columns are called a"),
        ({"frame": GOLF.assign(humidity=np.inf)}, "humidity holds an infinite"),
        ({"frame": GOLF.assign(windy=[[1]] * 14)}, "windy holds lists"),
        (
            {"frame": GOLF.assign(price=np.linspace(0, 1, 14)), "target": "price"}
            | {"algorithm": "c45"},
            "“price” is a measurement",
        ),
        ({"frame": GOLF.assign(label=None)}, "label is empty"),
        ({"frame": pd.DataFrame({"x": 1, "y": [f"c{i}" for i in range(300)]})}, "300 classes"),
    ],
)
def test_fit(arguments, message):
    with pytest.raises(dt.DataError, match=message):
        dt.fit(**{"frame": GOLF, **arguments})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m: m.predict(GOLF.drop(columns="windy")), "no column windy"),
        (lambda m: m.with_split([], "humidity", "high"), "humidity holds numbers, but 'high'"),
        (lambda m: m.explain(["foggy"]), "no branch foggy.*sunny, overcast, rain"),
        (lambda m: m.explain(["overcast", "x"]), "ends at a leaf"),
        (lambda m: m.with_split([], "pressure"), "no column pressure"),
        (lambda m: m.with_split(["sunny"], "outlook"), "same branch"),
        (lambda m: m.with_split([], "humidity", 1000), "same branch"),
        (lambda m: m.with_split([], "humidity", value="x"), "Give one of threshold"),
        (lambda m: m.with_split([], "outlook", value="foggy"), "no value foggy"),
        (lambda m: m.with_split([], "outlook", "foggy"), "outlook is categorical"),
        (lambda m: m.explain(3), "no branch 3"),
        (lambda m: m.explain([["sunny"]]), "no branch"),
        (lambda m: m.explain(m.with_split([], "windy").tree.node(1)), "no branch false"),
        (lambda m: m.accuracy(GOLF.drop(columns="class")), "no column class"),
    ],
)
def test_model(call, message):
    with pytest.raises(dt.DataError, match=message):
        call(dt.fit(GOLF))


def test_dates_are_read_by_the_clock_of_the_training_rows():
    days = pd.date_range("2024-01-01", periods=8, tz="Asia/Shanghai")
    frame = pd.DataFrame({"day": days, "y": list("aaaabbbb")})
    model = dt.fit(frame, algorithm="id3")
    assert model.accuracy(frame.assign(day=days.tz_convert("America/Los_Angeles"))) == 1
    with pytest.raises(dt.DataError, match="day mixes time zones"):
        model.predict(pd.DataFrame({"day": ["2024-01-01T00:00+01:00", "2024-01-01T00:00+02:00"]}))


@pytest.mark.parametrize("dtype", ["Int64", "int64[pyarrow]", "float32", "category"])
def test_classes_may_be_numbers_of_any_dtype(dtype):
    frame = pd.DataFrame({"x": range(4), "y": pd.Series([0, 0, 1, 1], dtype=dtype)})
    assert dt.fit(frame, algorithm="id3").predict(frame).tolist() == [0, 0, 1, 1]


def test_a_forced_value_is_named_as_the_column_names_it():
    model = dt.fit(pd.DataFrame({"x": pd.Categorical([1.0, 2.0, 3.0]), "y": list("abb")}))
    assert model.with_split([], "x", value=1.0).tree.root.test.title == "x = 1"
    assert dt.fit(GOLF).with_split([], "outlook", values="rain").tree.root.test.values == ("rain",)
