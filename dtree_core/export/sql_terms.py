"""Values, and conditions on a column, in SQL that means the same in SQLite and DuckDB."""

import math
from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from dtree_core.data.columns import Column
from dtree_core.data.reading.categories import fold, is_caseless
from dtree_core.data.reading.settings import MISSING
from dtree_core.export.standalone import plain_values
from dtree_core.text import escape
from dtree_core.tree.conditions import Between, Condition
from dtree_core.tree.splits import Split

_LONGEST_CHAIN = 40  # each operator is a level of the expression, and 1,000 is the limit
_LONGEST_LIST = 20  # of values to repeat at every leaf
_LAST_SECOND = 253_402_300_799  # of the year 9999
# SQLite holds booleans as 1 and 0, and DuckDB makes them of a file's Yes and No.
_TRUTHS = {"true": "1", "false": "0"}, {"yes": "true", "no": "false"}, {"t": "true", "f": "false"}
_GAP_LETTERS = "".join(sorted({*"".join(MISSING), *"NULL null None"}))  # none is a digit


def joined(terms: list[str], operator: str) -> str:
    while len(terms) > _LONGEST_CHAIN:
        starts = range(0, len(terms), _LONGEST_CHAIN)
        terms = [f"({operator.join(terms[at : at + _LONGEST_CHAIN])})" for at in starts]
    return operator.join(terms)


def number(value: float, double: bool = False) -> str:
    """Without an exponent DuckDB reads a decimal, which is a double's equal only if it is short.

    >>> number(75.0), number(0.1 + 0.2), number(0.5, double=True)
    ('75', '0.30000000000000004e0', '0.5e0')
    """
    text = repr(float(value)).removesuffix(".0")
    if abs(Fraction(text) - Fraction(value)) > Fraction(math.ulp(value)) * Fraction(499, 1000):
        text = f"{value:.17g}"  # so near halfway to the next double that SQLite may read that
    return text + "e0" if "e" not in text and (double or len(text) > 15) else text


def literals(column: Column) -> list[str]:
    """Each category. A column of SQL has one type, so a mixture is all text."""
    values = plain_values(column)
    kinds = set(map(type, values))
    if kinds == {bool}:
        return [str(value).upper() for value in values]
    if kinds <= {int, float}:
        return [str(value) if isinstance(value, int) else number(value) for value in values]
    return list(map(escape.sql_text, column.names))


class SqlColumn:
    def __init__(self, column: Column) -> None:
        self.column = column
        # SQLite takes a bare "name" that is not in the table for text, and gives no error.
        self.name = f"cases.{escape.sql_name(column.name)}"
        self.values = [] if column.is_numeric else literals(column)
        self.tidied, self.spellings = self._forgiving()

    def _forgiving(self) -> tuple[str, list[str]]:
        """The cell, and how each category may be spelt, as the reader would take them."""
        names = () if self.column.is_numeric else self.column.names
        lowered = [name.lower() for name in names]
        keys = set(lowered)
        are_apart = len(keys) == len(names)
        text = f"TRIM(CAST({self.name} AS TEXT))"
        for truths in _TRUTHS:
            if names and are_apart and keys <= truths.keys():
                return f"LOWER({text})", [f"'{name}', '{truths[name]}'" for name in lowered]
        if not self._is_text or any(name != name.strip() for name in names):
            return self.name, self.values
        if are_apart and all(x.isascii() and is_caseless(fold(x), keys) for x in names):
            return f"LOWER({text})", list(map(escape.sql_text, lowered))
        return text, self.values

    @property
    def _is_text(self) -> bool:
        return any(value.startswith("'") for value in self.values)

    def test(self, condition: Condition) -> str:
        """For a rule. It is empty if no value of the training table passes."""
        if isinstance(condition, Between):
            ends = (">", condition.low), ("<=", condition.high)
            return " AND ".join(self._compared(sign, end) for sign, end in ends if end)
        return _one_of(self.name, (self.values[code] for code in condition.passing))

    def part(self, condition: Condition, missing: float, unseen: float) -> str:
        """How much of a case passes: all, none, or a share."""
        if isinstance(condition, Between):
            cases = [
                (f"{self.name} IS NULL OR {self.is_blank}", missing),
                (self.test(condition), 1.0),
            ]
            otherwise = 0.0
        else:
            codes = condition.passing
            cases = [(self._spelt(codes), 1.0), (self._is_another(codes), 0.0)]
            cases += [(self._is_given, unseen)] * (unseen != missing)
            otherwise = missing
        whens = "".join(f"WHEN {test} THEN {_share(part)} " for test, part in cases if test)
        return f"CASE {whens}ELSE {_share(otherwise)} END" if whens else _share(otherwise)

    @property
    def is_blank(self) -> str:
        """For a number or a date. A database that loads a CSV file often keeps its gaps as text."""
        return f"{self._without_gap_letters} = ''"

    @property
    def is_unreadable(self) -> str:
        """For a number. SQLite would take the text 1,200 for 1, and $5 for 0."""
        plain = f"{self._without_gap_letters}, '0123456789+-.eE'"
        return f"TRIM({plain}) <> ''"

    @property
    def is_plain(self) -> str:
        """Can the rules read the cell as it is?"""
        if self.column.is_numeric:
            return f"{self._without_gap_letters} <> ''"
        return _one_of(self.name, self.values)

    @property
    def _without_gap_letters(self) -> str:
        return f"TRIM(CAST({self.name} AS TEXT), {escape.sql_text(_GAP_LETTERS)})"

    @property
    def flag(self) -> str:
        """A further column that says whether the value was seen, where the list is long."""
        if len(self.values) <= _LONGEST_LIST:
            return ""
        return f"{self._spelt(range(len(self.values)))} AS {self._flag_name}"

    @property
    def _flag_name(self) -> str:
        return escape.sql_name(f"{self.column.name} was seen")

    def _is_another(self, codes: list[int]) -> str:
        if len(self.values) > _LONGEST_LIST:
            return self._flag_name
        return self._spelt(code for code in range(len(self.values)) if code not in codes)

    @property
    def _is_given(self) -> str:
        if not self._is_text:
            return f"{self.name} IS NOT NULL"
        gaps = ", ".join(map(escape.sql_text, ("", *MISSING)))
        return f"TRIM(CAST({self.name} AS TEXT)) NOT IN ({gaps})"

    def _spelt(self, codes: Iterable[int]) -> str:
        return _one_of(self.tidied, (self.spellings[code] for code in codes))

    def _compared(self, sign: str, test: Split) -> str:
        cut = test.threshold or 0.0
        if self.column.kind != "date":  # SQLite would compare a number held as text by its letters
            return f"CAST({self.name} AS FLOAT8) {sign} {number(cut)}"
        # SQLite has dates only as ISO text, which sorts as they do.
        microseconds = round(min(cut, _LAST_SECOND) * 1e6)
        microseconds -= microseconds / 10**6 > cut
        moment = str(np.datetime64(microseconds, "us")).replace("T", " ")
        return f"REPLACE(CAST({self.name} AS TEXT), 'T', ' ') {sign} '{moment}'"


def _one_of(subject: str, values: Iterable[str]) -> str:
    listed = ", ".join(values)
    return listed and (f"{subject} IN ({listed})" if ", " in listed else f"{subject} = {listed}")


def _share(part: float) -> str:
    return number(part, double=part not in (0, 1))
