"""The view is read once and written once, and no page discards what was made on another."""

import re
from dataclasses import replace

import pytest
import streamlit as st

from dtree_core import fit, load_dataset
from dtree_core.options import Options
from pages.common import address_bar, state

FORCED = '[[[],"Wind"]]'
OWN_TABLE = "sizes.csv", b"size,kind\n1.5,a\n2.5,a\n3.5,b\n4.5,b\n", "text/csv"


@pytest.fixture
def added(monkeypatch):
    """The entries that the history gains."""
    entries, add = [], address_bar.add_entry
    monkeypatch.setattr(address_bar, "add_entry", lambda v: (entries.append(dict(v)), add(v)))
    return entries


def by_the_menu(app, page):
    app.query_params.clear()
    app.switch_page(f"pages/{page}/page.py").run()
    assert not app.exception
    return app


def test_reading_the_view_changes_nothing_and_fits_nothing(open_page, monkeypatch):
    def read():
        address = st.session_state["url"].address
        with monkeypatch.context() as patch:
            patch.setattr(state, "fitted", None)
            view = state.current()
        assert view.asked_edits and view.options == state.current().options == Options()
        assert st.session_state["url"].address is address and st.query_params["min_leaf"] == "-1"
        with pytest.raises(TypeError):
            address.values["dataset"] = "iris"
        st.text("read")

    monkeypatch.setattr(state, "complete_link", read)
    app = open_page(edits=FORCED, min_leaf=-1)
    assert app.text[0].value == "read" and app.query_params == {"edits": FORCED}


@pytest.mark.parametrize(
    ("page", "act"),
    [
        ("compare", lambda app: app.button_group(key="lesson-en").set_value("missing")),
        ("prune", lambda app: app.button(key="menu-1").click()),
        ("explore", lambda app: app.selectbox(key="dataset-en").select("iris")),
    ],
)
def test_an_action_of_many_changes_adds_one_entry(open_page, added, page, act):
    app = open_page(page, dataset="lenses", step=0, min_leaf="x")
    assert added == []
    act(app).run()
    assert added == [app.query_params] and app.query_params["dataset"] != "lenses"
    app.run()
    assert len(added) == 1


def test_compare_keeps_a_forced_split_and_says_so(open_page):
    app = by_the_menu(open_page(edits=FORCED, step=2), "compare")
    assert app.button_group(key="lesson-en").value == "id"
    assert any("without your edits" in caption.value for caption in app.caption)
    app.button_group(key="add-en").set_value("none").run()
    app.button_group(key="lesson-en").set_value("id").run()
    expected = {"dataset": "play_tennis", "edits": FORCED, "step": "2"}
    assert by_the_menu(app, "explore").query_params == expected


def test_compare_leaves_the_id_column_on_for_the_other_pages(open_page):
    app = by_the_menu(open_page(id=1, edits=FORCED), "compare")
    assert app.button_group(key="add-en").value == "id"
    app.button_group(key="add-en").set_value("none").run()
    assert app.button_group(key="add-en").value == "none"
    assert by_the_menu(app, "explore").query_params.keys() == {"dataset", "id", "edits"}


@pytest.mark.parametrize(
    "page", ["lesson", "compare", "prune", "evaluate", "predict", "entropy", "practice", "data"]
)
def test_a_visit_to_any_page_leaves_the_view_as_it_was(open_page, added, page):
    app = open_page(edits=FORCED, step=2)
    link = dict(app.query_params)
    assert by_the_menu(by_the_menu(app, page), "explore").query_params == link
    assert added == []


def test_an_own_table_opens_as_fit_would_fit_it(open_page):
    app = open_page()
    app.file_uploader[0].set_value(OWN_TABLE).run()
    assert app.button_group(key="algorithm-en").value == fit(load_dataset("fish")).algorithm
    app.selectbox(key="dataset-en").select("iris").run()
    assert app.button_group(key="algorithm-en").value == "id3"


def test_an_own_table_opens_under_the_algorithm_that_was_chosen(open_page):
    app = open_page(algorithm="cart")
    app.button_group(key="algorithm-en").set_value("id3").run()
    app.file_uploader[0].set_value(OWN_TABLE).run()
    assert app.button_group(key="algorithm-en").value == "id3"


def test_changing_a_cell_of_a_built_in_table_keeps_its_algorithm(open_page, monkeypatch):
    app = open_page()
    complete_link = state.complete_link

    def change_a_cell():
        complete_link()
        source = state.current().source
        state.use(replace(source, frame=source.frame.iloc[1:], dataset=None))

    monkeypatch.setattr(state, "complete_link", change_a_cell)
    assert app.run().query_params["dataset"].startswith("own")
    assert app.button_group(key="algorithm-en").value == "id3"


def test_edits_wait_while_a_lesson_shows_another_table(open_page):
    app = by_the_menu(open_page(edits=FORCED), "compare")
    app.button_group(key="lesson-en").set_value("missing").run()
    assert "edits" not in by_the_menu(app, "explore").query_params
    app.selectbox(key="dataset-en").select("play_tennis").run()
    assert app.query_params["edits"] == FORCED


def test_an_earlier_link_to_an_own_table_has_its_earlier_roles(open_page, added):
    app = open_page(table="size,hue,kind\n1.5,x,a\n2.5,y,a\n3.5,x,b\n4.5,y,b\n")
    first = dict(app.query_params)
    app.selectbox(key="target-en").select("hue").run()
    app.multiselect(key="ignore-en").select("size").run()
    assert len(added) == 2 and not {"size", "hue"} & set(re.findall(r"\w+", str(added)))
    for link, roles in [(first, ("kind", [])), (added[0], ("hue", []))]:
        open_page(app=open_page("data", app=app), **link)
        target, ignore = app.selectbox(key="target-en"), app.multiselect(key="ignore-en")
        assert (target.value, ignore.value) == roles


@pytest.mark.parametrize("dataset", ["play_tennis", "boosting_lihang"])
def test_prunes_opening_example_belongs_to_prune_alone(open_page, dataset):
    app = open_page(dataset=dataset, step=1)
    for _visit in range(2):
        assert by_the_menu(app, "prune").query_params.keys() & {"algorithm", "alpha"}
        assert by_the_menu(app, "explore").query_params == {"dataset": dataset, "step": "1"}


def test_an_example_that_the_visitor_changes_or_chooses_goes_along(open_page):
    app = by_the_menu(open_page(), "prune")
    app.selectbox(key="criterion-en").set_value("gini").run()
    assert by_the_menu(app, "explore").query_params["dataset"] == "labor"

    app = by_the_menu(by_the_menu(open_page(), "prune"), "explore")
    app.selectbox(key="dataset-en").set_value("vote").run()
    assert by_the_menu(by_the_menu(app, "prune"), "explore").query_params["dataset"] == "vote"


def test_a_search_for_a_small_tree_that_is_cut_short_says_so(open_page, monkeypatch):
    app = open_page(table="x,y\n" + "".join(f"{n % 9},{'ab'[n % 9 > 3]}\n" for n in range(120)))

    def search():
        next(b for b in app.button if b.label == "Find a small tree").click().run()

    with monkeypatch.context() as patch:
        patch.setattr("pages.common.small_tree.small_options", lambda *_given: st.stop())
        search()
    assert "stopped when you moved on" in app.run().toast[0].value
    search()
    assert "tuned" in app.query_params and not app.toast


def test_edits_to_an_own_table_are_not_spelt_out_in_its_link(open_page, monkeypatch):
    app = open_page("data")
    app.file_uploader[0].set_value(OWN_TABLE).run()
    link = dict(app.query_params) | {"panel": "what_if"}
    app = open_page(app=app, **link)
    next(button for button in app.button if "leaf" in button.label).click().run()
    edited = dict(app.query_params)
    assert re.fullmatch("[0-9a-f]{8}", edited["edits"])
    assert "edits" not in app.button(key="undo").click().run().query_params
    monkeypatch.setattr("pages.common.streamlit_internals.went_back", lambda: True)
    assert open_page(app=app, **edited).query_params == edited
    assert not app.button(key="undo").disabled and not app.toast
