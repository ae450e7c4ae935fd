"""The record of one comparison made while pruning."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import numpy as np

from dtree_core.tree.nodes import Tree

Method = Literal["validation", "collapse", "error_based", "reduced_error", "cost_complexity"]
# "pinned": it would have gone, but holds or leads to a test that the user forced.
Action = Literal["kept", "pruned", "raised", "pinned"]


class PruneStep(NamedTuple):
    """`as_leaf` and `as_subtree` are the competing numbers:

    validation, reduced_error   accuracy, or mean squared error, on the validation rows
    collapse                    training errors
    error_based                 estimated errors
    cost_complexity             impurity, weighted by the share of the table's rows
    """

    method: Method
    node: int
    action: Action
    as_leaf: float
    as_subtree: float
    as_raised: float | None = None  # with `branch`, the heaviest child, in this node's place
    branch: int | None = None
    n_leaves: int | None = None  # cost-complexity: of the subtree, before this step
    alpha: float | None = None
    # The validation rows, by position, that only the leaf or the subtree gets right, or nearer
    right_as_leaf: tuple[int, ...] = ()
    right_as_subtree: tuple[int, ...] = ()

    @property
    def changes_tree(self) -> bool:
        return self.action in ("pruned", "raised")


def with_leaves(tree: Tree, steps: Iterable[PruneStep]) -> Tree:
    return tree.with_leaves(step.node for step in steps if step.action == "pruned")


def pinned_nodes(tree: Tree) -> np.ndarray:
    """[node]: forced tests and the nodes above them, which pruning leaves alone."""
    pinned = np.zeros(len(tree.flat.parent), dtype=bool)
    for forced in tree.forced:
        if not forced.is_leaf:
            pinned[[node.id for node in forced.nodes_from_root]] = True
    return pinned


def action_for(prune: bool, pinned: bool) -> Action:
    if not prune:
        return "kept"
    return "pinned" if pinned else "pruned"
