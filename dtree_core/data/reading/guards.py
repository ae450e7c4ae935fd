"""How text is kept as text in the files that this program writes, and found again in reading.

In CSV, an apostrophe guards a cell that a spreadsheet would run, and every cell of a column that
would be misread, such as 1.1 and 1.10. A workbook lists its columns of text in its properties.
"""

import io
import re
import zipfile
from typing import NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dtree_core.base.i18n import N_
from dtree_core.data.notices import quoted, some
from dtree_core.data.reading.settings import Report

GUARD = "'"
AUTHOR = "Decision Tree Explorer"
TEXT_COLUMNS = "Columns of text:"
_PROPERTIES = "docProps/core.xml"
# Apostrophes that were there already are passed over, so that they too come back.
_FORMULA = r"^'*\s*[-+=@]"
_SIGNED_NUMBER = r"^'*[-+]([\d.,]+([eE][-+]?\d+)?%?)?$"


class Unguarded(NamedTuple):
    names: list[str]
    cells: list[pa.ChunkedArray]
    literal: list[int]  # the positions of columns to take exactly as they stand


def guard_formulas(cells: pa.Array) -> pa.Array:
    """
    >>> guard_formulas(pa.array(["=1+1", "'=1+1", "-3.5", "'tis"])).to_pylist()
    ["'=1+1", "''=1+1", '-3.5', "'tis"]
    """
    return pc.if_else(_are_formulas(cells), guard_all(cells), cells)


def guard_all(cells: pa.Array) -> pa.Array:
    return pc.utf8_replace_slice(cells, 0, 0, GUARD)


def unguard(
    names: list[str], columns: list[pa.ChunkedArray], data: bytes, report: Report
) -> Unguarded:
    """Another program may have put the apostrophes there, so their removal is always told."""
    if data.startswith(b"PK"):
        return Unguarded(names, columns, _text_columns(data) or [])
    if GUARD.encode() not in data:
        return Unguarded(names, columns, [])
    found = Unguarded(_without_guards(pa.array(names, pa.string())).to_pylist(), [], [])
    changed = []
    for position, cells in enumerate(columns):
        if data.startswith("\ufeff".encode()) and pc.all(pc.starts_with(cells, GUARD)).as_py():
            found.literal.append(position)
            found.cells.append(pc.utf8_slice_codeunits(cells, 1))
        else:
            found.cells.append(_without_guards(cells))
        if found.cells[-1] is not cells or found.names[position] != names[position]:
            changed.append(quoted(found.names[position]))
    if changed:
        message = N_("The ' that keeps a cell as text in a spreadsheet was taken off in {columns}.")
        report.tell(message, columns=some(changed))
    return found


def expect_own_layout(data: bytes, report: Report) -> None:
    """Our own workbook has a row of names, and then nothing but data."""
    if _text_columns(data) is not None:
        plain = {"header": True, "skip_rows": 0, "skip_footer": 0}
        report.decide(**{k: v for k, v in plain.items() if getattr(report.settings, k) is None})


def as_written(cells: pa.ChunkedArray) -> pd.Categorical:
    codes, values = cells.to_pandas().factorize()
    return pd.Categorical.from_codes(codes, values)


def _are_formulas(cells: pa.Array) -> pa.Array:
    is_number = pc.match_substring_regex(cells, _SIGNED_NUMBER)
    return pc.and_not(pc.match_substring_regex(cells, _FORMULA), is_number)


def _without_guards(cells: pa.Array) -> pa.Array:
    guarded = pc.starts_with(cells, GUARD)
    if not pc.any(guarded).as_py():
        return cells
    formulas = _are_formulas(cells)
    if not pc.all(guarded.filter(formulas)).as_py():  # a bare formula shows that none is guarded
        return cells
    return pc.if_else(formulas, pc.utf8_slice_codeunits(cells, 1), cells)


def _text_columns(data: bytes) -> list[int] | None:
    """None unless this program was the last to save the workbook."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        with archive.open(_PROPERTIES) as file:
            properties = file.read(20_000).decode()
    except Exception:  # whatever is wrong with the file, the workbook's reader says it
        return None
    listed = re.search(rf">{TEXT_COLUMNS}((?: \d{{1,5}})*)<", properties)
    # Excel signs what it saves. Others keep the name, but date the parts; ours have no date.
    is_undated = archive.getinfo(_PROPERTIES).date_time[0] == 1980
    if not (listed and is_undated and f"<cp:lastModifiedBy>{AUTHOR}<" in properties):
        return None
    return [int(number) - 1 for number in listed[1].split()]
