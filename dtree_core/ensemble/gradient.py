"""Gradient boosting by squared error (Friedman 2001): each tree learns what the others leave."""

from collections.abc import Generator
from functools import cached_property

import numpy as np
import pandas as pd

from dtree_core.base.i18n import _
from dtree_core.data.weights import unused_name
from dtree_core.ensemble.members import Ensemble, Round, answers_of
from dtree_core.tree.shared import SharedTable


class GradientBoosting(Ensemble):
    """`stopped` can be "perfect": no residual is left."""

    def _run(self, shared: SharedTable) -> Generator[Round, None, None]:
        weights, residuals = self.weights(0), self.residuals(0)
        for round in range(self.spec.n_trees):
            if round and not residuals[weights > 0].any():
                self.stopped = "perfect"
                return
            tree = self._grow(shared, round, weights, self._as_target(residuals))
            yield (last := Round(tree, self.spec.learning_rate or 1))
            residuals = self._left(residuals, last)

    @cached_property
    def start(self) -> float:
        """The prediction before any tree: the mean, or 0 as in Li Hang's book."""
        rows = self.table.labelled_rows
        mean = np.average(self.actual[rows], weights=self.table.weights[rows])
        return float(mean) if self.spec.start == "mean" else 0.0

    def residuals(self, round: int) -> np.ndarray:
        """[row]: its target less the sum before that round. The last round leaves `round + 1`."""
        residuals = self.actual - self.start
        for each in self.rounds[:round]:
            residuals = self._left(residuals, each)
        return residuals

    def _left(self, residuals: np.ndarray, each: Round) -> np.ndarray:
        return residuals - each.say * answers_of(each.tree, self.numbers)

    def targets(self, round: int) -> pd.Series:
        return self._as_target(self.residuals(round))

    def _as_target(self, residuals: np.ndarray) -> pd.Series:
        return pd.Series(residuals, name=unused_name(_("Residual"), self.table.frame))

    def _combined(self, total: np.ndarray, says: float) -> np.ndarray:
        return self.start + total

    def _influence(self, each: Round) -> float:
        """The error that it removes: later trees have less left to explain."""
        costs = each.tree.contents.costs
        return float(costs[0] - each.tree.sum_over_leaves(costs)[0])
