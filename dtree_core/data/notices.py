"""What the user should know about a table, kept untranslated until it is shown."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from dtree_core.base.i18n import _

MOST_EXAMPLES = 5
LONGEST_EXAMPLE = 40


@dataclass(frozen=True)
class Notice:
    """`str(notice)` is plain text in the current language. It may quote the user's cells."""

    message: str  # marked with N_
    fields: dict[str, object] = field(default_factory=dict)
    setting: str = ""  # the reading setting that would change it

    def __str__(self) -> str:
        return _(self.message).format(**self.fields)


@dataclass(frozen=True)
class Cells:
    """A field of a notice: the first few of some cells, each with its line."""

    examples: tuple[tuple[str, int], ...]
    count: int

    def __str__(self) -> str:
        one = _("{cell} (line {line})")
        cells = ", ".join(one.format(cell=quoted(cell), line=line) for cell, line in self.examples)
        more = self.count - len(self.examples)
        return _("{cells} and {count:,} more").format(cells=cells, count=more) if more else cells


class Lines(list[int]):
    """A field of a notice: line numbers, each called a line so that none reads as a count."""

    def __str__(self) -> str:
        return some(_("line {line}").format(line=line) for line in self)


def not_about(notices: Iterable[Notice], left_out: Iterable[str]) -> list[Notice]:
    """How a column's cells were read does not matter while the column is left out."""
    names = list(map(quoted, left_out))
    return [notice for notice in notices if notice.fields.get("column") not in names]


def quoted(value: object) -> str:
    text = " ".join(str(value).splitlines())
    return f"“{text if len(text) <= LONGEST_EXAMPLE else text[:LONGEST_EXAMPLE] + '…'}”"


def some(items: Iterable[object], most: int = MOST_EXAMPLES) -> str:
    """
    >>> some(range(9))
    '0, 1, 2, 3, 4, …'
    """
    first = [str(item) for item in islice(items, most + 1)]
    return ", ".join(first[:most] + ["…"] * (len(first) > most))
