"""Does a row name the columns, or is it data like the rows below it?"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd

from dtree_core.data.reading.categories import fold
from dtree_core.data.reading.grid import Row
from dtree_core.data.reading.settings import MISSING

_NUMBER_OR_DATE = re.compile(r"[-+−(]?[$€£¥￥]?\.?\d[\d.,/:T\s-]*([eE][-+]?\d+)?[%)Z]?")


def names_columns(row: Row, below: list[Row], missing: Sequence[str]) -> bool:
    """Each column gives evidence. With none either way, the row is a header.

    >>> below = [("4.9", "setosa"), ("4.7", "setosa")]
    >>> names_columns(("length", "class"), below, ()), names_columns(("5.1", "setosa"), below, ())
    (True, False)
    """
    cells = [cell for cell in row if cell]
    if len(cells) > 2 and cells == [str(number) for number in range(len(cells))]:
        return True  # what pandas writes for columns without names
    found = clues(row, [other for other in below if other != row], missing)
    for_names, for_data = 2 * found["word above numbers"] + found["new value"], found["recurs"]
    # Years and doses make good names, so numbers count only when the words leave room for doubt.
    numbers = [float(cell) for cell in cells if cell.isdecimal()]
    like_years = not for_data and len(numbers) == found["number"] and numbers == sorted({*numbers})
    if not for_names or not (like_years or found["word above numbers"]):
        for_data += found["number"]
    return for_names >= for_data + bool(for_data and None in row[1:])


def gives_units(row: Row, below: list[Row], missing: Sequence[str]) -> bool:
    """Words above numbers, and nothing that a column could hold unless it is in brackets."""
    bare = tuple(None if cell and cell[0] in "([（" else cell for cell in row)
    found, others = clues(row, below, missing), clues(bare, below, missing)
    no_values = others.keys() <= {"word above numbers"} and not found["recurs"]
    return no_values and "word above numbers" in found


def names_known_columns(row: Row, like: pd.DataFrame) -> bool:
    """In a file of cases only the training table's names make a header: any other row is a case."""
    cells, names = [fold(cell) for cell in row if cell], {fold(str(name)) for name in like}
    if len(cells) == len(names & {*cells}):
        return True
    return bool(_words([row]) & names - _words(like.head(100).to_numpy(object)))


def names_other_columns(rows: list[Row], like: pd.DataFrame) -> bool:
    """Is this another table altogether, with its own names and no word in common?"""
    found = clues(rows[0], rows[1:], MISSING)
    named = found["word above numbers"] + found["new value"] and len(_words(rows[:1])) > 1
    return bool(named) and not _words(rows) & _words(like.head(100).to_numpy(object))


def _words(rows: Iterable[Iterable[Any]]) -> set[str]:
    cells = {str(cell) for row in rows for cell in row if pd.notna(cell)}
    return {fold(cell) for cell in cells if not _NUMBER_OR_DATE.fullmatch(cell)}


def clues(row: Row, below: list[Row], missing: Sequence[str]) -> Counter[str]:
    absent = {None, *missing}
    return Counter(
        _clue(cell, [other[i] for other in below if other[i] not in absent])
        for i, cell in enumerate(row)
        if cell and cell not in absent
    )


def _clue(cell: str, below: list) -> str:
    if not below:
        return ""
    if sum(bool(_NUMBER_OR_DATE.fullmatch(other)) for other in below[:50]) >= 0.8 * len(below[:50]):
        if _NUMBER_OR_DATE.fullmatch(cell):
            return "recurs" if below.count(cell) > 1 else "number"
        return "recurs" if cell in below else "word above numbers"
    if cell in below:
        return "recurs"
    return "new value" if len(set(below)) < 0.8 * len(below) else ""
