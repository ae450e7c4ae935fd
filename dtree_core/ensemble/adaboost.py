"""AdaBoost (Freund and Schapire 1997; for more than two classes, SAMME by Zhu and others 2009).

Each tree pays more heed to the rows that the last one got wrong, and a better tree has more say.
"""

import math
import sys
from collections.abc import Generator
from functools import cached_property

import numpy as np

from dtree_core.ensemble.members import Ensemble, Round, answers_of
from dtree_core.tree.nodes import Tree
from dtree_core.tree.shared import SharedTable

ROUNDING = 1e-10
LEAST_SHARE = sys.float_info.epsilon  # or a row could fade to 0, and its mistakes pass for none


class AdaBoost(Ensemble):
    """`stopped` can be "perfect" (e = 0) or "chance" (e ≥ 1 − 1/K)."""

    def _run(self, shared: SharedTable) -> Generator[Round, None, None]:
        weights, rate = self.weights(0), self.spec.learning_rate or 1
        for round in range(self.spec.n_trees):
            tree = self._grow(shared, round, weights)
            error = float(weights[self.wrong(tree)].sum() / weights.sum())
            if error == 0:  # α is infinite, so this tree outvotes all the others
                self.stopped = "perfect"
                yield Round(tree, 1 + sum(each.say for each in self.rounds), error, math.inf)
                return
            if error > 1 - 1 / self.n_classes - ROUNDING:
                self.stopped = "chance"
                if round == 0:  # a useless tree is dropped, unless there is no other
                    yield Round(tree, 1.0, error, 0.0)
                return
            alpha = (
                rate * (math.log(1 - error) - math.log(error) + math.log(self.n_classes - 1)) / 2
            )
            yield (last := Round(tree, alpha, error, alpha))
            weights = self._reweighted(weights, last)

    @cached_property
    def n_classes(self) -> int:
        """K: those that have rows."""
        return len(np.unique(self.table.labels[self.table.labelled_rows]))

    def wrong(self, tree: Tree) -> np.ndarray:
        """[row]: does the tree give it another class than its own?"""
        return (answers_of(tree, self.numbers) != self.table.labels) & (self.table.labels >= 0)

    def _reweighted(self, weights: np.ndarray, each: Round) -> np.ndarray:
        """Wrong rows grow by exp(2α) against the others, and the total stays as it was."""
        if each.error == 0:
            return weights
        new = np.where(self.wrong(each.tree), weights, weights * math.exp(-2 * (each.alpha or 0)))
        return np.maximum(new / new.sum(), LEAST_SHARE * (weights > 0)) * weights.sum()

    def weights(self, round: int) -> np.ndarray:
        """They add up to the table's rows. `weights(round + 1)` is what a round leaves."""
        weights = super().weights(0)
        for each in self.rounds[:round]:
            weights = self._reweighted(weights, each)
        return weights
