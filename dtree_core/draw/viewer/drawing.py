"""A window of a tree, laid out once, with what the browser needs to know about each node."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from dtree_core.base.i18n import _, current_language
from dtree_core.base.recent import Recent
from dtree_core.base.withholding import is_withholding
from dtree_core.draw.dot import graph_of
from dtree_core.draw.faces import class_counts, clipped, face, measures, title_of
from dtree_core.draw.render import draw
from dtree_core.draw.shades import colour_of
from dtree_core.draw.window import Room, Window, window_along, window_at
from dtree_core.tree.nodes import Node, Tree

UNFOLDED = Room(width=math.inf, levels=30, nodes=200)
CRUMBS = 4  # ancestors named above a window, after the root

# Drawings go when their tree goes, so they must not refer to it.
_drawings: WeakKeyDictionary[Tree, Recent] = WeakKeyDictionary()
_UNNEEDED = re.compile(
    r'<\?xml.*?dtd">|<!--.*?-->|<title>.*?</title>| font-(family|size)="[^"]*"|\n', re.DOTALL
)


@dataclass(frozen=True)
class Drawing:
    svg: str
    entries: list[dict[str, Any]]
    ids: frozenset[int]


def drawing(tree: Tree, focus: int | None, open_to: Collection[int], room: Room) -> Drawing:
    recent = _drawings.setdefault(tree, Recent(48))
    wording = current_language(), is_withholding()

    def find() -> Drawing:
        window = _window(tree, focus, open_to, room)
        shape = (window.top.id, tuple(window.branches.items()), room.figures, wording)
        return recent.get(shape, lambda: _draw(tree, window))

    return recent.get((focus, tuple(open_to), room, wording), find)


def _window(tree: Tree, focus: int | None, open_to: Collection[int], room: Room) -> Window:
    node = tree.root if focus is None else tree.node(focus)
    if open_to:
        window = window_along(tree, map(tree.node, open_to), room)
        if focus is None or (focus in window.nodes and not window.is_folded(node)):
            return window
    return window_at(tree, node, room)


def _draw(tree: Tree, window: Window) -> Drawing:
    above = window.top.nodes_from_root[:-1]
    entries = [_entry(tree, window, node, "crumb") for node in above[:1] + above[1:][-CRUMBS:]]
    for node in window.walk():
        kind = "leaf" if node.is_leaf else "folded" if window.is_folded(node) else "open"
        entries.append(_entry(tree, window, node, kind))
        before, after = window.spare_branches(node)
        entries += [
            _entry(tree, window, node.children[i], "spare") for i in [*before[-1:], *after[:1]]
        ]
    svg = draw(graph_of(tree, window), "svg").decode()
    return Drawing(_UNNEEDED.sub("", svg), entries, frozenset(window.nodes))


def _entry(tree: Tree, window: Window, node: Node, kind: str) -> dict[str, Any]:
    counts, words = class_counts(tree, node), face(tree, node, figures=window.figures)
    counts = [*counts[:10], *["…"] * (len(counts) > 10), *measures(tree, node, window.figures)]
    return {
        "id": node.id,
        "parent": None if node.parent is None else node.parent.id,
        "depth": node.depth,
        "kind": kind,
        "condition": node.condition or "",
        "conditionLines": len(words.condition),
        "countLines": len(words.counts),
        "statement": arrival[0].statement(arrival[1]) if (arrival := node.arrival) else "",
        "title": title_of(node),
        "label": clipped(node.label, tree.classes),
        "colour": colour_of(node),
        "counts": _(", ").join(counts) or _("No rows"),
        "edited": node.is_forced and not node.given,
    }
