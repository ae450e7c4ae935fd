"""A tree fitted to a table: grown, pruned, able to predict and to be grown again."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from dtree_core.data.columns import Column
from dtree_core.data.frames import understood_like, unseen_notice, unseen_values, warn
from dtree_core.data.table import (
    Table,
    make_table,
    require_columns,
    roles,
    with_declared_values,
    with_text_names,
)
from dtree_core.edits import Edit, grow_with_edits, threshold_in
from dtree_core.engine.kernel_options import for_kernels
from dtree_core.errors import DataError
from dtree_core.i18n import _
from dtree_core.nodes import Node, Tree
from dtree_core.options import PRESETS, Options, options_for, spelt
from dtree_core.prune.cost_complexity import pruning_path
from dtree_core.prune.methods import prune, replay
from dtree_core.prune.steps import PruneStep
from dtree_core.prune.validation import hold_out

Place = Iterable[Any] | Node  # a path of branch names, or a node of this model


@dataclass(frozen=True, eq=False)
class Recipe:
    """Everything that decides a tree."""

    frame: pd.DataFrame
    target: Hashable | None
    ignore: tuple[Hashable, ...]
    algorithm: str
    options: Options
    validation: pd.DataFrame | None = None  # None: keep some of the frame aside, if needed
    edits: tuple[Edit, ...] = ()


class Fitted:
    table: Table  # the rows that grew the tree
    validation: pd.DataFrame | None  # the rows that judged its pruning
    grown: Tree
    tree: Tree  # after pruning
    pruning: tuple[PruneStep, ...]

    def __init__(self, recipe: Recipe, earlier: "Fitted | None" = None) -> None:
        """An `earlier` fit lends its table and its grown tree, where they would be the same."""
        self.recipe, self.algorithm, self.options = recipe, recipe.algorithm, recipe.options
        if earlier and _same_rows(earlier.recipe, recipe):
            self.table, self.validation = earlier.table, earlier.validation
        else:
            earlier = None
            self.table, self.validation = _growing_and_validation_rows(recipe)
        if earlier and _same_growth(earlier.recipe, recipe):
            self.grown = earlier.grown
        else:
            self.grown = grow_with_edits(self.table, self.options, recipe.edits)
        self.tree, self.pruning = prune(self.grown, self.table, self.options, self.validation)

    def refit(self, **changes: Any) -> Self:
        """A new model with parts of the recipe changed, such as `frame`, `options` or `edits`.

        Another `algorithm` brings its own options, unless they are given too. An edit applies
        wherever the same columns still lead to its node.
        """
        changes["algorithm"] = spelt(changes.get("algorithm", self.algorithm), PRESETS)
        if changes["algorithm"] != self.algorithm:
            changes.setdefault("options", options_for(changes["algorithm"]))
        return type(self)(replace(self.recipe, **changes), earlier=self)

    @property
    def target(self) -> str:
        return self.table.target.name

    @property
    def features(self) -> list[str]:
        return [column.name for column in self.table.columns]

    @property
    def classes(self) -> tuple[str, ...]:
        return self.tree.classes

    @property
    def tested(self) -> list[Column]:
        return [self.tree.columns[position] for position in self.tree.columns_used]

    def understand(self, cases: pd.DataFrame, *others: Column) -> pd.DataFrame:
        """A user's cases with the training table's kinds and spellings. Doubts are warnings."""
        wanted = dict.fromkeys([*self.tested, *others])
        cases, notices = understood_like(cases, wanted, self.table.habits)
        if unseen := unseen_values(self.tested, cases):
            notices.append(unseen_notice(unseen))
        warn(notices)
        return cases

    def predict_proba(self, frame: pd.DataFrame) -> pd.DataFrame:
        """The probability of each class. The columns that the tree tests are found by name."""
        probabilities = self._probabilities(self.understand(frame))
        return pd.DataFrame(probabilities, frame.index, self.table.target.levels, copy=False)

    def predict(self, frame: pd.DataFrame) -> pd.Series:
        labels = self.table.target.levels.take(self.predict_codes(self.understand(frame)))
        return pd.Series(labels, index=frame.index, name=self.target)

    def predict_codes(self, frame: pd.DataFrame) -> np.ndarray:
        """Predictions as positions in `classes`, for rows that are understood already."""
        return self.tree.contents.predictions(self._probabilities(frame))

    def _probabilities(self, frame: pd.DataFrame) -> np.ndarray:
        return self.tree.probabilities(self.table.numbers(frame, self.tree.columns_used))

    def accuracy(self, frame: pd.DataFrame | None = None) -> float:
        """The share of the rows with a class that get it. By default, training accuracy."""
        rows = self.table.frame if frame is None else self.understand(frame, self.table.target)
        return self.share_right(rows)

    def share_right(self, frame: pd.DataFrame) -> float:
        """`accuracy`, for rows that are understood already."""
        require_columns([self.target], frame.columns)
        if frame[self.target].isna().all():
            raise DataError(_("The target {name} is empty in every row.").format(name=self.target))
        right = self.predict_codes(frame) == self.table.target.numbers(frame[self.target])
        return float(right.sum() / frame[self.target].count())

    def locate(self, place: Place) -> Node:
        """The node at a path. The path follows the pruned tree, and on into what was pruned."""
        if isinstance(place, Node):
            if place.tree is self.tree or place.tree.is_cut_from(self.grown):
                return place
            place = place.path  # another model's ids mean nothing here
        path = one_or_many(place)
        node = self.tree.root
        try:
            for name in path:
                node = (self.grown.node(node.id) if node.is_leaf else node).child(name)
        except DataError:
            if not any(step.action == "raised" for step in self.pruning):
                raise
            return self.grown.find(path)  # through a test that raising replaced
        return node

    @property
    def edits(self) -> tuple[Edit, ...]:
        """The recipe's edits that took effect."""
        routes = {node.route for node in self.grown.forced}
        return tuple(edit for edit in self.recipe.edits if edit.route in routes)

    def with_split(
        self,
        path: Place,
        feature: Hashable,
        threshold: Any = None,
        *,
        value: Any = None,
        values: Iterable[Any] | None = None,
    ) -> Self:
        """A new model with this test forced here, safe from pruning, and regrown below."""
        column = self.table.columns[self.table.position(feature)]
        edit = Edit(
            self.grown.node(self.locate(path).id).route,
            column.name,
            None if threshold is None else threshold_in(column, threshold),
            None if value is None else _name_in(column, value),
            None if values is None else tuple(_name_in(column, x) for x in one_or_many(values)),
        )
        model = self._with_edit(edit)
        if edit not in model.edits:
            raise DataError(
                _("That test on {name} sends every row here down the same branch.").format(
                    name=column.name
                )
            )
        return model

    def with_leaf(self, path: Place) -> Self:
        """A new model in which this node is a leaf."""
        return self._with_edit(Edit(self.grown.node(self.locate(path).id).route, None))

    def _with_edit(self, edit: Edit) -> Self:
        elsewhere = [old for old in self.edits if old.route[: len(edit.route)] != edit.route]
        return self.refit(edits=(*elsewhere, edit))

    def tree_after(self, n_steps: int) -> Tree:
        """The tree as it stood after the first steps of `pruning`."""
        return replay(self.grown, self.table, self.pruning[:n_steps])

    def cost_complexity_path(self) -> pd.DataFrame:
        """The alpha, impurity and leaves of each tree that cost-complexity pruning can give."""
        early = sum(step.method in ("validation", "collapse") for step in self.pruning)
        path = pruning_path(self.tree_after(early))
        return pd.DataFrame(path, columns=["alpha", "impurity", "leaves"])


def one_or_many(given: Any) -> tuple[Any, ...]:
    """A lone name or value stands for a list of one."""
    return tuple(given) if is_list_like(given) else (given,)


def _name_in(column: Column, value: Any) -> str:
    code = None if column.is_numeric else column.code(value)
    return str(value) if code is None else column.names[code]


def _same_growth(a: Recipe, b: Recipe) -> bool:
    return (for_kernels(a.options), a.edits) == (for_kernels(b.options), b.edits)


def _same_rows(a: Recipe, b: Recipe) -> bool:
    def aside(options: Options) -> object:
        return options.needs_validation and (options.validation, options.seed)

    same_frames = a.frame is b.frame and a.validation is b.validation
    return same_frames and (a.target, a.ignore, aside(a.options)) == (
        b.target,
        b.ignore,
        aside(b.options),
    )


def _growing_and_validation_rows(recipe: Recipe) -> tuple[Table, pd.DataFrame | None]:
    frame, options = with_text_names(recipe.frame), recipe.options
    validation = recipe.validation if options.needs_validation else None
    if options.needs_validation and validation is None:
        target, _features = roles(frame, recipe.target, recipe.ignore)
        frame = with_declared_values(frame, target)
        aside = hold_out(frame[target].cat.codes.to_numpy(), options.validation, options.seed)
        if not aside.any():
            raise DataError(_("No class has two rows, so none can be kept aside for validation."))
        frame, validation = frame[~aside], frame[aside]
    return make_table(frame, recipe.target, recipe.ignore), validation
