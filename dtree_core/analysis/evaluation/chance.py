"""Could chance explain why one model does better than another on the same rows?"""

import math
from typing import Literal

import numpy as np

FEW_ROWS = 50  # below this, one row is worth more than two points of accuracy
Meaning = Literal["few_rows", "chance", "clear"]


def meaning(one: np.ndarray, other: np.ndarray, weights: np.ndarray) -> Meaning:
    """McNemar's test at 5%, given whether each gets each row right.

    Were they equally good, the rows that only one gets right would divide like coin tosses. A heavy
    row is still one toss, as a fold takes it whole.
    """
    if len(one) < FEW_ROWS:
        return "few_rows"
    gaps = (one.astype(float) - other) * weights / weights.mean()
    return "clear" if abs(gaps.sum()) - 1 > 1.96 * math.sqrt(gaps @ gaps) else "chance"


def meaning_of_errors(one: np.ndarray, other: np.ndarray, weights: np.ndarray) -> Meaning:
    """The paired t-test at 5%, on each row's squared error by two regression models."""
    from scipy.special import stdtrit

    if len(one) < FEW_ROWS:
        return "few_rows"
    gaps = (one - other) / (max(one.max(), other.max()) or 1) * weights / weights.mean()
    margin = stdtrit(len(gaps) - 1, 0.975) * gaps.std(ddof=1) / math.sqrt(len(gaps))
    return "clear" if abs(gaps.mean()) > max(margin, 1e-12) else "chance"  # not by rounding alone
