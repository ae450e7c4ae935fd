"""Entropy, Gini, classification error and squared error, and the gain of a split by any of them.

`weights` counts the rows of each class; the weather table has 9 Yes and 5 No.

Each impurity is written as a *total*, the impurity times the number of rows N:

    N·Entropy = −N·Σ p·log₂p    = N·log₂N − Σ n·log₂n      where p = n/N
    N·Gini    =  N·(1 − Σ p²)   = N − Σ n² / N
    N·Error   =  N·(1 − max p)  = N − max n

Totals add up over branches with no weighting, and moving one row changes one term of the sum.

In regression `weights` is the pair (N, Σy), and the total is the squared error about the mean:

    Σ (y − ȳ)² = Σy² − (Σy)² / N

No split changes Σy², so it cancels out of every gain, and is left out here.
"""

import math

import numpy as np

from dtree_core.criteria import Impurity
from dtree_core.engine.compiler import fastest, inline_kernel, kernel
from dtree_core.engine.kernel_options import majority

SIZE, SUM = 0, 1  # in regression


@inline_kernel
def n_log_n(n: float, negligible: float = 0.0) -> float:
    return n * math.log2(n) if n > negligible else 0.0


@inline_kernel
def term(measure: int, n: float, negligible: float = 0.0) -> float:
    """What a weight n puts into the formula."""
    if measure == Impurity.SQUARED_ERROR:
        return 1 / n if n > 0 else 0.0
    return n_log_n(n, negligible) if measure == Impurity.ENTROPY else n * n


@inline_kernel
def total_from_terms(
    measure: int, weights: np.ndarray, total: float, total_term: float, class_terms: float
) -> float:
    """The formulas above, given N, N's own term and the sum of the classes' terms (or Σy)."""
    if measure == Impurity.ENTROPY:
        return total_term - class_terms
    if measure == Impurity.GINI:
        return (total_term - class_terms) / total if total > 0 else 0.0
    if measure == Impurity.SQUARED_ERROR:
        return -class_terms * class_terms * total_term
    if measure == Impurity.ERROR:
        return total - largest(weights)
    raise NotImplementedError("This impurity has no formula.")


@kernel
def total_impurity(measure: int, weights: np.ndarray, negligible: float = 0.0) -> float:
    if measure == Impurity.SQUARED_ERROR:
        size = weights[SIZE]
        return total_from_terms(measure, weights, size, term(measure, size), weights[SUM])
    total = class_terms = 0.0
    for weight in weights:
        total += weight
        class_terms += term(measure, weight, negligible)
    return total_from_terms(measure, weights, total, term(measure, total, negligible), class_terms)


def total_impurities(measure: int, weights: np.ndarray) -> np.ndarray:
    """For each line of a table of weights."""
    totals = np.empty(len(weights))
    fastest(_fill_totals, 3 * weights.size)(int(measure), weights, totals)
    return totals


@kernel
def _fill_totals(measure: int, weights: np.ndarray, totals: np.ndarray) -> None:
    for line in range(len(totals)):
        totals[line] = total_impurity(measure, weights[line], 0.0)


def impurity(measure: int, weights: np.ndarray) -> float:
    """How mixed the classes are: 0 for one class, greatest for equal shares.

    Entropy, in bits, is Shannon's (1948), and Gini that of Breiman and others (1984).

    >>> [round(impurity(measure, np.array([9, 5])), 3) for measure in [*Impurity][:3]]
    [0.94, 0.459, 0.357]
    """
    total = weight_of(weights)
    return max(float(total_impurity(measure, weights) / total), 0.0) if total else 0.0


@kernel
def gain(
    measure: int, known: np.ndarray, branches: np.ndarray, missing: float, negligible: float = 0.0
) -> float:
    """Gain(S, A) = H(S) − Σ |Sᵥ|/|S|·H(Sᵥ) over the known rows, times their share (Quinlan 1993).

    >>> outlook = np.array([[2, 3], [4, 0], [3, 2]])
    >>> print(round(gain(Impurity.ENTROPY, np.array([9, 5]), outlook, missing=0), 3))
    0.247
    """
    removed = total_impurity(measure, known, negligible)
    for branch in range(len(branches)):
        removed -= total_impurity(measure, branches[branch], negligible)
    return per_row(removed, size_of(measure, known), missing, negligible)


@inline_kernel
def per_row(removed: float, known: float, missing: float, negligible: float) -> float:
    """From total impurity removed to gain. Rows with a missing value gain nothing."""
    total = known + missing
    return removed / total if removed * known > negligible * total else 0.0


@kernel
def split_information(sizes: np.ndarray, negligible: float = 0.0) -> float:
    """The entropy of the branch sizes. Missing values count as one more branch.

    >>> print(round(split_information(np.array([5, 4, 5])), 3))
    1.577
    """
    total = total_impurity(Impurity.ENTROPY.value, sizes, negligible)
    return total / weight_of(sizes) if total > negligible else 0.0


@inline_kernel
def gain_ratio(gain: float, split_information: float) -> float:
    """Gain per bit of the split itself, which corrects the liking for many branches.

    >>> round(gain_ratio(0.2467, 1.5774), 3)
    0.156
    """
    return gain / split_information if split_information > 0 else 0.0


@inline_kernel
def is_pure(weights: np.ndarray, tolerance: float) -> bool:
    return weight_of(weights) - weights[majority(weights, tolerance)] < tolerance


@inline_kernel
def size_of(measure: int, weights: np.ndarray) -> float:
    return weights[SIZE] if measure == Impurity.SQUARED_ERROR else weight_of(weights)


@inline_kernel
def weight_of(weights: np.ndarray) -> float:
    # NumPy and Numba each sum in an order of their own, and both runs must agree to the last bit.
    total = 0.0
    for weight in weights:
        total += weight
    return total


@inline_kernel
def largest(weights: np.ndarray) -> float:
    record = 0.0
    for weight in weights:
        record = max(record, weight)
    return record
