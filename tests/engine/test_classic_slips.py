"""The tables on which tutorial code goes wrong."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import dtree_core as dt

each_algorithm = pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])


def table(*rows):
    return pd.DataFrame([list(row) for row in rows], columns=[*"abc"[: len(rows[0]) - 1], "class"])


def id3(frame, **options):
    return dt.fit(frame, algorithm="id3", **options)


def test_equal_values_in_different_columns():
    frame = table("000n", "001y", "010n", "101n")
    assert id3(frame).to_dict() == {"c": {0: "n", 1: {"a": {0: "y", 1: "n"}}}}


def test_xor_needs_a_split_on_zero_gain():
    frame = table("00n", "01y", "10y", "11n")
    assert id3(frame).explain().reason == "zero_gain"
    assert id3(frame, split_on_zero_gain=True).accuracy() == 1
    assert dt.fit(frame, algorithm="cart").accuracy() == 1


def test_zero_gain_splits_do_not_chase_a_row_with_no_values():
    frame = pd.DataFrame({"x": [*range(20), None], "class": ["a"] * 20 + ["b"]})
    working = dt.fit(frame, algorithm="cart").explain()
    assert (working.reason, working.candidate("x").verdict) == ("no_test", "one_class")


def test_a_constant_column_is_never_tested():
    model = id3(table("x0n", "x1y"), split_on_zero_gain=True)
    assert model.to_dict() == {"b": {0: "n", 1: "y"}}
    assert model.explain().candidate("a").verdict == "one_value"


def test_contradictory_rows_end_in_a_vote():
    model = id3(table("0n", "0y", "0y", "1n"))
    assert model.to_dict() == {"a": {0: "y", 1: "n"}}
    working = model.explain(["0"])
    assert (working.reason, working.candidate("a").verdict) == ("no_test", "already_used")


def test_the_first_class_takes_a_tied_vote():
    assert id3(table("0y", "0n")).to_dict() == "y"
    assert id3(table("0n", "0y")).explain().tied_classes == ["n", "y"]


@each_algorithm
@pytest.mark.parametrize("rows", [["0y"], ["0y", "1y", "2y"]])
def test_one_row_or_one_class(rows, algorithm):
    model = dt.fit(table(*rows), algorithm=algorithm)
    assert (model.to_dict(), model.explain().reason) == ("y", "pure")
    assert model.predict(table("7?")).tolist() == ["y"]


def test_an_unseen_value_counts_as_missing():
    model = id3(table("0n", "1y", "1y", "1y"))
    cases = pd.DataFrame({"a": ["new", None]}, index=[7, 3])
    assert model.predict_proba(cases).to_dict("list") == {"n": [0.25] * 2, "y": [0.75] * 2}
    assert model.predict(cases).to_dict() == {7: "y", 3: "y"}


@each_algorithm
def test_the_callers_frame_is_left_alone_and_not_relied_on(algorithm):
    frame = dt.load_dataset("labor")
    model = dt.fit(frame, algorithm=algorithm)
    accuracy = model.accuracy()
    pd.testing.assert_frame_equal(frame, dt.load_dataset("labor"))
    frame.iloc[:, -1] = frame.iloc[0, -1]
    assert model.accuracy() == accuracy


@each_algorithm
def test_a_column_with_no_values(algorithm):
    frame = table(*["0n", "1y"] * 5).assign(number=np.nan, text=None)
    model = dt.fit(frame, target="class", algorithm=algorithm)
    assert (model.tree.root.test.feature, model.accuracy()) == ("a", 1)


def test_neighbouring_floats_and_huge_ones_are_cut_apart():
    numbers = [1.0, np.nextafter(1.0, 2), np.nextafter(np.nextafter(1.0, 2), 2), 1e308, 1.7e308]
    assert id3(pd.DataFrame({"x": numbers, "class": list("ababa")})).accuracy() == 1


def test_a_case_exactly_at_the_threshold_shown_goes_left():
    for tenths in range(-60, 60):
        model = id3(pd.DataFrame({"x": [tenths / 10, (tenths + 3) / 10], "class": ["a", "b"]}))
        shown = float(model.tree.root.test.operand)
        assert shown == (2 * tenths + 3) / 20
        assert model.predict(pd.DataFrame({"x": [shown]})).tolist() == ["a"]


def test_dates_are_ordered_and_shown_as_dates():
    days = pd.to_datetime(["2024-01-01", "2024-01-03", "2024-01-05", None])
    model = id3(pd.DataFrame({"day": days, "class": list("aabb")}), max_depth=1)
    assert model.tree.root.test.title == "day ≤ 2024-01-04"
    assert model.predict(pd.DataFrame({"day": ["2023-05-01", "2025-01-01"]})).tolist() == ["a", "b"]


def test_rows_without_a_class_are_dropped_but_lend_c45_their_thresholds():
    frame = pd.DataFrame({"x": [1, 2, 4, 9, 10], "class": ["a", "a", None, "b", "b"]})
    root = dt.fit(frame).tree.root
    assert (root.weight, root.test.threshold) == (4, 4)


def test_labels_keep_their_type():
    frame = pd.DataFrame({"x": [True, True, False, False], 7: [1, 1, 0, 0]})
    model = dt.fit(frame)
    assert model.to_dict() == {"x": {True: 1, False: 0}}
    assert model.predict(frame).tolist() == [1, 1, 0, 0]
    assert model.explain([True]).weights.tolist() == model.explain(["True"]).weights.tolist()


def test_a_tree_5000_levels_deep():
    frame = pd.DataFrame({"x": np.arange(5001), "class": np.arange(5001) % 2})
    model = id3(frame)
    assert (model.tree.depth, model.accuracy()) == (5000, 1)
    deepest = model.tree.node(model.tree.outline.depth.argmax())
    assert model.explain(deepest.path).reason == "pure"
    assert model.to_json().count('"children"') == 5000
    assert id3(frame, pruning="error_based").tree.n_leaves < model.tree.n_leaves


def test_pruning_a_deep_chain_takes_no_cubic_time():
    frame = pd.DataFrame({"x": np.arange(60_000.0), "class": np.arange(60_000) // 30 % 2})
    frame.loc[5, "x"] = np.nan
    assert dt.fit(frame).tree.depth == 1999


@each_algorithm
def test_a_column_of_50000_names(algorithm):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {"name": [f"n{i}" for i in range(50_000)], "x": random.normal(size=50_000)}
    )
    frame["class"] = np.digitize(frame["x"], [-0.5, 0.5])
    model = dt.fit(frame, algorithm=algorithm, keep_identifiers=True)
    assert model.accuracy() == 1
    assert model.explain().chosen.feature == ("x" if algorithm == "c45" else "name")


def test_missing_values_in_a_column_of_names_are_refused_quickly():
    names = [f"n{i}" if i % 5 else None for i in range(50_000)]
    with pytest.raises(dt.DataError, match="name makes 40,000 branches"):
        id3(pd.DataFrame({"name": names, "class": np.arange(50_000) % 2}), keep_identifiers=True)


def test_a_small_table_never_imports_the_compiler():
    script = (
        "import sys, dtree_core as dt; frame = dt.load_dataset('iris'); model = dt.fit(frame);"
        "model.predict(frame); model.explain().to_dict(); sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
