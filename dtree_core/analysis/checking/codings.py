"""What other programs do to a table before they learn from it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from dtree_core.analysis.importing.records import GivenTree, weighted_like
from dtree_core.base.i18n import _
from dtree_core.data.columns import Column
from dtree_core.data.table import Table, make_table

# From a column and its numbers to the columns that stand for it, or None to leave it alone.
Coding = Callable[[GivenTree, Column, np.ndarray], dict[str, np.ndarray | pd.Categorical] | None]


class CodedTable(NamedTuple):
    table: Table
    stand_ins: dict[str, list[int]]  # for each of the user's columns: positions in `table`


def coded_table(
    given: GivenTree, ignore: tuple[str, ...], codings: tuple[Coding, ...]
) -> CodedTable:
    table = given.table
    if set(ignore) != set(given.ignore):
        table = make_table(given.frame, given.target, ignore, given.is_regression)
    origins = {column.name: column.name for column in table.columns}
    for coding in codings:
        cells, rows = {}, np.arange(len(table.frame))
        for position, column in enumerate(table.columns):
            coded = coding(given, column, table.values(position, rows))
            for name, values in (coded or {column.name: table.frame[column.name].array}).items():
                cells[name], origins[name] = values, origins[column.name]
        frame = pd.DataFrame(cells | {given.target: table.frame[given.target].array})
        table = make_table(frame, given.target, (), given.is_regression)
    stand_ins: dict[str, list[int]] = {}
    for position, column in enumerate(table.columns):
        stand_ins.setdefault(origins[column.name], []).append(position)
    return CodedTable(weighted_like(table, given.table), stand_ins)


def integer_codes(order: Callable[[GivenTree, Column, np.ndarray], list[int]]) -> Coding:
    def coding(given: GivenTree, column: Column, values: np.ndarray) -> dict | None:
        if column.is_numeric or given.encodings.get(column.name) == "one_hot":
            return None
        told = [column.code(name) for name in given.orders.get(column.name, ())]
        codes = [code for code in told if code is not None] or order(given, column, values)
        ranks = pd.Series(range(len(codes)), np.array(codes, dtype=float))
        return {column.name: ranks.reindex(values).to_numpy(dtype=float)}

    return coding


def _sorted(_given: GivenTree, column: Column, _values: np.ndarray) -> list[int]:
    are_numbers = pd.api.types.is_numeric_dtype(column.levels)
    return np.argsort(np.array(column.values if are_numbers else column.names)).tolist()


SORTED_CODES = integer_codes(_sorted)
CODES_AS_MET = integer_codes(lambda _given, _column, values: [*pd.Series(values).dropna().unique()])
DECLARED_CODES = integer_codes(lambda _given, column, _values: [*range(len(column.levels))])


def dummies(first: int) -> Coding:
    """As `get_dummies` makes them: a missing value is 0 in all, and `first=1` drops one."""

    def coding(given: GivenTree, column: Column, values: np.ndarray) -> dict | None:
        if column.is_numeric:
            return None
        codes = _sorted(given, column, values)[first:]
        return {f"{column.name}_{column.names[code]}": 1.0 * (values == code) for code in codes}

    return coding


ALL_DUMMIES, DUMMIES_BUT_FIRST = dummies(0), dummies(1)


def numbers_as_categories(_given: GivenTree, column: Column, values: np.ndarray) -> dict | None:
    return {column.name: pd.Categorical(values)} if column.is_numeric else None


def filled(middle: Callable[[np.ndarray], float] | None) -> Coding:
    """A gap gets the `middle` of its column's numbers, or else the most common value."""

    def coding(given: GivenTree, column: Column, values: np.ndarray) -> dict | None:
        gaps = np.isnan(values)
        if not gaps.any() or gaps.all():
            return None
        if column.is_numeric:
            usual = middle(values[~gaps]) if middle else pd.Series(values).mode()[0]
            return {column.name: np.where(gaps, usual, values)}
        counts = np.bincount(values[~gaps].astype(int), minlength=len(column.levels))
        common = max(_sorted(given, column, values), key=counts.__getitem__)
        codes = np.where(gaps, common, values).astype(int)
        return {column.name: pd.Categorical.from_codes(codes, column.levels)}

    return coding


FILLINGS = filled(np.median), filled(np.mean), filled(None)


def missing_as_highest(_given: GivenTree, column: Column, values: np.ndarray) -> dict | None:
    """In code, a gap fails `x <= threshold` and so takes the second branch."""
    gaps = np.isnan(values)
    if not column.is_numeric or not gaps.any() or gaps.all():
        return None
    return {column.name: np.where(gaps, np.nanmax(values), values)}


def missing_to_a_side(_given: GivenTree, column: Column, values: np.ndarray) -> dict | None:
    """scikit-learn tries the missing on each side, as if they were the highest or the lowest."""
    gaps = np.isnan(values)
    if not gaps.any() or gaps.all():
        return None
    if not column.is_numeric:
        names = np.array([*column.names, _("(missing)")])
        return {column.name: pd.Categorical(names[np.nan_to_num(values, nan=-1).astype(int)])}
    beyond = 2 * np.nanmax(np.abs(values)) + 1
    low = _("{name}, missing first").format(name=column.name)
    return {column.name: np.where(gaps, beyond, values), low: np.where(gaps, -beyond, values)}
