"""CSV and its relatives: lines of text to a grid."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple, TextIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dtree_core.data.notices import quoted
from dtree_core.data.reading.grid import ROWS, Grid, grid_of
from dtree_core.data.reading.settings import Report
from dtree_core.errors import DataError
from dtree_core.i18n import N_, _

BATCH_CHARACTERS = 4_000_000
SAMPLE_LINES = 200


class Delimiter(NamedTuple):
    character: str
    tidy: Callable[[str], str] | None = None  # rewrites a line to use only that character


# In order of preference, where two fit a file equally well.
DELIMITERS = {
    "tab": Delimiter("\t"),
    "semicolon": Delimiter(";"),
    "comma": Delimiter(","),
    "full-width-comma": Delimiter(",", lambda line: line.replace("，", ",")),
    "full-width-semicolon": Delimiter(";", lambda line: line.replace("；", ";")),
    "bar": Delimiter("|"),
    "enumeration-comma": Delimiter("、"),
    "aligned": Delimiter("\t", lambda line: re.sub(r"\s{2,}", "\t", line.strip()) + "\n"),
    "spaces": Delimiter(" ", lambda line: " ".join(line.split()) + "\n"),
}
_BLANKS = ("aligned", "spaces")
_NAMES = {
    **{delimiter.character: name for name, delimiter in DELIMITERS.items() if not delimiter.tidy},
    **{r"\t": "tab", " ": "spaces", "，": "full-width-comma", "；": "full-width-semicolon"},
}
_OTHER_FORMAT = re.compile(r'(?i)\s*(<(!doctype|html|\?xml|table)|\{\s*"|\[\s*[{\[]|\{\\rtf)')


def read_delimited(stream: TextIO, report: Report) -> Grid:
    first = stream.readlines(BATCH_CHARACTERS) or [""]
    first[0] = first[0].removeprefix("\ufeff")
    if _OTHER_FORMAT.match("".join(first[:5])):
        raise DataError(_("This is a web page, JSON or XML, not a table. Save it as CSV or Excel."))
    name = report.settings.delimiter
    if hint := re.fullmatch(r'"?sep=(.)"?\n', first[0]):  # a first line that speaks to Excel
        name, first[0] = name or hint[1], "\n"
    skipped = report.settings.skip_rows or 0
    if skipped < len(first):  # blanked, so that a stray quote in a title does no harm
        first[:skipped] = ["\n"] * skipped
    name = name or _sniff(list(islice(filter(str.strip, first), SAMPLE_LINES)))
    name = _NAMES.get(name, name)
    if name not in DELIMITERS and (len(name) != 1 or name in '"\r\n'):
        message = _("A delimiter is one character or one of {names}, not {name}.")
        raise DataError(message.format(names=", ".join(DELIMITERS), name=quoted(name)))
    report.decide(delimiter=name)
    return grid_of(_batches(first, stream, DELIMITERS.get(name, Delimiter(name)), report))


def _sniff(lines: list[str]) -> str:
    """The delimiter that gives the most lines the same number of cells."""
    lines = [line[:50_000] for line in lines]
    fit = {name: _fit(lines, delimiter) for name, delimiter in DELIMITERS.items()}
    mark = max((name for name in fit if name not in _BLANKS), key=fit.__getitem__)
    blank = max(_BLANKS, key=fit.__getitem__)
    if fit[blank] > 0.5 and fit[blank] >= fit[mark] and _blanks_divide(lines, mark, fit, blank):
        return blank
    return mark if fit[mark] else "comma"


def _blanks_divide(lines: list[str], mark: str, fit: dict[str, float], blank: str) -> bool:
    """Values hold spaces far more often than commas or tabs, so blanks need a reason to win."""
    if fit[mark] < 0.4:
        return True
    if mark == "tab" and all(re.search(r"\d {2,}[-\d]", line) for line in lines[-3:]):
        return True  # aligned numbers, then a tab
    if fit[blank] == fit[mark]:
        return False
    if mark == "tab":  # were tabs typed to line the columns up?
        return fit[blank] == 1
    only_decimal_commas = not re.search(r"(?<!\d),|,(?!\d)", "".join(lines[1:]))
    return mark == "comma" and only_decimal_commas and "," not in lines[0]


def _fit(lines: list[str], delimiter: Delimiter) -> float:
    tidied = map(delimiter.tidy or str, lines)
    try:
        widths = Counter(len(row) for row in _reader(tidied, delimiter) if "".join(row).strip())
    except csv.Error:
        return 0
    commonest = max((count for width, count in widths.items() if width > 1), default=0)
    return commonest / max(len(lines), 1)


def _reader(lines: Iterator[str], delimiter: Delimiter, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=delimiter.character, skipinitialspace=True, strict=strict)


def _batches(
    batch: list[str], stream: TextIO, delimiter: Delimiter, report: Report
) -> Iterator[tuple[pa.Array, np.ndarray]]:
    done = 0
    while batch:
        if delimiter.tidy:
            batch = list(map(delimiter.tidy, batch))
        if any('"' in line for line in batch):
            rows, lines, count = _split_quoted(batch, stream, delimiter, done, report)
            yield pa.array(rows, ROWS), np.array(lines)
        else:  # without quotes a row is a line, and Arrow splits it several times faster
            count = len(batch)
            rows = pc.split_pattern(pa.array(batch, pa.string()), delimiter.character)
            yield rows, np.arange(count) + done + 1
        done += count
        batch = stream.readlines(BATCH_CHARACTERS)


def _split_quoted(
    batch: list[str], stream: TextIO, delimiter: Delimiter, done: int, report: Report
) -> tuple[list[list[str]], list[int], int]:
    """Rows, their line numbers and the count of lines used: a cell may run past the batch."""
    reader = _reader(chain(batch, map(delimiter.tidy or str, stream)), delimiter, strict=True)
    rows, lines = [], []
    while (start := reader.line_num) < len(batch):
        try:
            row = next(reader)
        except csv.Error:
            line = batch[start]
            if reader.line_num > start + 1 or line.count('"') % 2 or len(line) > 100_000:
                message = _(
                    "The quote that opens on line {line} is not closed. Is the file cut off?"
                )
                raise DataError(message.format(line=done + start + 1)) from None
            row = next(_reader(iter([line]), delimiter))  # harmless, as in: "Big" Ben
        if reader.line_num > start + 1 and _swallows_rows(row, delimiter):
            message = N_("Quotes join lines {first} to {last} into one row. Check them.")
            report.doubt(message, first=done + start + 1, last=done + reader.line_num)
        rows.append(row)
        lines.append(done + start + 1)
    return rows, lines, reader.line_num


def _swallows_rows(row: list[str], delimiter: Delimiter) -> bool:
    return any("\n" in cell and cell.count(delimiter.character) >= len(row) - 1 for cell in row)
