"""Growing a tree: take a node, decide it, give its rows to its children, and repeat."""

from typing import NamedTuple

import numpy as np

from dtree_core.data.table import Encoded
from dtree_core.engine.compiler import kernel
from dtree_core.engine.decide import NO_COLUMN, decide
from dtree_core.engine.offers import Desk, Offer
from dtree_core.engine.rows import Rows, divide, make_way, route, weigh
from dtree_core.engine.rules import Kind, Reason, Rules, majority
from dtree_core.engine.search import search
from dtree_core.engine.tree import FlatTree

NODES, MEMBERS, PENDING, LEAVES, ROWS = range(5)
COST_OF_A_SEARCH = 20  # beyond its rows, in visits to a cell


class Frontier(NamedTuple):
    """The nodes that wait for a decision. A stack, since trees can be too deep for recursion."""

    pending: np.ndarray  # [height, (node, start, end, depth)]
    counts: np.ndarray  # of NODES, subset MEMBERS, PENDING nodes, LEAVES that hold rows, and ROWS


@kernel
def grow(
    data: Encoded,
    rules: Rules,
    desk: Desk,
    rows: Rows,
    tree: FlatTree,
    frontier: Frontier,
    floor: int,
    budget: int,
) -> tuple[int, int]:
    """Decide nodes until `floor` are pending, the budget of work is spent or the arrays are full.

    Returns the work done and, if the arrays are full, the room that the rows need.
    """
    counts, work = frontier.counts, 0
    while counts[PENDING] > floor and work < budget and not is_overgrown(rules, counts):
        node, start, end, depth = frontier.pending[counts[PENDING] - 1]
        weights = tree.weights[node]
        whole = weigh(rows, start, end, weights)
        label_node(rules, tree, node)
        work += 1

        if tree.reason[node] != Reason.FORCED:
            reason, column = decide(data, rules, desk, rows, start, end, weights, whole, depth)
            tree.reason[node] = reason
            if column != NO_COLUMN:
                if desk.offers[column]["kind"] == Kind.SUBSET:  # later searches wrote over it
                    search(data, rules, desk, rows, start, end, weights, whole, column)
                write_test(data, tree, counts, node, column, desk.offers[column], desk.members)

        n_branches = tree.n_children[node]
        if n_branches == 0:
            counts[LEAVES] += end > start
            counts[PENDING] -= 1
            continue

        n_missing = route(data, tree, node, rows, start, end)
        room = start + make_way(rules, rows, n_branches, n_missing)
        if room > len(rows.weights) or not has_room(tree, counts, len(desk.members)):
            return work, room
        divide(rows, start, end, n_branches, start)
        work += (room - start + COST_OF_A_SEARCH) * len(desk.offers)

        counts[PENDING] -= 1
        counts[MEMBERS] += tree.n_members[node]
        tree.first_child[node] = counts[NODES]
        for branch in range(n_branches):
            child, entry = counts[NODES], frontier.pending[counts[PENDING]]
            tree.parent[child], tree.origin[child] = node, child
            entry[0], entry[3] = child, depth + 1
            entry[1], entry[2] = start + rows.bounds[branch], start + rows.bounds[branch + 1]
            counts[NODES] += 1
            counts[PENDING] += 1
    return work, 0


@kernel
def label_node(rules: Rules, tree: FlatTree, node: int) -> None:
    """The majority class, or the parent's where no row arrives."""
    label = majority(tree.weights[node], rules.tolerance)
    is_empty = tree.weights[node, label] < rules.tolerance
    tree.label[node] = tree.label[tree.parent[node]] if is_empty else label


@kernel
def write_test(
    data: Encoded,
    tree: FlatTree,
    counts: np.ndarray,
    node: int,
    column: int,
    offer: Offer,
    members: np.ndarray,
) -> None:
    tree.column[node], tree.kind[node] = column, offer["kind"]
    tree.threshold[node] = offer["threshold"]
    tree.n_children[node] = data.n_values[column] if offer["kind"] == Kind.MULTIWAY else 2
    tree.first_member[node], tree.n_members[node] = counts[MEMBERS], offer["n_members"]
    for member in range(offer["n_members"]):
        tree.members[counts[MEMBERS] + member] = members[member]


@kernel
def is_overgrown(rules: Rules, counts: np.ndarray) -> bool:
    """Are there more leaves than rows, which a higher limit on fractions would prevent?"""
    return 0 < rules.fraction_limit < counts[ROWS] < counts[LEAVES]


@kernel
def has_room(tree: FlatTree, counts: np.ndarray, most_branches: int) -> bool:
    """Is there room for this node's children and subset, and for the next node's subset?"""
    nodes, members = counts[NODES] + most_branches, counts[MEMBERS] + 2 * most_branches
    return nodes <= len(tree.parent) and members <= len(tree.members)
