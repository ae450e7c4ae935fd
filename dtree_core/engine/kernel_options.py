"""The options in the form that kernels read, and comparisons within their tolerance."""

from typing import NamedTuple

import numpy as np

from dtree_core.criteria import CRITERIA
from dtree_core.engine.codes import Kind
from dtree_core.engine.compiler import inline_kernel
from dtree_core.options import Options

WEKA_GAP = 1e-5


class KernelOptions(NamedTuple):
    impurity: int
    by_ratio: bool
    categorical_kind: int
    fractional_missing: bool
    max_depth: int
    max_leaves: int  # 0 for no limit
    max_features: int  # the columns drawn at each node; 0 for no draw
    seed: int  # of that draw
    min_split: float
    min_leaf: float
    min_gain: float
    split_on_zero_gain: bool
    fraction_limit: float  # a node with fractions of rows is split only if it weighs more
    average_gain_filter: bool
    threshold_min_side: bool
    threshold_penalty: bool
    threshold_at_value: bool
    tolerance: float  # scores and weights this close are equal
    negligible: float  # weights this small are left out of entropies
    min_gap: float  # values this close are not cut apart
    small_units: bool  # except in a column of very small numbers


def for_kernels(options: Options) -> KernelOptions:
    weka, criterion = options.weka_tolerance, CRITERIA[options.criterion]
    return KernelOptions(
        impurity=int(criterion.impurity),
        by_ratio=bool(criterion.ratio),
        categorical_kind=int(Kind[options.categorical_split.upper()]),
        fractional_missing=options.fractional_missing,
        max_depth=2**62 if options.max_depth is None else options.max_depth,
        max_leaves=options.max_leaves or 0,
        max_features=options.max_features or 0,
        seed=options.seed if options.max_features else 0,
        min_split=options.min_split,
        min_leaf=options.min_leaf,
        min_gain=options.min_gain,
        split_on_zero_gain=options.split_on_zero_gain,
        fraction_limit=0.0 if options.split_fractions else 1.0,
        average_gain_filter=options.average_gain_filter,
        threshold_min_side=options.threshold_min_side,
        threshold_penalty=options.threshold_penalty,
        threshold_at_value=options.threshold_at_value,
        tolerance=1e-6 if weka else 1e-9,
        negligible=1e-6 if weka else 0.0,
        min_gap=WEKA_GAP if weka else 0.0,
        small_units=options.small_units,
    )


@inline_kernel
def beats(a: float, b: float, tolerance: float) -> bool:
    return a - b > tolerance


@inline_kernel
def reaches(a: float, b: float, tolerance: float) -> bool:
    return b - a < tolerance


@inline_kernel
def majority(weights: np.ndarray, tolerance: float) -> int:
    """The heaviest class. A tie goes to the class that was declared first."""
    winner, record = 0, 0.0
    for label in range(len(weights)):
        if beats(weights[label], record, tolerance):
            winner, record = label, weights[label]
    return winner
