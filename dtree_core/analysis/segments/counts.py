"""The rows in each leaf. A row is in one leaf, whole, and class weights have no say."""

from typing import Any, NamedTuple

import numpy as np

from dtree_core.analysis.evaluation.results import Evaluation, evaluation_of
from dtree_core.model import Model


class Tally(NamedTuple):
    """[leaf], from left to right. NaN is undefined."""

    rows: np.ndarray
    sums: np.ndarray  # the rows of the positive class or, in regression, the target's sum
    has_gaps: bool  # does any row lack a value that the tree tests?
    has_lift: bool  # a ratio of means says nothing where values can be negative

    @property
    def shares(self) -> np.ndarray:
        return self.rows / self.rows.sum()

    @property
    def overall(self) -> float:
        return float(self.sums.sum() / self.rows.sum())

    @property
    def rates(self) -> np.ndarray:
        """Or, in regression, the means."""
        return self.sums / np.where(self.rows > 0, self.rows, np.nan)

    @property
    def lifts(self) -> np.ndarray:
        return self.rates / (self.overall if self.has_lift and self.overall else np.nan)


class Segments:
    """`held_out` is the model's own tree, evaluated on test rows."""

    def __init__(self, model: Model, held_out: Evaluation | None, positive: Any = None) -> None:
        self.model, self.tested = model, held_out
        is_mean = model.is_regression and positive is None
        self.positive = None if is_mean else model.class_position(positive)
        self.training = self._tally(evaluation_of(model, None))
        self.held_out = held_out and self._tally(held_out)

    def _tally(self, rows: Evaluation) -> Tally:
        tree, actual = self.model.tree, rows.actual
        numbers = self.model.table.numbers(rows.frame.take(rows.rows), tree.columns_used)
        leaves = tree.leaves_for(numbers) - 1
        amounts = actual if self.positive is None else actual == self.positive
        return Tally(
            np.bincount(leaves, rows.weights, tree.n_leaves),
            np.bincount(leaves, rows.weights * amounts, tree.n_leaves),
            bool(np.isnan(numbers[tree.columns_used]).any()),
            bool(amounts.min() >= 0),
        )
