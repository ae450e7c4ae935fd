"""Sending cases down a tree. A case with a missing value divides among the branches."""

import numpy as np

from dtree_core.engine.compiler import fastest, inline_kernel, kernel
from dtree_core.engine.flat_tree import MISSING, FlatTree, branch_at, children, outline
from dtree_core.engine.kernel_options import KernelOptions, majority

TYPICAL_DEPTH = 30
ABREAST = 16
_TRAVELLER = np.dtype([("case", "u4"), ("node", "u4"), ("part", "f8")])


def shares(tree: FlatTree, totals: np.ndarray, options: KernelOptions) -> np.ndarray:
    """[node]: the part of a case that comes here when its value for the test above is missing."""
    above = totals[tree.parent]
    result = np.divide(totals, above, out=np.zeros_like(totals), where=totals >= options.tolerance)
    order = outline(tree).order
    inner = order[tree.n_children[order] > 0]
    if options.fractional_missing:
        inner = inner[totals[inner] < options.tolerance]  # emptied by raising: any branch will do
    for node in inner:
        below = children(tree, node)
        result[below] = 0.0
        result[below[majority(totals[below], options.tolerance)]] = 1.0
    return result


def probabilities(
    tree: FlatTree, answers: np.ndarray, shares: np.ndarray, values: np.ndarray
) -> np.ndarray:
    """[case, class], for cases given as [column, case]."""
    result = np.zeros((values.shape[1], answers.shape[1]))
    travellers = np.empty(min(ABREAST, len(result)) * len(shares), dtype=_TRAVELLER)
    run = fastest(_fill_probabilities, len(result) * TYPICAL_DEPTH)
    run(tree, answers, shares, values, travellers, result)
    return result


@kernel
def _fill_probabilities(
    tree: FlatTree,
    answers: np.ndarray,
    shares: np.ndarray,
    values: np.ndarray,
    travellers: np.ndarray,
    result: np.ndarray,
) -> None:
    """A few cases go down abreast, a test at a time, so that their waits for memory overlap."""
    for first in range(0, len(result), ABREAST):
        count = 0
        for case in range(first, min(first + ABREAST, len(result))):
            count = _put(travellers, count, case, 0, 1.0)
        while count:
            at = going_on = 0
            while at < count:
                traveller = travellers[np.uint64(at)]
                case, node, part = traveller["case"], traveller["node"], traveller["part"]
                at += 1
                if tree.n_children[node] == 0:
                    for label in range(result.shape[1]):
                        result[case, label] += part * answers[node, label]
                    continue
                branch = branch_at(tree, node, values[np.uint32(tree.column[node]), case])
                if branch != MISSING:
                    child = tree.first_child[node] + branch
                    going_on = _put(travellers, going_on, case, child, part)
                    continue
                for child in children(tree, node):
                    if shares[child]:
                        count = _put(travellers, count, case, child, part * shares[child])
            count = going_on


@inline_kernel
def _put(travellers: np.ndarray, at: int, case: int, node: int, part: float) -> int:
    traveller = travellers[np.uint64(at)]
    traveller["case"], traveller["node"], traveller["part"] = case, node, part
    return at + 1


def likeliest(probabilities: np.ndarray, tolerance: float) -> np.ndarray:
    labels = np.empty(len(probabilities), dtype=np.int64)
    fastest(_fill_likeliest, 2 * probabilities.size)(probabilities, tolerance, labels)
    return labels


@kernel
def _fill_likeliest(probabilities: np.ndarray, tolerance: float, labels: np.ndarray) -> None:
    for case in range(len(labels)):
        labels[case] = majority(probabilities[case], tolerance)
