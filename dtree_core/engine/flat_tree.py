"""A tree as flat arrays, indexed by node. Node 0 is the root; siblings are neighbours."""

from typing import NamedTuple

import numpy as np

from dtree_core.engine.codes import Kind
from dtree_core.engine.compiler import fastest, inline_kernel, kernel
from dtree_core.engine.kernel_options import KernelOptions, majority

MISSING = -1


class FlatTree(NamedTuple):
    parent: np.ndarray
    first_child: np.ndarray
    n_children: np.ndarray  # 0 at a leaf
    column: np.ndarray
    kind: np.ndarray
    threshold: np.ndarray  # or the code of the one value of a one-against-rest test
    first_member: np.ndarray
    n_members: np.ndarray
    missing_to: np.ndarray  # the branch forced on missing values, counted from 1; 0 for none
    origin: np.ndarray  # the node at which this test was chosen, before any raising
    reason: np.ndarray
    label: np.ndarray
    removed: np.ndarray  # the total impurity that its test removes
    weights: np.ndarray  # [node, class]; in regression, every row is of one class
    mean: np.ndarray  # these two are for regression
    squared_error: np.ndarray
    members: np.ndarray  # the sorted codes of each subset test, one subset after another


def blank_tree(n_nodes: int, n_classes: int, n_members: int) -> FlatTree:
    arrays = {name: np.zeros(n_nodes, dtype=np.int32) for name in FlatTree._fields}
    return FlatTree(**arrays)._replace(
        **{name: np.zeros(n_nodes) for name in ("threshold", "removed", "mean", "squared_error")},
        weights=np.zeros((n_nodes, n_classes)),
        members=np.zeros(n_members, dtype=np.int32),
    )


def resized(tree: FlatTree, n_nodes: int, n_members: int) -> FlatTree:
    new = blank_tree(n_nodes, tree.weights.shape[1], n_members)
    for old_array, new_array in zip(tree, new, strict=True):
        new_array[: len(old_array)] = old_array[: len(new_array)]
    return new


def graft(tree: FlatTree, node: int, part: FlatTree, n_nodes: int, n_members: int) -> None:
    """Put a tree in the place of `node`. Its other nodes follow the `n_nodes` that are in use."""
    ids = np.append(node, n_nodes + np.arange(len(part.parent) - 1))
    is_inner = part.n_children > 0
    part = part._replace(
        parent=np.append(tree.parent[node], ids[part.parent[1:]]),
        first_child=ids[part.first_child] * is_inner,
        first_member=(part.first_member + n_members) * is_inner,
        origin=ids,
    )
    for whole, values in zip(tree[:-1], part[:-1], strict=True):
        whole[ids] = values
    tree.members[n_members:][: len(part.members)] = part.members


def copied(tree: FlatTree) -> FlatTree:
    return resized(tree, len(tree.parent), len(tree.members))


@inline_kernel
def children(tree: FlatTree, node: int) -> range:
    return range(tree.first_child[node], tree.first_child[node] + tree.n_children[node])


@inline_kernel
def label_node(options: KernelOptions, tree: FlatTree, node: int) -> None:
    """The majority class, or the parent's where no row arrives."""
    label = majority(tree.weights[node], options.tolerance)
    is_empty = tree.weights[node, label] < options.tolerance
    tree.label[node] = tree.label[tree.parent[node]] if is_empty else label


@inline_kernel
def branch_of(kind: int, threshold: float, members: np.ndarray, value: float) -> int:
    """The branch down which a test sends a value."""
    if value != value:
        return MISSING
    if kind == Kind.THRESHOLD:
        return int(value > threshold)
    if kind == Kind.MULTIWAY:
        return int(value)
    if kind == Kind.ONE_VS_REST:
        return int(value != threshold)
    position = last_not_above(members, value)
    return int(position < 0 or members[position] != value)


@inline_kernel
def branch_at(tree: FlatTree, node: int, value: float) -> int:
    kind, members = tree.kind[node], tree.members
    if kind == Kind.SUBSET:
        members = members[tree.first_member[node] :][: tree.n_members[node]]
    return branch_of(kind, tree.threshold[node], members, value)


@kernel
def last_not_above(rising: np.ndarray, value: float) -> int:
    """Binary search; -1 if every element is above the value."""
    low, high = 0, len(rising)
    while low < high:
        middle = (low + high) // 2
        if rising[middle] <= value:
            low = middle + 1
        else:
            high = middle
    return low - 1


def branches_of(kind: int, threshold: float, members: np.ndarray, values: np.ndarray) -> np.ndarray:
    branches = np.empty(len(values), dtype=np.int64)
    fastest(_fill_branches, len(values))(int(kind), float(threshold), members, values, branches)
    return branches


@kernel
def _fill_branches(
    kind: int, threshold: float, members: np.ndarray, values: np.ndarray, branches: np.ndarray
) -> None:
    for row in range(len(values)):
        branches[row] = branch_of(kind, threshold, members, values[row])


class Outline(NamedTuple):
    """The nodes that can be reached from the root."""

    order: np.ndarray  # each node before its children, branches in order
    depth: np.ndarray  # [node]; -1 for a node that pruning removed


def outline(tree: FlatTree) -> Outline:
    order, stack, depth = (np.full(len(tree.parent), -1) for _ in range(3))
    count = fastest(_fill_outline, len(order))(tree, order, depth, stack)
    return Outline(order[:count], depth)


@kernel
def _fill_outline(tree: FlatTree, order: np.ndarray, depth: np.ndarray, stack: np.ndarray) -> int:
    stack[0] = depth[0] = count = 0
    height = 1
    while height:
        height -= 1
        node = order[count] = stack[height]
        count += 1
        for branch in range(tree.n_children[node] - 1, -1, -1):
            stack[height] = child = tree.first_child[node] + branch
            depth[child] = depth[node] + 1
            height += 1
    return count


def sum_over_leaves(tree: FlatTree, order: np.ndarray, amounts: np.ndarray) -> np.ndarray:
    """For each node, the sum of `amounts` over the leaves below it."""
    sums = np.where(tree.n_children == 0, amounts, 0.0)
    fastest(_add_upwards, len(order))(order, tree.parent, sums)
    return sums


@kernel
def _add_upwards(order: np.ndarray, parent: np.ndarray, sums: np.ndarray) -> None:
    for position in range(len(order) - 1, 0, -1):
        sums[parent[order[position]]] += sums[order[position]]
