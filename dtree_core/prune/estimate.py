"""C4.5's pessimistic estimate of the errors of a leaf."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from dtree_core.engine.compiler import kernel

EMPTY = 1e-6


class Confidence(NamedTuple):
    level: float  # CF
    z: float  # the normal quantile of 1 − CF


def confidence_of(level: float) -> Confidence:
    rounded = np.float32(level)  # as in J48, whose trees we match
    return Confidence(float(rounded), NormalDist().inv_cdf(float(np.float32(1) - rounded)))


@kernel
def estimated_errors(rows: float, errors: float, confidence: Confidence) -> float:
    """N·U(E, N), where U is the upper confidence limit of the error rate (Quinlan 1993).

    >>> round(estimated_errors(6, 0, confidence_of(0.25)) / 6, 3)
    0.206
    """
    if rows < EMPTY:
        return 0.0
    if confidence.level > 0.5:
        return errors
    if errors < 1:  # the normal approximation is poor here, so go in a line from 0 errors to 1
        with_one = normal_limit(rows, 1.0, confidence.z)
        return (1 - errors) * exact_limit(rows, confidence.level) + errors * with_one
    return normal_limit(rows, errors, confidence.z)


@kernel
def exact_limit(rows: float, level: float) -> float:
    """With no errors seen: N·p for the p at which (1 − p)^N = CF."""
    return rows * (1 - level ** (1 / rows))


@kernel
def normal_limit(rows: float, errors: float, z: float) -> float:
    """Wilson's upper limit, with half a row added for continuity."""
    h = errors + 0.5
    if h >= rows:
        return max(rows, errors)
    return rows * (h + z * z / 2 + z * math.sqrt(h * (1 - h / rows) + z * z / 4)) / (rows + z * z)
