"""The box that each node holds in the plane."""

import heapq
import math
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from dtree_core.tree.nodes import Node, Tree

MOST_REGIONS = 1_500


class Box(NamedTuple):
    left: float = -math.inf
    right: float = math.inf
    bottom: float = -math.inf
    top: float = math.inf

    def within(self, other: "Box") -> "Box":
        return Box(
            max(self.left, other.left),
            min(self.right, other.right),
            max(self.bottom, other.bottom),
            min(self.top, other.top),
        )

    @property
    def is_empty(self) -> bool:
        return self.left >= self.right or self.bottom >= self.top


class Region(NamedTuple):
    box: Box
    node: Node
    label_index: int | None  # None where this plane does not settle the class
    mean: float | None = None  # in regression, what the tree so far predicts here, if it is settled


def regions(
    tree: Tree, x: str, y: str | None, is_decided: Callable[[Node], bool] = lambda node: True
) -> list[Region]:
    """Boxes that tile the plane.

    A box has no class if its node is not decided yet, tests a third column, or is among the
    lightest of a tree too large to draw. Without `y`, the boxes are strips along `x`.
    """
    found: list[Region] = []
    waiting = [(0.0, 0, Box())]
    while waiting:
        _weight, id, box = heapq.heappop(waiting)
        node = tree.node(id)
        test, decided = node.test, is_decided(node)
        if decided and test and test.feature in (x, y) and len(found) + len(waiting) < MOST_REGIONS:
            for child in node.children:
                if not (part := box.within(_side(child, x, y))).is_empty:
                    heapq.heappush(waiting, (-child.weight, child.id, part))
        elif tree.is_regression:
            found.append(Region(box, node, None, None if decided and test else node.value))
        else:
            found.append(Region(box, node, node.label_index if decided and not test else None))
    return found


def box_of(node: Node, x: str, y: str | None) -> Box:
    """The smallest box that the tests above a node confine it to."""
    box = Box()
    for above in node.nodes_from_root:
        box = box.within(_side(above, x, y))
    return box


def best_plane(*trees: Tree) -> list[str]:
    """The numeric columns, led by the two whose tests divide the most rows, in table order."""
    rows: Counter[str] = Counter()
    for tree in trees:
        for column, size in zip(tree.columns, tree.sum_by_column(tree.contents.sizes), strict=True):
            if column.is_numeric:
                rows[column.name] += size
    best = dict(rows.most_common(2))
    return sorted(rows, key=lambda name: name not in best)


def _side(node: Node, x: str, y: str | None) -> Box:
    if node.arrival is None:
        return Box()
    test, branch = node.arrival
    sides = {x: ("right", "left"), y: ("top", "bottom")}.get(test.feature)
    if sides is None or test.threshold is None:
        return Box()
    return Box(**{sides[branch]: test.threshold})
