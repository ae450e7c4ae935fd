"""Growing a tree: take a node, decide it, divide its rows, push its children, and repeat."""

from typing import NamedTuple

import numpy as np

from dtree_core.data.table import Encoded
from dtree_core.engine.codes import Kind, Reason
from dtree_core.engine.compiler import inline_kernel, kernel
from dtree_core.engine.cuts import place_threshold
from dtree_core.engine.decide import NO_COLUMN, decide, net_gain
from dtree_core.engine.draw import place_of
from dtree_core.engine.flat_tree import FlatTree, label_node
from dtree_core.engine.frontier import Frontier, can_go_on, has_room, pop, push
from dtree_core.engine.impurity import weight_of
from dtree_core.engine.kernel_options import KernelOptions
from dtree_core.engine.open_node import OpenNode, standardise
from dtree_core.engine.rows import Rows, are_whole, assign_branches, deal_out, share_missing, weigh
from dtree_core.engine.workspace import CandidateRecord, Workspace

COST_OF_A_SEARCH = 20  # beyond its rows, in visits to a cell


class Growth(NamedTuple):
    """A tree in the making."""

    data: Encoded
    options: KernelOptions
    space: Workspace
    rows: Rows
    tree: FlatTree
    frontier: Frontier


@kernel
def grow(growth: Growth) -> None:
    data, options, space, rows, tree, frontier = growth
    while can_go_on(frontier):
        node = take(growth)
        if tree.reason[node.id] != Reason.FORCED:
            reason, column = decide(data, options, space, rows, node)
            write_decision(growth, node, reason, column)
        if tree.n_children[node.id] == 0:
            frontier.tally[0]["leaves"] += node.end > node.start
        elif divide(growth, node):
            push_children(growth, node)


@inline_kernel
def take(growth: Growth) -> OpenNode:
    id, start, end, depth = pop(growth.frontier)
    data, options, _space, rows, tree, _frontier = growth
    weigh(rows, start, end, tree.weights[id])
    moments = standardise(data, rows, start, end, tree.weights[id, 0])
    label_node(options, tree, id)
    tree.mean[id] = moments.mean if end > start else tree.mean[tree.parent[id]]
    tree.squared_error[id] = moments.squared_error
    place = place_of(tree, id) if options.max_features and end - start > 1 else 0
    return OpenNode(
        id, start, end, depth, place, tree.weights[id], are_whole(rows, start, end), moments
    )


@inline_kernel
def write_decision(growth: Growth, node: OpenNode, reason: Reason, column: int) -> None:
    growth.tree.reason[node.id] = reason
    if column != NO_COLUMN:
        winner = growth.space.candidates[column]
        if winner["kind"] == Kind.THRESHOLD:
            place_threshold(growth.data, growth.options, winner, column)
        growth.tree.removed[node.id] = net_gain(winner) * node.moments.unit * weight_of(node.totals)
        write_test(growth, node.id, column, winner, growth.space.members)


@inline_kernel
def write_test(
    growth: Growth, node: int, column: int, test: CandidateRecord, members: np.ndarray
) -> None:
    tree, first = growth.tree, growth.frontier.tally[0]["members"]
    tree.column[node], tree.kind[node] = column, test["kind"]
    tree.threshold[node] = test["threshold"]
    tree.n_children[node] = growth.data.n_values[column] if test["kind"] == Kind.MULTIWAY else 2
    tree.first_member[node], tree.n_members[node] = first, test["n_members"]
    for member in range(test["n_members"]):
        tree.members[first + member] = members[test["first_member"] + member]


@inline_kernel
def divide(growth: Growth, node: OpenNode) -> bool:
    """Deal the rows out to the branches. Without the room, put the node back and ask for it."""
    data, options, _space, rows, tree, frontier = growth
    n_branches, tally = tree.n_children[node.id], frontier.tally[0]
    n_missing = assign_branches(data, tree, node.id, rows, node.start, node.end)
    room = node.start + share_missing(options, rows, n_branches, n_missing)
    if room > len(rows.weights) or not has_room(tree, frontier, len(rows.shares)):
        tally["room_wanted"] = room
        push(frontier, node.id, node.start, node.end, node.depth)
        return False
    # Only a search reads the sorted lists, and two rows stay in order or become leaves.
    is_last = node.depth + 1 >= options.max_depth or (node.end - node.start == 2 and not n_missing)
    deal_out(rows, node.start, node.end, n_branches, node.start, 1 if is_last else len(rows.lists))
    tally["work"] += (room - node.start + COST_OF_A_SEARCH) * len(data.codes)
    return True


@inline_kernel
def push_children(growth: Growth, node: OpenNode) -> None:
    tree, bounds, tally = growth.tree, growth.rows.bounds, growth.frontier.tally[0]
    tree.first_child[node.id] = tally["nodes"]
    for branch in range(tree.n_children[node.id]):
        child = tally["nodes"] + branch
        tree.parent[child], tree.origin[child] = node.id, child
        start, end = node.start + bounds[branch], node.start + bounds[branch + 1]
        push(growth.frontier, child, start, end, node.depth + 1)
    tally["nodes"] += tree.n_children[node.id]
    tally["members"] += tree.n_members[node.id]
