"""ID3 as the book has it. A row is a list that ends with its class.

>>> days = [["wet", "no"], ["dry", "yes"], ["dry", "yes"], ["wet", "no"]]
>>> entropy(days), information_gain(days, 0)
(1.0, 1.0)
>>> id3(days, ["road"])
{'road': {'wet': 'no', 'dry': 'yes'}}
"""

from collections import Counter
from math import log2
from typing import Any

Rows = list[list[Any]]
TINY = 1e-9  # gains this close differ only by rounding


def values(rows: Rows, column: int) -> list[Any]:
    """Each value once, in order of first appearance."""
    return list(dict.fromkeys(row[column] for row in rows))


def subset(rows: Rows, column: int, value: Any) -> Rows:
    return [row for row in rows if row[column] == value]


def entropy(rows: Rows) -> float:
    """H(S) = −Σ p log₂ p, where p is a class's share of the rows."""
    counts = Counter(row[-1] for row in rows).values()
    shares = [count / len(rows) for count in counts]
    return sum(-p * log2(p) for p in shares)


def information_gain(rows: Rows, column: int) -> float:
    """Gain(S, A) = H(S) − Σ |Sv| / |S| · H(Sv), over A's values v."""
    parts = [subset(rows, column, v) for v in values(rows, column)]
    remainder = sum(len(s) / len(rows) * entropy(s) for s in parts)
    return entropy(rows) - remainder


def majority_vote(rows: Rows, classes: list[Any]) -> Any:
    """The most common class. The first of `classes` wins a tie."""
    return max(classes, key=[row[-1] for row in rows].count)


def id3(table: Rows, attributes: list[str]) -> Any:
    """A class, or {attribute: {value: subtree}}."""
    classes = values(table, -1)

    def grow(rows: Rows, columns: list[int], parent: Rows) -> Any:
        if not rows:
            return majority_vote(parent, classes)  # empty branch
        if entropy(rows) == 0:
            return rows[0][-1]  # all of one class
        if not columns:
            return majority_vote(rows, classes)  # nothing to test
        gain = {}
        for column in columns:
            gain[column] = information_gain(rows, column)
        most = max(gain.values())
        if most < TINY:
            return majority_vote(rows, classes)  # nothing to gain
        best = next(c for c in columns if most - gain[c] < TINY)
        rest = [c for c in columns if c != best]
        branches = {
            value: grow(subset(rows, best, value), rest, rows)
            for value in values(table, best)  # not only in rows
        }
        return {attributes[best]: branches}

    if not table:
        raise ValueError("The table has no rows.")
    if any(len(row) != len(attributes) + 1 for row in table):
        raise ValueError("A row needs each attribute, then its class.")
    return grow(table, list(range(len(attributes))), table)
