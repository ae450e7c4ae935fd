"""A file in, a table out: the one path for the app, the command line and `read_table`."""

import warnings
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import IO, Any

import pandas as pd
import pyarrow as pa

from dtree_core.data.columns import kind_of
from dtree_core.data.notices import Notice, quoted, some
from dtree_core.data.reading import arff, guards
from dtree_core.data.reading.categories import fold
from dtree_core.data.reading.delimited import read_delimited
from dtree_core.data.reading.grid import Grid
from dtree_core.data.reading.kinds import TextColumn, Values, parse_columns, without_missing
from dtree_core.data.reading.layout import find_table, unique_names
from dtree_core.data.reading.settings import Report, SettingError, Settings, checked_settings
from dtree_core.data.reading.text import open_text
from dtree_core.data.reading.workbook import read_workbook
from dtree_core.errors import DataError
from dtree_core.i18n import N_, _
from dtree_core.limits import MAX_FILE_MB

File = str | PathLike[str] | bytes | IO[bytes] | IO[str]

# The format is told from the contents, since names often mislead.
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True, eq=False)
class Reading:
    frame: pd.DataFrame
    notices: tuple[Notice, ...]
    format: str  # "text", "workbook" or "arff"
    settings: Settings  # as given, with what was told from the file filled in
    sheets: tuple[str, ...] = ()
    written: pd.DataFrame | None = None  # with `like`: the same cells as the file's own text


def read_table(source: File, **settings: Any) -> pd.DataFrame:
    """Read CSV, TSV, .txt, .data, Excel or ARFF, from a path, bytes or an open file.

    Columns come back numeric, datetime or categorical. Whatever the file left in doubt is
    issued as a warning. The settings are the fields of `reading.settings.Settings`, and `like`.
    """
    try:
        reading = read(source, **settings)
    except SettingError as error:
        raise SettingError(f"{error} ({error.setting}=…)", error.setting) from None
    for notice in reading.notices:
        if notice.doubtful:
            hint = f" ({notice.setting}=…)" if notice.setting else ""
            warnings.warn(f"{notice}{hint}", stacklevel=2)
    return reading.frame


def read(
    source: File, name: str = "", like: pd.DataFrame | None = None, **settings: Any
) -> Reading:
    """A table with its notices. `name` is only for messages.

    With `like`, the file holds more rows for that table: columns of the same name get its
    names, kinds and spellings, and values that it has not seen are added after its own.
    """
    report = Report(checked_settings(settings))
    data = _bytes(source, name, report)
    if data.startswith(_WORKBOOK_SIGNATURES):
        guards.expect_own_layout(data, report)
        format, values = "workbook", _from_grid(read_workbook(data, report), data, report, like)
    else:
        with open_text(data, report) as stream:
            if arff.is_arff(stream):
                format, values = "arff", _from_arff(*arff.read_arff(stream), report, like)
            else:
                grid = read_delimited(stream, report)
                format, values = "text", _from_grid(grid, data, report, like)
    frame = pd.DataFrame(values, copy=False)
    # A file read `like` this one falls back on these, where it does not show its own.
    if report.settings.decimal == ",":
        frame.attrs["decimal"] = ","
    if report.settings.day_first is not None:
        frame.attrs["day_first"] = report.settings.day_first
    return Reading(
        frame, tuple(report.notices), format, report.settings, report.sheets, report.written
    )


def sheets_of(source: File) -> tuple[str, ...]:
    """A workbook's sheets, even when the one that was tried cannot be read."""
    report = Report(Settings(sheet=""))  # no sheet has this name, so none is loaded
    with suppress(DataError):
        if (data := _bytes(source, "", report)).startswith(_WORKBOOK_SIGNATURES):
            read_workbook(data, report)
    return report.sheets


def _bytes(source: File, name: str, report: Report) -> bytes:
    limit = MAX_FILE_MB * 1_000_000
    data: bytes | str
    if isinstance(source, str | PathLike):
        path = Path(source).expanduser()
        try:
            with path.open("rb") as file:
                too_large = path.stat().st_size > limit
                data = b"" if too_large else file.read(limit + 1)
        except FileNotFoundError:
            raise DataError(_("There is no file {path}.").format(path=source)) from None
        except (OSError, ValueError) as error:
            message = _("{path} cannot be opened: {cause}.")
            cause = getattr(error, "strerror", None) or error
            raise DataError(message.format(path=source, cause=cause)) from None
    elif isinstance(source, bytes) or hasattr(source, "read"):
        too_large, data = False, source if isinstance(source, bytes) else source.read(limit + 1)
    else:
        raise DataError(_("A table is read from a path, bytes or an open file."))
    if too_large or len(data) > limit:
        message = _("{name} is larger than {limit:,} MB, which is the limit.")
        raise DataError(message.format(name=name or _("The file"), limit=MAX_FILE_MB))
    if isinstance(data, str):
        report.decide(encoding="utf-8")
        return data.encode(errors="replace")
    return data


def _from_grid(
    grid: Grid, data: bytes, report: Report, like: pd.DataFrame | None
) -> dict[str, Values]:
    names, body = find_table(grid, report, [] if like is None else list(map(str, like.columns)))
    names, cells, literal = guards.unguard(names, body.cells.columns, data, report)
    columns = _text_columns(names, cells, body, report.settings.missing, report, like)
    exact = {
        column.name: guards.as_written(cells[position])
        for position, column in enumerate(columns)
        if position in literal and column.kind is None
    }
    if like is None:
        if empty := [
            column.name for column in columns if not (column.known or column.name in exact)
        ]:
            message = N_("Columns with no values were dropped: {columns}.")
            report.doubt(message, columns=some(map(quoted, empty)))
        columns = [column for column in columns if column.name not in empty]
        if not columns:
            raise DataError(_("The table has column names but no rows."))
    others = [column for column in columns if column.name not in exact]
    values = parse_columns(others, report, {} if like is None else like.attrs) | exact
    return {column.name: values[column.name] for column in columns}


def _from_arff(
    attributes: list[arff.Attribute], grid: Grid, report: Report, like: pd.DataFrame | None
) -> dict[str, Values]:
    names = unique_names([attribute.name for attribute in attributes], report)
    present = dict(zip(map(int, grid.cells.column_names), grid.cells.columns, strict=True))
    nothing = pa.chunked_array([pa.nulls(len(grid), pa.string())])
    cells = [present.get(position, nothing) for position in range(len(names))]
    columns = _text_columns(names, cells, grid, ("?",), report, like)
    declared: dict[str, Values] = {}
    for column, attribute in zip(columns, attributes, strict=True):
        as_declared = column.like is None and column.kind in (None, "categorical")
        if attribute.values is not None and as_declared:
            declared[column.name] = arff.declared_categories(attribute, column.cells, grid.lines)
        column.kind = column.kind or attribute.kind
        if attribute.day_first is not None:
            report.decide(day_first=attribute.day_first)
    report.decide(decimal=".")
    others = parse_columns(
        [column for column in columns if column.name not in declared], report, {}
    )
    return {
        column.name: (declared if column.name in declared else others)[column.name]
        for column in columns
    }


def _text_columns(
    names: list[str],
    cells: list[pa.ChunkedArray],
    body: Grid,
    missing: tuple[str, ...],
    report: Report,
    like: pd.DataFrame | None,
) -> list[TextColumn]:
    if like is not None:
        report.written = pa.table(cells, names=names).to_pandas()
    training = {} if like is None else {str(name): column for name, column in like.items()}
    unclaimed = {fold(name): name for name in training if name not in names}
    names = [name if name in training else unclaimed.pop(fold(name), name) for name in names]
    for name in report.settings.kinds.keys() - names:
        message = _("There is no column {column}. The columns are: {columns}.")
        raise DataError(message.format(column=quoted(name), columns=some(names, 30)))
    columns = []
    for name, texts in zip(names, cells, strict=True):
        twin = training.get(name)
        kind = report.settings.kinds.get(name, None if twin is None else kind_of(twin))
        marks = missing
        if twin is not None and isinstance(twin.dtype, pd.CategoricalDtype):
            marks = tuple(mark for mark in missing if mark not in twin.cat.categories)
        columns.append(TextColumn(name, without_missing(texts, marks), body.lines, kind, twin))
    return columns
