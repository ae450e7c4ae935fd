"""One sheet of a workbook to a grid."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import python_calamine as calamine

from dtree_core.data.notices import quoted, some
from dtree_core.data.reading.grid import ROWS, Grid, check_size, grid_of
from dtree_core.data.reading.settings import Report, SettingError
from dtree_core.errors import DataError
from dtree_core.i18n import N_, _
from dtree_core.limits import MAX_UNPACKED_MB

BATCH_ROWS = 20_000


def read_workbook(data: bytes, report: Report) -> Grid:
    try:
        _check_unpacked_size(data)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        name = _choose_sheet(book, report)
        report.decide(sheet=name)
        return grid_of(_batches(_rows(book, name), report.settings.decimal or "."))
    except calamine.PasswordError:
        raise DataError(_("The workbook has a password. Save a copy without one.")) from None
    except (calamine.CalamineError, zipfile.BadZipFile, NotImplementedError, OSError) as error:
        message = _("The file is cut off, damaged or not a workbook ({cause}).")
        raise DataError(message.format(cause=error)) from None


def _check_unpacked_size(data: bytes) -> None:
    if data.startswith(b"PK"):
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(member.file_size for member in members) > MAX_UNPACKED_MB * 1e6:
            message = _("The workbook unpacks to more than {limit:,} MB, which is the limit.")
            raise DataError(message.format(limit=MAX_UNPACKED_MB))


def _choose_sheet(book: calamine.CalamineWorkbook, report: Report) -> str:
    sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
    names = report.sheets = tuple(sheet.name for sheet in sheets)
    wanted = report.settings.sheet
    if wanted is not None:
        for position, name in enumerate(names):
            if wanted in (name, position):
                return name
        message = _("There is no sheet {name}. The sheets are: {names}.")
        raise SettingError(message.format(name=quoted(wanted), names=", ".join(names)), "sheet")
    if not names:
        raise DataError(_("The file is empty."))
    visible = [s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible]
    if len(visible) < 2:
        return (visible or names)[0]
    chosen = _first_table(book, visible)
    others = some(quoted(name) for name in visible if name != chosen)
    message = N_("Sheet {name} was read. The workbook also has {others}.")
    report.tell(message, name=quoted(chosen), others=others)
    return chosen


def _first_table(book: calamine.CalamineWorkbook, names: list[str]) -> str:
    """Pass over covers and notes: the first sheet big enough to learn from, or else the biggest."""
    sizes = {}
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        rows = sheet.to_python(nrows=50)
        sizes[name] = sum(sum(cell != "" for cell in row) > 1 for row in rows)
        if sizes[name] >= 5:
            return name
    return max(sizes, key=sizes.__getitem__)


def _rows(book: calamine.CalamineWorkbook, name: str) -> list[list[Any]]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except calamine.MergedCellsNotSupported:
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    if sheet.end is None:
        raise SettingError(_("Sheet {name} is empty.").format(name=quoted(name)), "sheet")
    check_size(sheet.height, 1)
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    # Cells merged downwards show one value for several rows, but only the top cell holds it.
    for (top, left), (bottom, right) in merged:
        if left == right and left < len(rows[0]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    return rows


def _batches(rows: list[list[Any]], decimal: str) -> Iterator[tuple[pa.Array, np.ndarray]]:
    for start in range(0, len(rows), BATCH_ROWS):
        batch = [[_text(cell, decimal) for cell in row] for row in rows[start : start + BATCH_ROWS]]
        yield pa.array(batch, ROWS), np.arange(len(batch)) + start + 1


def _text(cell: Any, decimal: str) -> str:
    if isinstance(cell, float):
        # Excel works to 15 digits: what lies beyond is noise, as in 0.1 + 0.2.
        return f"{cell:.15g}".replace(".", decimal)
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell.value if isinstance(cell, calamine.CellError) else str(cell)
