"""Subtree raising: a node's heaviest branch takes its place, and all its rows."""

from dtree_core.engine.compiler import kernel
from dtree_core.engine.flat_tree import FlatTree, children
from dtree_core.engine.impurity import weight_of
from dtree_core.engine.rows import assign_branches, row_in, weigh
from dtree_core.prune.walk import FULL, Walk, estimate, push, push_children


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
def estimate_if_raised(
    walk: Walk, floor: int, node: int, child: int, start: int, end: int, free: int
) -> float:
    """The estimated errors of the child's subtree if it had all the node's rows, or FULL.

    The child's complete rows would land where they are now, so only the others are sent down.
    """
    tree, rows = walk.tree, walk.rows
    if free + end - start > len(rows.weights):
        return FULL
    assign_branches(walk.data, tree, node, rows, start, end)
    own_branch, top = child - tree.first_child[node], free
    for position in range(start, end):
        row = row_in(rows.lists[0, position])
        rows.lists[0, top], rows.weights[top] = rows.lists[0, position], rows.weights[position]
        top += not (walk.is_complete[row] and rows.branch_of_row[row] == own_branch)

    total, height = 0.0, push(walk, floor, child, free, top, top)
    while height > floor:
        height -= 1
        below, start, end, free, _ = walk.stack[height]
        if start == end and weight_of(walk.settled[below]) == weight_of(tree.weights[below]):
            total += walk.estimates[below]  # nothing changes here
            continue
        weigh(rows, start, end, walk.class_weights)
        if tree.n_children[below]:
            height = push_children(walk, height, below, start, end, free, True)
            continue
        for label in range(len(walk.class_weights)):
            walk.class_weights[label] += walk.settled[below, label]
        total += estimate(walk, walk.class_weights)
    return FULL if height == FULL else total
