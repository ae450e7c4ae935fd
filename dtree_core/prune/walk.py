"""Training rows on their way down a finished tree, as error-based pruning needs them."""

from typing import NamedTuple

import numpy as np

from dtree_core.data.table import Encoded
from dtree_core.engine.compiler import inline_kernel, kernel
from dtree_core.engine.flat_tree import FlatTree, copied, label_node
from dtree_core.engine.impurity import weight_of
from dtree_core.engine.kernel_options import KernelOptions, majority
from dtree_core.engine.rows import (
    Rows,
    all_rows,
    assign_branches,
    deal_out,
    label_in,
    row_in,
    share_missing,
    weigh,
    widened,
)
from dtree_core.prune.estimate import Confidence, confidence_of, estimated_errors
from dtree_core.tree.nodes import Tree

FULL = -1  # the arrays are too small


class Walk(NamedTuple):
    data: Encoded
    options: KernelOptions
    tree: FlatTree
    rows: Rows
    confidence: Confidence
    # [height, (node, start, end, first free position in rows, are its children done?)]
    stack: np.ndarray
    is_complete: np.ndarray  # [row]: has it a value for every test in the tree?
    settled: np.ndarray  # [node, class]: the complete rows, whose way no other row can change
    class_weights: np.ndarray
    estimates: np.ndarray  # [node], summed over its leaves


def make_walk(tree: Tree, data: Encoded, confidence: float, capacity: int) -> Walk:
    n_nodes, is_complete = len(tree.flat.parent), np.ones(len(data.labels), dtype=bool)
    for column in tree.columns_used:
        is_complete &= data.codes[column] < data.n_values[column]
    return Walk(
        data,
        tree.kernel_options,
        copied(tree.flat),
        widened(all_rows(data, sort=False), capacity),
        confidence_of(confidence),
        stack=np.empty((2 * n_nodes, 5), dtype=np.int64),
        is_complete=is_complete,
        settled=np.empty((n_nodes, data.n_classes)),
        class_weights=np.empty(data.n_classes),
        estimates=np.empty(n_nodes),
    )


@inline_kernel
def arrive(walk: Walk, node: int, start: int, end: int) -> None:
    """Count a node's rows afresh, since raising sends it new ones."""
    weigh(walk.rows, start, end, walk.tree.weights[node])
    label_node(walk.options, walk.tree, node)
    walk.settled[node, :] = 0.0
    entries, weights = walk.rows.lists[0][start:end], walk.rows.weights[start:end]
    for at in range(len(entries)):
        entry = entries[at]
        walk.settled[node, label_in(entry)] += weights[at] * walk.is_complete[row_in(entry)]


@kernel
def push_children(
    walk: Walk, height: int, node: int, start: int, end: int, free: int, join_settled: bool
) -> int:
    """Divide a weighed node's rows: in place if that only reorders them, as it needs them later."""
    rows, first, n_branches = walk.rows, walk.tree.first_child[node], walk.tree.n_children[node]
    n_missing, to = assign_branches(walk.data, walk.tree, node, rows, start, end), start
    if join_settled:
        for branch in range(n_branches):
            rows.shares[branch] += weight_of(walk.settled[first + branch])
    room = share_missing(walk.options, rows, n_branches, n_missing)
    if n_missing:
        to, free = free, free + room
        if free >= len(rows.weights):
            return FULL
    deal_out(rows, start, end, n_branches, to, 1)
    for branch in range(n_branches - 1, -1, -1):
        start, end = to + rows.bounds[branch], to + rows.bounds[branch + 1]
        height = push(walk, height, first + branch, start, end, free)
    return height


@inline_kernel
def push(walk: Walk, height: int, node: int, start: int, end: int, free: int) -> int:
    entry = walk.stack[height]
    entry[0], entry[1], entry[2], entry[3], entry[4] = node, start, end, free, 0
    return height + 1


@inline_kernel
def estimate(walk: Walk, weights: np.ndarray) -> float:
    total = weight_of(weights)
    errors = total - weights[majority(weights, walk.options.tolerance)]
    return estimated_errors(total, errors, walk.confidence)
