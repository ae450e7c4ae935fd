"""Everything that decides a tree."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.class_names import (
    first_names,
    new_names,
    options_renamed,
    renamed,
    weights_renamed,
)
from dtree_core.data.source import Source
from dtree_core.data.table import (
    Table,
    make_table,
    require_columns,
    roles,
    with_declared_values,
    with_text_names,
)
from dtree_core.data.weights import (
    class_factors,
    require_some_weight,
    require_weight_column,
    row_weights,
)
from dtree_core.engine.kernel_options import for_kernels
from dtree_core.options import Options
from dtree_core.prune.validation import hold_out, weight_held_out
from dtree_core.tree.edits import Edit, open_columns


@dataclass(frozen=True, eq=False)
class Recipe:
    frame: pd.DataFrame
    target: Hashable | None
    ignore: tuple[Hashable, ...]
    algorithm: str
    options: Options
    validation: pd.DataFrame | None = None  # None: keep some of the frame aside, if needed
    edits: tuple[Edit, ...] = ()
    weights: str | None = None  # the column that holds the rows' weights

    @classmethod
    def of(
        cls, source: Source, algorithm: str, options: Options, edits: tuple[Edit, ...] = ()
    ) -> "Recipe":
        table = source.frame, source.target, source.ignore
        return cls(*table, algorithm, options, source.validation, edits, source.weights)

    def has_rows_of(self, other: "Recipe") -> bool:
        def choices(recipe: Recipe) -> object:
            options = recipe.options
            aside = options.needs_validation and (options.validation, options.seed)
            frames = id(recipe.frame), id(recipe.validation)
            columns = recipe.target, recipe.ignore, open_columns(recipe.edits)
            return (
                frames,
                columns,
                options.is_regression,
                aside,
                options.test_share and (options.test_share, options.seed),
                recipe.weights,
                options.class_weights,
            )

        return choices(self) == choices(other)

    def grows_like(self, other: "Recipe") -> bool:
        return (for_kernels(self.options), self.edits) == (for_kernels(other.options), other.edits)

    @property
    def left_out(self) -> tuple[Hashable, ...]:
        """The ignored columns, and that of the weights."""
        is_listed = self.weights is None or self.weights in self.ignore
        return self.ignore if is_listed else (*self.ignore, self.weights)

    def counted(self) -> tuple[pd.DataFrame, np.ndarray]:
        """The frame without its test rows and those of weight 0; where the others were in it."""
        frame, rows = self._with_weight()
        if not self.options.test_share:
            return frame, rows
        target, _features = roles(frame, self.target, self.left_out)
        frame, labels = with_declared_values(frame, target, self.options.is_regression)
        is_tested = hold_out(labels, self.options.test_share, self.options.seed)
        if not is_tested.any():
            raise DataError(_("There are too few rows to hold any out."))
        return frame[~is_tested], rows[~is_tested]

    def test_rows(self) -> np.ndarray:
        """Where in the frame the rows are that `test_share` keeps from the tree."""
        return np.setdiff1d(self._with_weight()[1], self.counted()[1])

    def _with_weight(self) -> tuple[pd.DataFrame, np.ndarray]:
        frame = with_text_names(self.frame)
        if self.weights is None:
            return frame, np.arange(len(frame))
        target, _features = roles(frame, self.target, self.ignore)
        require_weight_column(self.weights, target)
        require_columns([self.weights], frame.columns)
        rows = np.flatnonzero(row_weights(frame, self.weights))
        return frame if len(rows) == len(frame) else frame.take(rows), rows

    def declared(self) -> tuple[pd.DataFrame, np.ndarray]:
        """As `with_declared_values`, for the whole frame. A row of weight 0 declares nothing."""
        counted, rows = self.counted()
        target, _features = roles(counted, self.target, self.left_out)
        frame, labels = with_declared_values(counted, target, self.options.is_regression)
        if len(rows) == len(self.frame):
            return frame, labels
        whole, all_labels = with_text_names(self.frame), np.full(len(self.frame), -1)
        for name, cells in frame.select_dtypes("category").items():
            codes = cells.cat.categories.get_indexer(pd.Index(whole[name]))
            whole[name] = pd.Categorical.from_codes(codes, cells.cat.categories)
        all_labels[rows] = labels
        return whole, all_labels

    def with_class_names(self, target: str, names: Mapping[Any, str]) -> "Recipe":
        frame, rows = with_text_names(self.frame), self.validation
        changed = new_names(frame, target, names)
        return replace(
            self,
            frame=renamed(frame, target, changed),
            validation=None if rows is None else renamed(rows, target, changed),
            options=options_renamed(self.options, changed),
            edits=tuple(edit.with_class_names(changed) for edit in self.edits),
        )

    def rows(self) -> tuple[Table, pd.DataFrame | None]:
        """Those that grow the tree, and those that judge its pruning."""
        frame, options = self.counted()[0], self.options
        validation = self.validation if options.needs_validation else None
        if options.needs_validation and validation is None:
            frame, validation = self._divided(frame)
        table = make_table(frame, self.target, self.left_out, options.is_regression)
        if self.weights is not None or options.class_weights:
            table = self._weighted(table)
        opened = open_columns(self.edits)
        columns = (replace(c, is_open=True) if c.name in opened else c for c in table.columns)
        return replace(table, columns=tuple(columns)), validation

    def _divided(self, frame: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
        options, (target, _features) = self.options, roles(frame, self.target, self.left_out)
        frame, labels = with_declared_values(frame, target, options.is_regression)
        weights = row_weights(frame, self.weights)
        aside = weight_held_out(labels, weights, options.validation, options.seed)
        if not aside.any():
            raise DataError(_("No class has two rows, so none can be kept aside for validation."))

        def part(weights: np.ndarray) -> pd.DataFrame:
            rows = frame if self.weights is None else frame.assign(**{self.weights: weights})
            return rows[weights > 0]

        return part(weights - aside), part(aside)

    def _weighted(self, table: Table) -> Table:
        weights, factors = row_weights(table.frame, self.weights), None
        if asked := self.options.class_weights:
            asked = weights_renamed(asked, first_names(table.frame, table.target.name))
            factors = class_factors(asked, table.target, table.labels, weights)
            weights = weights * np.append(factors, 1.0)[table.labels]
        if not weights.all():  # a class of weight 0 loses its rows, but is still a class
            require_some_weight(weights[table.labelled_rows].sum())
            frame = with_declared_values(table.frame, table.target.name)[0][weights > 0]
            table, weights = make_table(frame, self.target, self.left_out), weights[weights > 0]
        return replace(table.weighted(weights), weight_column=self.weights, class_weights=factors)
