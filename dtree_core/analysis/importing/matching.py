"""Matching a written tree to a table: its names to columns, its labels to tests."""

import operator
from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from dtree_core.analysis.importing.branches import (
    bare,
    code_of,
    comparison_in,
    members_in,
    question_in,
)
from dtree_core.analysis.importing.records import (
    Comparison,
    GivenNode,
    GivenTree,
    WrittenNode,
    WrittenTree,
    misfit,
    require_within_limits,
)
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.columns import Column, kind_of
from dtree_core.data.defaults import default_roles, table_and_roles
from dtree_core.data.table import Table, make_table, require_columns
from dtree_core.data.task import usual_task
from dtree_core.engine.codes import Kind
from dtree_core.tree.edits import threshold_in
from dtree_core.tree.splits import Split

_ORDERS = {"<=": operator.le, "<": operator.lt, ">": operator.gt, ">=": operator.ge}


def match(written: WrittenTree, frame: pd.DataFrame, target: Hashable | None = None) -> GivenTree:
    """Raises a DataError that names the place where the tree does not fit."""
    frame, roles = table_and_roles(frame, target, None, keep_identifiers=True)
    is_regression = written.is_regression
    if is_regression is None:
        is_regression = usual_task(frame[roles.target]) == "regression"
    table = make_table(frame, roles.target, (), is_regression)
    tests = [_named(node, table) for node in written.root.walk() if node.branches]
    tested = {column.name for column, _labels in tests if column}
    for name in {c.name for c, labels in tests if c and labels[0].sign not in _ORDERS}:
        if kind_of(frame[name]) != "categorical":
            frame[name] = pd.Categorical(frame[name])
    identifiers = default_roles(frame, roles.target).ignore
    ignore = tuple(name for name in identifiers if name not in tested)
    table = make_table(frame, roles.target, ignore, is_regression)
    root = _matched(written.root, table, is_regression)
    kept = tuple(name for name in identifiers if name in tested)
    return GivenTree(root, written, frame, roles.target, ignore, table, is_regression, kept, {}, {})


def _named(node: WrittenNode, table: Table) -> tuple[Column | None, list[Comparison]]:
    columns = {bare(c.name): c for c in table.columns} | {c.name: c for c in table.columns}
    if column := columns.get(str(node.feature)) or columns.get(bare(node.feature)):
        return column, [comparison_in(label, column) for label, _child in node.branches]
    if question := question_in(node, columns):
        return columns.get(question[0]) or columns[bare(question[0])], question[1]
    return None, []


def _matched(written: WrittenNode, table: Table, is_regression: bool) -> GivenNode:
    root, count = GivenNode(), 1
    pending: list[tuple[WrittenNode, GivenNode, tuple[str, ...]]] = [(written, root, ())]
    while pending:
        source, node, place = pending.pop()
        try:
            if not source.branches:
                node.prediction = _prediction(source.prediction, table.target)
                continue
            column, labels = _named(source, table)
            if column is None:
                require_columns([str(source.feature)], [c.name for c in table.columns])
            node.test, sides = _test(column, table.position(column.name), labels)
        except DataError as error:
            raise misfit(place, error) from None
        node.children = [
            GivenNode(is_absent=at not in sides) for at in range(len(node.test.branches))
        ]
        require_within_limits(len(place), count := count + len(node.children))
        for side, (_label, child) in zip(sides, source.branches, strict=True):
            pending.append((child, node.children[side], (*place, node.test.statement(side))))
    return root


def _prediction(given: Any, target: Column) -> str | float | None:
    if given is None:
        return None
    return float(given) if target.is_numeric else target.names[_code(given, target)]


def _code(value: Any, column: Column) -> int:
    if (code := code_of(value, column)) is None:
        problem = _("Column {name} has no value {value}.")
        raise DataError(problem.format(name=column.name, value=value))
    return code


def _test(column: Column, position: int, labels: list[Comparison]) -> tuple[Split, list[int]]:
    """The test, and which of its branches each label is."""
    sign, operand = labels[0]
    if all(label.sign == "=" for label in labels):
        return Split(column, position, Kind.MULTIWAY), [_code(x.operand, column) for x in labels]
    sides = [int(label.sign not in ("=", "in", "<", "<=")) for label in labels]
    if sign in _ORDERS:
        cut = threshold_in(column, operand)
        cut = float(np.nextafter(cut, -np.inf)) if sign in ("<", ">=") else cut
        return Split(column, position, Kind.THRESHOLD, cut), sides
    kind = Kind.SUBSET if sign.endswith("in") else Kind.ONE_VS_REST
    values = members_in(operand, column) if kind == Kind.SUBSET else [operand]
    return Split(
        column, position, kind, codes=tuple(sorted(_code(v, column) for v in values))
    ), sides
