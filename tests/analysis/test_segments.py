import numpy as np
import openpyxl
import pandas as pd
import pytest

import dtree_core as dt
from dtree_core.cli import main

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def test_the_weather_by_hand():
    frame = dt.load_dataset("play_tennis")
    table = dt.segments(dt.fit(frame, algorithm="id3", max_depth=1, class_weights={"No": 9}))
    sunny = table.set_index("Rule").loc["Outlook is Sunny"]
    assert sunny[["Rows (training)", "Positives (training)", "Predicted"]].tolist() == [5, 2, "No"]
    assert sunny["Lift (training)"] == pytest.approx((2 / 5) / (9 / 14))
    assert not [name for name in table if "held out" in name]


@pytest.mark.parametrize(("name", "figure"), [("labor", "Rate"), ("hitters", "Mean")])
def test_the_leaf_column_gives_the_same_figures(name, figure):
    frame = dt.load_dataset(name)
    model = dt.fit(frame, algorithm="cart", max_leaves=4, test_share=0.3)
    table, held_out = dt.segments(model).set_index("Leaf"), model.test_rows
    parts = {"held out": held_out, "training": frame.drop(held_out.index)}
    assert model.table.frame.index.equals(parts["training"].index)
    for part, rows in parts.items():
        rows = dt.with_predictions(model, rows.dropna(subset=[model.target]))
        values = rows[model.target] if model.is_regression else rows[model.target] == "good"
        found = values.groupby(rows["Leaf"]).agg(["size", "mean"]).reindex(table.index)
        assert table[f"Rows ({part})"].tolist() == found["size"].fillna(0).tolist()
        np.testing.assert_allclose(table[f"{figure} ({part})"], found["mean"])


def test_held_out_rows_have_no_say_and_survive_a_lesson():
    frame = dt.load_dataset("iris")
    model = dt.fit(frame, test_share=0.3, seed=4)
    spoilt = frame.copy()
    spoilt.loc[model.test_rows.index, model.features] = 0.0
    assert model.refit(frame=spoilt).to_json() == model.to_json()
    lesson = dt.read_lesson(dt.Lesson.of(model).to_json().encode()).fit()
    assert dt.segments(lesson).equals(dt.segments(model))
    assert len(dt.evaluate(model, folds=3).rows) == 105
    assert "Rows (seen)" in dt.segments(dt.fit(frame), frame)


def test_a_gap_takes_the_heaviest_branch():
    frame = pd.DataFrame({"x": list("abbb"), "y": list("pqqq")})
    model = dt.fit(frame, algorithm="id3")
    assert dt.with_predictions(model, pd.DataFrame({"x": ["a", None]}))["Leaf"].tolist() == [1, 2]


def test_the_workbook_keeps_text_as_text(tmp_path):
    (file := tmp_path / "in.csv").write_text("=x,class\n" + "a,=1+1\nb,007x\n" * 10)
    out = tmp_path / "out.xlsx"
    assert main(["segments", str(file), "--test-share", "0.3", "-o", str(out)]) == 0
    table, notes = openpyxl.load_workbook(out).worksheets
    assert [(cell.value, cell.data_type) for cell in table[2][:4]] == [
        (1, "n"),
        ("=x is a", "s"),
        ("=1+1", "s"),
        (7, "n"),
    ]
    assert table["G2"].number_format == "0.0%"
    assert "Held out: 6 rows" in notes["A2"].value
