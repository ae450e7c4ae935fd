"""Where the table is in a grid. A row is dropped only if it is plainly not data, and is named."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from statistics import median_high

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import N_, _
from dtree_core.data.notices import Lines, quoted, some
from dtree_core.data.reading import orange
from dtree_core.data.reading.categories import tidy
from dtree_core.data.reading.delimited import COMMENT
from dtree_core.data.reading.grid import MOST_HEADINGS, Grid, Heading, Row, check_size, mask
from dtree_core.data.reading.header import (
    clues,
    gives_units,
    names_columns,
    names_known_columns,
    names_other_columns,
)
from dtree_core.data.reading.numbers import parse_numbers
from dtree_core.data.reading.settings import Report, SettingError

SAMPLE_CELLS = 10_000
_SUMMARY = re.compile(r"(?i)((grand )?totals?|sum|average|mean|合计|总计|总和|平均[值分]?)[:：]?")
_RULE = re.compile(r"[-=:+ ]*(---|===)[-=:+ ]*")
_REMARK = re.compile(rf"[#*%\x1a]|\S{{1,8}}(: |：)|{_RULE.pattern}$")


def find_table(
    grid: Grid, report: Report, like: pd.DataFrame | None = None, target: str | None = None
) -> tuple[list[Heading], Grid]:
    """The columns and the rows of data. With `like`, the rows are cases, and all are kept."""
    grid = _below_titles(grid, report, like)
    rows = _sample(grid)
    headings, height = _header(rows, grid, report, like)
    report.decide(header=height > 0)
    body = grid.between(height, len(grid))
    if report.settings.skip_footer is None:
        report.decide(skip_footer=0 if like is not None else _count_footer(body, report))
    body = body.between(0, len(body) - (report.settings.skip_footer or 0))
    if height:
        body = _without_repeated_headings(body, rows[0], report)
    if not len(body):
        raise DataError(_("The table has column names but no rows."))
    check_size(len(body), len(headings))
    length = int(grid.lengths[0]) if height else median_high(body.lengths[:1000].tolist())
    if height and _has_row_names(body, length):
        headings, length = [Heading(""), *headings[:-1]], length + 1
    _check_lengths(body, length, report, cases=like is not None)
    if not height and like is not None and (known := _by_position(body, length, like, target)):
        return known
    used = [i for i, x in enumerate(headings) if x.name or body.cells[i].null_count < len(body)]
    body = replace(body, cells=body.cells.select(used))
    if not height:
        return [Heading(f"Column {i + 1}") for i in range(len(used))], body
    return [headings[i] for i in used], body


def _sample(grid: Grid) -> list[Row]:
    return grid.rows(0, max(MOST_HEADINGS, SAMPLE_CELLS // grid.cells.num_columns))


def _filled(row: Row) -> int:
    return len(row) - row.count(None)


def _shown(rows: list[Row]) -> str:
    return some(quoted(" ".join(filter(None, row))) for row in rows)


def _below_titles(grid: Grid, report: Report, like: pd.DataFrame | None) -> Grid:
    if report.settings.skip_rows is not None:
        start = int(np.searchsorted(grid.lines, report.settings.skip_rows, side="right"))
        if start == len(grid):
            raise SettingError(_("No rows are left after the skipped ones."), "skip_rows")
        return grid.between(start, len(grid))
    rows = _sample(grid)
    start = _count_titles(rows, grid.lengths[: len(rows)].tolist(), report.settings.missing)
    if like is not None:
        named = (i for i in range(start + 1) if names_known_columns(rows[i], like))
        start = max(named, default=0)
    if start:
        message = N_("Lines above the table were skipped: {lines}.")
        report.tell(message, "skip_rows", lines=_shown(rows[:start]))
    report.decide(skip_rows=int(grid.lines[start]) - 1)
    return grid.between(start, len(grid))


def _count_titles(rows: list[Row], lengths: list[int], missing: Sequence[str]) -> int:
    """Comments, then lines narrower than the table that share no value with its columns."""
    usual, last = median_high(lengths[len(rows) // 2 :]), min(len(rows) - 1, MOST_HEADINGS)
    start = 0
    while start < last and COMMENT.match(rows[start][0] or ""):
        if lengths[start] == usual and _filled(rows[start]) > 1:
            break  # a name, such as "# of rooms"
        start += 1
    for i in range(start + 1, last + 1):
        widest = max(map(_filled, rows[start:i]))
        if lengths[i - 1] > 1 and clues(rows[i - 1], rows[i + 1 :], missing)["recurs"]:
            break  # the data have begun
        if _filled(rows[i]) > widest:
            found = clues(rows[i], rows[i + 1 :], missing)
            names = not found["recurs"] and names_columns(rows[i], rows[i + 1 :], missing)
            new = found["word above numbers"] + found["new value"] >= _filled(rows[i]) / 2
            if max(lengths[start:i]) <= usual / 2 or (names and (widest == 1 or new)):
                start = i
        elif widest > max(2, usual / 2):
            break
    return start


def _header(
    rows: list[Row], grid: Grid, report: Report, like: pd.DataFrame | None
) -> tuple[list[Heading], int]:
    """A heading for each column of the grid, and the number of rows that they take."""
    header, missing = report.settings.header, report.settings.missing
    if header is not False and (declared := orange.declarations(rows, grid.lines[:3].tolist())):
        report.tell(N_("The header is Orange's, so its types and flags are followed."), "header")
        return declared
    headings = [Heading(name or "") for name in rows[0]]
    if header is None:
        if like is None:
            header = names_columns(rows[0], rows[1:], missing)
        else:
            header = names_known_columns(rows[0], like) or names_other_columns(rows, like)
        if not header:
            report.tell(N_("The first row looks like data, so it is not used as names."), "header")
        elif like is None and len(rows) > 4 and gives_units(rows[1], rows[2:], missing):
            message = N_("A second line of header was skipped: {line}.")
            report.tell(message, "header", line=_shown(rows[1:2]))
            return headings, 2
        elif like is None and clues(rows[0], [r for r in rows if r != rows[0]], missing)["recurs"]:
            message = N_("The first row is used as names, though it could be data: {row}.")
            report.tell(message, "header", row=_shown(rows[:1]))
    return (headings, 1) if header else ([Heading("")] * len(headings), 0)


def _by_position(
    body: Grid, length: int, like: pd.DataFrame, target: str | None
) -> tuple[list[Heading], Grid] | None:
    """Cases without a header have the training table's columns, with or without the target."""
    names = list(map(str, like.columns))
    positions = list(map(int, body.cells.column_names))
    if length > len(names):  # the extra columns may be empty ones
        length, positions = len(positions), list(range(len(positions)))
    if length == len(names) - 1:
        target = target or like.attrs.get("target")
        names.remove(target if target in names else names[-1])
    if length != len(names):
        return None
    cells = body.cells.select([i for i, position in enumerate(positions) if position < length])
    return [Heading(names[i]) for i in positions if i < length], replace(body, cells=cells)


def _count_footer(body: Grid, report: Report) -> int:
    """Remarks of one cell, and rows that really are the totals or means of the rows above."""
    top = max(0, len(body) - MOST_HEADINGS)
    rows, lines = body.rows(top, len(body)), body.lines[top:]
    if not rows or median_high(map(_filled, rows)) < 2:
        return 0
    labels = [next(filter(None, row)) for row in rows]
    end = stop = len(rows)
    while end > 1 and (_filled(rows[end - 1]) == 1 or _SUMMARY.fullmatch(labels[end - 1])):
        end -= 1
    for i in reversed(range(end, len(rows))):
        if any(row[rows[i].index(labels[i])] == labels[i] for row in rows[:end]):
            break  # a value like any other
        if _filled(rows[i]) == 1:
            if lines[i] > lines[i - 1] + 1 or _REMARK.match(labels[i]):
                stop = i
        elif _sums_up(rows[i], labels[i], body.between(0, top + end)):
            stop = i
        else:
            message = N_("Line {line} was kept, as it is not the total of the rows above: {row}.")
            report.tell(message, "skip_footer", line=lines[i], row=_shown(rows[i : i + 1]))
            break
    if stop < len(rows):
        message = N_("Lines below the table were skipped: {lines}.")
        report.tell(message, "skip_footer", lines=_shown(rows[stop:]))
    return len(rows) - stop


def _sums_up(row: Row, label: str, above: Grid) -> bool:
    for cell, cells in zip(row, above.cells.columns, strict=True):
        if cell not in (None, label, "-"):
            column = parse_numbers(pa.concat_arrays([*cells.chunks, pa.array([cell])]))
            if not any(map(_ends_in_summary, column.by_mark.values())):
                return False
    return True


def _ends_in_summary(numbers: np.ndarray) -> bool:
    known = numbers[:-1][np.isfinite(numbers[:-1])]
    summaries = [known.sum(), known.mean()] if len(known) else [len(numbers) - 1]
    return bool(np.isclose(numbers[-1], summaries, rtol=1e-3, atol=0.005).any())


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
    message = N_("Lines that repeat the header were skipped: {lines}.")
    report.tell(message, lines=Lines(body.lines[repeats][:9].tolist()))
    return body.without(repeats)


def _has_row_names(body: Grid, length: int) -> bool:
    """R and pandas write a name before each row, and no cell above them in the header."""
    longer = body.cells.column_names[-1] == str(length) and (body.lengths == length + 1).all()
    return bool(longer) and pc.count_distinct(body.cells[0]).as_py() == len(body)


def _check_lengths(body: Grid, length: int, report: Report, cases: bool) -> None:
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
    if short[-1] and short.sum() == 1 and not cases:
        message = _("Line {line} has {count} cells instead of {expected}. Is the file cut off?")
        text = message.format(line=body.lines[-1], count=body.lengths[-1], expected=length)
        raise SettingError(text, "skip_footer")
    if short.any():
        message = N_("Lines with too few cells have their last cells missing: {lines}.")
        report.tell(message, lines=Lines(body.lines[short][:9].tolist()))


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
