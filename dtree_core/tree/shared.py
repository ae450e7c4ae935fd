"""One table, encoded and sorted once, from which an ensemble grows many trees."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

import numpy as np
import pandas as pd

from dtree_core.data.table import Table, encode_target
from dtree_core.engine import compiler
from dtree_core.engine.driver import TYPICAL_DEPTH
from dtree_core.engine.rows import all_rows
from dtree_core.options import Options
from dtree_core.tree.edits import grow_with_edits
from dtree_core.tree.nodes import Tree


class SharedTable:
    def __init__(self, table: Table) -> None:
        self.table, self._sorted = table, all_rows(table.encoded)

    @staticmethod
    def suits(options: Options) -> bool:
        """Not if a rule looks at all the values in a tree's own rows, or keeps rows aside."""
        return not (
            options.threshold_at_value or options.weka_tolerance or options.needs_validation
        )

    def table_with(self, weights: np.ndarray, targets: pd.Series | None = None) -> Table:
        table = self.table.weighted(weights)
        if targets is None:
            return table
        encoded = table.encoded._replace(targets=np.array(targets, dtype=float))
        ends = targets.agg(["min", "max"])  # every tree keeps its column, and needs no more of it
        return replace(table, target=encode_target(ends, is_regression=True)[0], encoded=encoded)

    def grow(self, table: Table, options: Options) -> Tree:
        """`table` comes from `table_with`."""
        return grow_with_edits(table, options, (), self._sorted)

    def at_full_speed(self, n_trees: int) -> AbstractContextManager[None]:
        """Many small trees can be worth the wait for the compiler, where one alone is not."""
        work = n_trees * self.table.encoded.codes.size * TYPICAL_DEPTH
        return compiler.always() if work > 10 * compiler.WORTH_COMPILING else nullcontext()
