"""What every ensemble has: a tree from each round, and the answer that they give together."""

import math
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from dtree_core.analysis.evaluation.folds import Progress
from dtree_core.analysis.evaluation.importance import importances
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.base.limits import MAX_ENSEMBLE_NODES
from dtree_core.data.columns import Column
from dtree_core.data.frames import understood_cases
from dtree_core.data.table import require_columns
from dtree_core.data.weights import ROW_WEIGHT, require_some_weight, unused_name
from dtree_core.ensemble.spec import Spec
from dtree_core.model import Model
from dtree_core.options import Options
from dtree_core.prune.methods import prune
from dtree_core.recipe import Recipe
from dtree_core.tree.contents import Contents
from dtree_core.tree.nodes import Tree
from dtree_core.tree.shared import SharedTable

MOST_KEPT = 16  # members as models, since each holds a table
CLASSES_PER_NODE = 10  # with more, a node's counts take as much memory as another node


class Round(NamedTuple):
    tree: Tree
    say: float = 1.0  # the weight of its vote, or the factor on its number
    error: float | None = None  # AdaBoost's e and α
    alpha: float | None = None


class Ensemble(ABC):
    """Rounds are counted from 0, and rows are positions in `table.frame`."""

    stopped: str | None = None  # why there are fewer trees than were asked for

    def __init__(
        self,
        recipe: Recipe,
        spec: Spec,
        progress: Progress | None = None,
    ) -> None:
        """Of `recipe`, only the table counts. `progress` may raise an exception to stop the run."""
        self.spec = spec
        self.recipe = replace(recipe, algorithm=spec.algorithm, options=spec.options, edits=())
        # Every tree has all the classes and values, whichever of them its own rows have.
        frame = self.recipe.declared()[0]
        plain = Options(spec.options.criterion, class_weights=spec.options.class_weights)
        self.table = replace(self.recipe, frame=frame, options=plain).rows()[0]
        self.options = replace(spec.options_for(len(self.table.columns)), class_weights=None)

        shared, n_nodes = SharedTable(self.table), 0
        limit = MAX_ENSEMBLE_NODES // math.ceil((len(self.classes) or 1) / CLASSES_PER_NODE)
        self.rounds: list[Round] = []
        with shared.at_full_speed(spec.n_trees), closing(self._run(shared)) as rounds:
            for each in rounds:
                self.rounds.append(each)
                if (n_nodes := n_nodes + each.tree.n_nodes) > limit:
                    problem = _("The trees would have over {limit:,} nodes. Use fewer, or smaller.")
                    raise DataError(problem.format(limit=limit))
                if progress:
                    progress(len(self.rounds), spec.n_trees)
        self.trees = Members(self)

    @abstractmethod
    def _run(self, shared: SharedTable) -> Generator[Round, None, None]: ...

    def weights(self, round: int) -> np.ndarray:
        """[row]: how heavy it was for that round's tree."""
        return self.table.weights * (self.table.labels >= 0)

    def targets(self, round: int) -> pd.Series | None:
        """What that round's tree learnt, where it is not the table's target."""
        return None

    # The members

    def seed_of(self, round: int) -> int:
        return int(np.random.SeedSequence([self.spec.seed, round]).generate_state(1)[0])

    def recipe_of(self, round: int) -> Recipe:
        return self._recipe(round, self.weights(round), self.targets(round))

    def _options(self, round: int) -> Options:
        options = self.options
        return replace(options, seed=self.seed_of(round)) if options.uses("seed") else options

    def _recipe(self, round: int, weights: np.ndarray, targets: pd.Series | None) -> Recipe:
        frame, target, ignore = self.table.frame.copy(deep=False), self.target, self.recipe.left_out
        if targets is not None:
            target, ignore = str(targets.name), (*ignore, target)
            frame[target] = targets.to_numpy()
        name = self.table.weight_column or unused_name(ROW_WEIGHT, frame)
        frame[name], ignore = weights, tuple(dict.fromkeys([*ignore, name]))
        options, validation = self._options(round), self.recipe.validation
        validation = validation if targets is None else None  # those rows have no residuals
        return Recipe(frame, target, ignore, self.spec.algorithm, options, validation, (), name)

    def _grow(
        self, shared: SharedTable, round: int, weights: np.ndarray, targets: pd.Series | None = None
    ) -> Tree:
        """The tree of `recipe_of(round)`, as a rule without encoding or sorting anything."""
        if not shared.suits(options := self._options(round)):
            return Model(self._recipe(round, weights, targets)).tree
        table = shared.table_with(weights, targets)
        return prune(shared.grow(table, options), table, options, None)[0]

    # The table

    @property
    def target(self) -> str:
        return self.table.target.name

    @property
    def features(self) -> list[str]:
        return [column.name for column in self.table.columns]

    @property
    def is_regression(self) -> bool:
        return self.options.is_regression

    @property
    def classes(self) -> tuple[str, ...]:
        return () if self.is_regression else self.table.target.names

    @cached_property
    def numbers(self) -> np.ndarray:
        """[column, row]: the table's own rows, as `Tree.probabilities` takes them."""
        return self.table.numbers(self.table.frame, range(len(self.table.columns)))

    @cached_property
    def actual(self) -> np.ndarray:
        """[row]: the position of its class, or its number. NaN if it has none."""
        return self.table.target.numbers(self.table.frame[self.target])

    # Answers

    @cached_property
    def columns_used(self) -> list[int]:
        return sorted({position for each in self.rounds for position in each.tree.columns_used})

    @property
    def tested(self) -> list[Column]:
        return [self.table.columns[position] for position in self.columns_used]

    @property
    def contents(self) -> Contents:
        """For reading answers, which is the same in every tree."""
        return self.rounds[0].tree.contents

    def understand(self, cases: pd.DataFrame, *others: Column) -> pd.DataFrame:
        return understood_cases(cases, self.tested, others, self.table.habits)

    def numbers_of(self, cases: pd.DataFrame) -> np.ndarray:
        """As `numbers`, for cases that are understood."""
        return self.table.numbers(cases, self.columns_used)

    def ballots(self, each: Round, numbers: np.ndarray) -> np.ndarray:
        """[case, class]: a tree's say, under the class that it predicts; or times its number."""
        answers = answers_of(each.tree, numbers)
        if self.is_regression:
            return each.say * answers[:, None]
        return each.say * (answers[:, None] == np.arange(len(self.classes)))

    def stages(self, numbers: np.ndarray) -> Iterator[np.ndarray]:
        """After each tree, [case, class]: the share of the votes; or [case, 1]: the number."""
        total, says = np.zeros((numbers.shape[1], len(self.classes) or 1)), 0.0
        for each in self.rounds:
            total, says = total + self.ballots(each, numbers), says + each.say
            yield self._combined(total, says)

    def _combined(self, total: np.ndarray, says: float) -> np.ndarray:
        return total / says

    def probabilities(self, numbers: np.ndarray) -> np.ndarray:
        return deque(self.stages(numbers), maxlen=1)[0]

    def codes(self, stage: np.ndarray) -> np.ndarray:
        """[case]: the position of the class with most votes, the first in a tie; or the number."""
        return self.contents.predictions(stage)

    def predict_codes(self, frame: pd.DataFrame) -> np.ndarray:
        return self.codes(self.probabilities(self.numbers_of(frame)))

    def predict(self, frame: pd.DataFrame) -> pd.Series:
        return self._named(self.predict_codes(self.understand(frame)), frame.index)

    def predict_proba(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Each class's share of the votes."""
        if self.is_regression:
            problem = _("A regression tree has no {name}. Use predict, or score for its error.")
            raise DataError(problem.format(name="predict_proba"))
        shares = self.probabilities(self.numbers_of(self.understand(frame)))
        return pd.DataFrame(shares, frame.index, self.table.target.levels)

    def staged_predict(self, frame: pd.DataFrame) -> Iterator[pd.Series]:
        """`predict` after one tree, after two, and so on."""
        stages = self.stages(self.numbers_of(self.understand(frame)))
        return (self._named(self.codes(stage), frame.index) for stage in stages)

    def votes(self, frame: pd.DataFrame) -> pd.DataFrame:
        """[case, round]: what each tree answers by itself."""
        numbers = self.numbers_of(self.understand(frame))
        each = (self._named(answers_of(each.tree, numbers), frame.index) for each in self.rounds)
        return pd.concat(each, axis="columns", ignore_index=True)

    def _named(self, codes: np.ndarray, index: pd.Index) -> pd.Series:
        return pd.Series(self.contents.values(codes), index, name=self.target)

    # Scores

    def errors(self, frame: pd.DataFrame | None = None) -> np.ndarray:
        """After each tree: the share of the rows that is wrong, or their mean squared error."""
        rows = self.table.frame if frame is None else self.understand(frame, self.table.target)
        require_columns([self.target], rows.columns)
        cells = rows[self.target]
        weights = self.table.row_weights(rows) * cells.notna().to_numpy()
        require_some_weight(weights.sum())
        actual, stages = self.table.target.numbers(cells), self.stages(self.numbers_of(rows))
        return np.array([self.mean_loss(self.codes(stage), actual, weights) for stage in stages])

    def mean_loss(self, predicted: np.ndarray, actual: np.ndarray, weights: np.ndarray) -> float:
        """NaN if no row has any weight."""
        losses = self.contents.losses(predicted, actual)
        counts = weights > 0
        return (
            float(np.average(losses[counts], weights=weights[counts])) if counts.any() else np.nan
        )

    def score(self, frame: pd.DataFrame | None = None) -> float:
        """As for one tree: the accuracy, or the mean squared error. By default, in training."""
        error = float(self.errors(frame)[-1])
        return error if self.is_regression else 1 - error

    @property
    def out_of_bag_score(self) -> float | None:
        """None in boosting, which leaves no row out."""
        return None

    @cached_property
    def importances(self) -> pd.Series:
        """The trees' importances, averaged by `_influence`; largest first."""
        total = sum(importances(each.tree) * self._influence(each) for each in self.rounds)
        shares = pd.Series(total).reindex(self.features)
        return (shares / (shares.sum() or 1)).sort_values(ascending=False, kind="stable")

    def _influence(self, each: Round) -> float:
        return each.say

    def __repr__(self) -> str:
        return f"<Ensemble: {self.spec.title}, target={self.target!r}, trees={len(self.rounds)}>"


def answers_of(tree: Tree, numbers: np.ndarray) -> np.ndarray:
    return tree.contents.predictions(tree.probabilities(numbers))


class Members(Sequence[Model]):
    """Each tree as an ordinary model, with its own rows and weights. It is made when asked for."""

    def __init__(self, ensemble: Ensemble) -> None:
        self._ensemble, self._kept = ensemble, dict[int, Model]()

    def __len__(self) -> int:
        return len(self._ensemble.rounds)

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return [self[round] for round in range(len(self))[at]]
        round = range(len(self))[at]
        model = self._kept.get(round) or Model(self._ensemble.recipe_of(round))
        self._kept = dict([*self._kept.items(), (round, model)][-MOST_KEPT:])
        return model

    def __repr__(self) -> str:
        return f"<{len(self)} trees>"
