"""Sending cases down a tree. A case with a missing value divides among the branches."""

import numpy as np

from dtree_core.engine.compiler import fastest, kernel
from dtree_core.engine.rules import Rules, majority
from dtree_core.engine.tree import MISSING, FlatTree, branch_of, children, members_of, outline

TYPICAL_DEPTH = 20


def answers(tree: FlatTree, rules: Rules) -> np.ndarray:
    """[node, class]: the class shares at each node, or its parent's where no row arrived."""
    totals = tree.weights.sum(axis=1)
    source = np.arange(len(totals))
    while (empty := totals[source] < rules.tolerance).any():
        source[empty] = tree.parent[source[empty]]
    return tree.weights[source] / totals[source, None]


def shares(tree: FlatTree, rules: Rules) -> np.ndarray:
    """[node]: the part of a case that comes here when its value for the test above is missing."""
    totals = tree.weights.sum(axis=1)
    above = totals[tree.parent]
    result = np.divide(totals, above, out=np.zeros_like(totals), where=totals >= rules.tolerance)
    order = outline(tree).order
    inner = order[tree.n_children[order] > 0]
    if rules.fractional_missing:
        inner = inner[totals[inner] < rules.tolerance]  # emptied by raising: any branch will do
    for node in inner:
        below = children(tree, node)
        result[below] = 0.0
        result[below[majority(totals[below], rules.tolerance)]] = 1.0
    return result


def probabilities(
    tree: FlatTree, answers: np.ndarray, shares: np.ndarray, values: np.ndarray
) -> np.ndarray:
    """[case, class], for cases given as [column, case]."""
    result = np.zeros((values.shape[1], answers.shape[1]))
    waiting, waiting_shares = np.empty(len(shares), dtype=np.int64), np.empty(len(shares))
    run = fastest(_fill_probabilities, len(result) * TYPICAL_DEPTH)
    run(tree, answers, shares, values, waiting, waiting_shares, result)
    return result


@kernel
def _fill_probabilities(
    tree: FlatTree,
    answers: np.ndarray,
    shares: np.ndarray,
    values: np.ndarray,
    waiting: np.ndarray,
    waiting_shares: np.ndarray,
    result: np.ndarray,
) -> None:
    for case in range(len(result)):
        waiting[0], waiting_shares[0], height = 0, 1.0, 1
        while height:
            height -= 1
            node, share, branch = waiting[height], waiting_shares[height], 0
            while tree.n_children[node]:
                first, last = members_of(tree, node)
                value, members = values[tree.column[node], case], tree.members[first:last]
                branch = branch_of(tree.kind[node], tree.threshold[node], members, value)
                if branch == MISSING:
                    break
                node = tree.first_child[node] + branch
            if branch == MISSING:
                for child in children(tree, node):
                    if shares[child]:
                        waiting[height], waiting_shares[height] = child, share * shares[child]
                        height += 1
            else:
                for label in range(result.shape[1]):
                    result[case, label] += share * answers[node, label]


def likeliest(probabilities: np.ndarray, rules: Rules) -> np.ndarray:
    labels = np.empty(len(probabilities), dtype=np.int64)
    fastest(_fill_likeliest, probabilities.size)(probabilities, rules.tolerance, labels)
    return labels


@kernel
def _fill_likeliest(probabilities: np.ndarray, tolerance: float, labels: np.ndarray) -> None:
    for case in range(len(labels)):
        labels[case] = majority(probabilities[case], tolerance)
