"""Making up a table in which every choice is clear.

A tree is planned, and rows are drawn to fit it. A column that would beat or nearly beat a planned
test is drawn again. The table is kept if the engine then grows the planned tree.
"""

import math
from collections import Counter
from functools import cache
from itertools import product
from random import Random
from typing import Any

import numpy as np
import pandas as pd

from dtree_core.base.i18n import _
from dtree_core.data.frames import settled
from dtree_core.explanation.explain import Explanation
from dtree_core.model import Model, fit_as_told
from dtree_core.options import PRESETS
from dtree_core.teach import quick_score
from dtree_core.teach.planned_tree import (
    FEWEST_IN_A_LEAF,
    PlannedTree,
    draw_plan,
    draw_rows,
    is_sensible,
)
from dtree_core.teach.quick_score import MISSING
from dtree_core.teach.rivals import lead_within_column
from dtree_core.teach.spec import ExerciseSpec
from dtree_core.teach.stories import NO_YES, Story

MARGIN = 0.03  # by which a test wins: far more than rounding by hand can lose
SMALL_MARGIN = 0.005  # where the number decides less
WEAKEST = 0.1  # a test that scores less is too easily beaten by chance
REDRAWS = 25  # after which it is quicker to plan another tree


class TableGenerator:
    """A planned tree and its table. A cell is a position in `Attribute.values`, or MISSING."""

    def __init__(self, chance: Random, spec: ExerciseSpec, story: Story) -> None:
        self.chance, self.spec, self.story = chance, spec, story
        self.options = PRESETS[spec.algorithm]
        self.attributes = (
            (*story.categorical[:-1], story.numeric) if spec.numeric else story.categorical
        )
        n_tests = 2 if spec.rows < 14 else 3
        while True:
            self.plan = draw_plan(chance, self.attributes, n_tests, spec.algorithm == "cart")
            self.deepest = max(self.plan.tests, key=lambda test: test.depth)
            # The row that loses its tested value is a spare one.
            spare = [chance.choice(self.deepest.children)] if spec.missing else []
            needed = FEWEST_IN_A_LEAF * len(self.plan.leaves) + len(spare)
            if self._is_sensible() and needed <= spec.rows:
                break
        self.rows = draw_rows(chance, self.plan, spec.rows, spare)
        self.gaps = self._draw_gaps(*spare) if spare else []
        self.cells: list[list[int]] = []
        self.rows_at = {
            test: [row for row, leaf in enumerate(self.rows) if leaf in leaves]
            for test in self.plan.tests[::-1]  # the small nodes are the quickest to fail
            for leaves in [test.leaves]
        }

    def _is_sensible(self) -> bool:
        return is_sensible(self.plan)

    def settle(self) -> Model | None:
        """The engine's tree, if it is the planned one and each choice in it is clear."""
        if 2 * sum(leaf.says_yes for leaf in self.rows) == len(self.rows):
            return None  # an entropy of exactly 1 takes no working
        bars = {test: self._planned_score(test) - MARGIN for test in self.rows_at}
        if min(bars.values()) < WEAKEST:
            return None
        for column in range(len(self.attributes)):
            drawn = (self._draw_column(column) for _attempt in range(REDRAWS))
            cells = next((cells for cells in drawn if self._stays_below(bars, column, cells)), None)
            if cells is None:
                return None
            self.cells.append(cells)
        labels = _categories([int(not leaf.says_yes) for leaf in self.rows], NO_YES[::-1])
        # A shared row leaves a fraction of the wrong class, which is no fun to chase further.
        depth = self.deepest.depth + 1 if self.spec.missing else None
        model = self._fit(self.story.target, labels, max_depth=depth)
        return model if self._is_as_planned(model) else None

    def new_case(self) -> pd.DataFrame:
        """A row for the deepest test. Its tested values are in the table, so its way is clear."""
        rows = list(zip(*self.cells, strict=True))
        cases = [
            case
            for row, leaf in zip(rows, self.rows, strict=True)
            if leaf in self.deepest.children and MISSING not in row
            for case in product(
                *(
                    [row[column]] if column in leaf.allowed else range(len(attribute.values))
                    for column, attribute in enumerate(self.attributes)
                )
            )
        ]
        case = self.chance.choice([case for case in cases if case not in rows] or cases)
        return pd.DataFrame(self._columns([[cell] for cell in case]))

    def _draw_gaps(self, spare: PlannedTree) -> list[tuple[int, int | None]]:
        """Two cells: one whose row the deepest test must share out, and one that no test meets."""
        shared = self.chance.choice([at for at, leaf in enumerate(self.rows) if leaf is spare])
        unmet = [
            (row, column)
            for row, leaf in enumerate(self.rows)
            for column in range(len(self.attributes))
            if column not in leaf.allowed and row != shared
        ]
        return [(shared, self.deepest.column), self.chance.choice(unmet)]

    def _draw_column(self, column: int) -> list[int]:
        values = self.attributes[column].values
        every = range(len(values))
        while True:
            cells = [
                MISSING
                if (row, column) in self.gaps
                else self.chance.choice(leaf.allowed.get(column, every))
                for row, leaf in enumerate(self.rows)
            ]
            # A student cannot know of a category that no row has.
            if isinstance(values, range) or set(cells) >= set(every):
                return cells

    def _tally(self, test: PlannedTree, cells: list[int]) -> quick_score.Tally:
        return Counter((cells[row], self.rows[row].says_yes) for row in self.rows_at[test])

    def _planned_score(self, test: PlannedTree) -> float:
        """It is the same however the cells are drawn, but for C4.5's penalty, which is guessed."""
        assert test.column is not None
        groups = [child.allowed[test.column] for child in test.children]
        tally = self._tally(test, self._draw_column(test.column))
        pays = self.options.threshold_penalty and self.attributes[test.column].is_numeric
        penalty = math.log2(len(tally) - 1) / tally.total() if pays else 0
        return quick_score.score(self.options, tally, groups, penalty)

    def _stays_below(self, bars: dict[PlannedTree, float], column: int, cells: list[int]) -> bool:
        is_numeric = self.attributes[column].is_numeric
        for test, bar in bars.items():
            scores = quick_score.all_scores(self.options, self._tally(test, cells), is_numeric)
            if max(scores[test.column == column :], default=0) > bar:
                return False
            if test is self.plan and len(scores) > 1 and scores[0] - scores[1] < SMALL_MARGIN:
                return False
        return True

    def _columns(self, cells: list[list[int]]) -> dict[str, object]:
        return {
            _(name): np.array([*values, np.nan])[codes]
            if isinstance(values, range)
            else _categories(codes, values)
            for (name, values), codes in zip(self.attributes, cells, strict=True)
        }

    def _fit(self, target: str, values: object, **options: Any) -> Model:
        numbers = np.arange(1, len(self.rows) + 1)
        columns = {_("ID"): numbers, **self._columns(self.cells), _(target): values}
        frame = settled(pd.DataFrame(columns))
        return fit_as_told(frame, _(target), self.spec.algorithm, (_("ID"),), **options)

    def _is_as_planned(self, model: Model) -> bool:
        """The same columns are tested on the same rows, clearly, and pruning changes nothing."""
        if not model.grown.n_leaves == model.tree.n_leaves == len(self.plan.leaves):
            return False
        planned = {(test.column, tuple(rows)) for test, rows in self.rows_at.items()}
        return all(
            (here.chosen.split.position, tuple(sorted(here.rows))) in planned and is_clear(here)
            for here in (model.explain(model.grown.node(id)) for id in model.grown.inner)
            if here.chosen and here.chosen.split
        )


def _categories(codes: list[int], names: tuple[str, ...]) -> pd.Categorical:
    return pd.Categorical.from_codes(codes, dtype=_dtype(tuple(map(_, names))))


@cache
def _dtype(names: tuple[str, ...]) -> pd.CategoricalDtype:
    """Kept, as making one costs pandas a good part of what the tree costs."""
    return pd.CategoricalDtype([*names])


def is_clear(explanation: Explanation) -> bool:
    """Would any careful student make the same choice at this node?"""
    best, *rivals = explanation.ranking
    is_regression = explanation.criterion.is_regression
    unit = explanation.impurity if is_regression else 1  # of the margins
    if best is not explanation.chosen or lead_within_column(explanation, best) < MARGIN * unit:
        return False
    if any(rival.score > best.score - MARGIN * unit for rival in rivals):
        return False
    average = explanation.average_gain
    if average is not None and 1e-9 < abs(best.gain - best.penalty - average) < SMALL_MARGIN:
        return False
    # The root's cuts are asked for; and of two cuts with one gain, each has its own ratio.
    if explanation.node.depth == 0 or explanation.criterion.ratio or is_regression:
        return all(lead_within_column(explanation, rival) > SMALL_MARGIN * unit for rival in rivals)
    return True
