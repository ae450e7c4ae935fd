"""A file in, a table out: the one path for the app, the command line and `read_table`."""

import warnings
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import IO, Any

import pandas as pd
import pyarrow as pa

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import N_, _
from dtree_core.base.limits import MAX_FILE_MB
from dtree_core.data.columns import kind_of
from dtree_core.data.frames import habits_of
from dtree_core.data.notices import Notice, quoted, some
from dtree_core.data.reading import arff, delimited, guards
from dtree_core.data.reading.categories import fold
from dtree_core.data.reading.grid import Grid, Heading
from dtree_core.data.reading.kinds import TextColumn, Values, parse_table
from dtree_core.data.reading.layout import find_table, unique_names
from dtree_core.data.reading.pasted import read_pasted
from dtree_core.data.reading.settings import Report, SettingError, Settings, checked_settings
from dtree_core.data.reading.text import open_text
from dtree_core.data.reading.workbook import read_workbook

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

    Columns come back numeric, datetime or categorical. Every choice that was made is issued as
    a warning. The settings are the fields of `reading.settings.Settings`, `like` and `target`.
    """
    try:
        reading = read(source, **settings)
    except SettingError as error:
        raise SettingError(f"{error} ({error.setting}=…)", error.setting) from None
    for notice in reading.notices:
        hint = f" ({notice.setting}=…)" if notice.setting else ""
        warnings.warn(f"{notice}{hint}", stacklevel=2)
    return reading.frame


def read(
    source: File,
    name: str = "",
    like: pd.DataFrame | None = None,
    target: str | None = None,
    **settings: Any,
) -> Reading:
    """A table with its notices. `name` is only for messages.

    With `like`, the file holds more rows for that table: columns of the same name get its
    names, kinds and spellings, and values that it has not seen are added after its own.
    Rows without a header may leave out its `target`.
    """
    report = Report(checked_settings(settings))
    data = _bytes(source, name, report)
    format, headings, body = _cells(data, report)
    if format != "arff":
        headings, body = find_table(body, report, like, target)
    values = _values(headings, body, format, data, report, like)
    frame = pd.DataFrame({name: column for name, (_role, column) in values.items()}, copy=False)
    roles = {name: role for name, (role, _column) in values.items() if role}
    if targets := [name for name, role in roles.items() if role == "target"]:
        frame.attrs["target"] = targets[0]
    if ignore := [name for name in roles if name not in targets[:1]]:
        frame.attrs["ignore"] = ignore
    frame.attrs |= habits_of(report.settings)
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


def _cells(data: bytes, report: Report) -> tuple[str, list[Heading], Grid]:
    """The format, the headings if it sets them apart, and the cells."""
    if data.startswith(_WORKBOOK_SIGNATURES):
        guards.expect_own_layout(data, report)
        return "workbook", [], read_workbook(data, report)
    with open_text(data, report) as stream:
        if arff.is_arff(stream):
            report.decide(decimal=".", missing=())
            return "arff", *arff.read_arff(stream)
        lines = stream.readlines(delimited.BATCH_CHARACTERS) or [""]
        lines[0] = lines[0].removeprefix("\ufeff")
        if lines[0].startswith("```"):  # a code fence, copied along
            lines = ["\n" if line.startswith("```") else line for line in lines]
        whole = len(data) < delimited.BATCH_CHARACTERS
        pasted = read_pasted(lines, report) if whole and not report.settings.delimiter else None
        return "text", [], pasted or delimited.read_delimited(lines, stream, report)


def _values(
    headings: list[Heading],
    body: Grid,
    format: str,
    data: bytes,
    report: Report,
    like: pd.DataFrame | None,
) -> dict[str, tuple[str, Values]]:
    """Each column's role and values: as the file declares them, or else as they look."""
    names, cells = unique_names([heading.name for heading in headings], report), body.cells.columns
    literal: list[int] = []
    if format != "arff":
        names, cells, literal = guards.unguard(names, cells, data, report)
    columns = _text_columns(names, cells, headings, body, report, like)
    values, guessed, empty = {}, [], []
    for i, (heading, column) in enumerate(zip(headings, columns, strict=True)):
        declared = format == "arff" and column.kind == heading.kind != "numeric"
        if declared and (column.like is None or column.kind == "date"):
            values[column.name] = arff.as_declared(heading, column.cells, body.lines)
        elif i in literal and column.kind is None:
            values[column.name] = guards.as_written(cells[i])
        elif column.known or like is not None or format == "arff":
            guessed.append(column)
        else:
            empty.append(quoted(column.name))
    if len(empty) == len(columns):
        raise DataError(_("The table has column names but no rows."))
    if empty:
        report.tell(N_("Columns with no values were dropped: {columns}."), columns=some(empty))
    values |= parse_table(guessed, report, {} if like is None else like.attrs)
    roles = {column.name: heading.role for heading, column in zip(headings, columns, strict=True)}
    return {name: (role, values[name]) for name, role in roles.items() if name in values}


def _text_columns(
    names: list[str],
    cells: list[pa.ChunkedArray],
    headings: list[Heading],
    body: Grid,
    report: Report,
    like: pd.DataFrame | None,
) -> list[TextColumn]:
    missing = report.settings.missing
    if like is not None:
        report.written = pa.table(cells, names=names).to_pandas()
    training = {} if like is None else {str(name): column for name, column in like.items()}
    unclaimed = {fold(name): name for name in training if name not in names}
    names = [name if name in training else unclaimed.pop(fold(name), name) for name in names]
    for name in report.settings.kinds.keys() - names:
        message = _("There is no column {column}. The columns are: {columns}.")
        raise DataError(message.format(column=quoted(name), columns=some(names, 30)))
    columns = []
    for name, heading, texts in zip(names, headings, cells, strict=True):
        twin = training.get(name)
        kind = report.settings.kinds.get(name, heading.kind if twin is None else kind_of(twin))
        columns.append(TextColumn(name, texts, body.lines, kind, twin, missing))
    return columns
