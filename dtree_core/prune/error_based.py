"""C4.5's error-based pruning, with subtree raising."""

import math
from dataclasses import replace

import numpy as np

from dtree_core.data.table import Encoded
from dtree_core.engine.compiler import fastest, kernel
from dtree_core.engine.flat_tree import children
from dtree_core.engine.impurity import weight_of
from dtree_core.engine.kernel_options import reaches
from dtree_core.engine.rows import rows_weighing
from dtree_core.prune.raising import estimate_if_raised, raise_branch
from dtree_core.prune.steps import Action, PruneStep, pinned_nodes
from dtree_core.prune.walk import FULL, Walk, arrive, estimate, make_walk, push, push_children
from dtree_core.tree.nodes import Tree

SLACK = 0.1  # a simpler tree wins unless it is worse by more than this
KEPT, PRUNED, RAISED, PINNED = range(4)
_ACTIONS: tuple[Action, ...] = ("kept", "pruned", "raised", "pinned")


def prune_by_errors(
    tree: Tree, data: Encoded, confidence: float, raising: bool
) -> tuple[Tree, list[PruneStep]]:
    pruned, log = _run(tree, data, confidence, raising, pinned_nodes(tree))
    steps = [
        PruneStep(
            "error_based",
            int(node),
            _ACTIONS[int(action)],
            as_leaf,
            as_subtree,
            as_raised if raising else None,
            int(branch) if raising else None,
        )
        for node, action, as_leaf, as_subtree, as_raised, branch in log.tolist()
    ]
    return pruned, steps


def refilled(tree: Tree, data: Encoded) -> Tree:
    """The tree with its weights and labels counted afresh: a walk that may prune nothing."""
    return _run(tree, data, 0.25, False, np.ones(len(tree.flat.parent), dtype=bool))[0]


def _run(
    tree: Tree, data: Encoded, confidence: float, raising: bool, pinned: np.ndarray
) -> tuple[Tree, np.ndarray]:
    """The room needed depends on the missing values, so try again with more until it fits."""
    n_rows, room = int((data.labels >= 0).sum()), 8
    run = fastest(_prune, 15 * rows_weighing(data, tree.flat.weights[tree.inner].sum()))
    while True:
        walk = make_walk(tree, data, confidence, room * n_rows)
        log = np.empty((room * len(pinned), 6))
        if (count := run(walk, n_rows, raising, pinned, log)) != FULL:
            return replace(tree, flat=walk.tree), log[:count]
        room *= 4


@kernel
def _prune(walk: Walk, n_rows: int, raising: bool, pinned: np.ndarray, log: np.ndarray) -> int:
    """Children first, then their parent. Returns the number of lines in the log, or FULL."""
    tree, tolerance = walk.tree, walk.options.tolerance
    height, count = push(walk, 0, 0, 0, n_rows, n_rows), 0
    while height > 0:
        node, start, end, free, children_done = walk.stack[height - 1]
        if not children_done:
            arrive(walk, node, start, end)
            walk.stack[height - 1, 4] = 1
            if tree.n_children[node]:
                height = push_children(walk, height, node, start, end, free, False)
                continue
        as_leaf = walk.estimates[node] = estimate(walk, tree.weights[node])
        if tree.n_children[node] == 0:
            height -= 1
            continue

        as_subtree, heaviest, record = 0.0, 0, 0.0
        for child in children(tree, node):
            as_subtree += walk.estimates[child]
            if reaches(weight_of(tree.weights[child]), record, tolerance):
                heaviest, record = child, weight_of(tree.weights[child])
        as_raised = as_leaf if raising else math.inf
        if raising and tree.n_children[heaviest]:
            as_raised = estimate_if_raised(walk, height, node, heaviest, start, end, free)
        if as_raised == FULL or count == len(log):
            return FULL

        action = KEPT
        if reaches(min(as_subtree, as_raised) + SLACK, as_leaf, tolerance):
            action = PRUNED
        elif reaches(as_subtree + SLACK, as_raised, tolerance):
            action = RAISED
        if action != KEPT and pinned[node]:
            action = PINNED
        log[count, 0], log[count, 1], log[count, 2] = node, action, as_leaf
        log[count, 3], log[count, 4], log[count, 5] = as_subtree, as_raised, heaviest
        count += 1

        if action == RAISED:  # and then prune it again, children first
            raise_branch(tree, node, heaviest)
            walk.stack[height - 1, 4] = 0
            continue
        if action == PRUNED:
            tree.n_children[node] = 0
        else:
            walk.estimates[node] = as_subtree
        height -= 1
    return FULL if height == FULL else count
