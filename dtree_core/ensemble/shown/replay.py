"""What each round did to the rows that a screen can show, worked out once."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from dtree_core.base.recent import Recent
from dtree_core.data.columns import Column, cell_text
from dtree_core.draw import charts
from dtree_core.draw.shades import MeanScale, scale_around
from dtree_core.ensemble.adaboost import AdaBoost
from dtree_core.ensemble.bagging import Bagging
from dtree_core.ensemble.gradient import GradientBoosting
from dtree_core.ensemble.members import Ensemble, Round, answers_of

FIRST_ROWS = 100


class Replay:
    """A *place* is a position in `rows`: a long table's first rows, and a sample of the rest."""

    def __init__(self, ensemble: Ensemble, identifiers: Sequence[str] = ()) -> None:
        self.ensemble, self.rounds = ensemble, ensemble.rounds
        labelled = ensemble.table.labelled_rows
        self.rows = np.union1d(labelled[:FIRST_ROWS], labelled[charts.sample(len(labelled))])
        self.n_rows, self.is_whole = len(labelled), len(labelled) == len(self.rows)
        self.actual = ensemble.actual[self.rows]
        self.row_numbers = ensemble.table.frame.index.to_numpy()[self.rows] + 1
        self.identifier = next((x for x in identifiers if x not in ensemble.features), None)
        self.pictures = Recent(256)

        numbers = ensemble.numbers.take(self.rows, axis=1)
        # [round, place]: what that tree says, what the trees so far say, and how well they do
        self.answers = np.array([answers_of(each.tree, numbers) for each in self.rounds])
        stages = [self._summed_up(stage) for stage in ensemble.stages(numbers)]
        self.together, self.support = (np.array(part) for part in zip(*stages, strict=True))
        self.errors = ensemble.errors()

    def _summed_up(self, stage: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The support is the share of the votes for a row's own class, or else the number."""
        own = 0 if self.ensemble.is_regression else self.actual.astype(int)
        return self.ensemble.codes(stage), stage[np.arange(len(stage)), own]

    def draws(self, round: int) -> np.ndarray:
        assert isinstance(self.ensemble, Bagging)
        return self.ensemble.draws(round)[self.rows]

    @cached_property
    def judged(self) -> list[float]:
        """[round]: the weight of the rows that have been left out at least once."""
        bag = self.ensemble
        assert isinstance(bag, Bagging)
        weights, is_out = bag.table.row_weights(bag.table.frame), np.zeros(len(bag.actual), bool)
        totals = []
        for round in range(len(self.rounds)):
            if is_out.sum() < self.n_rows:
                is_out[bag.left_out(round)] = True
            totals.append(float(weights @ is_out))
        return totals

    @cached_property
    def weights(self) -> np.ndarray:
        """[round, place] in AdaBoost, as shares of 1. One more line has what the last leaves."""
        boost = self.ensemble
        assert isinstance(boost, AdaBoost)
        return self._history(boost.weights(0) / boost.weights(0).sum(), boost._reweighted)

    @cached_property
    def residuals(self) -> np.ndarray:
        """The same, in gradient boosting."""
        boost = self.ensemble
        assert isinstance(boost, GradientBoosting)
        return self._history(boost.residuals(0), boost._left)

    def _history(
        self, values: np.ndarray, after: Callable[[np.ndarray, Round], np.ndarray]
    ) -> np.ndarray:
        lines = [values[self.rows]]
        for each in self.rounds:
            lines.append((values := after(values, each))[self.rows])
        return np.array(lines)

    @cached_property
    def hardest(self) -> int:
        """The place of a row on which the trees disagree much."""
        if self.ensemble.is_regression:
            return int(self.answers.std(axis=0).argmax())
        return int(np.abs(self.support[-1] - 0.5).argmin())

    @cached_property
    def axes(self) -> tuple[Column, ...]:
        """The columns, if they are one or two of numbers, so that a chart can show everything."""
        columns = self.ensemble.table.columns
        return columns if len(columns) <= 2 and all(c.is_numeric for c in columns) else ()

    @cached_property
    def scale(self) -> MeanScale:
        """One for all the trees."""
        return scale_around(*(float(f(self.actual)) for f in (np.mean, np.std, np.min, np.max)))

    def cells(self, name: str, places: np.ndarray) -> list[str]:
        values = self.ensemble.table.frame[name].array.take(self.rows[places])
        return ["?" if pd.isna(value) else cell_text(value, 10) for value in values]
