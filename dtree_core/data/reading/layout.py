"""Where the table is in a grid. A row is dropped only if it is plainly not data, and is named."""

import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import median_high

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import N_, _
from dtree_core.data.notices import Lines, quoted, some
from dtree_core.data.reading.categories import tidy
from dtree_core.data.reading.delimited import COMMENT
from dtree_core.data.reading.grid import MOST_HEADINGS, CellGrid, ColumnHead, Row, check_size, mask
from dtree_core.data.reading.header import clues, has_known_names, names_columns, read_header, shown
from dtree_core.data.reading.numbers import parse_numbers
from dtree_core.data.reading.settings import Report, SettingError

SAMPLE_CELLS = 10_000
_SUMMARY = re.compile(r"(?i)((grand )?totals?|sum|average|mean|合计|总计|总和|平均[值分]?)[:：]?")
_RULE = re.compile(r"[-=:+ ]*(---|===)[-=:+ ]*")
_REMARK = re.compile(rf"[#*%\x1a]|\S{{1,8}}(: |：)|{_RULE.pattern}$")


def find_table(
    grid: CellGrid, report: Report, like: pd.DataFrame | None = None, target: str | None = None
) -> tuple[list[ColumnHead], CellGrid]:
    """The columns and the rows of data. With `like`, the rows are cases, and all are kept."""
    grid = _below_titles(grid, report, like)
    rows = _sample(grid)
    headings, height = read_header(rows, grid.lines[:3].tolist(), report, like)
    body = grid[height:]
    if (footer := report.settings.skip_footer) is None:
        footer = _count_footer(body, report) if like is None else 0
    report.decide(header=height > 0, skip_footer=footer)
    body = body[: max(0, len(body) - footer)]
    body = _without_repeats(body, rows[0], report) if height else body
    if not len(body):
        raise DataError(_("The table has column names but no rows."))
    check_size(len(body), len(headings))
    length = int(grid.lengths[0]) if height else median_high(body.lengths[:1000].tolist())
    longer = height and len(headings) > length and (body.lengths == length + 1).all()
    if longer and pc.count_distinct(body.cells[0]).as_py() == len(body):
        headings, length = (
            [ColumnHead(""), *headings[:-1]],
            length + 1,
        )  # R's row names have no name
    _check_lengths(body, length, report, cases=like is not None)
    used = [i for i, x in enumerate(headings) if x.name or body.cells[i].null_count < len(body)]
    if not height:
        names = _names_by_position(used, length, like, target)
        return list(map(ColumnHead, names)), replace(body, cells=body.cells.select(used))
    return [headings[i] for i in used], replace(body, cells=body.cells.select(used))


def _sample(grid: CellGrid) -> list[Row]:
    return grid[: max(MOST_HEADINGS, SAMPLE_CELLS // grid.cells.num_columns)].rows()


def _filled(row: Row) -> int:
    return len(row) - row.count(None)


def _below_titles(grid: CellGrid, report: Report, like: pd.DataFrame | None) -> CellGrid:
    if report.settings.skip_rows is not None:
        if not len(grid := grid[int((grid.lines <= report.settings.skip_rows).sum()) :]):
            raise SettingError(_("No rows are left after the skipped ones."), "skip_rows")
        return grid
    rows = _sample(grid)
    start = _count_titles(rows, grid.lengths[: len(rows)].tolist(), report.settings.missing)
    if like is not None:
        start = max((i for i in range(start + 1) if has_known_names(rows[i], like)), default=0)
    if start:
        message = N_("Lines above the table were skipped: {lines}.")
        report.tell(message, "skip_rows", lines=shown(rows[:start]))
    report.decide(skip_rows=int(grid.lines[start]) - 1)
    return grid[start:]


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
        if lengths[i - 1] > 1 and clues([rows[i - 1], *rows[i + 1 :]], missing)["recurs"]:
            break  # the data have begun
        if _filled(rows[i]) > widest:
            found = clues(rows[i:], missing)
            names = not found["recurs"] and names_columns(rows[i:], missing)
            new = found["word above numbers"] + found["new value"] >= _filled(rows[i]) / 2
            if max(lengths[start:i]) <= usual / 2 or (names and (widest == 1 or new)):
                start = i
        elif widest > max(2, usual / 2):
            break
    return start


def _names_by_position(
    used: list[int], length: int, like: pd.DataFrame | None, target: str | None
) -> list[str]:
    """Cases without a header have the training table's columns, with or without the target."""
    names = [] if like is None else list(map(str, like.columns))
    if length > len(names):  # the extra columns may be empty ones
        used, length = list(range(len(used))), len(used)
    if like is not None and length == len(names) - 1:
        target = target or like.attrs.get("target")
        names.remove(target if target in names else names[-1])
    return [names[i] if length == len(names) else f"Column {n}" for n, i in enumerate(used, 1)]


def _count_footer(body: CellGrid, report: Report) -> int:
    """Remarks of one cell, and rows that really are the totals or means of the rows above."""
    top = max(0, len(body) - MOST_HEADINGS)
    rows, lines = body[top:].rows(), body.lines[top:]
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
            stop = i if lines[i] > lines[i - 1] + 1 or _REMARK.match(labels[i]) else stop
        elif _sums_up(rows[i], labels[i], body[: top + end]):
            stop = i
        else:
            message = N_("Line {line} was kept, as it is not the total of the rows above: {row}.")
            report.tell(message, "skip_footer", line=lines[i], row=shown([rows[i]]))
            break
    if stop < len(rows):
        message = N_("Lines below the table were skipped: {lines}.")
        report.tell(message, "skip_footer", lines=shown(rows[stop:]))
    return len(rows) - stop


def _sums_up(row: Row, label: str, above: CellGrid) -> bool:
    for cell, cells in zip(row, above.cells.columns, strict=True):
        if cell not in (None, label, "-"):
            found = parse_numbers(pa.concat_arrays([*cells.chunks, pa.array([cell])]))
            numbers = pd.Series(found.by_mark[found.mark or "."])
            known = numbers[:-1].dropna()
            summaries = [known.sum(), known.mean()] if len(known) else [len(above)]
            if not np.isclose(numbers.iloc[-1], summaries, rtol=1e-3, atol=0.005).any():
                return False
    return True


def _without_repeats(body: CellGrid, header: Row, report: Report) -> CellGrid:
    """Files joined end to end repeat their header; a Markdown table underlines it."""
    if len(body) and all(_RULE.fullmatch(cell) for cell in body[:1].rows()[0] if cell):
        body = body[1:]
    named = [(cells, name) for cells, name in zip(body.cells.columns, header, strict=True) if name]
    if len(named) > 1 and pc.any(pc.equal(*named[0])).as_py():
        repeats = np.all([mask(pc.equal(cells, name)) for cells, name in named], axis=0)
        if lines := Lines(body.lines[repeats][:9].tolist()):
            report.tell(N_("Lines that repeat the header were skipped: {lines}."), lines=lines)
            return body[~repeats]
    return body


def _check_lengths(body: CellGrid, length: int, report: Report, cases: bool) -> None:
    """A row of another length may have its cells under the wrong names."""
    used = [i for i, cells in enumerate(body.cells.columns) if cells.null_count < len(body)]
    short = body.lengths <= used[-1]  # empty columns at the end may be left off
    if used[-1] >= length:
        message = _(
            "Line {line} has {count} cells instead of {expected}. "
            "A value that holds the delimiter needs quotes around it."
        )
        row = min(mask(body.cells[i].is_valid()).argmax() for i in used if i >= length)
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
