"""Orange's headers: rows of types and flags under the names, or letters before them (cD#play)."""

import re

from dtree_core.data.reading.grid import Heading, Row

_TYPE = re.compile(r"[cdst]|continuous|discrete|string|text|time")
_FLAGS = re.compile(r"((class|meta|ignore|weight|[cmiw]|[^=]+=.*)( +|$))+")
_PREFIXED = re.compile(r"(?:([cmi]?[CDST]?|[CDST][cmi])#(?=\S))?(.*)", re.DOTALL)
_KINDS = {"c": "numeric", "d": "categorical", "s": "categorical"}


def declarations(rows: list[Row], lines: list[int]) -> tuple[list[Heading], int] | None:
    """The headings and how many rows they take, or None for an ordinary header."""
    names = [name or "" for name in rows[0]]
    if len(rows) > 2:
        flagged = lines[2] == lines[1] + 1  # else the row of flags is empty
        types = [cell or "" for cell in rows[1]]
        flags = [cell or "" for cell in rows[2]] if flagged else [""] * len(names)
        # A type may list the column's values. Letters that recur below are data, such as mushrooms.
        typed = all(_TYPE.fullmatch(cell) or " " in cell for cell in types if cell)
        letters = [(i, cell) for i, cell in enumerate(types) if _TYPE.fullmatch(cell)]
        recurring = sum(any(row[i] == cell for row in rows[3:]) for i, cell in letters)
        plain = {"class", "meta", "ignore"} & {*flags} or 2 * recurring < len(letters)
        if typed and plain and all(_FLAGS.fullmatch(cell) for cell in flags if cell):
            kinds = ["d" if " " in cell else cell.replace("text", "s")[:1] for cell in types]
            roles = [{word[0] for word in cell.split() if "=" not in word} for cell in flags]
            return list(map(_heading, names, kinds, roles)), 2 + flagged
    parts = [_PREFIXED.findall(name)[0] for name in names]
    if not any(prefix for prefix, _name in parts):
        return None
    return [_heading(name, re.sub("[a-z]", "", p).lower(), {*p}) for p, name in parts], 1


def _heading(name: str, kind: str, flags: set[str]) -> Heading:
    left_out = kind == "s" or flags & {*"miw"}  # Orange never learns from strings
    return Heading(name, _KINDS.get(kind), "target" if "c" in flags else "ignore" * bool(left_out))
