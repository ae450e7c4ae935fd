"""Could chance explain why one classifier gets more of the same rows right than another?"""

import math
from typing import Literal

import numpy as np

FEW_ROWS = 50  # below this, one row is worth more than two points of accuracy
Meaning = Literal["few_rows", "chance", "clear"]


def only_right(one: np.ndarray, other: np.ndarray) -> tuple[int, int]:
    """How many rows each alone gets right, given whether each gets each row right."""
    return int((one & ~other).sum()), int((other & ~one).sum())


def meaning(one: np.ndarray, other: np.ndarray) -> Meaning:
    """McNemar's test at 5%: were they equally good, those rows would divide like coin tosses."""
    if len(one) < FEW_ROWS:
        return "few_rows"
    ours, theirs = only_right(one, other)
    return "clear" if abs(ours - theirs) - 1 > 1.96 * math.sqrt(ours + theirs) else "chance"
