"""The server's store of visitors, the browser's copy, and the pages that use them."""

import gc
import json
import time
import weakref

import numpy as np
import pandas as pd
import pytest

from dtree_core.data import editing
from dtree_core.data.source import from_bytes, from_dataset
from pages.common.visitor import notes, store
from pages.common.visitor.store import Held, Store, Visitor

PETS = b"fur,size,pet\nsoft,1,cat\nsoft,2,cat\nrough,2,dog\nrough,1,dog\n"
KEY = "own-0123abcd"


def large_table(seed=0):
    frame = pd.DataFrame(np.random.default_rng(seed).normal(size=(2000, 5)).round(2))
    return from_bytes(frame.add_prefix("x").assign(y=["a", "b"] * 1000).to_csv().encode(), "t.csv")


def typed_table():
    rows = [[str(n % 7), "5%", "yes" if n % 2 else "no"] for n in range(40)]
    rows[3][0] = "3+"
    names = ["hours", "share", "passed"]
    return editing.with_cells(editing.blank_table(names, "typed"), pd.DataFrame(rows, None, names))


def copy_of(source):
    visitor, held = Visitor(), Held(source)
    held.note = notes.table_note(source, [])
    visitor.keep_table(KEY, held)
    visitor.keep_table("own-ffffffff", Held(from_bytes(PETS, "pets.csv")))
    visitor.keep_attempt("tennis", {"language": "zh", "seed": 7, "moves": [["hint"]]})
    return notes.written(visitor)


@pytest.mark.parametrize("make", [large_table, typed_table])
def test_a_packed_table_comes_back_the_same(make):
    source = make().with_ignore([make().features[0]])
    held, before, cells = Held(source), (source.key, source.typed), weakref.ref(source.frame)
    size = held.size
    held.pack()
    assert held.get() is source
    del source
    gc.collect()
    assert cells() is None and (held.size < size / 4 or make is typed_table)
    assert (held.get().key, held.get().typed) == before


def test_the_store_is_bounded_in_size_and_time(monkeypatch):
    visitors = Store()
    for number in range(10):
        visitors.visitor(str(number)).keep_table(KEY, Held(large_table(number)))
        visitors.visitor(str(number)).seen -= 1000 - 100 * number
    visitors.visitor("away").keep_attempt("tennis", {})
    visitors.visitor("away").seen = time.monotonic() - store.HOURS_KEPT * 3600 - 1
    monkeypatch.setattr(store, "MOST_BYTES", 150_000)
    visitors.tidy()
    kept = [number for number in range(10) if visitors.visitor(str(number)).tables]
    assert 2 < len(kept) < 10 and kept == [*range(10 - len(kept), 10)]
    assert sum(visitors.visitor(str(number)).size for number in kept) <= 150_000
    assert not visitors.visitor("away").attempts


def test_a_full_list_loses_the_table_unused_for_longest():
    visitor = Visitor()
    for number in range(store.MOST_TABLES):
        assert not visitor.keep_table(str(number), Held(from_bytes(PETS, f"{number}.csv")))
    visitor.tables["0"].get()
    assert visitor.keep_table("new", Held(from_bytes(PETS, "new.csv"))) == ["1.csv"]


@pytest.mark.parametrize(
    "source",
    [
        typed_table().with_ignore(["share"]),
        editing.with_names(typed_table(), {"hours": "小时"}),
        editing.blank_table(["a", "b"], "typed"),
        editing.with_empty_column(from_dataset("play_tennis"), "Mood"),
        from_bytes(b"day,y\n2023-01-15,a\n2023-02-20,b\n,b\n", "pasted"),
    ],
)
def test_the_browsers_copy_brings_back_what_was_typed(source):
    visitor = Visitor()
    assert notes.restore(visitor, copy_of(source)) == ["pets.csv"]
    back = visitor.tables[KEY].get()
    assert editing.as_typed(back).equals(editing.as_typed(source))
    assert (back.target, back.ignore, back.name) == (source.target, source.ignore, source.name)
    assert visitor.attempts["tennis"]["moves"] == [["hint"]]


@pytest.mark.parametrize("text", [7, "{", "[]", "[" * 100_000, '{"tables":1}', '"\\ud800"'])
def test_a_damaged_copy_is_refused(text):
    assert notes.restore(Visitor(), text) is None


@pytest.mark.parametrize(
    "damage", [{"target": "nothing"}, {"table": [1]}, {"typed": [["hours", 99, "x"]]}, {"typed": 1}]
)
def test_a_damaged_table_does_not_cost_the_rest(damage):
    copy, visitor = json.loads(copy_of(typed_table())), Visitor()
    copy["tables"][KEY] |= damage
    assert notes.restore(visitor, json.dumps(copy)) is None
    assert not visitor.tables and visitor.attempts


def test_a_cell_stays_as_it_was_typed():
    source = typed_table()
    assert pd.isna(source.frame["hours"][3]) and source.frame["share"][3] == 0.05
    assert editing.as_typed(source).iloc[3].tolist() == ["3+", "5%", "yes"]
    assert editing.with_kind(source, "hours", "categorical").frame["hours"][3] == "3+"


def own_tables(app):
    return [title for title in app.selectbox(key="dataset-en").options if "Your" in title]


def upload(app, name, data):
    app.file_uploader[0].set_value((name, data, "text/csv")).run()
    assert not app.exception


def test_every_table_stays_in_the_list(open_page):
    app = open_page("data")
    app.text_input(key="names-0").set_value("a, b")
    next(button for button in app.button if button.label == "Start typing").click().run()
    upload(app, "pets.csv", PETS)
    upload(app, "pets.csv", PETS)
    upload(open_page(app=app), "pets.csv", PETS + b"soft,3,dog\n")
    open_page("data", app=app, dataset="fish", part="columns")
    app.text_input(key="new-column").set_value("colour")
    next(button for button in app.button if button.label == "Add the column").click().run()
    names = [f"Your table: {name}" for name in ("typed", "pets.csv", "pets.csv (2)", "fish")]
    assert own_tables(app) == names
    assert own_tables(app.button(key="remove").click().run()) == names[:-1]
    assert own_tables(app.button(key="undo").click().run()) == names
    assert own_tables(app.button(key="undo").click().run()) == names[:-1]
    assert app.query_params["dataset"] == "fish"


def test_a_good_upload_ends_the_error_of_a_bad_one(open_page):
    app = open_page("data")
    upload(app, "one.csv", b"a\n1\n2\n")
    assert app.error
    upload(open_page(app=app), "pets.csv", PETS)
    assert not open_page("data", app=app).error


def test_edits_are_bounded_and_only_a_typed_tables_reach_the_browser():
    visitor, returned = Visitor(), Visitor()
    notes.restore(visitor, copy_of(typed_table()))
    for number in range(9):
        visitor.keep_edits(f"own-ffffffff{number}", "x" * (store.MOST_EDIT_LETTERS // 2))
    assert len(visitor.edits) == 2
    visitor.keep_edits(f"{KEY}ticket", '[[[],"hours"]]')
    notes.restore(returned, notes.written(visitor))
    assert returned.edits == {f"{KEY}ticket": '[[[],"hours"]]'}
