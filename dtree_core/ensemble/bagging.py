"""Bagging (Breiman 1996): each tree learns from a bootstrap sample, and has one vote.

A random forest (Breiman 2001) is the same, with `max_features` among its trees' options.
"""

from collections.abc import Generator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dtree_core.analysis.evaluation.residuals import Residuals
from dtree_core.base.threads import spread
from dtree_core.ensemble.members import Ensemble, Round
from dtree_core.tree.shared import SharedTable


class OutOfBag(NamedTuple):
    """Each row is judged by the trees that never saw it. An error is as in `Ensemble.errors`."""

    errors: np.ndarray  # [round]: of the trees so far, together; NaN until a row has been left out
    alone: np.ndarray  # [round]: of that tree alone
    predicted: np.ndarray  # [row]: a class's position or a number; NaN if every tree drew it


class Bagging(Ensemble):
    def _run(self, shared: SharedTable) -> Generator[Round, None, None]:
        def grow(round: int) -> Round:
            return Round(self._grow(shared, round, self.weights(round)))

        yield from spread(grow, range(self.spec.n_trees), self.table.frame.size)

    def draws(self, round: int) -> np.ndarray:
        """[row]: how often it was drawn. There are as many draws as rows with a target."""
        rows, random = self.table.labelled_rows, np.random.RandomState(self.seed_of(round))
        return np.bincount(random.choice(rows, len(rows)), minlength=len(self.table.labels))

    def left_out(self, round: int) -> np.ndarray:
        return np.flatnonzero((self.draws(round) == 0) & (self.table.labels >= 0))

    def weights(self, round: int) -> np.ndarray:
        return self.table.weights * self.draws(round)

    @cached_property
    def out_of_bag(self) -> OutOfBag:
        weights, errors, alone = self.table.row_weights(self.table.frame), [], []
        total = np.zeros((len(weights), len(self.classes) or 1))
        judges, predicted = np.zeros(len(weights)), np.full(len(weights), np.nan)
        for round, each in enumerate(self.rounds):
            rows = self.left_out(round)
            ballots = self.ballots(each, self.numbers.take(rows, axis=1))
            total[rows] += ballots
            judges[rows] += 1
            predicted[rows] = self.codes(total[rows] / judges[rows, None])
            errors.append(self.mean_loss(predicted, self.actual, weights * (judges > 0)))
            alone.append(self.mean_loss(self.codes(ballots), self.actual[rows], weights[rows]))
        return OutOfBag(np.array(errors), np.array(alone), predicted)

    @property
    def out_of_bag_score(self) -> float | None:
        """As in scikit-learn: the accuracy or, for a number, R². None where it is undefined."""
        error, judged = self.out_of_bag.errors[-1], ~np.isnan(self.out_of_bag.predicted)
        if not judged.any():
            return None
        if not self.is_regression:
            return float(1 - error)
        weights = self.table.row_weights(self.table.frame)[judged]
        scores = Residuals(self.actual[judged], self.out_of_bag.predicted[judged], weights)
        return None if np.isnan(scores.r2) else scores.r2
