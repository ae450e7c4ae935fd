"""A file in, a table out: the one path for the app, the command line and `read_table`."""

import io
import warnings
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import IO, Any

import chardet
import pandas as pd
import pyarrow as pa

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import N_, _
from dtree_core.base.limits import MAX_FILE_MB
from dtree_core.data.class_names import renamed_like
from dtree_core.data.columns import kind_of
from dtree_core.data.frames import habits_of
from dtree_core.data.notices import Notice, quoted, some
from dtree_core.data.reading import arff, delimited
from dtree_core.data.reading.categories import fold
from dtree_core.data.reading.grid import CellGrid, ColumnHead
from dtree_core.data.reading.kinds import TextColumn, parse_table
from dtree_core.data.reading.layout import find_table, unique_names
from dtree_core.data.reading.pasted import read_pasted
from dtree_core.data.reading.settings import Report, SettingError, Settings, checked_settings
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
    table = body.cells.rename_columns(unique_names([x.name for x in headings], report))
    if format == "text" and delimited.GUARD.encode() in data:
        table = delimited.unguard(table, data, report)
    columns = _text_columns(table, headings, body, report, like)
    frame = _frame(columns, headings, format == "arff", report, like)
    frame = frame if like is None else renamed_like(frame, like.attrs)
    written = None if like is None else table.to_pandas()
    return Reading(frame, tuple(report.notices), format, report.settings, report.sheets, written)


def sheets_of(source: File) -> tuple[str, ...]:
    """A workbook's sheets, even when the one that was tried cannot be read."""
    report = Report(Settings(sheet=""))  # no sheet has this name, so none is loaded
    with suppress(DataError):
        if (data := _bytes(source, "", report)).startswith(_WORKBOOK_SIGNATURES):
            read_workbook(data, report)
    return report.sheets


def _bytes(source: File, name: str, report: Report) -> bytes:
    limit = MAX_FILE_MB * 1_000_000
    if isinstance(source, str | PathLike):
        try:
            with Path(source).expanduser().open("rb") as file:
                source = file.read(limit + 1)
        except FileNotFoundError:
            raise DataError(_("There is no file {path}.").format(path=source)) from None
        except (OSError, ValueError) as error:
            message = _("{path} cannot be opened: {cause}.")
            cause = getattr(error, "strerror", None) or error
            raise DataError(message.format(path=source, cause=cause)) from None
    if not isinstance(source, bytes) and not hasattr(source, "read"):
        raise DataError(_("A table is read from a path, bytes or an open file."))
    if len(data := source if isinstance(source, bytes) else source.read(limit + 1)) > limit:
        message = _("{name} is larger than {limit:,} MB, which is the limit.")
        raise DataError(message.format(name=name or _("The file"), limit=MAX_FILE_MB))
    if isinstance(data, str):
        report.decide(encoding="utf-8")
        return data.encode(errors="replace")
    return data


def _cells(data: bytes, report: Report) -> tuple[str, list[ColumnHead], CellGrid]:
    """The format, the headings if it sets them apart, and the cells."""
    if data.startswith(_WORKBOOK_SIGNATURES):
        return "workbook", [], read_workbook(data, report)
    try:
        if arff.is_arff(stream := _as_text(data, report)):
            report.decide(decimal=".", missing=())
            return "arff", *arff.read_arff(stream)
        lines = stream.readlines(delimited.BATCH_CHARACTERS) or [""]
        lines[0] = lines[0].removeprefix("\ufeff")
        if lines[0].startswith("```"):  # a code fence, copied along
            lines = ["\n" if line.startswith("```") else line for line in lines]
        whole = len(data) < delimited.BATCH_CHARACTERS
        pasted = read_pasted(lines, report) if whole and not report.settings.delimiter else None
        return "text", [], pasted or delimited.read_delimited(lines, stream, report)
    except UnicodeError:
        message = _("The file is not valid {encoding} text: it is cut off or in another encoding.")
        raise SettingError(message.format(encoding=report.settings.encoding), "encoding") from None


def _as_text(data: bytes, report: Report) -> io.TextIOWrapper:
    named, whole = report.settings.encoding, len(data) + 1
    encoding = named or chardet.detect(data, max_bytes=whole, compat_names=False)["encoding"]
    if encoding is None:
        raise DataError(_("This is a binary file, not a table. Save it as CSV, Excel or ARFF."))
    report.decide(encoding=encoding)
    if not named and not encoding.startswith(("ascii", "utf")):
        message = N_("The text was read as {encoding}. If it looks wrong, name the encoding.")
        report.tell(message, "encoding", encoding=encoding)
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding)
    except (LookupError, ValueError):
        message = _("There is no encoding called {name}.")
        raise SettingError(message.format(name=quoted(encoding)), "encoding") from None


def _text_columns(
    table: pa.Table,
    headings: list[ColumnHead],
    body: CellGrid,
    report: Report,
    like: pd.DataFrame | None,
) -> list[TextColumn]:
    names = table.column_names
    training = {} if like is None else {str(name): column for name, column in like.items()}
    unclaimed = {fold(name): name for name in training if name not in names}
    names = [x if x in training else unclaimed.pop(fold(x), x) for x in names]
    for name in report.settings.kinds.keys() - names:
        message = _("There is no column {column}. The columns are: {columns}.")
        raise DataError(message.format(column=quoted(name), columns=some(names, 30)))
    columns = []
    for name, heading, texts in zip(names, headings, table.columns, strict=True):
        twin = training.get(name)
        kind = report.settings.kinds.get(name, heading.kind if twin is None else kind_of(twin))
        columns.append(TextColumn(name, texts, body.lines, kind, twin, report.settings.missing))
    return columns


def _frame(
    columns: list[TextColumn],
    headings: list[ColumnHead],
    is_arff: bool,
    report: Report,
    like: pd.DataFrame | None,
) -> pd.DataFrame:
    """Each column's values, as the file declares them or else as they look, and its role."""
    values, guessed, roles, empty = {}, [], {}, []
    for i, (heading, column) in enumerate(zip(headings, columns, strict=True)):
        declared = is_arff and column.kind == heading.kind != "numeric"
        if (declared and not column.values) or (i in report.literal and column.kind is None):
            values[column.name] = arff.as_declared(heading, column)
        elif column.known or like is not None or is_arff:
            guessed.append(column)
        else:
            empty.append(quoted(column.name))
            continue
        roles[column.name] = heading.role
    if not roles:
        raise DataError(_("The table has column names but no rows."))
    if empty:
        report.tell(N_("Columns with no values were dropped: {columns}."), columns=some(empty))
    values |= parse_table(guessed, report, {} if like is None else like.attrs)
    frame = pd.DataFrame({name: values[name] for name in roles}, copy=False)
    said: dict[str, Any] = {
        role: next((name for name in roles if roles[name] == role), None)
        for role in ("target", "weights")
    }
    said["ignore"] = [name for name in roles if roles[name] and name not in said.values()]
    frame.attrs = {key: value for key, value in said.items() if value} | habits_of(report.settings)
    return frame
