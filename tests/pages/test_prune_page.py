import re

import pytest

import dtree_core as dt
from dtree_core.analysis.pruning.frames import PruningFrames


def shown(app):
    assert not app.exception
    return " ".join(re.findall('<div class="dt-doc">.*', " ".join(map(str, bodies(app)))))


def bodies(app):
    return [element.proto.body for element in app.get("html")]


def test_it_opens_on_something_pruned_unless_the_visitor_chose(open_page):
    assert "from 13 leaves to 3" in shown(open_page("prune"))
    assert "from 13 leaves to 3" in shown(open_page("prune", app=open_page()))
    for choice in ({"dataset": "fish"}, {"algorithm": "cart"}, {"edits": '[[[], "Wind"]]'}):
        assert "Nothing is pruned" in shown(open_page("prune", app=open_page(**choice)))


def test_where_nothing_is_pruned_an_example_is_one_click_away(open_page):
    app = open_page("prune", dataset="play_tennis")
    assert "Nothing is pruned: the tree keeps its 5 leaves." in shown(app)
    assert "from 13 leaves to 3" in shown(app.button(key="offer-0").click().run())
    text = shown(app.button(key="menu-1").click().run())
    assert "from 11 leaves to 7" in text
    assert "<td>42.9%</td><td>71.4%</td>" in text
    assert "from 11 leaves to 3" in shown(app.button(key="menu-2").click().run())


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
def test_every_method_goes_with_every_algorithm(open_page, algorithm):
    app = open_page("prune", dataset="lenses", algorithm=algorithm)
    rules = {
        "error_based": "Error-based pruning goes",
        "validation_pre_pruning": "Pre-pruning goes",
        "reduced_error": "Reduced-error pruning goes",
        "cost_complexity": "Cost-complexity pruning charges",
    }
    for method in rules:
        text = shown(app.selectbox(key="prune-method-en").set_value(method).run())
        assert [name for name, rule in rules.items() if rule in text] == [method]


def test_a_link_can_be_pruned_by_its_alpha(open_page):
    app = open_page("prune", dataset="iris", algorithm="cart", step=7)
    assert "It stays at the chosen α of 0" in shown(app)
    (button,) = (button for button in app.button if button.label.startswith("Prune this far"))
    assert "from 9 leaves to 3" in shown(button.click().run())


def test_a_point_of_the_curve_can_become_the_options(open_page):
    app = open_page("prune", dataset="lenses", algorithm="c45", panel="overfitting", at=1)
    (button,) = (button for button in app.button if button.label == "Use this tree")
    assert not button.click().run().exception
    assert (app.query_params["max_depth"], app.query_params["pruning"]) == ("1", "none")


def test_the_bound_is_worked_out_or_refused(open_page):
    assert "0.206" in shown(open_page("prune", panel="bound"))
    assert "more errors than rows" in open_page("prune", panel="bound", errors=7).error[0].value


@pytest.mark.parametrize("against", ["max_depth", "min_leaf", "confidence", "alpha"])
def test_a_table_of_two_rows_and_one_class_has_a_curve(open_page, against):
    app = open_page("prune", panel="overfitting", against=against, table="x,y\n1.5,a\n4,a")
    assert "scores 100.0%" in shown(app)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"algorithm": "cart", "max_depth": 4, "alpha": 0.02},
        {"validation_pre_pruning": True, "pruning": "reduced_error"},
        {"validation_pre_pruning": True, "pruning": "none", "seed": 3},
    ],
)
def test_the_marks_leave_just_the_tree_that_stands(options):
    film = PruningFrames(dt.fit(dt.load_dataset("labor"), **options))
    assert film.last > 2
    for frame in range(film.last + 1):
        visible = [film.drawn(frame).root]
        for node in visible:
            if frame not in film.marks(node, frame).get("cut", ()):
                visible += node.children
        assert {node.id for node in visible} == {node.id for node in film.standing(frame).walk()}


def test_a_regression_table_opens_on_something_pruned(open_page):
    assert "from 10 leaves to 3" in shown(open_page("prune", dataset="hitters"))
    assert "from 10 leaves to 5" in shown(open_page("prune", dataset="curve_lihang"))
    assert "Nothing is pruned" in shown(open_page("prune", dataset="curve_lihang", max_depth=2))
    app = open_page("prune", dataset="lenses")
    assert "Training MSE" in shown(app.button(key="menu-5").click().run())


def test_what_counts_classes_says_why_it_does_not_apply(open_page):
    def said(app):
        assert not app.exception
        return " ".join(each.value for each in [*app.info, *app.toast, *app.error])

    table = {"dataset": "curve_lihang"}
    assert "nothing to count" in said(open_page("prune", **table, panel="bound"))
    curve = open_page("prune", **table, panel="overfitting", against="confidence")
    assert "nothing to count" in said(curve)
    method = open_page("prune", **table).selectbox(key="prune-method-en")
    assert "nothing to count" in said(method.set_value("error_based").run())


def test_a_curve_against_leaves_on_test_rows(open_page):
    link = {"panel": "overfitting", "against": "max_leaves", "on": "test"}
    app = open_page("prune", dataset="watermelon_2_train", **link)
    assert shown(app) and any("are the test rows" in each.value for each in app.caption)
    assert not shown(open_page("prune", dataset="curve_lihang", **link))  # it waits for a file
