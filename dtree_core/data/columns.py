"""One column of a table: its kind, its values, and those values as numbers."""

import re
import sys
from dataclasses import dataclass, replace
from datetime import tzinfo
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd
from pandas.api import types

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.base.limits import MAX_CLASSES

Kind = Literal["numeric", "date", "categorical"]
_CODE_NAME = re.compile(r"(?i)(class|label|type|category|code|类别?|类型|标签)$")
OTHER = -1  # in no subset; at a test with a branch for each value, it is as if missing
_DAY = 24 * 60 * 60
_EPOCH = pd.Timestamp(0, unit="s")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Kind
    # The distinct values in order: declared order for categories, rising for the others.
    # A value's position here is its code. Dates are seconds since 1970.
    levels: pd.Index
    zone: tzinfo | None = None  # the time zone by whose clock the dates are read
    is_single: bool = False  # held in single precision
    is_open: bool = False  # an unseen value is not missing, but has the code OTHER

    @property
    def is_numeric(self) -> bool:
        return self.kind != "categorical"

    @cached_property
    def values(self) -> tuple[Any, ...]:
        return tuple(self.levels.tolist())

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The values as text, which is how branches and classes are named."""
        return tuple(map(name_of, self.values))

    @cached_property
    def _codes(self) -> dict[Any, int]:
        return {key: code for keys in (self.values, self.names) for code, key in enumerate(keys)}

    def code(self, value: Any) -> int | None:
        """The code of a category, given as itself or as its name."""
        named = self._codes.get(name_of(value))
        return self._codes.get(value, named) if types.is_hashable(value) else named

    def numbers(self, cells: pd.Series) -> np.ndarray:
        """New cells as the engine sees them. A missing or, as a rule, unseen value is NaN."""
        if self.is_numeric:
            return _ordered_numbers(self.name, self.kind, cells, self.zone)
        codes, distinct = factorize(self.name, cells)
        numbers = np.array([*map(self.code, distinct)], dtype=float)
        numbers[np.isnan(numbers)] = OTHER if self.is_open else np.nan
        return np.append(numbers, np.nan)[codes]

    def show(self, number: float) -> str:
        """A threshold as text, shortened only where no training value would change sides.

        >>> Column("density", "numeric", pd.Index([0.36, 0.403])).show(0.38149999999999995)
        '0.3815'
        """
        if self.kind == "date":
            return self.date_text(number - number % _DAY if self._has_whole_days else number)
        if number == sys.float_info.max:  # a test that only parts known values from missing ones
            return "inf"
        if (short := float(f"{number:.9g}")) == number:
            return f"{number + 0.0:.15g}"
        texts = [f"{number:.{n}g}" for n in range(max(6, len(f"{abs(number):.0f}")), 17)]
        if short == float(f"{number:.15g}") or abs(number) < sys.float_info.min:
            short = short if abs(number) >= sys.float_info.min else 0.0
            just_below = short - (abs(short) or 1) * 1e-6  # for "< 5", where 5 is a value
            texts = [f"{short:.15g}", f"{just_below:.7g}", *texts]
        side = self.levels.searchsorted(number, side="right")
        alike = (text for text in texts if self.levels.searchsorted(float(text), "right") == side)
        return next(alike, repr(float(number)))

    @cached_property
    def _has_whole_days(self) -> bool:
        return not (self.levels.to_numpy() % _DAY).any()

    def around(self, thresholds: np.ndarray) -> "Column":
        """With only as many training values as it takes to show these thresholds as before."""
        if not self.is_numeric:
            return self if len(thresholds) else replace(self, levels=pd.Index([]))
        above = self.levels.searchsorted(thresholds, side="right")
        timed = np.flatnonzero(self.levels.to_numpy() % _DAY)[:1] if self.kind == "date" else above
        kept = np.unique(np.concatenate([above - 1, above, timed]))
        return replace(self, levels=self.levels[kept[(kept >= 0) & (kept < len(self.levels))]])

    def date_text(self, seconds: float) -> str:
        return cell_text(self.date(seconds))

    @staticmethod
    def date(seconds: float) -> pd.Timestamp:
        return _EPOCH + pd.Timedelta(round(seconds * 1e6), unit="us")


def cell_text(value: object, figures: int | None = None) -> str:
    """As a person would type it. Numbers are exact, unless rounded to significant `figures`.

    >>> cell_text(2.0), cell_text(1 / 3, 2), cell_text(pd.Timestamp("2024-02-01"))
    ('2', '0.33', '2024-02-01')
    """
    if isinstance(value, pd.Timestamp):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, float):
        return f"{value:.{figures}g}" if figures else str(value).removesuffix(".0")
    return str(value)


def kind_of(cells: pd.Series) -> Kind:
    if types.is_datetime64_any_dtype(cells):
        return "date"
    return "numeric" if types.is_any_real_numeric_dtype(cells) else "categorical"


def is_single(cells: pd.Series) -> bool:
    return cells.dtype.name in ("float32", "Float32")


def encode(name: str, cells: pd.Series, kind: Kind) -> tuple[Column, np.ndarray]:
    """A column and the code of each cell, which is -1 where the value is missing."""
    if kind == "categorical":
        codes, levels = factorize(name, cells)
        column = Column(name, kind, levels)
        if levels.dtype == object and len(set(column.names)) < len(levels):
            raise DataError(
                _("Column {name} mixes text and numbers that look the same.").format(name=name)
            )
        return column, codes
    codes, distinct = _ranks(_ordered_numbers(name, kind, cells))
    if len(distinct) and np.isinf(distinct[[0, -1]]).any():
        raise DataError(_("Column {name} holds an infinite value.").format(name=name))
    zone = _dates(name, cells.dropna().iloc[:1]).dt.tz if kind == "date" else None
    return Column(name, kind, pd.Index(distinct, copy=False), zone, is_single(cells)), codes


def is_continuous(cells: pd.Series) -> bool:
    """Are these measurements rather than classes that happen to be numbers?"""
    if kind_of(cells) == "categorical":
        return False
    distinct = cells.dropna().unique()
    if kind_of(cells) == "date" or np.modf(numbers := np.asarray(distinct, dtype=float))[0].any():
        return len(distinct) > max(min(10, cells.count() / 2), 2)
    if len(numbers) <= 20:
        return False
    # Many classes are numbered from 0 or 1, with hardly a gap. Marks, ages and prices are not.
    are_numbered = numbers.min() in (0, 1) and len(numbers) >= 0.95 * numbers.max()
    are_codes = are_numbered or _CODE_NAME.search(str(cells.name))
    return not are_codes or len(numbers) > min(MAX_CLASSES, cells.count() / 2)


def name_of(value: Any) -> str:
    # pandas turns whole numbers into floats as soon as one cell is missing.
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def factorize(name: str, cells: pd.Series) -> tuple[np.ndarray, pd.Index]:
    if isinstance(cells.dtype, pd.CategoricalDtype):
        return cells.cat.codes.to_numpy(), cells.cat.categories
    try:
        codes, distinct = cells.factorize()
        return codes, pd.Index(distinct)
    except (TypeError, NotImplementedError):
        raise DataError(
            _("Column {name} holds lists or other things that are not values.").format(name=name)
        ) from None


def _ranks(numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rank of each number among the distinct ones, and those in rising order."""
    sample = numbers[:: len(numbers) // 1000 + 1]
    if len(np.unique(sample)) < len(sample) / 2:  # hashing beats sorting when values repeat
        ranks, distinct = pd.factorize(numbers, sort=True)
        return ranks, np.asarray(distinct)
    known = ~np.isnan(numbers)  # NumPy sorts several times faster without NaN
    ranks = np.full(len(numbers), -1)
    distinct, ranks[known] = np.unique(numbers[known], return_inverse=True)
    return ranks, distinct


def _dates(name: str, cells: pd.Series) -> pd.Series:
    cells = cells if types.is_datetime64_any_dtype(cells) else cells.astype("str")
    try:
        return pd.to_datetime(cells, errors="coerce", format="ISO8601")
    except ValueError:
        raise DataError(_("Column {name} mixes time zones.").format(name=name)) from None


def _ordered_numbers(
    name: str, kind: Kind, cells: pd.Series, zone: tzinfo | None = None
) -> np.ndarray:
    if kind_of(cells) == kind == "numeric":
        return cells.to_numpy(dtype=float, na_value=np.nan)
    if kind == "date":
        dates = _dates(name, cells)
        if zone and dates.dt.tz:
            dates = dates.dt.tz_convert(zone)
        numbers = (dates.dt.tz_localize(None) - _EPOCH).dt.total_seconds()
        problem = _("Column {name} holds dates such as 2024-12-31, but {value} is not one.")
    else:
        numbers = pd.to_numeric(cells.astype(object), errors="coerce")
        problem = _("Column {name} holds numbers, but {value} is not one.")
    strays = cells[numbers.isna().to_numpy() & cells.notna().to_numpy()]
    if len(strays):
        raise DataError(problem.format(name=name, value=repr(str(strays.iloc[0]))))
    return numbers.to_numpy(dtype=float, na_value=np.nan)
