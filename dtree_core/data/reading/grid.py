"""Cells as text, before anything is known about them. Arrow keeps this fast on large files."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.base.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS

ROWS = pa.list_(pa.string())
MOST_HEADINGS = 100
Row = tuple[str | None, ...]
Batch = tuple[pa.Array, np.ndarray]  # rows as lists of text, and their line numbers


@dataclass(frozen=True)
class ColumnHead:
    """A column's name, and what else the file declares about it."""

    name: str
    kind: str | None = None
    role: str = ""  # "target", "weights" or "ignore"
    values: list[str] | None = None
    date_format: str = ""


@dataclass(frozen=True)
class CellGrid:
    """Cells are trimmed, an empty cell is null, and empty rows are gone."""

    cells: pa.Table
    lines: np.ndarray  # where each row is in the file, from 1
    lengths: np.ndarray  # how many cells each row had, counting empty ones

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, rows: slice | np.ndarray) -> "CellGrid":
        cells = self.cells[rows] if isinstance(rows, slice) else self.cells.filter(rows)
        return CellGrid(cells, self.lines[rows], self.lengths[rows])

    def rows(self) -> list[Row]:
        return list(zip(*self.cells.to_pydict().values(), strict=True))


def batched(rows: Iterable[tuple[int, Sequence[str | None]]]) -> Iterator[Batch]:
    """Numbered rows, moved into Arrow a few at a time, as Python's strings are large."""
    rows = iter(rows)
    while batch := list(islice(rows, 5_000)):
        lines, cells = zip(*batch, strict=True)
        yield pa.array(cells, ROWS), np.array(lines)


def grid_of(batches: Iterable[Batch]) -> CellGrid:
    """Lay rows of any length side by side, stopping at a limit."""
    parts: list[CellGrid] = []
    width = 0
    for rows, lines in batches:
        cells = pc.utf8_trim_whitespace(rows.flatten())
        lengths = pc.list_value_length(rows).to_numpy()
        starts = np.cumsum(lengths) - lengths
        filled = pc.binary_length(cells).to_numpy() > 0
        row_of_filled = np.repeat(np.arange(len(rows)), lengths)[filled]
        if not len(kept := np.flatnonzero(np.bincount(row_of_filled))):
            continue
        width = max(width, int((np.flatnonzero(filled) - starts[row_of_filled]).max()) + 1)
        check_size(sum(map(len, parts)) + len(kept) - MOST_HEADINGS, width)
        starts, lengths, columns = starts[kept], lengths[kept], {}
        for position in range(width):
            where = np.minimum(starts + position, len(cells) - 1)
            empty = (position >= lengths) | ~filled[where]
            columns[str(position)] = cells.take(pa.array(where, mask=empty))
        parts.append(CellGrid(pa.table(columns), lines[kept], lengths))
    if not parts:
        raise DataError(_("The file is empty."))
    table = pa.concat_tables([part.cells for part in parts], promote_options="default")
    lines = np.concatenate([part.lines for part in parts])
    return CellGrid(table, lines, np.concatenate([part.lengths for part in parts]))


def check_size(rows: int, columns: int) -> None:
    cells = rows * columns
    for size, limit, message in (
        (rows, MAX_ROWS, _("The table has more than {limit:,} rows, which is the limit.")),
        (columns, MAX_COLUMNS, _("The table has more than {limit:,} columns, which is the limit.")),
        (cells, MAX_CELLS, _("The table has more than {limit:,} cells, which is the limit.")),
    ):
        if size > limit:
            raise DataError(message.format(limit=limit))


def mask(flags: pa.Array) -> np.ndarray:
    """Arrow's booleans as NumPy's, with null as False."""
    return np.asarray(flags.fill_null(False), dtype=bool)
