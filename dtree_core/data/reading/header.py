"""Does a row name the columns, or is it data like the rows below it?"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd

from dtree_core.base.i18n import N_
from dtree_core.data.notices import quoted, some
from dtree_core.data.reading.categories import fold
from dtree_core.data.reading.grid import ColumnHead, Row
from dtree_core.data.reading.settings import Report

_NUMBER_OR_DATE = re.compile(r"[-+−(]?[$€£¥￥]?\.?\d[\d.,/:T\s-]*([eE][-+]?\d+)?[%)Z]?")
_ORANGE_TYPE = re.compile(r"[cdst]|continuous|discrete|string|text|time")
_ORANGE_FLAGS = re.compile(r"((class|meta|ignore|weight|[cmiw]|[^=]+=.*)( +|$))+")
_ORANGE_NAME = re.compile(r"(?:([cmi]?[CDST]?|[CDST][cmi])#(?=\S))?(.*)", re.DOTALL)


def read_header(
    rows: list[Row], lines: list[int], report: Report, like: pd.DataFrame | None
) -> tuple[list[ColumnHead], int]:
    """A heading for each column, and the number of rows that they take."""
    header, missing = report.settings.header, report.settings.missing
    if header is not False and (declared := _orange_header(rows, lines)):
        report.tell(N_("The header is Orange's, so its types and flags are followed."), "header")
        return declared
    headings = [ColumnHead(name or "") for name in rows[0]]
    if header is None:
        header = names_columns(rows, missing) if like is None else _names_cases(rows, like, missing)
        if not header:
            report.tell(N_("The first row looks like data, so it is not used as names."), "header")
        elif like is None and len(rows) > 4 and _gives_units(rows[1:], missing):
            message = N_("A second line of header was skipped: {line}.")
            report.tell(message, "header", line=shown(rows[1:2]))
            return headings, 2
        elif like is None and clues(rows, missing)["recurs"]:
            message = N_("The first row is used as names, though it could be data: {row}.")
            report.tell(message, "header", row=shown(rows[:1]))
    return (headings, 1) if header else ([ColumnHead("")] * len(headings), 0)


def shown(rows: list[Row]) -> str:
    return some(quoted(" ".join(filter(None, row))) for row in rows)


def names_columns(rows: list[Row], missing: Sequence[str]) -> bool:
    """Each column gives evidence. With none either way, the first row is a header."""
    cells, found = [cell for cell in rows[0] if cell], clues(rows, missing)
    if len(cells) > 2 and cells == [str(number) for number in range(len(cells))]:
        return True  # what pandas writes for columns without names
    for_names, for_data = 2 * found["word above numbers"] + found["new value"], found["recurs"]
    # Years and doses make good names, so numbers count only when the words leave room for doubt.
    numbers = [float(cell) for cell in cells if cell.isdecimal()]
    like_years = not for_data and len(numbers) == found["number"] and numbers == sorted({*numbers})
    if not for_names or not (like_years or found["word above numbers"]):
        for_data += found["number"]
    return for_names >= for_data + bool(for_data and None in rows[0][1:])


def _gives_units(rows: list[Row], missing: Sequence[str]) -> bool:
    """Words above numbers, and nothing that a column could hold unless it is in brackets."""
    bare = tuple(None if cell and cell[0] in "([（" else cell for cell in rows[0])
    found, others = clues(rows, missing), clues([bare, *rows[1:]], missing)
    no_values = others.keys() <= {"word above numbers"} and not found["recurs"]
    return no_values and "word above numbers" in found


def has_known_names(row: Row, like: pd.DataFrame) -> bool:
    cells, names = [fold(cell) for cell in row if cell], {fold(str(name)) for name in like}
    only_names = len(cells) == len(names & {*cells})
    return only_names or bool(_words([row]) & names - _words(like.head(100).to_numpy(object)))


def _names_cases(rows: list[Row], like: pd.DataFrame, missing: Sequence[str]) -> bool:
    """Above cases, names are the training table's, unless this table shares no word with it."""
    found = clues(rows, missing)
    named = found["word above numbers"] + found["new value"] > 0 and len(_words(rows[:1])) > 1
    foreign = named and not _words(rows) & _words(like.head(100).to_numpy(object))
    return foreign or has_known_names(rows[0], like)


def _words(rows: Iterable[Iterable[Any]]) -> set[str]:
    cells = {str(cell) for row in rows for cell in row if pd.notna(cell)}
    return {fold(cell) for cell in cells if not _NUMBER_OR_DATE.fullmatch(cell)}


def clues(rows: list[Row], missing: Sequence[str]) -> Counter[str]:
    """How the first row's cells compare with those below. A repeat of the row shows nothing."""
    absent, below = {None, *missing}, [row for row in rows if row != rows[0]]
    return Counter(
        _clue(cell, [row[i] for row in below if row[i] not in absent])
        for i, cell in enumerate(rows[0])
        if cell and cell not in absent
    )


def _clue(cell: str, below: list) -> str:
    numbers = sum(bool(_NUMBER_OR_DATE.fullmatch(other)) for other in below[:50])
    numeric = below and numbers >= 0.8 * len(below[:50])
    if numeric and _NUMBER_OR_DATE.fullmatch(cell):
        return "recurs" if below.count(cell) > 1 else "number"
    if cell in below:
        return "recurs"
    return "word above numbers" if numeric else "new value" * (len({*below}) < 0.8 * len(below))


def _orange_header(rows: list[Row], lines: list[int]) -> tuple[list[ColumnHead], int] | None:
    """Rows of types and flags under the names, or letters before them, as in cD#play."""
    names = [name or "" for name in rows[0]]
    if len(rows) > 2:
        flagged = lines[2] == lines[1] + 1  # else the row of flags is empty
        types = [cell or "" for cell in rows[1]]
        flags = [cell or "" for cell in rows[2]] if flagged else [""] * len(names)
        # A type may list the column's values. Letters that recur below are data, such as mushrooms.
        typed = all(_ORANGE_TYPE.fullmatch(cell) or " " in cell for cell in types if cell)
        letters = [(i, cell) for i, cell in enumerate(types) if _ORANGE_TYPE.fullmatch(cell)]
        recurring = sum(any(row[i] == cell for row in rows[3:]) for i, cell in letters)
        plain = {"class", "meta", "ignore"} & {*flags} or 2 * recurring < len(letters)
        if typed and plain and all(_ORANGE_FLAGS.fullmatch(cell) for cell in flags if cell):
            kinds = ["d" if " " in cell else cell.replace("text", "s")[:1] for cell in types]
            roles = [{word[0] for word in cell.split() if "=" not in word} for cell in flags]
            return list(map(_heading, names, kinds, roles)), 2 + flagged
    parts = [_ORANGE_NAME.findall(name)[0] for name in names]
    if not any(prefix for prefix, _name in parts):
        return None
    return [_heading(name, re.sub("[a-z]", "", p).lower(), {*p}) for p, name in parts], 1


def _heading(name: str, kind: str, flags: set[str]) -> ColumnHead:
    left_out = kind == "s" or flags & {*"miw"}  # Orange never learns from strings
    role = "target" if "c" in flags else "ignore" * bool(left_out)
    return ColumnHead(
        name, {"c": "numeric", "d": "categorical", "s": "categorical"}.get(kind), role
    )
