"""Changing a table, in the core and on the Data page."""

import pandas as pd
import pytest

from dtree_core import DataError, fit
from dtree_core.data import editing
from dtree_core.data.catalogue import DATASETS
from dtree_core.data.source import from_bytes, from_dataset


def with_cell(source, row, column, text):
    cells = editing.as_text(source.frame)
    cells.loc[row, column] = text
    return editing.with_cells(source, cells)


@pytest.mark.parametrize("name", DATASETS)
def test_changing_one_cell_changes_nothing_else(name):
    source = from_dataset(name)
    column, last = source.features[0], len(source.frame) - 1
    changed = with_cell(source, last, column, "?")
    expected = source.frame.copy()
    expected.loc[last, column] = None
    pd.testing.assert_frame_equal(changed.frame, expected)
    assert (changed.ignore, changed.dataset) == (source.ignore, None)


def test_a_typed_table_is_the_same_as_its_file():
    source = editing.blank_table(["Day", " x ", "y"], "typed")
    rows = [[f"D{i}", f"{i * 7 % 5}.5", "ab"[i % 2]] for i in range(6)]
    for count in range(1, 7):
        typed = pd.DataFrame([*rows[:count], [None] * 3], columns=source.frame.columns)
        source = editing.with_cells(source, typed)
    text = "\n".join(map(",".join, [["Day", "x", "y"], *rows]))
    assert source.key == from_bytes(text.encode(), "file").key
    assert source.ignore == ("Day",)


def test_typed_cells_follow_the_rules_for_files():
    golf = from_dataset("golf")
    assert with_cell(golf, 2, "outlook", " SUNNY").frame["outlook"][2] == "sunny"
    assert "“hot” (line 3)" in str(with_cell(golf, 2, "temperature", "hot").notices[0])


def test_a_corrected_slip_leaves_no_empty_branch():
    tennis = from_dataset("play_tennis")
    mended = with_cell(with_cell(tennis, 0, "Wind", "Waek"), 0, "Wind", "Weak")
    pd.testing.assert_frame_equal(mended.frame, tennis.frame)


def test_a_chosen_kind_outlasts_an_edit():
    source = editing.with_kind(from_dataset("golf"), "humidity", "categorical")
    assert with_cell(source, 0, "humidity", "71").frame["humidity"].dtype == "category"
    source = editing.with_kind(from_dataset("fish"), "flippers", "numeric")
    assert with_cell(source, 0, "flippers", "0").frame["flippers"].dtype == "int64"


def test_a_new_kind_gets_back_the_cells_that_the_old_one_lost():
    source = from_bytes(b"x,z,y\n2,5,a\n3,7,b\nmany,6,a\n9,5,b\n", "file").with_ignore(["z"])
    changed = editing.with_kind(source, "x", "categorical")
    assert changed.frame["x"].tolist() == ["2", "3", "many", "9"]
    assert changed.ignore == ("z",)
    with pytest.raises(DataError, match="No cell of “y”"):
        editing.with_kind(source, "y", "date")


def test_renaming_and_adding_columns():
    source = editing.with_names(from_dataset("play_tennis"), {"Day": "n", "PlayTennis": "Play"})
    source = editing.with_empty_column(source, "Mood")
    assert (source.ignore, list(source.frame)[-2:]) == (("n",), ["Mood", "Play"])
    with pytest.raises(DataError, match="name of its own"):
        editing.with_names(source, {"Wind": "Mood"})


def test_bins_replace_the_measurement():
    source = from_dataset("golf").with_target("temperature")
    binned = editing.with_binned_target(source, editing.cut_points(source.frame["temperature"], 3))
    counts = binned.frame[binned.target].value_counts(sort=False).to_dict()
    assert counts == {"≤ 69": 4, "(69, 75]": 6, "> 75": 4}
    assert "temperature" not in binned.features
    assert fit(binned.frame, binned.target, ignore=binned.ignore).tree.classes == tuple(counts)


@pytest.mark.parametrize("equal_widths", [False, True])
def test_dates_can_be_binned(equal_widths):
    source = from_bytes(b"x,day\n5,2024-01-01\n3,2024-01-03\n4,\n9,2024-01-05\n7,2024-01-06\n", "f")
    source = source.with_target("day")
    cuts = editing.cut_points(source.frame["day"], 2, equal_widths)
    groups = editing.with_binned_target(source, cuts).frame["day (group)"]
    assert groups.value_counts(sort=False).to_dict() == {"≤ 2024-01-03": 2, "> 2024-01-03": 2}


def paste(app, text):
    app.text_area[0].set_value(text)
    return click(app, "Use this table")


def click(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception
    return app


def cells(app, column):
    return app.dataframe[0].value.iloc[:, column].tolist()


class TestPage:
    def test_an_ambiguous_file_waits_for_a_setting_and_the_old_table_stays(self, open_page):
        app = paste(open_page("data"), "x\ty\n5\ta\n7\tb")
        paste(app, "day\ty\n01/02/2024\ta\n03/02/2024\tb")
        assert "day or the month first" in app.error[0].value
        assert cells(app, 0) == ["5", "7"]
        app.selectbox(key="unread-day_first-en").set_value(False).run()
        assert not app.error
        assert cells(app, 0) == ["2024-01-02", "2024-03-02"]

    def test_reading_can_be_changed_and_undone(self, open_page):
        app = paste(open_page("data"), "x;y\n1.234;a\n7;b")
        app.selectbox(key="read-decimal-en").set_value(",").run()
        assert cells(app, 0) == ["1234", "7"]
        click(app, "Undo")
        assert cells(app, 0) == ["1.234", "7"]

    def test_a_measurement_is_offered_bins(self, open_page):
        app = open_page("data", dataset="iris", part="columns")
        app.selectbox(key="target-en").set_value("petal length").run()
        app.button_group(key="show-en").set_value("bands").run()
        click(app, "Use these groups as the classes")
        assert app.selectbox(key="target-en").value == "petal length (group)"
        assert app.multiselect(key="ignore-en").value == ["petal length"]
