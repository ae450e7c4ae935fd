"""CSV and its relatives: lines of text to a grid."""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple, TextIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import N_, _
from dtree_core.data.notices import quoted, some
from dtree_core.data.reading.grid import ROWS, Batch, CellGrid, grid_of
from dtree_core.data.reading.settings import Report, SettingError

BATCH_CHARACTERS = 4_000_000
SAMPLE_LINES = 200
GUARD = "'"  # in our own CSV, before what a spreadsheet would run or this reader would misread
COMMENT = re.compile(r"(#|%|//) +\S")


class Dialect(NamedTuple):
    delimiter: str
    alias: str = ""  # a pattern for what people type in its place
    quote: str = '"'

    def tidy(self, lines: Iterable[str]) -> Iterable[str]:
        if not self.alias:
            return lines
        if self.delimiter == " ":  # several times faster than the pattern
            return (" ".join(line.split()) + "\n" for line in lines)
        return (re.sub(self.alias, self.delimiter, line.strip()) + "\n" for line in lines)

    def reader(self, lines: Iterable[str], strict: bool = False) -> Any:
        marks: dict[str, Any] = {"delimiter": self.delimiter, "quotechar": self.quote}
        return csv.reader(lines, skipinitialspace=True, strict=strict, **marks)


DELIMITERS = {
    "tab": Dialect("\t"),
    "semicolon": Dialect(";"),
    "comma": Dialect(","),
    "bar": Dialect("|"),
    "enumeration-comma": Dialect("、"),
    "full-width-comma": Dialect(",", "，"),
    "full-width-semicolon": Dialect(";", "；"),
    "aligned": Dialect("\t", r"\s{2,}"),
    "spaces": Dialect(" ", r"\s+"),
}
_MARKS = dict(zip("\t;,|、，；", DELIMITERS, strict=False))
_OTHER_FORMAT = re.compile(r'(?i)\s*(<(!doctype|html|\?xml|table)|\{\s*"|\[\s*\{|\{\\rtf)')
_SENTENCE = re.compile(r"([^\W\d]+,? ){2}[^\W\d]{2,}[.!?](\s|$)|\w{3}[。！]")


def read_delimited(first: list[str], stream: TextIO, report: Report) -> CellGrid:
    """`first` are the lines already taken from the stream."""
    if _OTHER_FORMAT.match("".join(first[:5])):
        raise DataError(_("This is a web page, JSON or XML, not a table. Save it as CSV or Excel."))
    name = report.settings.delimiter
    if hint := re.fullmatch(r'"?sep=(.)"?\n', first[0]):  # a first line that speaks to Excel
        name, first[0] = name or hint[1], "\n"
    skipped = report.settings.skip_rows or 0
    if skipped < len(first):  # blanked, so that a stray quote in a title does no harm
        first[:skipped] = ["\n"] * skipped
    sample = [line[:50_000] for line in islice(filter(str.strip, first), SAMPLE_LINES)]
    sample = [line for line in sample if not COMMENT.match(line)] or sample
    name = name or _sniff(sample)
    name = {**_MARKS, r"\t": "tab", " ": "spaces"}.get(name, name)
    if name not in DELIMITERS and (len(name) != 1 or name in '"\r\n'):
        message = _("A delimiter is one character or one of {names}, not {name}.")
        raise DataError(message.format(names=", ".join(DELIMITERS), name=quoted(name)))
    report.decide(delimiter=name)
    dialect = DELIMITERS.get(name, Dialect(name))
    if cell := _single_quoted("".join(dialect.tidy(sample)), dialect.delimiter):
        report.tell(N_("Single quotes around cells were removed, as in {cell}."), cell=cell)
        dialect = dialect._replace(quote="'")
    return grid_of(_batches(first, stream, dialect, report))


def _sniff(lines: list[str]) -> str:
    """The delimiter with which `csv` finds the most even rows."""
    text = "".join(lines)
    even = {name: _evenness(lines, dialect) for name, dialect in DELIMITERS.items()}
    unquoted = re.sub(r'"[^"\n]*"', "", text)
    even |= {name: 0 for mark, name in _MARKS.items() if mark not in unquoted}
    mark = max(filter(even.get, _MARKS.values()), key=even.__getitem__, default="comma")
    blank = max("aligned", "spaces", key=even.__getitem__)
    # Values hold spaces far more often than marks, so blanks need a reason to win.
    if mark == "tab":  # were tabs typed to line the columns up?
        reason = even[blank] == 1 > even[mark] or all(re.search(r"\d  +[-\d]", x) for x in lines)
    else:  # are the commas all decimal?
        reason = mark == "comma" and not re.search(r"^.*,|(?<!\d),|,(?!\d)", text)
    blanks_win = even[blank] > 0.5 and even[blank] >= even[mark] and (reason or even[mark] < 0.4)
    name = blank if blanks_win else mark
    ragged = _evenness(lines[len(lines) // 4 :], DELIMITERS[name]) < 0.8 or ",\n" in text
    if ragged and _SENTENCE.search(text) and not re.search(r",[^\s\d]|\d,\d+,|[\t|]|;\S", text):
        message = _("This is running text, not a table: its lines do not divide into columns.")
        raise SettingError(message, "delimiter")
    return name


def _evenness(lines: list[str], dialect: Dialect) -> float:
    """The share of the lines that have the commonest number of cells."""
    try:
        rows = dialect.reader(dialect.tidy(lines))
        widths = Counter(len(row) for row in rows if len(row) > 1 and "".join(row).strip())
    except csv.Error:
        return 0
    return max(widths.values(), default=0) / max(len(lines), 1)


def _single_quoted(text: str, delimiter: str) -> str | None:
    """A cell in single quotes, unless another opens with an apostrophe or a double quote."""
    edge = re.escape(delimiter) + r"\n"
    cells = re.findall(rf"""(?<![^{edge}]) ?('(?:[^'\n]|'')*+'(?![^{edge}])|['"])""", text)
    return quoted(cells[0]) if cells and min(map(len, cells)) > 1 else None


def _batches(batch: list[str], stream: TextIO, dialect: Dialect, report: Report) -> Iterator[Batch]:
    done = 0
    while batch := list(dialect.tidy(batch)):
        if any(dialect.quote in line for line in batch):  # a quoted cell may run past the batch
            reader = dialect.reader(chain(batch, dialect.tidy(stream)), strict=True)
            rows, lines = [], []
            while (start := reader.line_num) < len(batch):
                lines.append(done + start + 1)
                rows.append(_quoted_row(reader, batch[start], lines[-1], dialect, report))
            yield pa.array(rows, ROWS), np.array(lines)
            done += reader.line_num
        else:  # without quotes a row is a line, and Arrow splits it several times faster
            split = pc.split_pattern(pa.array(batch, pa.string()), dialect.delimiter)
            yield split, np.arange(len(batch)) + done + 1
            done += len(batch)
        batch = stream.readlines(BATCH_CHARACTERS)


def _quoted_row(reader: Any, line: str, number: int, dialect: Dialect, report: Report) -> list[str]:
    end = reader.line_num + 1
    try:
        row: list[str] = next(reader)
    except csv.Error:
        if reader.line_num > end or line.count(dialect.quote) % 2 or len(line) > 100_000:
            message = _("The quote that opens on line {line} is not closed. Is the file cut off?")
            raise DataError(message.format(line=number)) from None
        row = next(dialect.reader([line]))  # harmless, as in: "Big" Ben
    more = reader.line_num - end
    if more and any("\n" in cell and cell.count(dialect.delimiter) >= len(row) - 1 for cell in row):
        message = N_("Quotes join lines {first} to {last} into one row. Check them.")
        report.tell(message, first=number, last=number + more)
    return row


def are_formulas(cells: pa.Array) -> pa.Array:
    """Apostrophes that were there already are passed over, so that they too come back."""
    is_number = pc.match_substring_regex(cells, r"^'*[-+]([\d.,]+([eE][-+]?\d+)?%?)?$")
    return pc.and_not(pc.match_substring_regex(cells, r"^'*\s*[-+=@]"), is_number)


def unguard(table: pa.Table, data: bytes, report: Report) -> pa.Table:
    """Another program may have put the apostrophes there, so their removal is always told."""
    names, columns = _without_guards(pa.array(table.column_names)).to_pylist(), []
    for position, cells in enumerate(table.columns):
        if data.startswith(codecs.BOM_UTF8) and pc.all(pc.starts_with(cells, GUARD)).as_py():
            report.literal.append(position)
            columns.append(pc.utf8_slice_codeunits(cells, 1))
        else:
            columns.append(_without_guards(cells))
    bare = pa.table(columns, names)
    if changed := [quoted(x) for i, x in enumerate(names) if bare.select([i]) != table.select([i])]:
        message = N_("The ' that keeps a cell as text in a spreadsheet was taken off in {columns}.")
        report.tell(message, columns=some(changed))
    return bare


def _without_guards(cells: pa.Array) -> pa.Array:
    guarded = pc.starts_with(cells, GUARD)
    # A bare formula shows that none is guarded.
    if pc.any(guarded).as_py() and pc.all(guarded.filter(formulas := are_formulas(cells))).as_py():
        return pc.if_else(formulas, pc.utf8_slice_codeunits(cells, 1), cells)
    return cells
