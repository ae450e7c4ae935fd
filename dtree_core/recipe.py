"""Everything that decides a tree."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import pandas as pd

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.table import Table, make_table, roles, with_declared_values, with_text_names
from dtree_core.engine.kernel_options import for_kernels
from dtree_core.options import Options
from dtree_core.prune.validation import hold_out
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

    def has_rows_of(self, other: "Recipe") -> bool:
        def choices(recipe: Recipe) -> object:
            options = recipe.options
            aside = options.needs_validation and (options.validation, options.seed)
            frames = id(recipe.frame), id(recipe.validation)
            columns = recipe.target, recipe.ignore, open_columns(recipe.edits)
            return frames, columns, options.is_regression, aside

        return choices(self) == choices(other)

    def grows_like(self, other: "Recipe") -> bool:
        return (for_kernels(self.options), self.edits) == (for_kernels(other.options), other.edits)

    def rows(self) -> tuple[Table, pd.DataFrame | None]:
        """Those that grow the tree, and those that judge its pruning."""
        frame, options = with_text_names(self.frame), self.options
        validation = self.validation if options.needs_validation else None
        if options.needs_validation and validation is None:
            target, _features = roles(frame, self.target, self.ignore)
            frame, labels = with_declared_values(frame, target, options.is_regression)
            aside = hold_out(labels, options.validation, options.seed)
            if not aside.any():
                problem = _("No class has two rows, so none can be kept aside for validation.")
                raise DataError(problem)
            frame, validation = frame[~aside], frame[aside]
        table = make_table(frame, self.target, self.ignore, options.is_regression)
        opened = open_columns(self.edits)
        columns = (replace(c, is_open=True) if c.name in opened else c for c in table.columns)
        return replace(table, columns=tuple(columns)), validation
