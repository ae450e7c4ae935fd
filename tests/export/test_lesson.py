import json
from dataclasses import replace
from datetime import date
from decimal import Decimal
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pytest

import dtree_core as dt
from dtree_core.data.source import from_dataset
from dtree_core.options import PRESETS

SAVED = Path(__file__).with_name("version-1.lesson.json")


def reopened(lesson):
    return dt.read_lesson(lesson.to_json().encode())


def test_a_file_of_version_1_still_opens():
    lesson = dt.read_lesson(SAVED)
    model = lesson.fit()
    assert (lesson.page, lesson.position) == ("prune", {"step": "3"})
    assert model.tree.root.test.feature == "脐部"
    assert model.accuracy(lesson.source.validation) == pytest.approx(5 / 7)


@pytest.mark.parametrize(
    "options", [{}, {"algorithm": "cart", "alpha": 0.01}, {"pruning": "reduced_error", "seed": 4}]
)
def test_a_lesson_gives_the_same_tree(mixed_table, options):
    frame = mixed_table(0).assign(note="x")
    model = dt.fit(frame, "label", ignore="note", **options)
    model = model.with_split([], "day", "2024-03-01").with_split([">"], "colour", values=["red"])
    lesson = reopened(dt.Lesson.of(model))
    assert lesson.fit().to_json() == model.to_json()
    assert lesson.edits == model.edits
    same = ["size", "count", "colour", "grade"]
    pd.testing.assert_frame_equal(lesson.source.frame[same], frame[same])
    assert lesson.source.frame["day"].tolist() == frame["day"].tolist()


def test_only_an_unchanged_table_counts_as_built_in():
    source = from_dataset("watermelon_2_train").with_ignore([])
    lesson = dt.Lesson(source, "id3", PRESETS["id3"])
    assert reopened(lesson).source.key == source.key
    changed = replace(source, frame=source.frame[:-1])
    assert reopened(replace(lesson, source=changed)).source.dataset is None


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "cut off"),
        (SAVED.read_bytes()[:900], "cut off"),
        (b"\x80\x04\x95", "cut off"),
        (b"[" * 100_000, "cut off"),
        (b"[1]", "not a lesson"),
        (b'{"format": 1, "tree": {}}', "not a lesson"),
        (b'{"dtree_lesson": 3}', "version 3"),
        (b'{"dtree_lesson": 1}', "damaged"),
    ],
    ids=range(8),
)
def test_other_files_get_a_message(data, cause):
    with pytest.raises(dt.DataError, match=cause):
        dt.read_lesson(data)


def test_an_absent_file_is_named(tmp_path):
    with pytest.raises(dt.DataError, match=r"gone\.json"):
        dt.read_lesson(tmp_path / "gone.json")


def test_damage_anywhere_gives_a_message_or_a_tree():
    fields = json.loads(SAVED.read_bytes())
    column, edit = fields["table"][1], fields["edits"][0]
    holders = [fields, fields["options"], fields["position"], edit, column]
    places = [(holder, key) for holder in holders for key in holder if key != "validation"]
    places += [(column["cells"], 0), (column["values"], 0), (fields["table"], 0)]
    refused = 0
    for holder, key in places:
        sound = holder[key]
        for holder[key] in (None, "\ud800", 10**400, [[]], {"a": 1}):
            try:
                str(dt.read_lesson(json.dumps(fields).encode()).fit()).encode()
            except dt.DataError:
                refused += 1
        holder[key] = sound
    assert refused > 4 * len(places)


@pytest.mark.parametrize("zone", ["Asia/Shanghai", "America/New_York", "+05:30", "UTC"])
@pytest.mark.parametrize("arrow", [False, True])
def test_times_keep_their_zone(zone, arrow):
    instants = pd.Series(pd.date_range("2024-11-03 02:00", periods=8, freq="h", tz="UTC"))
    times = instants.dt.tz_convert(zone).where(instants.index != 0)
    times = times.astype(pd.ArrowDtype(pa.timestamp("us", zone))) if arrow else times
    model = dt.fit(pd.DataFrame({"at": times, "y": list("aaaaaabb")}), algorithm="id3")
    again, cases = reopened(dt.Lesson.of(model)).fit(), pd.DataFrame({"at": instants})
    assert str(again) == str(model)
    assert list(again.predict(cases)) == list(model.predict(cases))


@pytest.mark.parametrize(
    "values",
    [
        [date(2024, 1, day) for day in (1, 2, 3, 4)],
        [Decimal(text) for text in ("0.10", "0.30", "1.15", "2.70")],
    ],
)
def test_arrow_columns_are_saved(values):
    cells = pd.arrays.ArrowExtensionArray(pa.array([*values, None]))
    model = dt.fit(pd.DataFrame({"x": cells, "y": list("aabbb")}), algorithm="id3")
    assert model.tree.n_leaves == 2
    assert reopened(dt.Lesson.of(model)).fit().to_json() == model.to_json()


def test_an_endless_route_is_refused(built_in):
    fields = json.loads(dt.Lesson.of(built_in("golf", "c45").with_leaf([])).to_json())
    fields["edits"][0]["route"] = [["outlook", 0]] * 100_000
    with pytest.raises(dt.DataError, match="at most 10,000 tests"):
        dt.read_lesson(json.dumps(fields).encode())
