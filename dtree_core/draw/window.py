"""A readable window onto a tree of any size.

A window opens the heaviest nodes below its top while there is room, and folds the rest. Each fold
is the top of a further window, so every node has one window, however the reader came to it.
"""

import heapq
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakKeyDictionary

from dtree_core.base.i18n import current_language
from dtree_core.base.withholding import is_withholding
from dtree_core.draw.faces import Figures, face
from dtree_core.draw.look import EXACT
from dtree_core.tree.nodes import Node, Tree

GAP = 10  # points between neighbours
LONGEST_PATH = 60

# By node. Each window of a tree measures those above it again.
_widths: WeakKeyDictionary[Tree, dict[Hashable, dict[int, float]]] = WeakKeyDictionary()


class Room(NamedTuple):
    """Points across, and levels down. The default suits half of a 1366×768 screen."""

    width: float = 880
    levels: int = 5
    nodes: int = 200
    figures: Figures = EXACT  # what each node needs room for


@dataclass
class Window:
    top: Node
    figures: Figures
    nodes: dict[int, Node] = field(default_factory=dict)  # all that are drawn, by id
    branches: dict[int, range] = field(default_factory=dict)  # those drawn, for each open node

    def is_folded(self, node: Node) -> bool:
        return not node.is_leaf and node.id not in self.branches

    def children(self, node: Node) -> list[Node]:
        drawn = self.branches.get(node.id)
        return list(node.children[drawn.start : drawn.stop]) if drawn else []

    def spare_branches(self, node: Node) -> tuple[range, range]:
        """The branches of an open node that are not drawn, to the left and to the right."""
        drawn = self.branches.get(node.id)
        if drawn is None:
            return range(0), range(0)
        return range(drawn.start), range(drawn.stop, len(node.children))

    def walk(self) -> list[Node]:
        """In reading order: a node, then its branches from left to right."""
        order, stack = [], [self.top]
        while stack:
            order.append(node := stack.pop())
            stack.extend(reversed(self.children(node)))
        return order

    def open(self, node: Node, branches: range) -> list[Node]:
        self.branches[node.id] = branches
        children = self.children(node)
        self.nodes.update((child.id, child) for child in children)
        return children


def window_at(tree: Tree, focus: Node, room: Room) -> Window:
    """The window in which `focus` is drawn, and drawn open if it has branches."""
    # Far down a very deep tree, skip the thousands of windows on the way.
    way = focus.nodes_from_root[focus.depth - focus.depth % LONGEST_PATH :]
    window = _fill(tree, way[:2], room)
    for depth, node in enumerate(way):
        if node.id not in window.nodes:  # among the spare branches of its parent
            window = _fill(tree, way[depth - 1 : depth + 1], room)
        if window.is_folded(node):
            window = _fill(tree, way[depth : depth + 2], room)
    return window


def window_along(tree: Tree, ends: Iterable[Node], room: Room) -> Window:
    """A window with the paths to `ends` open, as far as `room.nodes` allows."""
    ways = [end.nodes_from_root for end in ends]
    first = max(0, len(ways[0]) - LONGEST_PATH)
    window = _fill(tree, ways[0][first : first + 2], room)
    for way in ways:
        for node, child in zip(way[first:], way[first + 1 :], strict=False):
            has_room = way is ways[0] or len(window.nodes) < room.nodes
            if node.id in window.nodes and window.is_folded(node) and has_room:
                window.open(node, _branches_around(tree, node, child, room))
    return window


def _fill(tree: Tree, way: list[Node], room: Room) -> Window:
    """Start at `way[0]`, with its branch to `way[1]` in view."""
    top = way[0]
    window = Window(top, room.figures, {top.id: top})
    across: Counter[int] = Counter()  # the width used at each depth
    frontier = _width(tree, [top], room)  # and by all the nodes that have nothing below them
    waiting = [] if top.is_leaf else [(0.0, top.id)]
    while waiting:
        node = window.nodes[heapq.heappop(waiting)[1]]
        branches = _branches_around(tree, node, way[-1] if node is top else node, room)
        needed = _width(tree, node.children[branches.start : branches.stop], room)
        wider = frontier + max(0.0, needed - _width(tree, [node], room))
        fits = (
            len(branches) == len(node.children)
            and node.depth - top.depth + 1 < room.levels
            and max(across[node.depth] + needed, 0.85 * wider) <= room.width
            and len(window.nodes) + len(branches) <= room.nodes
        )
        if fits or node is top:
            frontier = wider
            across[node.depth] += round(needed)
            for child in window.open(node, branches):
                if not child.is_leaf:
                    heapq.heappush(waiting, (-child.weight, child.id))
    return window


def _branches_around(tree: Tree, node: Node, child: Node, room: Room) -> range:
    """All the branches if they fit side by side, or else the run of them that has `child`."""
    children = node.children
    sample = children[:30]
    fitting = int(min(room.width * len(sample) / _width(tree, sample, room), room.nodes - 1))
    if len(children) <= max(fitting, 4):
        return range(len(children))
    run = max(2, fitting - 4)  # the two folds at its ends take room too
    place = child.arrival[1] if child.arrival and child.parent == node else 0
    start = place - place % run
    return range(start, min(start + run, len(children)))


def _width(tree: Tree, nodes: Iterable[Node], room: Room) -> float:
    wording = room.figures, current_language(), is_withholding()
    known, total = _widths.setdefault(tree, {}).setdefault(wording, {}), 0.0
    for node in nodes:
        if node.id not in known:
            known[node.id] = face(tree, node, figures=room.figures).width
        total += known[node.id] + GAP
    return total
