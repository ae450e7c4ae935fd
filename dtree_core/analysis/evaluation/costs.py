"""Choosing a cut-off: the stops along the ROC curve, and what the mistakes cost at each."""

import math
from numbers import Real
from typing import NamedTuple

import numpy as np

from dtree_core.analysis.evaluation.metrics import Counts, Roc
from dtree_core.analysis.pruning.decisions import tidy_alpha
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _

MAX_COST = 1e12


class Costs(NamedTuple):
    """Of each of the two mistakes, in any one unit."""

    miss: float = 1
    false_alarm: float = 1

    def checked(self) -> "Costs":
        for cost in self:
            if not isinstance(cost, Real) or not 0 < cost <= MAX_COST:
                problem = _("The cost of a mistake must be above 0 and at most 10¹², not {value}.")
                raise DataError(problem.format(value=repr(cost)))
        return self

    def of(self, counts: Counts) -> float:
        return self.miss * counts.fn + self.false_alarm * counts.fp


class Suggestion(NamedTuple):
    positive: str
    cutoff: float
    counts: Counts  # on the tested rows, at that cut-off
    costs: Costs

    @property
    def cost(self) -> float:
        return self.costs.of(self.counts)


def cutoff_at(curve: Roc, point: int) -> float:
    """A short number that gives this point. It lies between two rows' probabilities."""
    high = min(float(curve.thresholds[point]), 1)
    low = float(curve.thresholds[point + 1]) if point + 1 < len(curve.thresholds) else 0
    return tidy_alpha(low, high) if low < high else high


def stops(curve: Roc) -> list[float]:
    """Cut-offs of two figures that lead along the curve, rising."""
    points = np.linspace(0, len(curve.thresholds) - 1, min(len(curve.thresholds), 1000))
    return sorted({float(f"{cutoff_at(curve, round(point)):.2g}") for point in points})


def cheapest(curve: Roc, positives: float, negatives: float, costs: Costs) -> tuple[float, Counts]:
    """Of equally cheap cut-offs, the highest."""
    found, alarms = curve.recall * positives, curve.false_alarm_rate * negatives
    totals = costs.miss * (positives - found) + costs.false_alarm * alarms
    if curve.thresholds[1] >= 1:  # no cut-off is above a probability of 1
        totals[0] = math.inf
    point = int(np.argmax(totals <= totals.min() * (1 + 1e-12)))
    tp, fp = found[point], alarms[point]
    counts = np.round([tp, fp, positives - tp, negatives - fp], 6).tolist()
    return cutoff_at(curve, point), Counts(*counts)
