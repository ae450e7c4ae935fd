"""A table as a workbook or as CSV, in which text stays text."""

import csv
import io
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.base.limits import MAX_WORKBOOK_CELLS
from dtree_core.data.editing import as_text
from dtree_core.data.read import read
from dtree_core.data.reading.delimited import GUARD, are_formulas
from dtree_core.data.reading.workbook import AUTHOR, TEXT_COLUMNS

SHEET_ROWS = 1_048_575  # under the column names
CELL_CHARACTERS = 32_767
_FIRST_DATE = datetime(1900, 3, 1)  # spreadsheets disagree about the days before


def table_xlsx(frame: pd.DataFrame) -> bytes:
    texts = [at for at, (_name, cells) in enumerate(frame.items()) if _is_text(cells)]
    return to_xlsx(frame, literal=texts)


def table_csv(frame: pd.DataFrame) -> bytes:
    texts, literal = frame.copy(deep=False), []
    for position, (name, cells) in enumerate(frame.items()):
        if cells.dtype == "category" or cells.dtype == object or _is_text(cells):
            texts[name] = as_text(cells.to_frame())[name].astype("str")
            if _is_text(cells) and _would_be_misread(texts[name]):
                literal.append(position)
    return for_excel(to_csv(texts, literal))


def to_csv(
    table: pd.DataFrame, literal: Collection[int] = (), sep: str = ",", decimal: str = "."
) -> str:
    """Text is guarded where a spreadsheet would run it, and throughout the `literal` columns."""
    table = table.copy(deep=False)
    for position, (name, cells) in enumerate(table.items()):
        if cells.dtype == "str":
            guard = _guard_all if position in literal else _guard_formulas
            table[name] = pd.array(guard(pa.array(cells)), "str")
    header = _guard_formulas(pa.array(map(str, table.columns), pa.string())).to_pylist()
    # Without quotes, these could be taken for the end of a line or a cell, or for a quote.
    texts = [pd.Series(header), *(table[name] for name in table if table[name].dtype == "str")]
    is_plain = not any(cells.str.contains(r"[\r\t;]|'$").any() for cells in texts)
    return table.to_csv(
        index=False,
        header=header,
        sep=sep,
        decimal=decimal,
        lineterminator="\n",
        quoting=csv.QUOTE_MINIMAL if is_plain else csv.QUOTE_ALL,
    )


def _guard_formulas(cells: pa.Array) -> pa.Array:
    """
    >>> _guard_formulas(pa.array(["=1+1", "'=1+1", "-3.5", "'tis"])).to_pylist()
    ["'=1+1", "''=1+1", '-3.5', "'tis"]
    """
    return pc.if_else(are_formulas(cells), _guard_all(cells), cells)


def _guard_all(cells: pa.Array) -> pa.Array:
    return pc.utf8_replace_slice(cells, 0, 0, GUARD)


def for_excel(text: str) -> bytes:
    """Without the byte-order mark, Excel reads UTF-8 in the computer's own code page."""
    return text.encode("utf-8-sig")


def why_no_workbook(table: pd.DataFrame) -> str:
    """Empty if the table fits on a sheet."""
    if len(table) > SHEET_ROWS or table.size > MAX_WORKBOOK_CELLS:
        message = _("A workbook can have {rows:,} rows and {cells:,} cells. Save this as CSV.")
        return message.format(rows=SHEET_ROWS, cells=MAX_WORKBOOK_CELLS)
    for name, cells in table.items():
        values = cells.cat.categories if cells.dtype == "category" else cells
        longest = values.astype("str").str.len().max() if values.dtype.kind == "O" else 0
        if longest > CELL_CHARACTERS or len(str(name)) > CELL_CHARACTERS:
            message = _("A workbook's cell can have {limit:,} characters. Save this as CSV.")
            return message.format(limit=CELL_CHARACTERS)
    return ""


def to_xlsx(
    table: pd.DataFrame,
    literal: Collection[int] = (),
    notes: Sequence[str] = (),
    styles: Sequence[Mapping[str, Any]] = (),
) -> bytes:
    """The `literal` columns are read back as they stand, even if they look like numbers.

    Any `notes` go on a second sheet. `styles` has XlsxWriter's format for each column.
    """
    import xlsxwriter

    if problem := why_no_workbook(table):
        raise DataError(problem)
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        listed = " ".join([TEXT_COLUMNS, *(str(position + 1) for position in literal)])
        book.set_properties({"author": AUTHOR, "comments": listed})
        sheet = _Sheet(book)
        for position, (name, cells) in enumerate(table.items()):
            style = book.add_format(styles[position]) if styles else None
            sheet.add_column(position, str(name), cells, style)
        if notes:
            _Sheet(book).add_column(0, _("Notes"), pd.Series(notes))
    return file.getvalue()


class _Sheet:
    def __init__(self, book: Any) -> None:
        self.sheet = book.add_worksheet()
        self.sheet.freeze_panes(1, 0)
        self.heading = book.add_format({"num_format": "@", "bold": True})
        self.text = book.add_format({"num_format": "@"})  # it stays text when it is edited, too
        self.day = book.add_format({"num_format": "yyyy-mm-dd"})
        self.moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})

    def add_column(self, column: int, name: str, cells: pd.Series, style: Any = None) -> None:
        values = cells.astype(object).where(cells.notna(), None).tolist()
        longest = max(len(str(value).encode()) for value in [name, *values[:200]])
        self.sheet.set_column(column, column, min(longest + 2, 40))
        self._write_text(0, column, name, self.heading)
        for row, value in enumerate(values, 1):
            if isinstance(value, bool):
                self.sheet.write_boolean(row, column, value)
            elif _is_sheet_number(value):
                self.sheet.write_number(row, column, _Exact(value), style)
            elif _is_sheet_date(value):
                has_time = value.time() != _FIRST_DATE.time()
                self.sheet.write_datetime(row, column, value, self.moment if has_time else self.day)
            elif value is not None:
                self._write_text(row, column, str(value), style or self.text)

    def _write_text(self, row: int, column: int, text: str, style: Any) -> None:
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter takes this for markup
            self.sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
        else:
            self.sheet.write_string(row, column, text, style)


class _Exact(float):
    """XlsxWriter formats a number to 16 digits, and some need 17."""

    def __format__(self, spec: str) -> str:
        return repr(self).removesuffix(".0")


def _is_sheet_number(value: object) -> bool:
    """A spreadsheet shows 15 digits of a whole number, and zeros for the rest."""
    if isinstance(value, int):
        return abs(value) < 10**15
    return isinstance(value, float) and abs(value) < float("inf")


def _is_sheet_date(value: object) -> bool:
    """A spreadsheet has no time zones, and keeps fractions of a second only roughly."""
    if not isinstance(value, datetime):
        return False
    return value.tzinfo is None and value >= _FIRST_DATE and not value.microsecond


def _is_text(cells: pd.Series) -> bool:
    values = cells.cat.categories if cells.dtype == "category" else cells
    return pd.api.types.infer_dtype(values) == "string"


def _would_be_misread(texts: pd.Series) -> bool:
    """The reader itself is asked, so that no rule of its own is repeated here."""
    known = texts.dropna()
    file = for_excel(to_csv(pd.DataFrame({"text": known, "other": 0.5})))
    try:
        back = read(file, encoding="utf-8", delimiter=",", header=True, skip_footer=0)
    except DataError:
        return True
    return "text" not in back.frame or back.frame["text"].tolist() != known.tolist()
