"""Where the table is in a grid: what stands above and below it, and which row names the columns."""

import re
from collections.abc import Sequence
from functools import reduce
from statistics import median_high

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dtree_core.data.notices import quoted, some
from dtree_core.data.reading.categories import tidy
from dtree_core.data.reading.grid import Grid, check_size, mask
from dtree_core.data.reading.header import Row, gives_units, names_columns
from dtree_core.data.reading.settings import Report, SettingError
from dtree_core.errors import DataError
from dtree_core.i18n import N_, _

SAMPLE_CELLS = 10_000
MOST_HEADINGS = 100
_COMMENT = re.compile(r"(#|%|//) +\S|```")
_TOTAL = re.compile(r"(?i)((grand )?totals?|sum|合计|总计|总和)[:：]?")
_AVERAGE = re.compile(r"(?i)(average|mean|平均[值分]?)[:：]?")
_RULE = re.compile(r"[-=:+ ]*(---|===)[-=:+ ]*")


def find_table(grid: Grid, report: Report, known: Sequence[str] = ()) -> tuple[list[str], Grid]:
    """The names of the columns and the rows of data. `known` are names to expect, in order."""
    grid = _below_headings(grid, report, known)
    rows = _sample(grid)
    header = report.settings.header
    units = False
    if header is None:
        header = names_columns(rows[0], rows[1:], report.settings.missing, known)
        if not header:
            report.doubt(N_("The first row looks like data, so it is not used as names."), "header")
        elif units := len(rows) > 1 and gives_units(rows[1], rows[2:], report.settings.missing):
            message = N_("A second line of header was skipped: {line}.")
            report.doubt(message, "header", line=_shown(rows[1]))
    report.decide(header=header)
    first, length = rows[0], int(grid.lengths[0])
    body = _above_footer(grid.between(header + units, len(grid)), report)
    if header:
        body = _without_repeated_headings(body, first, report)
    if not len(body):
        raise DataError(_("The table has column names but no rows."))
    check_size(len(body), len(first))
    if header and _has_row_names(body, length):
        first, length = (None, *first[:-1]), length + 1
    _check_lengths(body, length if header else int(np.median(body.lengths)), report)

    empty = [column.null_count == len(body) for column in body.cells.columns]
    used = [i for i, name in enumerate(first) if not empty[i] or (header and name)]
    body = Grid(body.cells.select(used), body.lines, body.lengths)
    if header:
        return unique_names([first[i] for i in used], report), body
    return _names_by_position(len(used), known), body


def _sample(grid: Grid) -> list[Row]:
    return grid.rows(0, max(MOST_HEADINGS, SAMPLE_CELLS // grid.cells.num_columns))


def _filled(row: Row) -> int:
    return len(row) - row.count(None)


def _shown(row: Row) -> str:
    return quoted(" ".join(filter(None, row)))


def _below_headings(grid: Grid, report: Report, known: Sequence[str]) -> Grid:
    if report.settings.skip_rows is not None:
        start = int(np.searchsorted(grid.lines, report.settings.skip_rows, side="right"))
        if start == len(grid):
            raise SettingError(_("No rows are left after the skipped ones."), "skip_rows")
        return grid.between(start, len(grid))
    rows = _sample(grid)
    start = _count_headings(rows, grid, report.settings.missing, known)
    if start:
        message = N_("Lines above the table were skipped: {lines}.")
        report.tell(message, lines=some(map(_shown, rows[:start])))
    report.decide(skip_rows=int(grid.lines[start]) - 1)
    return grid.between(start, len(grid))


def _count_headings(
    rows: list[Row], grid: Grid, missing: Sequence[str], known: Sequence[str]
) -> int:
    """Comments come first. Titles and group names are narrower than the header below them."""

    def is_header(i: int, unless_clear: bool) -> bool:
        return names_columns(rows[i], rows[i + 1 :], missing, known, unless_clear)

    last = min(len(rows) - 2, MOST_HEADINGS)
    usual = median_high(grid.lengths[: len(rows)][len(rows) // 2 :])
    start = 0
    while start < last and _COMMENT.match(rows[start][0] or ""):
        if (
            grid.lengths[start] == usual
            and is_header(start, True)
            and not is_header(start + 1, False)
        ):
            break  # a name, such as "# of rooms"
        start += 1
    filled = [_filled(row) for row in rows]
    for below in range(start + 1, last + 1):
        above = filled[start:below]
        if filled[below] <= max(above):
            continue
        if sum(count > max(2, filled[below] / 2) for count in above) > 1:
            break  # the table has begun
        only_titles = max(above) == 1 and (usual > 2 or all(row[0] for row in rows[start:below]))
        if max(grid.lengths[start:below]) <= usual / 2 or is_header(below, only_titles):
            start = below
    return start


def _above_footer(body: Grid, report: Report) -> Grid:
    count = report.settings.skip_footer
    if count is None:
        last = body.between(max(0, len(body) - MOST_HEADINGS), len(body))
        rows = last.rows(0, len(last))
        count = _count_footer(rows, last)
        if count:
            message = N_("Lines below the table were skipped: {lines}.")
            report.doubt(message, "skip_footer", lines=some(map(_shown, rows[-count:])))
        report.decide(skip_footer=count)
    return body.between(0, len(body) - count)


def _count_footer(rows: list[Row], last: Grid) -> int:
    """Totals, and remarks of one cell that are set apart from the table or read as remarks."""
    if not rows or median_high(map(_filled, rows)) < 2:
        return 0
    count = 0
    for i in range(len(rows) - 1, 0, -1):
        label = next(filter(None, rows[i]))
        apart = last.lines[i] > last.lines[i - 1] + 1
        remark = apart or re.match(r"```|[#*%\x1a]|\S{1,8}(: |：)", label) or _RULE.fullmatch(label)
        if _is_summary(rows[i], label, rows[:i]) or (_filled(rows[i]) == 1 and remark):
            count = len(rows) - i
        elif _filled(rows[i]) > 1:
            break
    return count


def _is_summary(row: Row, label: str, above: list[Row]) -> bool:
    """A label used nowhere else, then only numbers. "Average" can be a grade, if it has a class."""
    column = row.index(label)
    rest = "".join(filter(None, row[column + 1 :]))
    return (
        bool(_TOTAL.fullmatch(label) or (_AVERAGE.fullmatch(label) and rest and row[-1] is None))
        and all(other[column] != label for other in above)
        and not re.search(r"[^\W\deE]", rest)
    )


def _without_repeated_headings(body: Grid, header: Row, report: Report) -> Grid:
    """Files joined end to end repeat their header; a Markdown table underlines it."""
    if len(body) and all(_RULE.fullmatch(cell) for cell in body.rows(0, 1)[0] if cell):
        body = body.between(1, len(body))
    named = [(cells, name) for cells, name in zip(body.cells.columns, header, strict=True) if name]
    if len(named) < 2 or not pc.any(pc.equal(*named[0])).as_py():
        return body
    repeats = mask(reduce(pc.and_, (pc.equal(cells, name) for cells, name in named)))
    if not repeats.any():
        return body
    report.tell(
        N_("Lines that repeat the header were skipped: {lines}."), lines=some(body.lines[repeats])
    )
    return body.without(repeats)


def _has_row_names(body: Grid, length: int) -> bool:
    """R and pandas write a name before each row, and no cell above them in the header."""
    columns: pa.Table = body.cells
    return (
        columns.column_names[-1] == str(length)
        and bool((body.lengths == length + 1).all())
        and pc.count_distinct(columns[0]).as_py() == len(body)
    )


def _check_lengths(body: Grid, length: int, report: Report) -> None:
    """A row of another length may have its cells under the wrong names."""
    long = np.zeros(len(body), dtype=bool)
    needed = 0  # empty columns at the end may be left off
    for position, cells in zip(map(int, body.cells.column_names), body.cells.columns, strict=True):
        if position >= length:
            long |= mask(cells.is_valid())
        elif cells.null_count < len(body):
            needed = position + 1
    short = body.lengths < needed
    if long.any():
        message = _(
            "Line {line} has {count} cells instead of {expected}. "
            "A value that holds the delimiter needs quotes around it."
        )
        row = long.argmax()
        text = message.format(line=body.lines[row], count=body.lengths[row], expected=length)
        raise SettingError(text, "delimiter")
    if short[-1] and short.sum() == 1:
        message = _("Line {line} has {count} cells instead of {expected}. Is the file cut off?")
        text = message.format(line=body.lines[-1], count=body.lengths[-1], expected=length)
        raise SettingError(text, "skip_footer")
    if short.any():
        message = N_("Some lines have too few cells, so their last cells are missing: {lines}.")
        report.doubt(message, lines=some(body.lines[short]))


def unique_names(header: Sequence[str | None], report: Report) -> list[str]:
    wanted = [tidy(name or "") for name in header]
    names: dict[str, None] = {}
    taken = set(wanted)
    for position, name in enumerate(wanted, 1):
        if not name or name in names:
            stem, number = (name, 2) if name else ("Column", position)
            while f"{stem} {number}" in taken:
                number += 1
            name = f"{stem} {number}"
        names[name] = None
        taken.add(name)
    if made := [name for name, old in zip(names, wanted, strict=True) if name != old]:
        message = N_("Columns with an empty or repeated name are now called {columns}.")
        report.tell(message, columns=some(map(quoted, made)))
    return list(names)


def _names_by_position(width: int, known: Sequence[str]) -> list[str]:
    if len(known) - width in (0, 1):  # cases to predict come without their class
        return list(known[:width])
    return [f"Column {position + 1}" for position in range(width)]
