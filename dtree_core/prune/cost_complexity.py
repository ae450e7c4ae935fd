"""CART's cost-complexity pruning: cut the weakest link, again and again."""

import heapq
import math
from collections.abc import Iterator
from itertools import takewhile
from weakref import WeakKeyDictionary

from dtree_core.engine.flat_tree import children
from dtree_core.prune.steps import PruneStep, pinned_nodes, with_leaves
from dtree_core.tree.nodes import Tree

ROUNDING = 1e-12  # so that an alpha read off the path prunes its link
# One tree is often pruned with many alphas. Its links go when it goes.
_links: WeakKeyDictionary[Tree, tuple[PruneStep, ...]] = WeakKeyDictionary()


def prune_by_cost(tree: Tree, alpha: float) -> tuple[Tree, list[PruneStep]]:
    """As in scikit-learn, an alpha of 0 prunes nothing."""
    if alpha == 0:
        return tree, []
    limit = alpha * (1 + ROUNDING)
    steps = list(takewhile(lambda step: (step.alpha or 0) <= limit, weakest_links(tree)))
    return with_leaves(tree, steps), steps


def weakest_links(tree: Tree) -> tuple[PruneStep, ...]:
    """Each step on the way to the root alone, with α = (R(t) − R(Tₜ)) / (leaves − 1)."""
    if tree not in _links:
        _links[tree] = tuple(_cut_links(tree))
    return _links[tree]


def _cut_links(tree: Tree) -> Iterator[PruneStep]:
    leaf_costs = tree.contents.costs
    as_leaf, as_subtree = leaf_costs.tolist(), tree.sum_over_leaves(leaf_costs).tolist()
    n_leaves, parent = tree.leaf_counts.tolist(), tree.flat.parent.tolist()

    def alpha_of(node: int) -> float:
        return max(as_leaf[node] - as_subtree[node], 0.0) / (n_leaves[node] - 1)

    prunable = tree.inner[~pinned_nodes(tree)[tree.inner]].tolist()
    heap = [(alpha_of(node), position, node) for position, node in enumerate(prunable)]
    heapq.heapify(heap)
    standing = set(prunable)
    while heap:
        alpha, position, node = heapq.heappop(heap)
        if node not in standing:
            continue
        if not math.isclose(alpha_of(node), alpha, rel_tol=ROUNDING):
            # A cut below made this link stronger. It never makes one weaker, so the heap holds.
            heapq.heappush(heap, (alpha_of(node), position, node))
            continue
        numbers = as_leaf[node], as_subtree[node]
        yield PruneStep(
            "cost_complexity", node, "pruned", *numbers, n_leaves=n_leaves[node], alpha=alpha
        )
        below = [node]
        for gone in below:
            standing.remove(gone)
            below += standing.intersection(children(tree.flat, gone))
        added_cost, lost_leaves = as_leaf[node] - as_subtree[node], n_leaves[node] - 1
        while node:
            node = parent[node]
            as_subtree[node] += added_cost
            n_leaves[node] -= lost_leaves


def pruning_path(tree: Tree) -> list[tuple[float, float, int]]:
    """(α, cost of the tree, leaves) for the whole tree and after each weakest link."""
    path = [(0.0, float(tree.sum_over_leaves(tree.contents.costs)[0]), tree.n_leaves)]
    for step in weakest_links(tree):
        assert step.alpha is not None and step.n_leaves is not None
        _alpha, cost, n_leaves = path[-1]
        cost += step.as_leaf - step.as_subtree
        path.append((step.alpha, cost, n_leaves - step.n_leaves + 1))
    return path
