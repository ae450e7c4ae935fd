"""What a leaf should predict, and whether the user's does."""

from decimal import Decimal

import numpy as np

from dtree_core.analysis.checking.learners import Case
from dtree_core.analysis.checking.spots import Spot
from dtree_core.engine.kernel_options import for_kernels, majority


def usual_answer(spot: Spot, case: Case) -> str | float:
    """The majority or the mean. Where no row arrives, the parent's."""
    while not len(spot.rows) and spot.parent:
        spot = spot.parent
    if case.given.is_regression:
        return float(np.average(spot.table.targets[spot.rows], weights=spot.weights))
    return spot.table.target.names[majority(spot.counts, for_kernels(case.options).tolerance)]


def vote_at(spot: Spot, case: Case) -> str:
    """One of "same", "tied" and "wrong"."""
    answer, usual = spot.node.prediction, usual_answer(spot, case)
    if isinstance(answer, float) and isinstance(usual, float):
        decimals = max(-int(Decimal(repr(answer)).normalize().as_tuple().exponent), 0)
        decimals = max(decimals, case.given.written.decimals or 0)
        size = np.abs(spot.table.target.levels[[0, -1]]).max()
        return "same" if abs(answer - usual) <= 0.5 * 10.0**-decimals + 1e-9 * size else "wrong"
    if answer == usual:
        return "same"
    counts, tolerance = spot.counts, for_kernels(case.options).tolerance
    is_tied = len(spot.rows) and counts.max() - counts[spot.table.target.code(answer)] < tolerance
    return "tied" if is_tied else "wrong"


def gaps_could_tip(spot: Spot) -> bool:
    """Could the leaf be right, had the rows that lack a value on the way gone elsewhere?"""
    above, loose = spot, np.empty(0, dtype=int)
    while above.parent:
        above = above.parent
        loose = np.union1d(loose, above.rows[above.sides < 0])
    if not len(loose) or not isinstance(answer := spot.node.prediction, str):
        return bool(len(loose))
    labels, target = spot.table.labels, spot.table.target
    rows, weights = np.setdiff1d(spot.rows, loose), spot.table.weights
    sure = np.bincount(labels[rows], weights[rows], len(target.names))
    code = target.names.index(answer)
    return bool(sure[code] + weights[loose] @ (labels[loose] == code) >= sure.max())
