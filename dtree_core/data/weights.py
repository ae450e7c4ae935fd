"""Weights. A row of weight 3 is that row three times, and a row of weight 0 is no row."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.base.limits import MAX_WEIGHT, MIN_TOTAL_WEIGHT
from dtree_core.data.columns import Column, kind_of
from dtree_core.data.notices import quoted, some
from dtree_core.options import ClassWeights

ROW_WEIGHT = "Row weight"  # the column for weights that came without a name


def with_weights(frame: pd.DataFrame, weights: Any) -> tuple[pd.DataFrame, str | None]:
    """The table, and the name of its weights: a column's, or one made for a number for each row."""
    if weights is None:
        return frame, None
    if not is_list_like(weights):
        return frame, str(weights)
    if (name := str(getattr(weights, "name", ""))) in frame and frame[name].equals(weights):
        return frame, name
    if isinstance(weights, pd.Series) and _is_reordering(weights.index, frame.index):
        weights = weights.reindex(frame.index)
    cells = np.asarray(weights, dtype=None if hasattr(weights, "__array__") else object)
    if cells.shape != (len(frame),):
        problem = _("The weights must be a column's name, or a number for each of {count:,} rows.")
        raise DataError(problem.format(count=len(frame)))
    name = unused_name(ROW_WEIGHT, frame)
    return frame.assign(**{name: _checked(pd.Series(cells, name=name))}), name


def _is_reordering(labels: pd.Index, others: pd.Index) -> bool:
    return labels.is_unique and len(labels) == len(others) and bool(labels.isin(others).all())


def unused_name(name: str, frame: pd.DataFrame) -> str:
    while name in frame:
        name += "_"
    return name


def row_weights(frame: pd.DataFrame, name: Hashable | None) -> np.ndarray:
    """[row]. Without such a column, as in most test files, each row weighs 1."""
    return _checked(frame[name]) if name in frame else np.ones(len(frame))


def _checked(cells: pd.Series) -> np.ndarray:
    numbers = cells if kind_of(cells) == "numeric" else cells.astype(object)
    weights = np.array(pd.to_numeric(numbers, errors="coerce").astype(float))
    problems = (
        (cells.isna(), _("Row {row:,} has no weight in {name}.")),
        (np.isnan(weights), _("Row {row:,} has {value} in {name}, but a weight is a number.")),
        (weights < 0, _("Row {row:,} has a negative weight in {name}: {value}.")),
        (weights > MAX_WEIGHT, _("Row {row:,} has a weight above 10⁹ in {name}: {value}.")),
    )
    name = quoted(str(cells.name))
    for are_wrong, problem in problems:
        for row in np.flatnonzero(are_wrong)[:1]:
            raise DataError(problem.format(row=row + 1, name=name, value=cells.iloc[row]))
    if len(weights) and not weights.any():
        raise DataError(_("Every weight in {name} is zero, so no row is left.").format(name=name))
    return weights


def class_factors(
    asked: ClassWeights, target: Column, labels: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """[class]: what its rows' weights are multiplied by. Balanced: rows / (classes × its rows)."""
    factors = np.ones(len(target.levels))
    if isinstance(asked, str):
        sizes = np.bincount(labels[labels >= 0], weights[labels >= 0], len(factors))
        return np.divide(sizes.sum() / np.count_nonzero(sizes), sizes, factors, where=sizes > 0)
    for name, factor in asked or ():
        if (code := target.code(name)) is None:
            problem = _("The class weights name {name}, but the classes are: {classes}.")
            raise DataError(problem.format(name=quoted(name), classes=some(target.names, 20)))
        factors[code] = factor
    return factors


def require_weight_column(name: str | None, target: str) -> None:
    if name == target:
        raise DataError(_("{name} is the target, so it cannot hold the weights.").format(name=name))


def require_some_weight(total: float) -> None:
    if total < MIN_TOTAL_WEIGHT:
        problem = _("The rows that have a target weigh {total:g} in all. A weight of 1 is one row.")
        raise DataError(problem.format(total=total))
