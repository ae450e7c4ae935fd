"""Whether each column holds numbers, dates or categories, and its cells read that way."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dtree_core.base.i18n import N_
from dtree_core.data.columns import factorize, kind_of
from dtree_core.data.notices import MOST_EXAMPLES, Cells, quoted, some
from dtree_core.data.reading.categories import numbers_as_categories, parse_categories, with_codes
from dtree_core.data.reading.dates import look_like_dates, parse_dates
from dtree_core.data.reading.grid import mask
from dtree_core.data.reading.numbers import Numbers, parse_numbers, parse_plain_numbers
from dtree_core.data.reading.settings import MISSING, Report, SettingError

Values = pd.Series | pd.Categorical | np.ndarray
FEW_VALUES = 5
_SAMPLE = 1_000
_WITH_UNIT = r"^-?\d[\d.,]*( ?[\pL°][\pL/²]{0,5}|(:\d\d)+)$"
_NUMBER_LIKE = r"^[^A-Za-z]*[0-9０-９][^A-DF-Za-df-z]*$"


@dataclass
class TextColumn:
    name: str
    written: pa.Array | pa.ChunkedArray  # null where empty
    lines: np.ndarray | None  # None where the cells are not from a file
    kind: str | None = None  # if it has been said: one of KINDS, or "text", which is never a number
    like: pd.Series | None = None  # the same column in the training table
    missing: tuple[str, ...] = MISSING

    @cached_property
    def values(self) -> list:
        """The training table's categories."""
        if self.like is None or kind_of(self.like) != "categorical":
            return []
        return factorize(self.name, self.like)[1].tolist()

    @cached_property
    def cells(self) -> pa.Array:
        """Null where missing."""
        cells = pa.chunked_array(self.written).combine_chunks()
        marks = {*self.missing} - {*self.values}
        marked = pc.is_in(cells, pa.array(marks, pa.string()))
        marks_seen = cells.filter(marked).unique().tolist()
        if self.missing == MISSING and not self.values and "-" in marks_seen:
            others = cells.filter(pc.invert(marked)).drop_null().unique()
            if len(others) < 2 or mask(pc.starts_with(others, "+")).any():  # it means no, or minus
                marked = pc.is_in(cells, pa.array(marks - {"-"}, pa.string()))
        return pc.if_else(marked, None, cells) if pc.any(marked).as_py() else cells

    @cached_property
    def known(self) -> int:
        return len(self.cells) - self.cells.null_count

    @cached_property
    def sample(self) -> pa.Array:
        return self.cells.drop_null().take(np.arange(0, self.known, self.known // _SAMPLE + 1))

    @cached_property
    def numbers(self) -> Numbers | None:
        """None for plain text, which is not worth parsing."""
        if plain := parse_plain_numbers(self.cells):
            return plain
        digits = mask(pc.match_substring_regex(self.sample, _NUMBER_LIKE))
        return parse_numbers(self.cells) if self.kind == "numeric" or digits.mean() > 0.2 else None

    @cached_property
    def dated(self) -> bool:
        if self.numbers and np.isfinite(self.numbers.by_mark["."]).sum() >= self.known / 2:
            return False
        return look_like_dates(self.sample).mean() > 0.5

    def name_gaps(self, gaps: np.ndarray, message: str, setting: str, report: Report) -> None:
        """A notice that names the cells which came out missing, unless they plainly say so."""
        plain = {*self.missing}  # the user's own words for missing need no notice
        if self.missing == MISSING:
            plain = {"?", "？"} if setting == "missing" else plain - {"-"}
        rows = np.flatnonzero(gaps)
        texts = self.written.take(rows).to_pandas().set_axis(rows).dropna() if len(rows) else None
        if texts is None or (texts := texts[~texts.isin(plain)]).empty:
            return
        shown = texts.drop_duplicates() if len(texts) > MOST_EXAMPLES else texts
        cells: object = some(map(quoted, shown.unique()))
        if self.lines is not None:
            examples = zip(shown[:MOST_EXAMPLES], self.lines[shown.index].tolist(), strict=False)
            cells = Cells(tuple(examples), len(texts))
        report.tell(message, setting, column=quoted(self.name), cells=cells)


def parse_columns(columns: list[TextColumn], report: Report, habits: dict) -> dict[str, Values]:
    """`habits` are the training file's decimal mark and date order, where this one shows none."""
    marks = Counter(each.numbers.mark for each in columns if each.numbers and not each.dated)
    usual = max(".,", key=marks.__getitem__) if marks["."] != marks[","] else habits.get("decimal")
    parsed: dict[str, Values] = {}
    for column in columns:
        with suppress(SettingError):  # a later column of dates may show the order
            parsed[column.name] = _parse(column, usual, report)
    report.suggest(day_first=habits.get("day_first"))
    parsed |= {x.name: _parse(x, usual, report) for x in columns if x.name not in parsed}
    report.suggest(decimal=usual)
    return {column.name: parsed[column.name] for column in columns}


def parse_table(columns: list[TextColumn], report: Report, habits: dict) -> dict[str, Values]:
    """As `parse_columns`, and small whole numbers are codes, unless their kind was given."""
    parsed = parse_columns(columns, report, habits)
    return with_codes(parsed, [column.name for column in columns if column.kind], report)


def _parse(column: TextColumn, usual: str | None, report: Report) -> Values:
    if column.kind == "date" or (column.kind is None and column.dated):
        dates = parse_dates(column.name, column.cells, report)
        if column.kind or dates.count() > column.known / 2:
            message = N_("{column} holds dates, so these cells are read as missing: {cells}.")
            column.name_gaps(dates.isna().to_numpy(), message, "kinds", report)
            return dates
    if column.kind != "text" and (found := column.numbers):
        numbers = found.by_mark[found.choose_mark(usual, report.settings)]
        if column.kind == "categorical":
            if np.isfinite(numbers).sum() == column.known and _are_numbered(column, numbers):
                return numbers_as_categories(numbers, column.values)
        elif column.kind == "numeric" or _are_numbers(column, numbers, report):
            return _as_numbers(column, found, numbers, usual, report)
    # 12 kg, 1.2万 and 9:30 lose their order as categories, which matters when there are many.
    amounts = column.sample.filter(pc.match_substring_regex(column.sample, _WITH_UNIT))
    if not column.kind and len(amounts) > 0.9 * len(column.sample) and len(amounts.unique()) > 10:
        text = N_("{column} is read as categories, as cells such as {cell} are not plain numbers.")
        report.tell(text, column=quoted(column.name), cell=quoted(amounts[0].as_py()))
    values = parse_categories(column.name, column.cells, report, column.values)
    message = N_("In {column}, these cells are read as missing: {cells}.")
    column.name_gaps(values.isna(), message, "missing", report)
    return values


def _are_numbered(column: TextColumn, numbers: np.ndarray) -> bool:
    """Are these categories numbers, so that 1.0 is 1, or text that must stay as it is written?"""
    if column.values:
        return not any(isinstance(value, str | bool) for value in column.values)
    has_commas = column.numbers and column.numbers.mark == ","
    return not has_commas and not _padded_share(column.cells) and not (numbers >= 2**53).any()


def _are_numbers(column: TextColumn, numbers: np.ndarray, report: Report) -> bool:
    found = np.isfinite(numbers)
    count = int(found.sum())
    if not (strays := column.known - count):
        return not _are_labels(column, numbers, report)
    varied = (distinct := len(pd.unique(numbers[found]))) > FEW_VALUES
    words = pc.count_distinct(column.cells.filter(~found)).as_py()
    scale = not varied and distinct < count and strays > max(1, column.known / 20)  # 3, 4, 5more
    if count < strays and not varied:
        return False
    codes = words > max(20, column.known / 10)  # tickets: 17463, PC 17599, A/5 21171
    if not (scale or codes) and (strays <= max(1, column.known / 4) or (words <= 3 and varied)):
        return True
    message = N_("{column} is read as categories, as these cells are not numbers: {cells}.")
    column.name_gaps(~found, message, "kinds", report)
    return False


def _are_labels(column: TextColumn, numbers: np.ndarray, report: Report) -> bool:
    """Postcodes such as 01234, serial numbers and very long IDs, but not amounts such as 00040."""
    padded, known = _padded_share(column.cells), numbers[~np.isnan(numbers)]
    if padded is None or not (padded or known.max() >= 2**53):
        return False
    is_serial = np.ptp(known) + 1 == len(known) == len(np.unique(known))
    same_length = len(f"{known.min():.0f}") == len(f"{known.max():.0f}")
    labels = bool(padded <= 0.5 or same_length or is_serial or known.max() >= 2**53)
    message = N_("{column} is read as numbers, without their leading zeros.")
    if labels:
        message = N_("{column} is read as categories, as its digits look like codes.")
    report.tell(message, "kinds", column=quoted(column.name))
    return labels


def _padded_share(cells: pa.Array) -> float | None:
    """The share of the cells that start with a needless 0. None unless all are digits."""
    if pc.all(pc.ascii_is_decimal(cells)).as_py():
        padded = pc.and_(pc.starts_with(cells, "0"), pc.greater(pc.binary_length(cells), 2))
        return float(pc.mean(padded).as_py())
    return None


def _as_numbers(
    column: TextColumn, found: Numbers, numbers: np.ndarray, usual: str | None, report: Report
) -> Values:
    name, settings, cell = quoted(column.name), report.settings, None
    if found.percent:
        report.tell(N_("In {column}, percentages are read as fractions of 1."), column=name)
    if found.mark == "," and settings.delimiter == "comma":  # 1,2 may be a list of answers
        cell = column.cells.filter(pc.match_substring(column.cells, ","))[0].as_py()
    elif found.two_ways and not found.mark:
        is_point = usual == "." if usual else "." in found.two_ways
        settled = is_point if settings.delimiter in ("comma", None) else usual
        cell = None if settled else found.two_ways
    if cell and not settings.decimal:
        number = f"{numbers[pc.index(column.cells, cell).as_py()]:.15g}"
        say = N_("In {column}, {cell} is read as {number}. If that is wrong, set the decimal mark.")
        report.tell(say, "decimal", column=name, cell=quoted(cell), number=number)
    message = N_("{column} holds numbers, so these cells are read as missing: {cells}.")
    column.name_gaps(gaps := np.isnan(numbers), message, "kinds", report)
    whole = not gaps.any() and ((numbers == np.floor(numbers)) & (abs(numbers) <= 2**53)).all()
    return numbers.astype(np.int64) if whole else numbers + 0.0  # adding 0 turns -0 into 0
