"""Could chance explain why one model does better than another on the same rows?"""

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


def meaning_of_errors(one: np.ndarray, other: np.ndarray) -> Meaning:
    """The paired t-test at 5%, on each row's squared error by two regression models."""
    from scipy.special import stdtrit

    if len(one) < FEW_ROWS:
        return "few_rows"
    gaps = (one - other) / (max(one.max(), other.max()) or 1)
    margin = stdtrit(len(gaps) - 1, 0.975) * gaps.std(ddof=1) / math.sqrt(len(gaps))
    return "clear" if abs(gaps.mean()) > max(margin, 1e-12) else "chance"  # not by rounding alone
