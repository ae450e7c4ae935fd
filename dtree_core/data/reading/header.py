"""Does a row name the columns, or is it data like the rows below it?"""

import re
from collections.abc import Sequence

from dtree_core.data.reading.categories import fold

Row = tuple[str | None, ...]
_NUMBER_OR_DATE = re.compile(r"[-+−(]?[$€£¥￥]?\.?\d[\d.,/:T\s-]*([eE][-+]?\d+)?[%)Z]?")


def names_columns(
    row: Row,
    below: list[Row],
    missing: Sequence[str],
    known: Sequence[str] = (),
    unless_clear: bool = True,
) -> bool:
    """Each column gives evidence. With none either way, the answer is `unless_clear`.

    >>> below = [("4.9", "setosa"), ("4.7", "setosa")]
    >>> names_columns(("length", "class"), below, ()), names_columns(("5.1", "setosa"), below, ())
    (True, False)
    """
    cells = [cell for cell in row if cell]
    if 2 * len({*map(fold, cells)} & {*map(fold, known)}) >= len(cells):
        return True
    below = [other for other in below if other != row]
    if not below:
        return unless_clear and not known
    if len(cells) > 2 and cells == [str(number) for number in range(len(cells))]:
        return unless_clear  # what pandas writes for columns without names
    clues = _clues(row, below, missing)
    for_names = 2 * clues.count("word above numbers") + clues.count("new value")
    for_data = clues.count("value that recurs")
    # Years and doses make good names, so numbers count only when the words leave room for doubt.
    numbers = [float(cell) for cell in cells if cell.isdecimal()]
    like_years = len(numbers) == clues.count("number") and numbers == sorted(set(numbers))
    if not for_names or not (like_years or "word above numbers" in clues):
        for_data += clues.count("number")
    if not unless_clear:
        return for_names > 2 * for_data and for_names >= len(cells) / 2
    return for_names >= for_data and (for_names > 0 or not known)


def gives_units(row: Row, below: list[Row], missing: Sequence[str]) -> bool:
    """Is this a second line of header, with words wherever the rows below have numbers?"""
    clues = _clues(row, below, missing)
    if len(below) < 3 or "number" in clues or "value that recurs" in clues:
        return False
    return clues.count("word above numbers") >= (1 if row[-1] is None else 2)


def _clues(row: Row, below: list[Row], missing: Sequence[str]) -> list[str]:
    absent = {None, *missing}
    return [
        _clue(cell, [other[i] for other in below if other[i] not in absent])
        for i, cell in enumerate(row)
        if cell and cell not in absent
    ]


def _clue(cell: str, below: list) -> str:
    if not below:
        return ""
    if sum(bool(_NUMBER_OR_DATE.fullmatch(other)) for other in below[:50]) >= 0.8 * len(below[:50]):
        if _NUMBER_OR_DATE.fullmatch(cell):
            return "value that recurs" if below.count(cell) > 1 else "number"
        return "value that recurs" if cell in below else "word above numbers"
    values = set(below)
    if cell in values:
        return "value that recurs"
    return "new value" if len(values) < 0.8 * len(below) else ""
