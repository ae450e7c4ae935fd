"""How a table may have been turned into numbers for a learner, and the way back."""

import operator
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from numbers import Real
from typing import Any, NamedTuple

import pandas as pd

from dtree_core.analysis.importing.branches import (
    bare,
    code_of,
    comparison_in,
    cuts_in,
    is_gap,
    number_in,
    questions_in,
)
from dtree_core.analysis.importing.records import Comparison, WrittenNode, WrittenTree
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.columns import Column, name_of
from dtree_core.data.table import Table, require_columns

COMPARE = {"<=": operator.le, "<": operator.lt, ">": operator.gt, ">=": operator.ge}
_COMPARE = COMPARE | {"=": operator.eq, "!=": operator.ne}
_POSITION = re.compile(r"(?:feature_|[xX]\[?)?(\d{1,6})\]?")
_ANY_NUMBER = Column("", "numeric", pd.Index([]))
# The order of a column's codes, the first of them, and that of a gap (None: it stayed a gap).
NUMBERINGS = (
    ("sorted", 0, None),  # OrdinalEncoder
    ("sorted", 0, "last"),  # LabelEncoder
    ("sorted", 0, -1),  # astype("category").cat.codes
    ("appearance", 0, -1),  # pd.factorize
    ("appearance", 0, None),  # map
    ("appearance", 1, None),
    ("declared", 0, -1),
)


class Feature(NamedTuple):
    """A column or, if it is a dummy, the question whether it has one value (None: is missing)."""

    column: Column
    is_dummy: bool = False
    value: str | None = None


class Question(NamedTuple):
    """A written test on a column of the table. Labels and shares are in the written order."""

    column: Column
    labels: list[Comparison]
    shares: tuple[float, ...] | None
    encoding: str | None = None


@dataclass(frozen=True, eq=False)
class Coding:
    """One guess at what the learner was given."""

    table: Table
    layout: Sequence[Feature] = ()  # what features without names stand for
    numbering: tuple[str, int, Any] = NUMBERINGS[0]
    class_order: str | None = None  # if the classes were numbered

    def question(self, node: WrittenNode) -> Question:
        if feature := self.feature(node.feature):
            named = _ANY_NUMBER if feature.is_dummy else feature.column
            labels = [comparison_in(label, named) for label, _child in node.branches]
        else:
            ways = *questions_in(node), *cuts_in(node)
            asked = ((self.feature(name), labels) for name, labels in ways)
            feature, labels = next((each for each in asked if each[0]), (None, []))
        if not feature:
            raise self._no_column(str(node.feature))
        if feature.is_dummy:
            return _one_hot(feature, labels)
        if holds_numbers(feature.column) or not all(label.sign in COMPARE for label in labels):
            return Question(feature.column, labels, node.shares)
        return self._by_codes(feature.column, labels, node.shares)

    def feature(self, written: Any) -> Feature | None:
        name = str(written)
        if self.layout and (position := position_in(written, self)) is not None:
            return self.layout[position] if position < len(self.layout) else None
        for spelling in name, name.partition("__")[2]:  # a ColumnTransformer adds `step__`
            if column := self._columns.get(spelling) or self._columns.get(bare(spelling)):
                return Feature(column)
            for at in reversed([at for at, letter in enumerate(spelling) if letter == "_"]):
                column = self._columns.get(spelling[:at])
                if column and (dummy := _dummy(column, spelling[at + 1 :])):
                    return dummy
        return None

    def has_column(self, name: Any) -> bool:
        return str(name) in self._columns

    def class_name(self, written: Any) -> str:
        target = self.table.target
        if self.class_order:
            return self.order(target, self.class_order)[int(number_in(written))]
        return target.names[required_code(written, target)]

    def order(self, column: Column, order: str | None = None) -> list[str]:
        """The names of a column's values, from the first code up."""
        order = order or self.numbering[0]
        if order == "declared":
            return list(column.names)
        values = list(self.table.frame[column.name].dropna().unique())
        if order == "sorted":
            values.sort(
                key=lambda value: (str(value), 0) if isinstance(value, str) else ("", value)
            )
        return [name_of(value) for value in values]

    @cached_property
    def _columns(self) -> dict[str, Column]:
        columns = self.table.columns
        return {bare(c.name): c for c in columns} | {c.name: c for c in columns}

    @cached_property
    def _orders(self) -> dict[str, list[str]]:
        return {}

    def _by_codes(self, column: Column, labels: list[Comparison], shares: Any) -> Question:
        """A threshold on categories: on False and True as 0 and 1, or else on codes."""
        if all(isinstance(value, Real) for value in column.values):
            numbers, gap, encoding = dict(zip(column.names, column.values, strict=True)), None, None
        else:
            if column.name not in self._orders:
                self._orders[column.name] = self.order(column)
            _order, first, gap = self.numbering
            numbers = {name: code for code, name in enumerate(self._orders[column.name], first)}
            gap, encoding = len(numbers) if gap == "last" else gap, "codes"
        if gap is not None:
            shares = tuple(float(_passes(gap, label)) for label in labels)
        listed = [name for name, number in numbers.items() if _passes(number, labels[0])]
        rest = [name for name, number in numbers.items() if _passes(number, labels[-1])]
        if len(labels) > 2 or (len(labels) == 2 and sorted(listed + rest) != sorted(numbers)):
            raise not_one_test(column, labels)
        signs = ("in", "not in")[: len(labels)]
        return Question(column, [Comparison(sign, listed) for sign in signs], shares, encoding)

    def _no_column(self, name: str) -> DataError:
        if name == self.table.target.name:
            problem = _("The tree tests {name}, which is the target. Name another target.")
        elif _POSITION.fullmatch(name):
            problem = _(
                "The tree's feature {name} has no name, and the table's columns do not tell which "
                "it is. Give the table with just the columns that the tree was grown on."
            )
        else:
            try:
                require_columns([name[:80]], self.table.names)
            except DataError as error:
                return error
        return DataError(problem.format(name=name))


def codings(written: WrittenTree, table: Table, identifiers: Sequence[str]) -> Iterator[Coding]:
    """Each guess that could matter to this tree, the likeliest first."""
    plain, nodes = Coding(table), list(written.root.walk())
    tests = [node for node in nodes if node.branches]
    is_unnamed = any(position_in(node.feature, plain) is not None for node in tests)
    layouts = _layouts(table, identifiers, written.n_features) if is_unnamed else []
    leaves = {str(node.prediction): node.prediction for node in nodes if not node.branches}
    classes = [*leaves.values(), *(nodes[-1].probabilities or ())]
    orders = ("sorted", "appearance") if _are_class_codes(classes, table.target) else (None,)
    for numbering, layout, order in product(NUMBERINGS, layouts or [[]], orders):
        yield Coding(table, layout, numbering, order)


def holds_numbers(column: Column) -> bool:
    """Even if they were taken as categories."""
    return column.is_numeric or column.levels.dtype.kind in "iuf"


def position_in(feature: Any, coding: Coding) -> int | None:
    """Of `3`, `feature_3` or `x[3]`, unless the table has a column of that name."""
    found = _POSITION.fullmatch(str(feature))
    return int(found[1]) if found and not coding.has_column(feature) else None


def required_code(value: Any, column: Column) -> int:
    if (code := code_of(value, column)) is None:
        problem = _("Column {name} has no value {value}.")
        raise DataError(problem.format(name=column.name, value=str(value)[:80]))
    return code


def not_one_test(column: Column, labels: Sequence[Comparison]) -> DataError:
    problem = _("The branches {branches} do not make one test on {name}.")
    branches = ", ".join(f"“{str(label)[:40]}”" for label in labels[:6])
    return DataError(problem.format(branches=branches, name=column.name))


def _passes(number: float, label: Comparison) -> bool:
    return bool(_COMPARE[label.sign](number, number_in(label.operand)))


def _dummy(column: Column, value: str) -> Feature | None:
    if column.is_numeric:
        known = [name_of(level) for level in column.levels[:1000]]
        name = re.sub(r"\.0$", "", value)
        found = name if name in known else None
    else:
        found = None if (code := code_of(value, column)) is None else column.names[code]
    return Feature(column, True, found) if found is not None or is_gap(value) else None


def _one_hot(feature: Feature, labels: list[Comparison]) -> Question:
    """A gap is 0 in every dummy but its own."""
    if any(
        label.sign not in _COMPARE or _passes(0, label) == _passes(1, label) for label in labels
    ):
        raise not_one_test(feature.column, labels)
    listed, ones = [] if feature.value is None else [feature.value], [_passes(1, x) for x in labels]
    shares = tuple(float(is_one == (feature.value is None)) for is_one in ones)
    labels = [Comparison("in" if is_one else "not in", listed) for is_one in ones]
    return Question(feature.column, labels, shares, "one_hot")


def _layouts(table: Table, identifiers: Sequence[str], size: int | None) -> list[list[Feature]]:
    """The usual ways to make an array of a table: as it is, with dummies, or its numbers alone."""
    layouts, coding = [], Coding(table)
    for columns in table.columns, [c for c in table.columns if c.name not in identifiers]:
        texts = [c for c in columns if table.frame[c.name].dtype.kind not in "iufbM"]
        numbers = [Feature(column) for column in columns if column not in texts]
        layouts += [[Feature(column) for column in columns], numbers]
        for first in 0, 1:  # drop_first
            dummies = [Feature(c, True, value) for c in texts for value in coding.order(c)[first:]]
            layouts.append(numbers + dummies)
    distinct = dict.fromkeys(map(tuple, layouts))
    return [list(layout) for layout in distinct if layout and size in (None, len(layout))]


def _are_class_codes(classes: list[Any], target: Column) -> bool:
    classes = [each for each in classes if each is not None]
    if target.is_numeric or all(code_of(each, target) is not None for each in classes):
        return False
    try:
        return {*map(number_in, classes)} <= {*range(len(target.levels))}
    except DataError:
        return False
