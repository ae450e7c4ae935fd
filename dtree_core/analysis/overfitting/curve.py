"""Training and held-out accuracy as one option makes the tree larger or smaller."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from dtree_core.analysis.evaluation.folds import Folds, Plan, Progress, each_fold, make_folds
from dtree_core.analysis.pruning.decisions import tidy_alpha
from dtree_core.model import Model
from dtree_core.options import METHOD_OF, PRESETS, Options, require_one_of

UNLIMITED: dict[str, Any] = {"max_depth": None, "min_leaf": 1, "confidence": 0.5, "alpha": 0}
MOST_POINTS = 13
MOST_CELLS_FOR_FOLDS = 200_000  # a larger table has rows enough for one hold-out
_CONFIDENCES = (0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.25, 0.35, 0.5)
_ROWS = (1, 2, 3, *(step * 10**power for power in range(6) for step in (5, 10, 20)))


class Point(NamedTuple):
    value: float
    options: Options
    n_leaves: int  # this and `training` are of the tree grown on the whole table
    training: float
    held_out: float


@dataclass(frozen=True)
class Curve:
    option: str
    points: tuple[Point, ...]
    plan: Plan

    @property
    def best(self) -> Point:
        """The highest held-out accuracy, and of those the smallest tree."""
        return max(self.points, key=lambda point: (point.held_out, -point.n_leaves))

    @property
    def largest(self) -> Point:
        return max(self.points, key=lambda point: (point.n_leaves, point.held_out))


def overfitting_curve(
    model: Model,
    option: str = "max_depth",
    plan: Plan | None = None,
    progress: Progress | None = None,
) -> Curve:
    """`option` is "max_depth", "min_leaf", "confidence" or "alpha". Other limits are lifted."""
    require_one_of("option", option, UNLIMITED)
    whole = model.refit(options=unlimited(model.options, option, model.algorithm))
    values = _values(whole, option)
    settings = [replace(whole.options, **{option: value}) for value in values]  # type: ignore[arg-type]
    folds = folds_for(whole, plan)
    held_out = held_out_accuracies(whole, settings, folds, progress).tolist()
    points = []
    for value, options, accuracy in zip(values, settings, held_out, strict=True):
        fitted = whole.refit(options=options)
        points.append(Point(value, options, fitted.tree.n_leaves, fitted.accuracy(), accuracy))
    return Curve(option, tuple(points), folds.plan)


def folds_for(model: Model, plan: Plan | None = None) -> Folds:
    is_small = model.table.frame.size <= MOST_CELLS_FOR_FOLDS
    return make_folds(model, plan or Plan("k_fold" if is_small else "holdout"))


def held_out_accuracies(
    model: Model, settings: Sequence[Options], folds: Folds, progress: Progress | None = None
) -> np.ndarray:
    def count_right(fitted: Model, fold: int) -> list[int]:
        cases, labels = folds.test_frame(fold), folds.labels[folds.tests[fold]]
        return [(fitted.refit(options=s).predict_codes(cases) == labels).sum() for s in settings]

    right = np.sum(list(each_fold(model, folds, count_right, progress)), axis=0)
    return right / sum(map(len, folds.tests))


def unlimited(options: Options, option: str, algorithm: str) -> Options:
    """Those of the algorithm's full tree, from which only `option` will cut it back."""
    method = replace(
        options,
        max_depth=None,
        min_gain=0,
        min_leaf=min(options.min_leaf, PRESETS[algorithm].min_leaf),
        pruning=METHOD_OF.get(option, "none"),
        validation_pre_pruning=False,
    )
    return Options(**method.in_use | {option: UNLIMITED[option]})


def _values(whole: Model, option: str) -> Sequence[float]:
    if option == "confidence":
        return _CONFIDENCES
    if option == "max_depth":
        return _thinned(range(whole.tree.depth + 1))
    if option == "min_leaf":
        return _thinned([rows for rows in _ROWS if rows <= max(whole.tree.root.weight / 2, 2)])
    # One α for each tree of the path, and none at a place where the tree changes.
    alphas = sorted({float(f"{alpha:.9g}") for alpha in whole.cost_complexity_path()["alpha"]})
    gaps = list(pairwise([*alphas, np.inf]))[1:]
    values = [tidy_alpha(*gap) for gap in _thinned(gaps[::-1], MOST_POINTS - 1)]
    if len(values) < len(gaps):  # trees are being skipped anyway, so round numbers will do
        values = [float(f"{value:.2g}") for value in values]
    return sorted({0.0, *values})


def _thinned(items: Sequence, count: int = MOST_POINTS) -> list:
    """The first few, then ever larger jumps to the last: it is small trees that differ most."""
    if len(items) <= count:
        return list(items)
    jumps = np.geomspace(1, len(items), count).round().astype(int) - 1
    return [items[max(place, at)] for at, place in enumerate(jumps)]
