"""Columns that only name the rows. A tree would split on one and learn nothing."""

import re
from collections.abc import Collection
from itertools import takewhile

import numpy as np
import pandas as pd

from dtree_core.data.columns import encode, is_continuous, kind_of
from dtree_core.data.names import is_unnamed, words

FEWEST_ROWS = 5  # in a shorter table, an ordinary column can be all-distinct by chance
MANY_VALUES = 20  # more than any column of a table that is worked by hand
SAMPLE = 20_000

_WHO = "customer|client|user|patient|subject|student|employee|person|member|passenger|account"
_WHAT = (
    "row|record|serial|case|roll|phone|ticket|order|invoice|sample code|cust|emp|obj"
    "|transaction|booking|policy|claim|application"
)
_PERSON = re.compile(
    rf"id|({_WHO}) ?(id|number|num|no|name)|(sur|last |first |full )name|学号|姓名"
)
_ID = re.compile(rf"(.* )?(uu|gu|r)?id|id .*|({_WHAT}) ?(id|number|num|no)|.*(编号|序号|工号|单号)")
_INDEX = re.compile(r"((Column |Unnamed: )[\d.]+)?")  # but not 0, or 2024, which are names
_COUNTER = re.compile(r"(.* )?(no|nr|#)|index|idx|row|rownames|s ?n|level 0|obs|seq|serial")


def find_identifiers(
    frame: pd.DataFrame, target: str, ignore: Collection[str] = ()
) -> tuple[str, ...]:
    """A hand-sized table always keeps a column to learn from."""
    features = [name for name in frame.columns if name != target and name not in ignore]
    found = tuple(name for name in features if identifies(frame, name, target))
    if len(found) < len(features) or len(frame) >= MANY_VALUES:
        return found
    named = tuple(name for name in found if is_named_as_id(name))
    return named if len(named) < len(features) else ()


def is_named_as_id(name: str) -> bool:
    return any(pattern.fullmatch(words(name)) for pattern in (_PERSON, _ID, _COUNTER))


def identifies(frame: pd.DataFrame, name: str, target: str | None = None) -> bool:
    """A number needs more than distinct values to be an ID: measurements have those too."""
    cells, kind = frame[name], kind_of(frame[name])
    if kind == "categorical":
        classes = None if target is None else frame[target]
        return _is_id_by_name(cells) or _is_too_rare(cells, classes)
    return kind == "numeric" and (_is_id_by_name(cells) or _is_unnamed_index(frame, name))


def sample_of(cells: pd.Series) -> pd.Series:
    """Enough cells to judge a large column by, and the same ones every time."""
    if len(cells) <= SAMPLE:
        return cells
    return cells.take(np.random.RandomState(0).randint(len(cells), size=SAMPLE))


def _is_id_by_name(cells: pd.Series) -> bool:
    """It may repeat. But the ID of a shop or a region, with many rows each, is a feature."""
    name = words(str(cells.name))
    if not is_named_as_id(str(cells.name)) or not _is_text_or_whole(cells):
        return False
    n_rows, n_values = _rows_and_values(cells)
    if n_values >= max(2, 0.8 * n_rows):
        return True
    if _PERSON.fullmatch(name):
        return n_values >= 10 or (n_values >= FEWEST_ROWS and n_rows <= 3 * n_values)
    return bool(_ID.fullmatch(name)) and n_values >= 10 and n_rows <= 3 * n_values


def _is_unnamed_index(frame: pd.DataFrame, name: str) -> bool:
    cells = frame[name]
    if not is_unnamed(name) or not _is_text_or_whole(sample_of(cells)):
        return False
    if not all(map(is_unnamed, frame.columns)):  # pandas and R leave their index without a name
        leading = list(takewhile(_INDEX.fullmatch, frame.columns))
        is_index = name in leading and 2 * len(leading) <= frame.shape[1]
        return is_index and 2 * cells.nunique() >= max(len(cells), FEWEST_ROWS)
    # A long file with no names at all often begins with a line number or a serial number.
    if name != frame.columns[0] or len(cells) < 50 or cells.hasnans:
        return False
    is_serial = cells.median() >= 100_000 and cells.nunique() >= 0.9 * len(cells)
    return is_serial or bool((np.diff(cells.to_numpy(float)) == 1).all())


def _is_too_rare(cells: pd.Series, classes: pd.Series | None) -> bool:
    """Nearly unique, or with so few rows for each value that chance decides their class."""
    n_rows, n_values = _rows_and_values(sample_of(cells))
    if len(cells) > SAMPLE:
        if n_rows > 40 * n_values:  # the whole column can only have more rows for each value
            return False
        n_rows, n_values = _rows_and_values(cells)
    if n_rows < FEWEST_ROWS:
        return False
    rows_each = n_rows / n_values
    if n_values < MANY_VALUES:
        return rows_each <= (1.25 if n_rows >= 10 else 1)
    if rows_each < 2:
        return True
    is_rare = rows_each < (20 if n_values >= 100 else 5)
    # The rarer the values, the more clearly they must go with the class.
    return is_rare and classes is not None and _agreement(cells, classes) < 0.5 / rows_each


def _agreement(cells: pd.Series, classes: pd.Series) -> float:
    """How well a row's class is told by another row with its value: 0 by chance, 1 always."""
    if is_continuous(classes):
        classes = (classes > classes.median()).where(classes.notna())
    rows = pd.DataFrame({"value": _codes(cells), "class": _codes(classes)})
    rows = rows[(rows >= 0).all(axis="columns")]
    chance = (rows["class"].value_counts(normalize=True) ** 2).sum()
    if rows.empty or chance == 1:
        return 0.0
    others = rows.groupby("value")["class"].transform("size") - 1
    alike = rows.groupby(["value", "class"])["class"].transform("size") - 1
    return float((alike / others - chance)[others > 0].sum() / (len(rows) * (1 - chance)))


def _codes(cells: pd.Series) -> np.ndarray:
    return encode(str(cells.name), cells, "categorical")[1]


def _rows_and_values(cells: pd.Series) -> tuple[int, int]:
    codes = _codes(cells)
    counts = np.bincount(codes[codes >= 0])
    return int(counts.sum()), int(np.count_nonzero(counts))


def _is_text_or_whole(cells: pd.Series) -> bool:
    return kind_of(cells) == "categorical" or bool((cells.dropna() % 1 == 0).all())
