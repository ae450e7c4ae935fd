"""Training and held-out scores as one option makes the tree larger or smaller."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from dtree_core.analysis.evaluation.folds import Folds, Plan, Progress, each_fold, make_folds
from dtree_core.analysis.evaluation.results import evaluation_of
from dtree_core.analysis.evaluation.testing import on_repeated_rows
from dtree_core.analysis.pruning.decisions import tidy_alpha
from dtree_core.analysis.pruning.words import only_for_classes
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.editing import grouped_like
from dtree_core.data.table import with_text_names
from dtree_core.model import Model
from dtree_core.options import METHOD_OF, PRESETS, Options, require_one_of
from dtree_core.text.measures import Measure, measure_of

UNLIMITED: dict[str, Any] = {
    "max_depth": None,
    "max_leaves": None,
    "min_leaf": 1,
    "confidence": 0.5,
    "alpha": 0,
}
MOST_POINTS = 13
MOST_CELLS_FOR_FOLDS = 200_000  # a larger table has rows enough for one hold-out
_CONFIDENCES = (0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.25, 0.35, 0.5)
_ROWS = (1, 2, 3, *(step * 10**power for power in range(6) for step in (5, 10, 20)))


class Point(NamedTuple):
    value: float
    options: Options
    n_leaves: int  # this and `training` are of the tree grown on the whole table
    training: float  # as `Model.score`: accuracy, or mean squared error
    held_out: float


@dataclass(frozen=True)
class Curve:
    option: str
    points: tuple[Point, ...]
    plan: Plan | None  # None: the held-out rows are a test table
    doubt: str = ""  # about those rows

    @property
    def measure(self) -> Measure:
        return measure_of(self.points[0].options)

    def merit(self, point: Point) -> float:
        return self.measure.sign * point.held_out

    @property
    def best(self) -> Point:
        """The best held-out score, and of those the smallest tree."""
        return max(self.points, key=lambda point: (self.merit(point), -point.n_leaves))

    @property
    def largest(self) -> Point:
        return max(self.points, key=lambda point: (point.n_leaves, self.merit(point)))


def overfitting_curve(
    model: Model,
    option: str = "max_depth",
    plan: Plan | None = None,
    progress: Progress | None = None,
    *,
    test: pd.DataFrame | None = None,
) -> Curve:
    """`option` is one of `UNLIMITED`, and other limits are lifted.

    The rows of `test` judge each tree, or else the folds of `plan`.
    """
    require_one_of("option", option, UNLIMITED)
    if test is not None and (plan is not None or not isinstance(test, pd.DataFrame)):
        raise DataError(_("test must be a DataFrame of test rows, and cannot go with a plan."))
    whole = model.refit(options=unlimited(model.options, option, model.algorithm))
    values = _values(whole, option)
    settings = [replace(whole.options, **{option: value}) for value in values]  # type: ignore[arg-type]
    doubt = ""
    if test is None:
        folds = folds_for(whole, plan)
        plan, losses = folds.plan, held_out_losses(whole, settings, folds, progress)
    else:
        test = grouped_like(with_text_names(test), whole.table.frame, whole.target)
        test = whole.understand(test, *whole.table.columns, whole.table.target)
        doubt = on_repeated_rows(evaluation_of(whole, test))
    points = []
    for at, (value, options) in enumerate(zip(values, settings, strict=True)):
        fitted = whole.refit(options=options)
        if test is None:
            held_out = whole.tree.contents.score(float(losses.sums[at]), losses.n_rows)
        else:
            held_out = fitted.score_on(test)
        points.append(Point(value, options, fitted.tree.n_leaves, fitted.score(), held_out))
    return Curve(option, tuple(points), plan, doubt)


def folds_for(model: Model, plan: Plan | None = None) -> Folds:
    is_small = model.table.frame.size <= MOST_CELLS_FOR_FOLDS
    return make_folds(model, plan or Plan("k_fold" if is_small else "holdout"))


class Losses(NamedTuple):
    """[setting]: each held-out row's loss, summed, and its square."""

    sums: np.ndarray
    squares: np.ndarray
    n_rows: int  # the weights are scaled to add up to this


def held_out_losses(
    model: Model, settings: Sequence[Options], folds: Folds, progress: Progress | None = None
) -> Losses:
    weights = folds.weights / folds.weights[np.concatenate(folds.tests)].mean()

    def add_up(fitted: Model, fold: int) -> list[tuple[float, float]]:
        cases, actual = folds.test_frame(fold), folds.actual[folds.tests[fold]]
        predictions = (fitted.refit(options=each).predict_codes(cases) for each in settings)
        losses = (fitted.tree.contents.losses(each, actual) for each in predictions)
        own = weights[folds.tests[fold]]
        return [((own * each).sum(), (own * each) @ each) for each in losses]

    sums, squares = np.sum(list(each_fold(model, folds, add_up, progress)), axis=0).T
    return Losses(sums, squares, sum(map(len, folds.tests)))


def unlimited(options: Options, option: str, algorithm: str) -> Options:
    """Those of the algorithm's full tree, from which only `option` will cut it back."""
    if option == "confidence" and options.is_regression:
        raise DataError(only_for_classes())
    method = replace(
        options,
        max_depth=None,
        max_leaves=None,
        min_split=0,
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
    if option == "max_leaves":
        return _thinned(range(1, whole.grown.n_leaves + 1))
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
