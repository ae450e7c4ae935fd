""" "What if?": a test or a leaf that the user forces at one node."""

import sys
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from dtree_core.data.columns import Column
from dtree_core.data.table import Table
from dtree_core.engine.growth import Force, Route
from dtree_core.engine.offers import OFFER, Offer
from dtree_core.engine.rules import Kind, Rules
from dtree_core.engine.survey import Survey
from dtree_core.errors import DataError
from dtree_core.i18n import _
from dtree_core.limits import MAX_EDIT_DEPTH
from dtree_core.splits import Split

MAX_SECONDS = 9e12  # from 1970, for a date that can still be written


@dataclass(frozen=True)
class Edit:
    """Plain values only, so that an edit can go into a link or a file."""

    route: Route
    feature: str | None  # None makes a leaf
    # At most one of these. With none, the column's best test is taken.
    threshold: float | None = None
    value: str | None = None
    values: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        if len(self.route) > MAX_EDIT_DEPTH:
            message = _("An edit can be at most {limit:,} tests below the root.")
            raise DataError(message.format(limit=MAX_EDIT_DEPTH))

    def force(self, table: Table, rules: Rules) -> Force | None:
        if self.feature is None:
            return None
        position = table.position(self.feature)
        return partial(_test_on, table, rules, position, self.split(table))

    def split(self, table: Table) -> Split | None:
        """The test, if the edit spells it out."""
        given = [part for part in (self.threshold, self.value, self.values) if part is not None]
        if not given:
            return None
        position = table.position(self.feature)
        column = table.columns[position]
        if len(given) > 1 or column.is_numeric != (self.threshold is not None):
            raise DataError(
                _(
                    "Give one of threshold (for a numeric column), value or values (for a "
                    "categorical one) to force a test on {name}."
                ).format(name=column.name)
            )
        if self.threshold is not None:
            return Split(column, position, Kind.THRESHOLD, threshold_in(column, self.threshold))
        names = (self.value,) if self.values is None else self.values
        kind = Kind.ONE_VS_REST if self.values is None else Kind.SUBSET
        codes = {_code_in(column, name) for name in names}
        return Split(column, position, kind, codes=tuple(sorted(codes)))


def threshold_in(column: Column, threshold: Any) -> float:
    """A threshold as the engine's number. A date column also takes a date."""
    if not column.is_numeric:
        raise DataError(_("{name} is categorical, so it has no cuts.").format(name=column.name))
    if not isinstance(threshold, Real):
        threshold = column.numbers(pd.Series([threshold]))[0]
    if not abs(threshold) <= (MAX_SECONDS if column.kind == "date" else sys.float_info.max):
        raise DataError(_("A threshold must be a finite number."))
    return float(threshold)


def _code_in(column: Column, name: Any) -> int:
    if (code := column.code(name)) is None:
        raise DataError(
            _("Column {name} has no value {value}.").format(name=column.name, value=name)
        )
    return code


def _test_on(
    table: Table,
    rules: Rules,
    position: int,
    split: Split | None,
    rows: np.ndarray,
    weights: np.ndarray,
) -> tuple[int, Offer, np.ndarray] | None:
    if split is None:
        offer, members = Survey(table.encoded, rules, rows, weights, position).best_test(position)
        return None if np.isnan(offer["threshold"]) else (position, offer, members)
    branches = split.route(table.values(position, rows))
    if not ((branches == 0).any() and (branches == 1).any()):
        return None
    offer = np.zeros(1, dtype=OFFER)[0]
    offer["kind"], offer["threshold"], members = split.for_engine
    offer["n_members"] = len(members)
    return position, offer, members
