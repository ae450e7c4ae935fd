"""One sheet of a workbook to a grid."""

import io
import re
import zipfile
from collections.abc import Callable
from functools import cache, partial
from itertools import islice
from typing import Any

import python_calamine as calamine

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import N_, _
from dtree_core.base.limits import MAX_UNPACKED_MB
from dtree_core.data.notices import quoted, some
from dtree_core.data.reading.grid import CellGrid, batched, check_size, grid_of
from dtree_core.data.reading.settings import Report, SettingError

AUTHOR, TEXT_COLUMNS = "Decision Tree Explorer", "Columns of text:"  # in our own files' properties
Sheet = dict[int, list[Any]]  # rows by their number, from 1


def read_workbook(data: bytes, report: Report) -> CellGrid:
    try:
        scattered = data.startswith(b"PK") and _is_scattered(zipfile.ZipFile(io.BytesIO(data)))
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        load = cache(partial(_scattered_sheet, data) if scattered else partial(_sheet, book))
        name = _choose_sheet(book, load, report)
        rows = load(name)
        _note_own_columns(book.workbook_properties, report)
    except calamine.PasswordError:
        raise DataError(_("The workbook has a password. Save a copy without one.")) from None
    except (calamine.CalamineError, zipfile.BadZipFile, NotImplementedError, OSError) as error:
        message = _("The file is cut off, damaged or not a workbook ({cause}).")
        raise DataError(message.format(cause=error)) from None
    if not rows:
        raise SettingError(_("Sheet {name} is empty.").format(name=quoted(name)), "sheet")
    report.decide(sheet=name)
    decimal = report.settings.decimal or "."
    return grid_of(batched((n, [_text(cell, decimal) for cell in row]) for n, row in rows.items()))


def _is_scattered(archive: zipfile.ZipFile) -> bool:
    """Calamine fills in a sheet's whole rectangle, which one far cell can make gigabytes."""
    if any(name.startswith(("word/", "ppt/")) for name in archive.namelist()):
        message = _("This is a Word or PowerPoint file. Copy its table, and paste it or use Excel.")
        raise DataError(message)
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_MB * 1e6:
        message = _("The workbook unpacks to more than {limit:,} MB, which is the limit.")
        raise DataError(message.format(limit=MAX_UNPACKED_MB))
    for member in archive.infolist():
        if member.filename.startswith("xl/worksheets/"):
            start = archive.open(member).read(200_000)
            cells = re.findall(rb'(?:<dimension ref="\w+:|<c r=")([A-Z]{1,3})(\d{1,7})"', start)
            height = max((int(row) for _letters, row in cells), default=0)
            width = max((int(letters, 36) - 9 for letters, _row in cells), default=0)  # roughly
            if height * width > max(1_000_000, 2 * member.file_size):
                return True
    return False


def _note_own_columns(saved: calamine.WorkbookProperties, report: Report) -> None:
    """A workbook that no other program has saved since is a row of names, then only data."""
    listed = re.fullmatch(rf"{TEXT_COLUMNS}([\d ]*)", saved.description or "")
    # Excel signs what it saves. Libraries keep the name, but give their own version.
    if listed and (saved.last_modified_by, saved.app_version) == (AUTHOR, "12.0000"):
        report.suggest(header=True, skip_rows=0, skip_footer=0)
        report.literal = [int(number) - 1 for number in listed[1].split()]


def _choose_sheet(book: Any, load: Callable[[str], Sheet], report: Report) -> str:
    sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
    names = report.sheets = tuple(sheet.name for sheet in sheets)
    if (wanted := report.settings.sheet) is not None or not names:
        for position, name in enumerate(names):
            if wanted in (name, position):
                return name
        message = _("There is no sheet {name}. The sheets are: {names}.")
        raise SettingError(message.format(name=quoted(wanted or 0), names=some(names, 50)), "sheet")
    visible = [s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible] or names
    sizes = {}
    for name in visible:  # pass over covers and notes, to the first table or else the biggest
        sizes[name] = sum(len(row) - row.count("") > 1 for row in islice(load(name).values(), 50))
        if sizes[name] >= 5:
            break
    chosen = max(sizes, key=sizes.__getitem__)
    if others := some(quoted(name) for name in visible if name != chosen):
        message = N_("Sheet {name} was read. The workbook also has {others}.")
        report.tell(message, "sheet", name=quoted(chosen), others=others)
    return chosen


def _sheet(book: calamine.CalamineWorkbook, name: str) -> Sheet:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except calamine.MergedCellsNotSupported:
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    check_size(sheet.height, 1)
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    # Cells merged downwards show one value for several rows, but only the top cell holds it.
    for (top, left), (bottom, right) in merged:
        for row in rows[top + 1 : bottom + 1]:
            if left == right < len(row):
                row[left] = rows[top][left]
    return dict(enumerate(rows, 1))


def _scattered_sheet(data: bytes, name: str) -> Sheet:
    import openpyxl  # slower, but it holds only the cells that exist

    sheet = openpyxl.load_workbook(io.BytesIO(data), data_only=True)[name]
    values = {place: cell.value for place, cell in sheet._cells.items()}
    for left, top, right, bottom in (cells.bounds for cells in sheet.merged_cells):
        if left == right:
            values |= {(line, left): values.get((top, left)) for line in range(top, bottom + 1)}
    values = {place: x for place, x in values.items() if x is not None and str(x).strip()}
    lines, width = {line for line, _column in values}, max((x[1] for x in values), default=0)
    check_size(len(lines), width)
    return {n: [values.get((n, i + 1), "") for i in range(width)] for n in sorted(lines)}


def _text(cell: Any, decimal: str) -> str:
    if isinstance(cell, float):
        # Past 15 digits a fraction is noise, as in 0.1 + 0.2, but a whole number is not.
        whole = 1e15 <= abs(cell) < 1e21
        return f"{cell:.0f}" if whole else f"{cell:.15g}".replace(".", decimal)
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell.value if isinstance(cell, calamine.CellError) else str(cell)
