"""The question about a new table, a tree of one leaf, and the way to a small tree."""

import pytest

from dtree_core import fit, load_dataset
from dtree_core.cli.serve import FILE_VARIABLE


@pytest.fixture
def app(open_page, monkeypatch, tmp_path):
    frame = load_dataset("wine").rename(columns={"cultivar": "Class"})
    frame = frame[["Class", "proline", "flavanoids"]].assign(bottle=frame.index.map("B{}".format))
    frame.to_csv(tmp_path / "wine.csv", index=False)
    monkeypatch.setenv(FILE_VARIABLE, str(tmp_path / "wine.csv"))
    return open_page()


def small_tree_buttons(app):
    return [button for button in app.button if button.label == "Find a small tree"]


def test_the_question_is_asked_until_it_is_answered(app):
    question = app.selectbox(key="target-en")
    assert (question.label, question.value) == ("What should the tree predict?", "Class")
    assert app.multiselect(key="ignore-en").value == ["bottle"]
    app.button(key="settle").click().run()
    assert not app.exception and not app.multiselect and app.query_params["dataset"] == "file"


def test_a_small_tree_has_no_identifier_and_its_alpha_goes_with_the_table(app):
    app.toggle(key="id-en").set_value(True).run()
    small_tree_buttons(app)[0].click().run()
    assert "alpha" in app.query_params and not app.toggle(key="id-en").value
    app.multiselect(key="ignore-en").select("proline").run()
    assert "alpha" not in app.query_params and small_tree_buttons(app)


@pytest.mark.parametrize("page", ["explore", "data"])
def test_one_leaf_says_why(open_page, page):
    assert "Try CART" in open_page(page, dataset="xor").info[0].value


def test_a_small_regression_tree(open_page, monkeypatch, tmp_path):
    load_dataset("hitters").to_csv(tmp_path / "salaries.csv", index=False)
    monkeypatch.setenv(FILE_VARIABLE, str(tmp_path / "salaries.csv"))
    app = small_tree_buttons(open_page())[0].click().run()
    assert not app.exception and not small_tree_buttons(app)
    small = fit(load_dataset("hitters"), alpha=float(app.query_params["alpha"]))
    assert 3 <= small.tree.n_leaves <= 8
