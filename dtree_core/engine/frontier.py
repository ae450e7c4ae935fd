"""The nodes that wait for a decision. A stack, since trees can be too deep for recursion."""

from typing import NamedTuple

import numpy as np

from dtree_core.engine.compiler import inline_kernel
from dtree_core.engine.flat_tree import FlatTree

TALLY = np.dtype(
    [
        ("pending", "i8"),
        ("nodes", "i8"),
        ("members", "i8"),  # of the tree's subsets
        ("leaves", "i8"),  # that hold rows
        ("work", "i8"),  # in visits to a cell
        # When growth pauses
        ("least_pending", "i8"),
        ("most_leaves", "i8"),
        ("most_work", "i8"),
        ("room_wanted", "i8"),  # for rows; above 0 while any array is full
    ]
)


class Frontier(NamedTuple):
    pending: np.ndarray  # [height, (node, start, end, depth)]
    tally: np.ndarray  # one TALLY


@inline_kernel
def can_go_on(frontier: Frontier) -> bool:
    tally = frontier.tally[0]
    return (
        tally["pending"] > tally["least_pending"]
        and tally["leaves"] <= tally["most_leaves"]
        and tally["work"] < tally["most_work"]
        and tally["room_wanted"] == 0
    )


@inline_kernel
def push(frontier: Frontier, node: int, start: int, end: int, depth: int) -> None:
    entry = frontier.pending[frontier.tally[0]["pending"]]
    entry[0], entry[1], entry[2], entry[3] = node, start, end, depth
    frontier.tally[0]["pending"] += 1


@inline_kernel
def pop(frontier: Frontier) -> tuple[int, int, int, int]:
    tally = frontier.tally[0]
    tally["pending"] -= 1
    tally["work"] += 1
    node, start, end, depth = frontier.pending[tally["pending"]]
    return node, start, end, depth


@inline_kernel
def has_room(tree: FlatTree, frontier: Frontier, most_branches: int) -> bool:
    """Is there room for this node's children and subset, and for the next node's subset?"""
    tally = frontier.tally[0]
    nodes, members = tally["nodes"] + most_branches, tally["members"] + 2 * most_branches
    return nodes <= len(tree.parent) and members <= len(tree.members)
