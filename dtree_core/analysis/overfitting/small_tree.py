"""A tree small enough to read that predicts about as well as any such tree."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from dtree_core.analysis.overfitting.curve import folds_for, held_out_losses
from dtree_core.analysis.pruning.decisions import tidy_alpha
from dtree_core.data.identifiers import find_identifiers
from dtree_core.data.source import Source
from dtree_core.model import Model

MOST_LEAVES = 40


def without_identifiers(source: Source) -> Source:
    """Even if they were brought back: one would win the root, and pruning cannot replace it."""
    found = tuple(dict.fromkeys(source.identifiers + find_identifiers(source.frame, source.target)))
    if set(found) <= set(source.ignore):
        return source
    return replace(source, identifiers=found).with_ignore([*source.ignore, *found])


def alpha_for_small_tree(model: Model) -> float:
    """Breiman's rule: the smallest tree within one standard error of the best on held-out rows.

    `model` is a whole CART tree.
    """
    path = model.cost_complexity_path()
    starts = {float(f"{alpha:.9g}") for alpha in path["alpha"][path["leaves"] <= MOST_LEAVES]}
    alphas = [tidy_alpha(low, high) for low, high in pairwise([*sorted(starts), np.inf])]
    folds, settings = folds_for(model), [replace(model.options, alpha=alpha) for alpha in alphas]
    sums, squares, tested = held_out_losses(model, settings, folds)
    errors, best = sums / tested, sums.argmin()
    variance = max(squares[best] / tested - errors[best] ** 2, 0)  # of one row's loss
    good_enough = errors <= errors[best] + np.sqrt(variance / tested)
    return alphas[np.flatnonzero(good_enough)[-1]]
