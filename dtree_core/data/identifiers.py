"""Columns that name the rows. A tree would split on one and learn nothing."""

import re

import numpy as np
import pandas as pd

FEWEST_ROWS = 5  # in a shorter table, an ordinary column can be all-distinct by chance
_NAME = re.compile(
    r"(?i)(.*[ _.-])?(id|no\.?|#)|rid|index|row|.*(编号|序号|学号)|(?-i:.*[a-z]I[Dd])"
)


def find_identifiers(frame: pd.DataFrame, target: str) -> tuple[str, ...]:
    """All-distinct text and counters, provided that another column is left to learn from."""
    features = [name for name in frame.columns if name != target]
    found = tuple(name for name in features if _identifies(frame[name]))
    if len(found) < len(features):
        return found
    named = tuple(name for name in found if _NAME.fullmatch(name))
    return named if len(named) < len(features) else ()


def _identifies(column: pd.Series) -> bool:
    named = bool(_NAME.fullmatch(str(column.name)))
    known = column.dropna()
    if len(known) < (2 if named else max(FEWEST_ROWS, 0.9 * len(column))):
        return False
    if column.dtype.kind in "iuf":
        numbers = known.to_numpy(float)
        if named:
            return bool((numbers % 1 == 0).all()) and known.is_unique
        return numbers[0] in (0, 1) and bool((np.diff(numbers) == 1).all())
    return column.dtype.kind != "M" and known.is_unique
