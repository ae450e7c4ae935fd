"""A tree small enough to read that predicts about as well as any such tree."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from dtree_core.analysis.folds import Plan, each_fold, make_folds
from dtree_core.analysis.overfitting import MOST_CELLS_FOR_FOLDS
from dtree_core.analysis.pruning import tidy_alpha
from dtree_core.fitted import Fitted

MOST_LEAVES = 40


def alpha_for_small_tree(model: Fitted) -> float:
    """Breiman's rule: the smallest tree within one standard error of the best on held-out rows.

    `model` is a whole CART tree.
    """
    path = model.cost_complexity_path()
    starts = {float(f"{alpha:.9g}") for alpha in path["alpha"][path["leaves"] <= MOST_LEAVES]}
    alphas = [tidy_alpha(low, high) for low, high in pairwise([*sorted(starts), np.inf])]
    is_small = model.table.frame.size <= MOST_CELLS_FOR_FOLDS
    folds = make_folds(model, Plan("k_fold" if is_small else "holdout"))

    def count_right(fitted: Fitted, fold: int) -> list[int]:
        cases, labels = folds.test_frame(fold), folds.labels[folds.tests[fold]]
        pruned = (fitted.refit(options=replace(model.options, alpha=alpha)) for alpha in alphas)
        return [(each.predict_codes(cases) == labels).sum() for each in pruned]

    right = np.sum(list(each_fold(model, folds, count_right)), axis=0)
    best, tested = right.max(), sum(map(len, folds.tests))
    good_enough = right >= best - np.sqrt(best * (1 - best / tested))
    return alphas[np.flatnonzero(good_enough)[-1]]
