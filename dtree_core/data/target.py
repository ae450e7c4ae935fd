"""Guessing the column to predict, from the columns' names and what they hold."""

import re
from functools import cache

import pandas as pd

from dtree_core.base.limits import MAX_CLASSES
from dtree_core.data.columns import encode, is_continuous, kind_of
from dtree_core.data.identifiers import identifies, is_named_as_id, sample_of
from dtree_core.data.names import is_unnamed, words

LONG_TABLE = 50  # rows; a shorter table is taken to end with its class, as in the books

# These are matched against a whole name, in lower-case words.
_TARGET = re.compile(r"(target|label)s?( (class|variable|name))?|class ?label|y|标签|目标(变量)?")
_CLASS = re.compile(r"class(es|e|ification| name| type)?|clase|klasse|类别|類別|分类|类")
_OUTCOME = re.compile(
    r"(is |has )?(surviv(ed|al)|churn(ed)?|exited|attrition|fraud(ulent)?|spam|defaulted|bankrupt)"
    r"( (flag|label|status|found|reported))?|diagnosis|outcome|decision|approved|admit(ted)?|passed"
    r"|purchased|edib(le|ility)|poisonous|satisfaction|loan status|death event|heart ?disease"
    r"|play( ?(tennis|golf))?"
    r"|(是否)?(流失|违约|离职|欺诈|患病|存活|幸存|生还|好瓜)|诊断(结果)?"
)
_HINT = re.compile(
    r"species|variety|cultivar|default|result|response|status|quality|grade|stroke|left"
    r"|是否.*|.*结果|品种"
)
_HINT_IF_FIRST = re.compile(r"type|kind|category|letter|digit|party|类型|种类")
_AMOUNT = re.compile(r"(.* )?(price|charges|cost|salary|sales|profit|score|mpg)|.*(价格|房价|成绩)")
_YES_OR_NO = {"yes", "no", "y", "n", "true", "false", "t", "f", "0", "1", "是", "否"}


def guess_target(frame: pd.DataFrame, task: str | None = None) -> str:
    """Asking for regression changes the guess only where that is no amount."""
    guess = _likeliest(frame)
    cells = frame[guess]
    if task != "regression" or (kind_of(cells) == "numeric" and not _is_yes_or_no(cells)):
        return guess
    return _likeliest_amount(frame) or guess


def _is_yes_or_no(numbers: pd.Series) -> bool:
    return bool(numbers.dropna().isin([0, 1]).all())


def _likeliest_amount(frame: pd.DataFrame) -> str | None:
    """Numbers named as the target or as a price, or else the last that are not just 0 and 1."""
    names = list(frame.columns)

    def rank(name: str) -> tuple[bool, ...]:
        text = words(name)
        is_target = bool(_TARGET.fullmatch(text)) and not _is_coordinate(frame, name)
        is_price, is_varied = bool(_AMOUNT.fullmatch(text)), frame[name].nunique() > 2
        return is_target, is_varied, is_price, is_price and name in (names[0], names[-1])

    numeric = (name for name in names[::-1] if kind_of(frame[name]) == "numeric")
    varied = (name for name in numeric if frame[name].nunique() > 1)
    return max((name for name in varied if not identifies(frame, name)), key=rank, default=None)


def _likeliest(frame: pd.DataFrame) -> str:
    """A column named as the class, or else the last one that could be a class."""

    @cache
    def values(name: str) -> set[str]:
        return _classes(frame, name)

    names = list(frame.columns)
    if named := _named_as_class(frame):
        return named
    last = next((name for name in names[::-1] if values(name) or _is_amount(frame, name)), None)
    if last is None:
        return names[-1]
    first = next(name for name in names if name == last or not identifies(frame, name))
    if all(map(is_unnamed, names)):
        return first if values(first) and _has_class_first(frame, first, last) else last
    is_answer = values(last) and values(last) <= _YES_OR_NO
    is_price = _AMOUNT.fullmatch(words(last)) and not _is_text(frame[last])
    if is_answer or is_price or _HINT.fullmatch(words(last)):
        return last
    if values(last) and len(frame) < LONG_TABLE:
        return last
    hinted = [name for name in names if _HINT.fullmatch(words(name))]
    hinted += [first] if _HINT_IF_FIRST.fullmatch(words(first)) else []
    if not values(last):  # a measurement gives way to the only column of words
        worded = [name for name in names if _is_text(frame[name]) and values(name)]
        hinted += worded if len(worded) == 1 else []
    return next(filter(values, hinted), last)


def _named_as_class(frame: pd.DataFrame) -> str | None:
    names = list(frame.columns)
    ranks = {}
    for name in names:
        text = words(name)
        if _is_coordinate(frame, name):
            continue
        is_target, is_outcome = bool(_TARGET.fullmatch(text)), bool(_OUTCOME.fullmatch(text))
        if is_target or is_outcome or _CLASS.fullmatch(text):
            if name == names[-1]:
                return name
            if _classes(frame, name) or (text == "target" and _is_amount(frame, name)):
                # Beside "survived", a "class" in the middle is the class of the ticket.
                ranks[name] = is_target, name == names[0], is_outcome
    return max(ranks, key=ranks.__getitem__, default=None)


def _is_coordinate(frame: pd.DataFrame, name: str) -> bool:
    is_paired = words(name) == "y" and "x" in map(words, frame.columns)
    return is_paired and kind_of(frame[name]) == "numeric"


def _has_class_first(frame: pd.DataFrame, first: str, last: str) -> bool:
    """Many UCI files do, and nothing in them says so. The class is the end that stands out."""
    names = list(frame.columns)
    if first == last:
        return True
    ours, theirs = _classes(frame, first), _classes(frame, last)
    if _are_alike(ours, _classes(frame, names[names.index(first) + 1])):
        return False
    if not theirs or _are_alike(theirs, _classes(frame, names[names.index(last) - 1])):
        return True
    return (
        _is_text(frame[first])
        and len(ours) == 2
        and (
            len(theirs) > 5 if _is_text(frame[last]) else 2 < len(theirs) <= 20 and _one_text(frame)
        )
    )


def _one_text(frame: pd.DataFrame) -> bool:
    return sum(_is_text(cells) for _name, cells in frame.items()) == 1


def _are_alike(these: set[str], those: set[str]) -> bool:
    return len(these & those) > len(these | those) / 2


def _classes(frame: pd.DataFrame, name: str) -> set[str]:
    """The column's values, or none if it is constant, a measurement, an ID or free text."""
    cells = sample_of(frame[name])
    if is_continuous(cells) or kind_of(cells) == "date":
        return set()
    found = _values(cells)
    if len(found) < 2:  # the sample may have missed a rare class
        found = _values(frame[name])
    if not 2 <= len(found) <= MAX_CLASSES:
        return set()
    # In a few rows, each may well have a class of its own.
    is_doubted = len(frame) >= 8 or is_named_as_id(name)
    return set() if is_doubted and identifies(frame, name) else found


def _values(cells: pd.Series) -> set[str]:
    column, codes = encode(str(cells.name), cells, "categorical")
    return {column.names[code].lower() for code in pd.unique(codes) if code >= 0}


def _is_amount(frame: pd.DataFrame, name: str) -> bool:
    cells = sample_of(frame[name])
    return kind_of(cells) == "numeric" and is_continuous(cells) and not identifies(frame, name)


def _is_text(cells: pd.Series) -> bool:
    is_categorical = kind_of(cells) == "categorical"
    return is_categorical and not all(map(str.isdigit, _values(sample_of(cells))))
