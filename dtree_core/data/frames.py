"""A DataFrame understood as its file would be, by the reader's own rules."""

import warnings
from collections.abc import Collection, Hashable, Iterable, Mapping
from inspect import currentframe
from itertools import takewhile
from traceback import walk_stack
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api import types

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import N_, _
from dtree_core.data.class_names import renamed_like
from dtree_core.data.columns import Column, encode, factorize, is_single, kind_of, name_of
from dtree_core.data.notices import Notice, quoted, some
from dtree_core.data.reading.categories import fold, tidy, with_codes
from dtree_core.data.reading.kinds import TextColumn, parse_columns
from dtree_core.data.reading.settings import MISSING, Report, SettingError, Settings
from dtree_core.data.table import Table, require_columns, roles, with_text_names

# In `frame.attrs`: the kinds were decided already, so a column of numbers is not taken for codes.
SETTLED = "kinds_settled"
_NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal")
_TEXT = ("string", "mixed", "mixed-integer", "empty")
_HINTS = {
    "kinds": " (DataFrame.astype)",
    "day_first": " (pandas.to_datetime)",
    "target": " (target=…)",
    "task": " (task=…)",
    "keep_identifiers": " (keep_identifiers=True)",
}

Case = Mapping[Any, Any] | pd.Series | pd.DataFrame


def understood(
    frame: pd.DataFrame, target: Hashable | None = None, ignore: Iterable[Hashable] = ()
) -> tuple[pd.DataFrame, list[Notice]]:
    """A copy to learn from, and a notice for each doubt. Classes keep their type.

    >>> frame = pd.DataFrame({"bill": ["1,200.50", " 3", "?"], "left": ["a", "b", "b"]})
    >>> understood(frame)[0]["bill"].tolist()
    [1200.5, 3.0, nan]
    """
    frame, report = with_text_names(frame), Report(Settings())
    if frame.empty:
        return frame, []
    target, unused = str(frame.columns[-1] if target is None else target), {*map(str, ignore)}
    columns: dict[str, Any] = {}
    texts = []
    for name, cells in frame.items():
        if (name := str(name)) in unused:
            continue
        if name != target and (plain := _plain(cells, _has_few_digits(cells))) is not cells:
            columns[name] = cells = plain
        if not _is_text(cells) or (name == target and types.infer_dtype(cells) != "string"):
            continue
        values = _categories(name, cells)
        if _are_clean_words(values.categories):
            columns[name] = values
        else:
            texts.append(TextColumn(name, _texts(values), None, "text" if name == target else None))
    columns |= _parsed(texts, report, {})
    _replace(frame, columns)
    if not frame.attrs.get(SETTLED):
        numbers = {
            str(name): _as_array(cells)
            for name, cells in frame.items()
            if kind_of(cells) == "numeric"
        }
        fixed = [name for name in numbers if name in (target, *unused) or _has_point(frame[name])]
        coded = with_codes(numbers, fixed, report)
        _replace(frame, {name: new for name, new in coded.items() if new is not numbers[name]})
    frame.attrs = {**frame.attrs, **habits_of(report.settings)}
    return frame, report.notices


def settled(frame: pd.DataFrame) -> pd.DataFrame:
    """A copy whose numbers stay numbers."""
    frame = with_text_names(frame)
    frame.attrs = {**frame.attrs, SETTLED: True}
    return frame


def habits_of(settings: Settings) -> dict:
    """For `frame.attrs`. Further rows fall back on these, where they do not show their own."""
    habits = {SETTLED: True, "decimal": settings.decimal, "day_first": settings.day_first}
    return {name: habit for name, habit in habits.items() if habit not in (None, ".")}


def understood_like(
    cases: pd.DataFrame, wanted: Iterable[Column], habits: dict
) -> tuple[pd.DataFrame, list[Notice]]:
    """A copy in which the `wanted` columns have the training table's kinds and spellings."""
    wanted, report = list(wanted), Report(Settings())
    cases = _named_like(with_text_names(cases), [column.name for column in wanted])
    cases = renamed_like(cases, habits)
    present = [column for column in wanted if column.name in cases]
    columns: dict[str, Any] = {}
    texts = []
    for column in present:
        name, given = column.name, cases[column.name]
        cells = _plain(given, not column.is_single)
        if not column.is_numeric:
            values = _categories(name, cells)
            is_declared = isinstance(cells.dtype, pd.CategoricalDtype)
            cells = cells if is_declared else pd.Series(values, cases.index)
            if not _matches(column, values.categories, is_declared):
                like = pd.Series(pd.Categorical([], column.levels))
                texts.append(TextColumn(name, _texts(values), None, column.kind, like))
        elif kind_of(cells) != column.kind and not types.is_bool_dtype(cells):
            texts.append(TextColumn(name, _texts(_categories(name, cells)), None, column.kind))
        if cells is not given:
            columns[name] = cells
    parsed = _parsed(texts, report, habits)
    for column in present:
        if column.zone and column.name in parsed:  # the reader would turn an offset into UTC
            parsed[column.name] = cases[column.name].where(parsed[column.name].notna().to_numpy())
    _replace(cases, columns | parsed)
    # Taking a known spelling is no surprise, and a value that is kept apart is reported as unseen.
    return cases, [notice for notice in report.notices if notice.setting != "merge_spellings"]


def one_row(table: Table, case: Case) -> pd.DataFrame:
    if isinstance(case, Mapping | pd.Series):
        cells: dict[Hashable, Any] = {str(name): value for name, value in case.items()}
        if isinstance(case, Mapping):  # a misspelt name must not pass for an unknown value
            require_columns(map(str, cells), table.names)
            cells = dict.fromkeys(column.name for column in table.columns) | cells
        return pd.DataFrame([cells], dtype=object)
    if not isinstance(case, pd.DataFrame) or len(case) != 1:
        raise DataError(_("One case is a mapping from columns to values, or one row of a table."))
    return with_text_names(case)


def understood_cases(
    cases: pd.DataFrame, tested: Collection[Column], others: Iterable[Column], habits: dict
) -> pd.DataFrame:
    """`understood_like`, with a warning for each doubt and for unseen values in tested columns."""
    cases, notices = understood_like(cases, dict.fromkeys([*tested, *others]), habits)
    if unseen := unseen_values(tested, cases):
        notices.append(unseen_notice(unseen))
    warn(notices)
    return cases


def _named_like(cases: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """pandas keeps the stray spaces in a file's column names, and the reader does not."""
    absent = {tidy(name): name for name in names if name not in cases}
    for name in cases.columns if absent else ():
        if name not in names and tidy(name) in absent:
            cases = cases.rename(columns={name: absent.pop(tidy(name))})
    return cases


def further_rows(
    rows: pd.DataFrame | None,
    frame: pd.DataFrame,
    target: Hashable | None,
    ignore: Collection[Hashable],
) -> pd.DataFrame | None:
    """Validation rows, understood like the training `frame`."""
    if rows is None:
        return None
    target, features = roles(frame, target, ignore)
    columns = [encode(target, frame[target], "categorical")[0]]
    for name in features:  # of numbers and dates, one is enough to show the kind
        kind = kind_of(cells := frame[name])
        columns.append(
            encode(name, cells if kind == "categorical" else cells.dropna().head(1), kind)[0]
        )
    rows, notices = understood_like(rows, columns, frame.attrs)
    warn(notices)
    return rows


def unseen_values(columns: Iterable[Column], cases: pd.DataFrame) -> dict[str, list[str]]:
    """For each of these columns, the values that the training table never had."""
    unseen = {}
    for column in columns:
        if not (column.is_numeric or column.is_open) and column.name in cases:
            values = cases[column.name].unique()
            if new := [name_of(x) for x in values[pd.notna(values)] if column.code(x) is None]:
                unseen[column.name] = new
    return unseen


def unseen_notice(unseen: Mapping[str, list[str]]) -> Notice:
    values = some(f"{name} = {some(map(quoted, new), 3)}" for name, new in unseen.items())
    message = N_("Values never seen in training count as unknown: {values}.")
    return Notice(message, {"values": values})


def warn(notices: Iterable[Notice]) -> None:
    """The warnings point at the caller's own line."""
    for notice in notices:
        modules = (call.f_globals.get("__name__", "") for call, _line in walk_stack(currentframe()))
        depth = len(list(takewhile(lambda name: name.startswith("dtree_core."), modules)))
        warnings.warn(f"{notice}{_HINTS.get(notice.setting, '')}", stacklevel=depth + 1)


def _plain(cells: pd.Series, as_decimals: bool) -> pd.Series:
    """Numbers and dates in NumPy's own types, however they were held."""
    if isinstance(cells.dtype, pd.ArrowDtype):
        values = pa.array(cells)
        cells = values.to_pandas(date_as_object=False).set_axis(cells.index).rename(cells.name)
    if cells.dtype == object:
        held = types.infer_dtype(cells, skipna=True)
        if held == "mixed" or held == "mixed-integer":  # NaT or None may be all that is mixed in
            held = types.infer_dtype(cells.dropna())
        if held in _NUMBERS:
            cells = pd.to_numeric(cells.where(cells.notna(), np.nan))
        elif held in ("date", "datetime", "datetime64"):
            zones = {getattr(value, "tzinfo", None) for value in cells.dropna().unique()}
            cells = pd.to_datetime(cells, utc=len(zones) > 1)
    if as_decimals and is_single(cells):  # 0.3, which would otherwise widen to 0.300000012
        codes, distinct = cells.factorize()
        decimals = np.asarray(distinct, dtype=np.float32).astype(str).astype(float)
        cells = pd.Series(np.append(decimals, np.nan)[codes], cells.index, name=cells.name)
    return cells


def _has_few_digits(cells: pd.Series) -> bool:
    """False for single-precision numbers that use all their digits, which are best left alone."""
    first = _as_array(cells.iloc[:100].dropna()) if is_single(cells) else ()
    return all(np.float32(f"{number:.7g}") == number for number in first)


def _is_text(cells: pd.Series) -> bool:
    if cells.dtype != object:
        return isinstance(cells.dtype, pd.StringDtype)
    return types.infer_dtype(cells) in _TEXT and any(isinstance(cell, str) for cell in cells)


def _has_point(cells: pd.Series) -> bool:
    """Floats are amounts, unless a gap is what made pandas turn whole numbers into floats."""
    is_float = types.is_float_dtype(cells)
    return is_float and (types.is_extension_array_dtype(cells) or not cells.hasnans)


def _as_array(cells: pd.Series) -> np.ndarray:
    is_masked = types.is_extension_array_dtype(cells)
    return cells.to_numpy(float, na_value=np.nan) if is_masked else cells.to_numpy()


def _matches(column: Column, values: pd.Index, declared: bool) -> bool:
    """Are all the values known, or were the others added by reading a file `like` the table?"""
    was_read = declared and tuple(values[: len(column.levels)]) == column.values
    return was_read or all(column.code(value) is not None for value in values.tolist())


def _categories(name: str, cells: pd.Series) -> pd.Categorical:
    if isinstance(cells.array, pd.Categorical):
        return cells.array
    return pd.Categorical.from_codes(*factorize(name, cells))


def _are_clean_words(values: pd.Index) -> bool:
    """The usual column, which the reader would leave as it is, so that it need not be read."""
    words = values.tolist()
    is_clean = all(
        isinstance(word, str)
        and word == tidy(word)
        and word not in ("", *MISSING)
        and not any(map(str.isdigit, word))
        for word in words
    )
    return is_clean and len(set(map(fold, words))) == len(words)


def _texts(values: pd.Categorical) -> pa.Array:
    """As a file would hold them: trimmed, and null where empty."""
    texts = [name_of(value).strip() or None for value in values.categories.tolist()]
    return pa.array(texts, pa.string()).take(pa.array(values.codes, mask=values.codes < 0))


def _parsed(texts: list[TextColumn], report: Report, habits: dict) -> dict[str, Any]:
    try:
        return parse_columns(texts, report, habits)
    except SettingError as error:
        raise DataError(f"{error}{_HINTS.get(error.setting, '')}") from None


def _replace(frame: pd.DataFrame, columns: Mapping[str, Any]) -> None:
    for name, cells in columns.items():
        frame[name] = cells.array if isinstance(cells, pd.Series) else cells  # by position
