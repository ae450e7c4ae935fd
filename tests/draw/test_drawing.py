from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from dtree_core import DataError, fit, load_dataset
from dtree_core.draw.dot import graph_of
from dtree_core.draw.faces import LONGEST, clipped
from dtree_core.draw.picture import picture
from dtree_core.draw.render import draw
from dtree_core.draw.window import Room, window_along, window_at
from dtree_core.text.escape import cells

AWKWARD = [
    ">50K",
    "<= 30",
    "a_b",
    "$x$",
    "<b>",
    'say "hi"',
    "a\\N\\",
    "]]>",
    "&amp;",
    "纹理",
    "=1+1",
]


def words(svg):
    return [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]


@pytest.fixture(scope="module")
def credit():
    return fit(load_dataset("credit-g"), algorithm="c45").tree


def test_the_weather_tree_shows_tests_conditions_and_counts():
    tree = fit(load_dataset("play_tennis"), algorithm="id3", ignore=["Day"]).tree
    shown = words(picture(tree))
    assert {"Outlook", "Sunny", "Overcast", "Humidity", "4 Yes"} <= set(shown)
    assert picture(tree, "png").startswith(b"\x89PNG")
    assert picture(tree, "pdf").startswith(b"%PDF")
    with pytest.raises(DataError, match="gif"):
        picture(tree, "gif")


def test_users_text_is_drawn_as_it_is():
    for name in AWKWARD:
        frame = pd.DataFrame({name: AWKWARD, "class": [f"{text}!" for text in AWKWARD]})
        shown = words(picture(fit(frame, algorithm="id3").tree))
        assert shown.count(name) == 2 and f"{name}!" in shown


def test_every_node_has_a_small_window_in_which_it_is_open(credit):
    for node in credit.walk():
        window = window_at(credit, node, Room())
        assert node.id in window.nodes and not window.is_folded(node)
        assert len(window.nodes) < 30
        assert max(drawn.depth for drawn in window.nodes.values()) < window.top.depth + 5


def test_a_path_is_opened_from_the_root_to_its_end(credit):
    leaf = max(credit.walk(), key=lambda node: node.depth)
    assert {node.id for node in leaf.nodes_from_root} <= window_along(
        credit, [leaf], Room()
    ).nodes.keys()


def test_thousands_of_branches_fold_on_both_sides():
    frame = pd.DataFrame({"name": [f"p{n}" for n in range(3000)], "class": ["a", "b"] * 1500})
    tree = fit(frame, algorithm="id3", keep_identifiers=True).tree
    window = window_at(tree, tree.find(["p1500"]), Room())
    shown = words(draw(graph_of(tree, window), "svg"))
    folded = [int(text.split()[0]) for text in shown if "more branches" in text]
    assert "p1500" in shown and len(folded) == 2
    assert sum(folded) + len(window.nodes) - 1 == 3000


def test_the_bottom_of_a_very_deep_tree_has_a_window():
    frame = pd.DataFrame({"x": np.arange(150.0), "class": ["a", "b"] * 75})
    tree = fit(frame, algorithm="id3", keep_identifiers=True).tree
    leaf = max(tree.walk(), key=lambda node: node.depth)
    for window in (window_at(tree, leaf, Room()), window_along(tree, [leaf], Room())):
        assert leaf.depth == 149 and leaf.id in window.nodes and window.top.depth > 80


@pytest.mark.parametrize(
    "names",
    [
        [
            f"Customer segment of the northern region, {a} income, {b}"
            for a in ("low", "high")
            for b in ("new", "old")
        ],
        ["A rather long name for a class", "A rather long name for a class too"],
        [f"{'x' * 40}{n}" for n in range(120)],
        [f"经过第二次人工复核之后批准的贷款申请{kind}类" for kind in "甲乙丙"],
    ],
)
def test_long_names_that_begin_alike_are_told_apart(names):
    short = {clipped(name, names) for name in names}
    assert len(short) == len(names) and max(map(cells, short)) <= LONGEST
