"""Two trees walked together from their roots: what they share, and where they part."""

from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from dtree_core.tree.nodes import Node, Tree
from dtree_core.tree.splits import Split

# Two different tests; a test and a leaf; leaves of two classes; or one division of the rows with
# two thresholds, such as 77.5 and 75. Only below the last are the trees still walked together.
# Two regression leaves are no parting: their means only follow from their rows.
Difference = Literal["test", "leaf", "label", "threshold"]


class Pairing(NamedTuple):
    counterparts: dict[int, int]  # from the left tree's ids to the right tree's
    differences: dict[int, Difference]  # by the left tree's id


def pair(left: Tree, right: Tree) -> Pairing:
    pairing, pending = Pairing({}, {}), [(left.root, right.root)]
    while pending:
        a, b = pending.pop()
        pairing.counterparts[a.id] = b.id
        if found := difference(a, b):
            pairing.differences[a.id] = found
        if found in (None, "threshold") and not a.is_leaf:
            pending += reversed(paired_children(a, b))
    return pairing


def difference(a: Node, b: Node) -> Difference | None:
    if a.is_leaf and b.is_leaf:
        return None if a.tree.is_regression or a.label_index == b.label_index else "label"
    one, other = a.test, b.test
    if one is None or other is None:
        return "leaf"
    if matching_branches(one, other) is not None:
        return None
    if one.position != other.position or one.threshold is None or other.threshold is None:
        return "test"
    cuts = np.array([one.threshold, other.threshold])
    if not any(np.ptp(test.column.levels.searchsorted(cuts, "right")) for test in (one, other)):
        return "threshold"  # no value in the table lies between them
    # One cut's lower side lies within the other's, so equal weights mean equal rows.
    sides = [[child.weight for child in node.children] for node in (a, b)]
    return "threshold" if np.allclose(sides[0], sides[1], rtol=1e-12, atol=1e-12) else "test"


def matching_branches(one: Split, other: Split) -> list[int] | None:
    """The other's branch for each of one's, if they are the same test however it is written.

    On a column of two values, ID3's `Weak | Strong` is CART's `∈ {Weak} | ∉ {Weak}`.
    """
    if one.position != other.position or one.threshold != other.threshold:
        return None
    if (one.kind, one.codes) == (other.kind, other.codes):
        return list(range(len(one.branches)))
    codes = np.arange(len(one.column.levels))
    pairs = sorted(
        set(zip(one.branches_for(codes).tolist(), other.branches_for(codes).tolist(), strict=True))
    )
    is_one_to_one = len(pairs) == len(one.branches) == len(other.branches)
    return [branch for _, branch in pairs] if is_one_to_one else None


def paired_children(a: Node, b: Node) -> list[tuple[Node, Node]]:
    """For two nodes that divide the rows alike."""
    one, other, theirs = a.test, b.test, b.children
    assert one is not None and other is not None
    branches = matching_branches(one, other) or [0, 1]
    return [(child, theirs[at]) for child, at in zip(a.children, branches, strict=True)]


def counterpart_in(tree: Tree, node: Node) -> Node | None:
    """The node that the same tests lead to in another tree, if they do."""
    here, way = tree.root, node.nodes_from_root
    for above, below in pairwise(way):
        if difference(above, here) not in (None, "threshold"):
            return None
        here = dict(paired_children(above, here))[below]
    return here
