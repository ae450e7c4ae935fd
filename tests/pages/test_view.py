"""The view is read once and written once, and no page discards what was made on another."""

import pytest

from dtree_core import fit, load_dataset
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
    app = open_page(edits=FORCED)
    tab = app.session_state["url"]
    tab.address = before = tab.address.changed({"dataset": None, "min_leaf": "-1", "id": "?"})
    monkeypatch.setattr("streamlit.session_state", {"url": tab})
    monkeypatch.setattr(state, "fitted", lambda *_: pytest.fail("A tree was fitted"))
    view = state.current()
    assert (view.dataset, view.options.min_leaf) == ("play_tennis", 0) and view.asked_edits
    assert tab.address is before and state.current().options == view.options
    with pytest.raises(TypeError):
        before.values["dataset"] = "iris"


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
    "page", ["compare", "prune", "evaluate", "predict", "entropy", "practice", "data"]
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
