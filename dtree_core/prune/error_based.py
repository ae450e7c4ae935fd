"""C4.5's error-based pruning, with subtree raising."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from dtree_core.data.table import Encoded
from dtree_core.engine.compiler import fastest, kernel
from dtree_core.engine.criteria import weight_of
from dtree_core.engine.grow import label_node
from dtree_core.engine.rows import Rows, all_rows, divide, route, weigh, widened
from dtree_core.engine.rules import Rules, majority, reaches
from dtree_core.engine.tree import FlatTree, children, copied
from dtree_core.nodes import Tree
from dtree_core.prune.estimate import Confidence, confidence_of, estimated_errors
from dtree_core.prune.steps import Action, PruneStep, pinned_nodes

SLACK = 0.1  # a simpler tree wins unless it is worse by more than this
FULL = -1
KEPT, PRUNED, RAISED, PINNED = range(4)
_ACTIONS: tuple[Action, ...] = ("kept", "pruned", "raised", "pinned")


class Walk(NamedTuple):
    """Training rows on their way down a tree."""

    data: Encoded
    rules: Rules
    tree: FlatTree
    rows: Rows
    confidence: Confidence
    # [height, (node, start, end, first free position in rows, are its children done?)]
    stack: np.ndarray
    class_weights: np.ndarray
    estimates: np.ndarray  # [node], summed over its leaves
    log: np.ndarray  # [step, (node, action, as leaf, as subtree, as raised, heaviest child)]


def prune_by_errors(
    tree: Tree, data: Encoded, confidence: float, raising: bool
) -> tuple[Tree, list[PruneStep]]:
    walk, count = _run(_prune, tree, data, confidence, raising, pinned_nodes(tree))
    steps = [
        PruneStep(
            "error_based",
            int(node),
            _ACTIONS[int(action)],
            as_leaf,
            as_subtree,
            *((as_raised, int(branch)) if raising else ()),
        )
        for node, action, as_leaf, as_subtree, as_raised, branch in walk.log[:count].tolist()
    ]
    return replace(tree, flat=walk.tree), steps


def refilled(tree: Tree, data: Encoded) -> Tree:
    """The tree with its weights and labels counted afresh, as raising needs."""
    return replace(tree, flat=_run(_refill, tree, data, 0.25)[0].tree)


def _run(
    task: Callable[..., int], tree: Tree, data: Encoded, confidence: float, *arguments: Any
) -> tuple[Walk, int]:
    """The room needed depends on the missing values, so start again with more until it is enough."""
    n_nodes, room = len(tree.flat.parent), 8
    run = fastest(task, 20 * tree.flat.weights[tree.inner].sum())
    while True:
        rows = all_rows(data, sort=False)
        n_rows = len(rows.weights)
        walk = Walk(
            data,
            tree.rules,
            copied(tree.flat),
            widened(rows, room * n_rows),
            confidence_of(confidence),
            stack=np.empty((2 * n_nodes, 5), dtype=np.int64),
            class_weights=np.empty(data.n_classes),
            estimates=np.empty(n_nodes),
            log=np.empty((room * n_nodes, 6)),
        )
        if (result := run(walk, n_rows, *arguments)) != FULL:
            return walk, result
        room *= 4


@kernel
def _prune(walk: Walk, n_rows: int, raising: bool, pinned: np.ndarray) -> int:
    """Children first, then their parent. Returns the number of comparisons, or FULL."""
    tree, tolerance = walk.tree, walk.rules.tolerance
    height, count = _push(walk, 0, 0, 0, n_rows, n_rows), 0
    while height > 0:
        node, start, end, free, children_done = walk.stack[height - 1]
        if tree.n_children[node] and not children_done:
            walk.stack[height - 1, 4] = 1
            weigh(walk.rows, start, end, walk.class_weights)
            height = _push_children(walk, height, node, start, end, free)
            continue
        as_leaf = walk.estimates[node] = _estimate(walk, tree.weights[node])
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
            as_raised = _send_down(walk, height, heaviest, start, end, free, keep=False)
        if as_raised == FULL or count == len(walk.log):
            return FULL

        action = KEPT
        if reaches(min(as_subtree, as_raised) + SLACK, as_leaf, tolerance):
            action = PRUNED
        elif reaches(as_subtree + SLACK, as_raised, tolerance):
            action = RAISED
        if action != KEPT and pinned[node]:
            action = PINNED
        line = walk.log[count]
        line[0], line[1], line[2] = node, action, as_leaf
        line[3], line[4], line[5] = as_subtree, as_raised, heaviest
        count += 1

        if action == RAISED:  # and then prune it again, children first
            raise_branch(tree, node, heaviest)
            if _send_down(walk, height, node, start, end, free, keep=True) == FULL:
                return FULL
            walk.stack[height - 1, 4] = 0
            continue
        if action == PRUNED:
            tree.n_children[node] = 0
        else:
            walk.estimates[node] = as_subtree
        height -= 1
    return FULL if height == FULL else count


@kernel
def raise_branch(tree: FlatTree, node: int, child: int) -> None:
    """Put the child's test and children in the node's place."""
    tree.column[node], tree.kind[node] = tree.column[child], tree.kind[child]
    tree.threshold[node], tree.origin[node] = tree.threshold[child], tree.origin[child]
    tree.first_member[node], tree.n_members[node] = tree.first_member[child], tree.n_members[child]
    tree.first_child[node], tree.n_children[node] = tree.first_child[child], tree.n_children[child]
    for grandchild in children(tree, node):
        tree.parent[grandchild] = node


@kernel
def _refill(walk: Walk, n_rows: int) -> int:
    return FULL if _send_down(walk, 0, 0, 0, n_rows, n_rows, keep=True) == FULL else 0


@kernel
def _send_down(
    walk: Walk, floor: int, node: int, start: int, end: int, free: int, keep: bool
) -> float:
    """The estimated errors of a subtree if it were given these rows, or FULL."""
    estimate, height = 0.0, _push(walk, floor, node, start, end, free)
    while height > floor:
        height -= 1
        node, start, end, free, _ = walk.stack[height]
        weights = walk.tree.weights[node] if keep else walk.class_weights
        weigh(walk.rows, start, end, weights)
        if keep:
            label_node(walk.rules, walk.tree, node)
        if walk.tree.n_children[node]:
            height = _push_children(walk, height, node, start, end, free)
        else:
            estimate += _estimate(walk, weights)
    return FULL if height == FULL else estimate


@kernel
def _push_children(walk: Walk, height: int, node: int, start: int, end: int, free: int) -> int:
    """Divide a weighed node's rows, in place if that only reorders them, since it needs them later."""
    rows, n_branches, to = walk.rows, walk.tree.n_children[node], start
    if route(walk.data, walk.rules, walk.tree, node, rows, start, end) > 0:
        to, free = free, free + rows.bounds[n_branches]
        if free > len(rows.weights):
            return FULL
    divide(rows, start, end, n_branches, to)
    for branch in range(n_branches - 1, -1, -1):
        child = walk.tree.first_child[node] + branch
        start, end = to + rows.bounds[branch], to + rows.bounds[branch + 1]
        height = _push(walk, height, child, start, end, free)
    return height


@kernel
def _push(walk: Walk, height: int, node: int, start: int, end: int, free: int) -> int:
    entry = walk.stack[height]
    entry[0], entry[1], entry[2], entry[3], entry[4] = node, start, end, free, 0
    return height + 1


@kernel
def _estimate(walk: Walk, weights: np.ndarray) -> float:
    total = weight_of(weights)
    errors = total - weights[majority(weights, walk.rules.tolerance)]
    return estimated_errors(total, errors, walk.confidence)
