"""Whether each column holds numbers, dates or categories, and its cells read that way."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dtree_core.data.columns import kind_of
from dtree_core.data.notices import MOST_EXAMPLES, Cells, quoted
from dtree_core.data.reading.categories import categorical, parse_categories
from dtree_core.data.reading.dates import look_like_dates, parse_dates
from dtree_core.data.reading.grid import mask
from dtree_core.data.reading.numbers import Numbers, are_codes, parse_numbers, parse_plain_numbers
from dtree_core.data.reading.settings import Report, SettingError
from dtree_core.i18n import N_

Values = pd.Series | pd.Categorical | np.ndarray
FEW_VALUES = 5
_SAMPLE = 1_000
_WITH_UNIT = r"^-?\d[\d.,]*( ?[\pL°][\pL/²]{0,5}|(:\d\d)+)$"


@dataclass
class TextColumn:
    name: str
    cells: pa.Array  # null where missing
    lines: np.ndarray
    kind: str | None = None  # if the user, the file or the training table has said
    like: pd.Series | None = None  # the same column in the training table

    @cached_property
    def known(self) -> int:
        return len(self.cells) - self.cells.null_count

    @cached_property
    def sample(self) -> pa.Array:
        cells = self.cells.drop_null()
        return cells.take(np.arange(0, len(cells), len(cells) // _SAMPLE + 1))

    @cached_property
    def numbers(self) -> Numbers | None:
        """None for plain text, which is not worth parsing."""
        if plain := parse_plain_numbers(self.cells):
            return plain
        digits = pc.match_substring_regex(self.sample, r"^[^A-Za-z]*[0-9０-９][^A-DF-Za-df-z]*$")
        if self.kind == "numeric" or mask(digits).mean() > 0.2:
            return parse_numbers(self.cells)
        return None

    @cached_property
    def dated(self) -> bool:
        if self.numbers and np.isfinite(self.numbers.by_mark["."]).sum() >= self.known / 2:
            return False
        return look_like_dates(self.sample).mean() > 0.5


def without_missing(cells: pa.ChunkedArray, missing: tuple[str, ...]) -> pa.Array:
    cells = cells.combine_chunks()
    marked = pc.is_in(cells, pa.array(missing, pa.string()))
    return pc.if_else(marked, None, cells) if pc.any(marked).as_py() else cells


def parse_columns(columns: list[TextColumn], report: Report, habits: dict) -> dict[str, Values]:
    """`habits` are the training file's decimal mark and date order, where this one shows none."""
    marks = Counter(
        column.numbers.mark for column in columns if column.numbers and not column.dated
    )
    usual = None if marks["."] == marks[","] else max(".,", key=marks.__getitem__)
    usual = usual or habits.get("decimal")
    day_first = report.settings.day_first
    parsed: dict[str, Values] = {}
    waiting = []
    for column in columns:
        try:
            parsed[column.name] = _parse(column, usual, day_first, report)
        except SettingError:  # a later column of dates may show the order
            waiting.append(column)
    day_first = report.settings.day_first
    day_first = habits.get("day_first") if day_first is None else day_first
    parsed |= {column.name: _parse(column, usual, day_first, report) for column in waiting}
    if report.settings.decimal is None:
        report.decide(decimal=usual)
    return {column.name: parsed[column.name] for column in columns}


def _parse(column: TextColumn, usual: str | None, day_first: bool | None, report: Report) -> Values:
    if column.kind == "date" or (column.kind is None and column.dated):
        dates = parse_dates(column.name, column.cells, day_first, report)
        if column.kind or dates.count() > column.known / 2:
            message = N_("{column} holds dates, so these cells are read as missing: {cells}.")
            _name_strays(column, dates.isna().to_numpy(), message, report)
            return dates
    if column.kind == "categorical":
        return _categories(column, usual, report)
    if column.numbers:
        numbers = column.numbers.by_mark[_mark(column, usual, report)]
        if column.kind == "numeric" or _are_numbers(column, numbers, report):
            return _numbers(column, numbers, usual, report)
    _note_units(column, report)
    return parse_categories(column.name, column.cells, report)


def _note_units(column: TextColumn, report: Report) -> None:
    """12 kg, 1.2万 and 9:30 lose their order as categories, which matters when there are many."""
    amounts = column.sample.filter(pc.match_substring_regex(column.sample, _WITH_UNIT))
    if len(amounts) > 0.9 * len(column.sample) and len(amounts.unique()) > 2 * FEW_VALUES:
        message = N_(
            "{column} is read as categories, as cells such as {cell} are not plain numbers."
        )
        report.doubt(message, column=quoted(column.name), cell=quoted(amounts[0].as_py()))


def _mark(column: TextColumn, usual: str | None, report: Report) -> str:
    shown = column.numbers.mark if column.numbers else None
    two_ways = (column.numbers.two_ways if column.numbers else None) or ""
    delimiter = report.settings.delimiter
    if shown == "." and not two_ways:  # 0.5 is a half, whatever the other columns do
        return "."
    if report.settings.decimal or shown:
        return report.settings.decimal or shown or "."
    if delimiter is None and "." in two_ways:  # a workbook's own numbers are written with a point
        return "."
    return usual or ("," if delimiter == "semicolon" and "," in two_ways else ".")


def _are_numbers(column: TextColumn, numbers: np.ndarray, report: Report) -> bool:
    found = np.isfinite(numbers)
    count = int(found.sum())
    strays = column.known - count
    if not strays:
        if not are_codes(column.cells, numbers):
            return True
        message = N_("{column} is read as categories, as its digits look like codes.")
        report.doubt(message, "kinds", column=quoted(column.name))
        return False
    distinct = len(pd.unique(numbers[found]))
    if count < strays and distinct <= FEW_VALUES:
        return False
    words = pc.count_distinct(column.cells.filter(~found)).as_py()
    scale = distinct <= FEW_VALUES and distinct < count and strays > max(1, column.known / 20)
    few = strays <= max(1, column.known / 4) or (words <= 3 and distinct > FEW_VALUES)
    if few and not scale:  # a scale is 2, 3, 4, 5more
        return True
    message = N_("{column} is read as categories, as these cells are not numbers: {cells}.")
    _name_strays(column, ~found, message, report)
    return False


def _numbers(column: TextColumn, numbers: np.ndarray, usual: str | None, report: Report) -> Values:
    missing = np.isnan(numbers)
    message = N_("{column} holds numbers, so these cells are read as missing: {cells}.")
    _name_strays(column, missing, message, report)
    _note_notation(column, numbers, usual, report)
    known = numbers[~missing] if missing.any() else numbers
    if column.kind is None and ((known == 0) | (known == 1)).all():
        return _numbers_as_categories(numbers)
    whole = not missing.any() and bool(
        ((numbers == np.floor(numbers)) & (abs(numbers) <= 2**53)).all()
    )
    return numbers.astype(np.int64) if whole else numbers + 0.0  # adding 0 turns -0 into 0


def _note_notation(
    column: TextColumn, numbers: np.ndarray, usual: str | None, report: Report
) -> None:
    found, settings = column.numbers, report.settings
    if found and found.percent:
        report.tell(
            N_("In {column}, percentages are read as fractions of 1."), column=quoted(column.name)
        )
    if not found or settings.decimal:
        return
    expects_point = settings.delimiter in ("comma", None)
    if found.mark == "," and settings.delimiter == "comma":  # 1,2 may be a list of answers
        cell = column.cells.filter(pc.match_substring(column.cells, ","))[:1].to_pylist()
    elif found.two_ways and not found.mark:
        settled = (
            (usual == "." or (not usual and "." in found.two_ways)) if expects_point else usual
        )
        cell = [] if settled else [found.two_ways]
    else:
        return
    if cell and np.isfinite(number := numbers[pc.index(column.cells, cell[0]).as_py()]):
        message = N_(
            "In {column}, {cell} is read as {number}. If that is wrong, set the decimal mark."
        )
        report.doubt(
            message,
            "decimal",
            column=quoted(column.name),
            cell=quoted(cell[0]),
            number=f"{number:.15g}",
        )


def _categories(column: TextColumn, usual: str | None, report: Report) -> Values:
    like = column.like
    if like is None or kind_of(like) != "categorical":
        known = []
    elif isinstance(like.dtype, pd.CategoricalDtype):
        known = like.cat.categories.tolist()
    else:
        known = like.dropna().unique().tolist()
    texts = [str(value) for value in known]
    if column.numbers and not any(isinstance(value, str | bool) for value in known):
        numbers = column.numbers.by_mark[_mark(column, usual, report)]
        all_numbers = np.isfinite(numbers).sum() == column.known
        as_written = column.numbers.mark == "," or are_codes(column.cells, numbers)
        if all_numbers and (known or not as_written):
            return _numbers_as_categories(numbers, known)
    values = parse_categories(column.name, column.cells, report, texts)
    return values.rename_categories(dict(zip(texts, known, strict=True)))


def _numbers_as_categories(numbers: np.ndarray, known: list | None = None) -> pd.Categorical:
    codes, distinct = pd.factorize(numbers)
    values = [int(number) if number.is_integer() else number for number in distinct.tolist()]
    return categorical(values, codes, known or ())


def _name_strays(column: TextColumn, unread: np.ndarray, message: str, report: Report) -> None:
    rows = np.flatnonzero(unread & mask(column.cells.is_valid()))
    if len(rows):
        shown = rows
        if len(rows) > MOST_EXAMPLES:  # one example of each word says more than five of one
            shown = rows[~column.cells.take(rows).to_pandas().duplicated().to_numpy()]
        examples = [(column.cells[i].as_py(), int(column.lines[i])) for i in shown[:MOST_EXAMPLES]]
        cells = Cells(tuple(examples), len(rows))
        report.doubt(message, "kinds", column=quoted(column.name), cells=cells)
