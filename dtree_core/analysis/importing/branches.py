"""What the labels of a node's branches mean, in all their usual spellings."""

import math
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from pandas.api.types import is_list_like

from dtree_core.analysis.importing.records import Comparison, WrittenNode
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.columns import Column, name_of

OPPOSITE = {"=": "!=", "<=": ">", "<": ">=", "in": "not in"}
OPPOSITE |= {second: first for first, second in OPPOSITE.items()}
_SPELLINGS = {
    "<=": ("≤", "⩽", "≦", "=<", "小于等于", "不大于"),
    ">=": ("≥", "⩾", "≧", "=>", "大于等于", "不小于"),
    "!=": ("≠", "<>", "不等于"),
    "=": ("==", "等于"),
    "<": ("小于",),
    ">": ("大于",),
    "in": ("∈",),
    "not in": ("∉",),
}
_SIGNS = {spelling: sign for sign, others in _SPELLINGS.items() for spelling in (sign, *others)}
_SIGN = re.compile(
    "|".join(
        rf"(?<!\S){sign}(?=\s*[{{\[(])" if sign.endswith("in") else sign
        for sign in sorted(_SIGNS, key=len, reverse=True)
    )
)
_ANSWERS = dict.fromkeys(("yes", "y", "true", "t", "1", "是", "left"), True)
_ANSWERS |= dict.fromkeys(("no", "n", "false", "f", "0", "否", "不是", "right"), False)
_GAPS = ("nan", "none", "null", "<na>", "nat", "?", "", "na", "n/a")


def bare(text: Any) -> str:
    """For names that differ only in case, width, quotes or the spaces around them."""
    return unicodedata.normalize("NFKC", name_of(text)).strip().strip("'\"").casefold()


def is_gap(value: Any) -> bool:
    return bare(value) in _GAPS


def readings(text: str) -> list[tuple[str, Comparison]]:
    """Each way to take text as a name and a comparison, since a name may have a sign in it.

    >>> readings("density ≤ 0.381?")
    [('density', Comparison(sign='<=', operand='0.381'))]
    """
    text = text.translate(str.maketrans("＜＞＝", "<>="))
    return [
        (text[: sign.start()].strip(), Comparison(_SIGNS[sign[0]], _operand(text[sign.end() :])))
        for sign in islice(_SIGN.finditer(text), 8)
    ]


def _operand(text: str) -> str:
    return text.strip().rstrip("?？").strip() or text.strip()


def questions_in(node: WrittenNode) -> Iterator[tuple[str, list[Comparison]]]:
    """Each reading of a test such as `density<=0.381`, answered yes and no: name and branches."""
    answers = [_ANSWERS.get(bare(label)) for label, _child in node.branches]
    for name, asked in readings(str(node.feature)) if None not in answers else ():
        denied = Comparison(OPPOSITE[asked.sign], asked.operand)
        yield name, [asked if answer else denied for answer in answers]


def cuts_in(node: WrittenNode) -> Iterator[tuple[str, list[Comparison]]]:
    """The same for `density=0.381` or `density:0.381`, whose branches have the signs."""
    if not (found := re.fullmatch(r"(.+)[=:：]([^=:：]+)", str(node.feature))):
        return
    signs = [readings(str(label))[:1] for label, _child in node.branches]
    if all(each and not each[0][0] for each in signs):
        name, cut = found[1].strip(), found[2].strip()
        yield name, [Comparison(sign, operand or cut) for [(_name, (sign, operand))] in signs]


def number_in(written: Any) -> float:
    with suppress(ValueError, TypeError, OverflowError):
        if not math.isnan(number := float(written)):
            return number
    raise DataError(_("“{text}” is not a number.").format(text=str(written)[:80]))


def comparison_in(label: Any, column: Column) -> Comparison:
    """A category may itself be called `<=30`, so the column's own values come first."""
    if isinstance(label, Comparison):
        return label
    if not column.is_numeric and column.code(label) is not None:
        return Comparison("=", label)
    if isinstance(label, tuple) and len(label) == 2 and label[0] in _SIGNS:
        return Comparison(_SIGNS[label[0]], label[1])
    if isinstance(label, tuple | frozenset):
        return Comparison("in", [*label])
    for name, comparison in readings(label) if isinstance(label, str) else ():
        if bare(name) in ("", bare(column.name)):
            return comparison
    return Comparison("=", label)


def code_of(value: Any, column: Column) -> int | None:
    """A category's code. Printing may have changed its case, or made 1 into 1.0."""
    if (code := column.code(value)) is not None:
        return code
    spellings = {bare(value), re.sub(r"\.0*$", "", bare(value))}
    alike = [code for code, name in enumerate(column.names) if bare(name) in spellings]
    return alike[0] if len(alike) == 1 else None


def members_in(operand: Any, column: Column) -> list[Any]:
    """The values of `{Sunny, Rain}`, where a value may have a comma of its own."""
    if not isinstance(operand, str):
        return list(operand) if is_list_like(operand) else [operand]
    pieces, members = operand.strip()[1:-1].split(","), []
    while pieces:
        lengths = range(min(len(pieces), 8), 0, -1)
        whole = (n for n in lengths if column.code(",".join(pieces[:n]).strip()) is not None)
        length = next(whole, 1)
        members.append(",".join(pieces[:length]).strip())
        del pieces[:length]
    return [member for member in members if member]
