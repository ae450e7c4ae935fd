"""A test or a leaf that the user forces at one node, to ask "what if?"."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import dropwhile
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.base.limits import MAX_EDIT_DEPTH
from dtree_core.criteria import CRITERIA
from dtree_core.data.columns import Column
from dtree_core.data.table import Table
from dtree_core.engine.codes import Kind
from dtree_core.engine.driver import Force, ForcedTest, Route, grow_tree
from dtree_core.engine.flat_tree import MISSING
from dtree_core.engine.kernel_options import KernelOptions, for_kernels
from dtree_core.engine.node_search import NodeSearch
from dtree_core.engine.rows import Rows
from dtree_core.engine.workspace import CANDIDATE
from dtree_core.options import Options
from dtree_core.tree.given import Given
from dtree_core.tree.nodes import Node, Tree
from dtree_core.tree.splits import Split

MAX_SECONDS = 9e12  # from 1970, for a date that can still be written


@dataclass(frozen=True)
class Edit:
    """Plain values only, so that an edit can go into a link or a file."""

    route: Route
    feature: str | None  # None makes a leaf
    # At most one of these. With none, the column's best test is taken.
    threshold: float | None = None
    value: str | None = None
    values: tuple[str, ...] | None = None
    # From an imported tree. Its test stays even if it divides nothing, and with none of the three
    # above it has a branch for each value.
    given: Given | None = None

    def __post_init__(self) -> None:
        if len(self.route) > MAX_EDIT_DEPTH:
            message = _("An edit can be at most {limit:,} tests below the root.")
            raise DataError(message.format(limit=MAX_EDIT_DEPTH))

    def with_class_names(self, names: Mapping[str, str]) -> "Edit":
        if self.given is None or not isinstance(label := self.given.prediction, str):
            return self
        parts = self.given.probabilities
        parts = parts and tuple((names.get(name, name), part) for name, part in parts)
        given = replace(self.given, prediction=names.get(label, label), probabilities=parts)
        return replace(self, given=given)

    def force(self, table: Table, options: KernelOptions) -> Force | None:
        split = None if self.feature is None else self.split(table)
        if self.given:
            self.given.require_fit(split, table.target)
        if self.feature is None:
            return None
        if self.given and split:
            test = _for_engine(split, self.given.missing_branch)
            return lambda _rows, _weights: test
        position = table.position(self.feature)
        return partial(_test_on, table, options, position, split)

    def split(self, table: Table) -> Split | None:
        """The test, if the edit spells it out."""
        given = [part for part in (self.threshold, self.value, self.values) if part is not None]
        if not given and not (self.given and self.feature is not None):
            return None
        position = table.position(self.feature)
        column = table.columns[position]
        if len(given) > 1 or column.is_numeric != (self.threshold is not None):
            raise DataError(
                _(
                    "Give one of threshold (for a numeric column), value or values (for a "
                    "categorical one) to force a test on {name}."
                ).format(name=column.name)
            )
        if self.threshold is not None:
            return Split(column, position, Kind.THRESHOLD, threshold_in(column, self.threshold))
        if not given:
            return Split(column, position, Kind.MULTIWAY)
        names = (self.value,) if self.values is None else self.values
        kind = Kind.ONE_VS_REST if self.values is None else Kind.SUBSET
        codes = {_code_in(column, name) for name in names}
        return Split(column, position, kind, codes=tuple(sorted(codes)))


def edits_leading_to(node: Node) -> list[Edit]:
    """Below a raised test, a node is not where it was grown. These force the way to it."""
    edits = []
    for above in dropwhile(lambda each: each.origin == each.id, node.nodes_from_root[:-1]):
        test = above.test
        assert test is not None
        edits.append(edit_for(above.route, test))
    return edits


def grow_with_edits(
    table: Table, options: Options, edits: Sequence[Edit], presorted: Rows | None = None
) -> Tree:
    asked = for_kernels(options)
    forced = {edit.route: edit.force(table, asked) for edit in edits}
    flat, used = grow_tree(table, asked, forced, presorted)
    tree = Tree(flat, table.columns, table.target, CRITERIA[options.criterion], used)
    latest = {edit.route: edit.given for edit in edits}
    given = {node.id: said for route, said in latest.items() if said and (node := tree.at(route))}
    return replace(tree, given=given)


def open_columns(edits: Iterable[Edit]) -> set[str | None]:
    """Those in which an imported tree takes an unseen value as one more value."""
    return {edit.feature for edit in edits if edit.given and edit.given.unseen_is_other}


def edit_for(route: Route, test: Split) -> Edit:
    value = test.operand if test.kind == Kind.ONE_VS_REST else None
    values = test.values if test.kind == Kind.SUBSET else None
    return Edit(route, test.feature, test.threshold, value, values)


def require_numeric(column: Column) -> None:
    if not column.is_numeric:
        raise DataError(_("{name} is categorical, so it has no cuts.").format(name=column.name))


def threshold_in(column: Column, threshold: Any) -> float:
    """A threshold as the engine's number. A date column also takes a date."""
    require_numeric(column)
    if not isinstance(threshold, Real):
        threshold = column.numbers(pd.Series([threshold]))[0]
    if not abs(threshold) <= (MAX_SECONDS if column.kind == "date" else sys.float_info.max):
        raise DataError(_("A threshold must be a finite number."))
    return float(threshold)


def _code_in(column: Column, name: Any) -> int:
    if (code := column.code(name)) is None:
        raise DataError(
            _("Column {name} has no value {value}.").format(name=column.name, value=name)
        )
    return code


def _test_on(
    table: Table,
    options: KernelOptions,
    position: int,
    split: Split | None,
    rows: np.ndarray,
    weights: np.ndarray,
) -> ForcedTest | None:
    if split is None:
        search = NodeSearch(table.encoded, rows, weights, only_column=position)
        search.search(options, position)
        candidate, members = search.to_show(options, position)
        candidate["first_member"] = 0
        return (
            None if np.isnan(candidate["threshold"]) else ForcedTest(position, candidate, members)
        )
    branches = split.branches_for(table.values(position, rows))
    return _for_engine(split) if (branches == 0).any() and (branches == 1).any() else None


def _for_engine(split: Split, missing_branch: int = MISSING) -> ForcedTest:
    candidate = np.zeros(1, dtype=CANDIDATE)[0]
    candidate["kind"], candidate["threshold"], members = split.for_engine
    candidate["n_members"] = len(members)
    return ForcedTest(split.position, candidate, members, missing_branch)
