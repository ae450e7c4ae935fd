"""A tree small enough to read that predicts about as well as any such tree."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

import numpy as np

from dtree_core.analysis.evaluation.rare import rare_classes
from dtree_core.analysis.overfitting.curve import folds_for, held_out_losses
from dtree_core.analysis.pruning.decisions import tidy_alpha
from dtree_core.data.identifiers import find_identifiers
from dtree_core.data.source import Source
from dtree_core.model import Model, require_model
from dtree_core.options import Options, options_for

MOST_LEAVES = 40
# Smaller leaves would be pruned anyway, and they are slow to grow.
ROWS_PER_SMALLEST_LEAF = 1000
ENOUGH_RECALL = 0.5


def without_identifiers(source: Source) -> Source:
    """Even if they were brought back: one would win the root, and pruning cannot replace it."""
    found = tuple(dict.fromkeys(source.identifiers + find_identifiers(source.frame, source.target)))
    if set(found) <= set(source.ignore):
        return source
    return replace(source, identifiers=found).with_ignore([*source.ignore, *found])


def alpha_for_small_tree(model: Model) -> float:
    """Breiman's rule: the smallest tree within one standard error of the best on held-out rows.

    `model` is a whole CART tree. Its class weights count in the judging too, or the rule would
    prune away the class that they are there to find.
    """
    path = model.cost_complexity_path()
    starts = {float(f"{alpha:.9g}") for alpha in path["alpha"][path["leaves"] <= MOST_LEAVES]}
    alphas = [tidy_alpha(low, high) for low, high in pairwise([*sorted(starts), np.inf])]
    folds, settings = folds_for(model), [replace(model.options, alpha=alpha) for alpha in alphas]
    if (factors := model.table.class_weights) is not None:
        folds = replace(folds, weights=folds.weights * factors[folds.labels])
    sums, squares, tested = held_out_losses(model, settings, folds)
    errors, best = sums / tested, sums.argmin()
    variance = max(squares[best] / tested - errors[best] ** 2, 0)  # of one row's loss
    good_enough = errors <= errors[best] + np.sqrt(variance / tested)
    return alphas[np.flatnonzero(good_enough)[-1]]


def small_options(given: Options, n_rows: int, fit: Callable[[Options], Model]) -> Options:
    """CART's. The classes are balanced if most rows of a rare one would otherwise be missed.

    Class weights and held-out rows that were asked for stay.
    """
    kept = {name: vars(given)[name] for name in ("class_weights", "test_share", "positive")}
    kept |= {"criterion": "squared_error"} if given.is_regression else {}
    kept |= {"seed": given.seed} if given.test_share else {}
    whole = options_for("cart", min_leaf=n_rows // ROWS_PER_SMALLEST_LEAF, **kept)
    small = replace(whole, alpha=alpha_for_small_tree(fit(whole)))
    if given.class_weights or not _misses_a_rare_class(fit(small)):
        return small
    whole = replace(whole, class_weights="balanced")
    return replace(whole, alpha=alpha_for_small_tree(fit(whole)))


def _misses_a_rare_class(model: Model) -> bool:
    leaves, contents = model.tree.root.leaves, model.tree.contents
    return any(
        contents.counts[leaves[contents.labels[leaves] == label], label].sum()
        < ENOUGH_RECALL * contents.counts[0, label]
        for label in rare_classes(model)
    )


def small_tree(model: Model) -> Model:
    """A CART tree for the same table that is small enough to read, and finds a rare class."""
    require_model(model)
    last = [model]

    def fit(options: Options) -> Model:
        last[0] = last[0].refit(algorithm="cart", options=options, edits=())
        return last[0]

    return fit(small_options(model.options, len(model.recipe.frame), fit))
