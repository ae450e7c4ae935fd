"""A class that the tree never predicts, and the least change that makes it do so."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from dtree_core.base.i18n import _
from dtree_core.model import Model
from dtree_core.options import Options
from dtree_core.text.numbers import percent
from dtree_core.text.phrases import some_of, together

FEWEST_ROWS = 10  # of a class, for a tree to have a fair chance of learning it


def rare_classes(model: Model) -> list[int]:
    """Those with less than half of an equal share of the rows."""
    if model.is_regression:
        return []
    sizes = model.class_sizes
    is_small = sizes < sizes.sum() / np.count_nonzero(sizes) / 2
    return np.flatnonzero(is_small & (sizes.round(6) >= FEWEST_ROWS)).tolist()


def rarest(model: Model) -> int:
    return min(rare_classes(model), key=model.class_sizes.__getitem__)


def never_predicted(model: Model) -> list[int]:
    """The classes that have training rows, and no leaf."""
    if model.is_regression:
        return []
    said = model.tree.contents.labels[model.tree.root.leaves]
    return np.setdiff1d(np.flatnonzero(model.class_sizes), said).tolist()


def warning(model: Model, labels: list[int]) -> str:
    sizes = model.class_sizes
    sentence = _("This tree never predicts {classes}, which is {share} of the rows.")
    return sentence.format(
        classes=some_of([model.classes[label] for label in labels]),
        share=percent(sizes[labels].sum() / sizes.sum()),
    )


def advice(model: Model) -> str:
    """For a report. Nothing unless a rare class is never predicted."""
    if not (lost := sorted({*never_predicted(model)} & {*rare_classes(model)})):
        return ""
    return together(warning(model, lost), _("Try balanced class weights, or a lower cut-off."))


def remedy(model: Model, fit: Callable[[Options], Model]) -> tuple[Options, str] | None:
    """The first change that leaves fewer classes without a leaf, and what it is, in words."""
    lost = len(never_predicted(model))
    for options, change in _changes(model):
        if options != model.options and len(never_predicted(fit(options))) < lost:
            return options, change
    return None


def _changes(model: Model) -> Iterator[tuple[Options, str]]:
    options = replace(model.options, cutoff=None, positive=None)
    yield options, _("The cut-off was removed.")
    options = replace(options, class_weights="balanced")
    balanced = _("The class weights are now balanced, so that every class counts the same in all.")
    yield options, balanced
    options = replace(options, max_depth=None, max_leaves=None, min_split=0, min_gain=0, alpha=0)
    options = replace(options, min_leaf=min(options.min_leaf, 2))
    lifted = together(balanced, _("The limits on the tree's size were lifted."))
    yield options, lifted
    whole = replace(options, pruning="none", collapse=False, validation_pre_pruning=False)
    yield Options(**whole.in_use), together(lifted, _("Pruning is off."))
