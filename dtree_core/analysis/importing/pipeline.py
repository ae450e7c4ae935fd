"""Undoing the steps of a Pipeline, so that its tree tests the table's own columns.

Only steps that make each output from one column, in rising order, are taken. They are not
inverted by formula: values are sent through them, to see which way each one goes.
"""

import copy
import re
import sys
import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn import preprocessing
from sklearn.compose import ColumnTransformer
from sklearn.feature_selection import SelectorMixin
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline

from dtree_core.analysis.importing.records import Comparison, WrittenNode, WrittenTree
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.columns import is_single, kind_of
from dtree_core.data.table import require_columns

_ENCODERS = {preprocessing.OneHotEncoder: "one_hot", preprocessing.OrdinalEncoder: "codes"}
_RISING = (
    SimpleImputer,
    SelectorMixin,
    preprocessing.StandardScaler,
    preprocessing.MinMaxScaler,
    preprocessing.MaxAbsScaler,
    preprocessing.RobustScaler,
    preprocessing.Binarizer,
)
FARTHEST = 1e30  # a test that sends this left sends every number left
PROBES = 15  # for each threshold, in each round of the search


class _Origin(NamedTuple):
    column: str
    encoding: str | None = None


def undone(written: WrittenTree, raw: pd.DataFrame, frame: pd.DataFrame) -> WrittenTree:
    """`raw` has the features as the user gave them, and `frame` the same as we understand them."""
    first = written.steps[0]
    names = list(getattr(first, "feature_names_in_", raw.columns))
    if not {*names} <= {*raw}:  # pd.get_dummies may have come before the first step
        dummies = pd.get_dummies(raw, dtype=float)
        raw = raw.join(dummies[[name for name in names if name in dummies and name not in raw]])
    require_columns(names, raw.columns)
    origins = [_Origin(name) for name in names]
    steps = _Steps(written.steps, raw[names])
    for step in written.steps:
        origins = _origins(step, origins)
    nodes = {node: replace(node) for node in written.root.walk()}
    tree = replace(
        written, root=nodes[written.root], features=tuple(dict.fromkeys(o.column for o in origins))
    )
    tree.steps, tree.encodings, tree.orders, tree.open_columns = (), {}, {}, set()
    for node in nodes.values():
        node.branches = [(label, nodes[child]) for label, child in node.branches]
    tests = [node for node in nodes.values() if node.branches]
    cells = {name: frame.get(name, raw[name]) for name in names}
    numeric = []
    for node in tests:
        name, encoding = origin = origins[node.feature]
        if encoding or "numeric" not in (kind_of(cells[name]), kind_of(raw[name])):
            _undo_codes(node, origin, cells[name], steps, tree)
        else:
            numeric.append((node, name))
    for (node, name), cut in zip(numeric, _last_to_go_left(numeric, steps), strict=True):
        _undo_scale(node, name, float(cut), cells[name], steps)
    tree.encodings = {o.column: o.encoding for o in origins if o.encoding}
    return tree


class _Steps:
    """The steps before the tree, as a function of the table's rows."""

    def __init__(self, steps: Sequence[Any], inputs: pd.DataFrame) -> None:
        self.steps, self.inputs = steps, inputs
        self.of_value, self.feature = cache(self._of_value), cache(self._feature)
        self.first_rows = cache(lambda name: np.flatnonzero(~inputs[name].duplicated()))
        try:
            self.outputs = self.run(inputs)
        except (ValueError, TypeError, AttributeError) as error:
            problem = _("The Pipeline does not take this table: {cause}")
            raise DataError(problem.format(cause=str(error).splitlines()[0])) from None

    def run(self, rows: Any) -> Any:
        rows = rows if hasattr(self.steps[0], "feature_names_in_") else rows.to_numpy()
        with warnings.catch_warnings(action="ignore"):
            for step in self.steps:
                rows = step.transform(rows)
        return rows.tocsc() if hasattr(rows, "tocsc") else np.asarray(rows, dtype=float)

    def like_the_first_row(self, count: int) -> pd.DataFrame:
        return self.inputs.iloc[np.zeros(count, dtype=int)].reset_index(drop=True)

    def _feature(self, position: int) -> np.ndarray:
        return _dense(self.outputs[:, position]).ravel()

    def _of_value(self, name: str, value: Any) -> np.ndarray | None:
        """The features of a row with this value, or None if the steps refuse it."""
        is_number = kind_of(self.inputs[name]) == "numeric"
        row = self.like_the_first_row(1)
        row[name] = pd.Series([value], dtype=float if is_number else object)
        try:
            return _dense(self.run(row))[0]
        except (ValueError, TypeError):
            return None


def _dense(numbers: Any) -> np.ndarray:
    return numbers.toarray() if hasattr(numbers, "toarray") else np.asarray(numbers)


def _origins(step: Any, given: list[_Origin]) -> list[_Origin]:
    """The column that each of a step's outputs is made from."""
    is_identity = isinstance(step, preprocessing.FunctionTransformer) and step.func is None
    if step in (None, "passthrough") or is_identity:
        return given
    if isinstance(step, Pipeline):
        for _name, inner in step.steps:
            given = _origins(inner, given)
        return given
    if isinstance(step, ColumnTransformer):
        positions = pd.Series(range(len(given)), getattr(step, "feature_names_in_", None))
        found = []
        for _name, inner, wanted in step.transformers_:
            ends = [wanted.start, wanted.stop] if isinstance(wanted, slice) else np.ravel(wanted)
            by_name = any(isinstance(end, str) for end in ends)
            wanted = wanted if isinstance(wanted, slice) else np.ravel(wanted).tolist()
            chosen = (positions.loc if by_name else positions.iloc)[wanted]
            if inner != "drop" and len(chosen):
                found += _origins(inner, [given[at] for at in chosen])
        return found
    if not isinstance(step, (*_ENCODERS, *_RISING)):
        raise _cannot_undo(type(step).__name__)
    unnamed: Any = copy.copy(step)  # it will name its outputs after the inputs' positions
    vars(unnamed).pop("feature_names_in_", None)
    if hasattr(unnamed, "feature_name_combiner"):
        unnamed.feature_name_combiner = "concat"
    if getattr(unnamed, "indicator_", None):
        unnamed.indicator_ = copy.copy(unnamed.indicator_)
        vars(unnamed.indicator_).pop("feature_names_in_", None)
    outputs = unnamed.get_feature_names_out([str(at) for at in range(len(given))])
    sources = [given[int(re.findall(r"\d+", name)[0])] for name in outputs]
    return [_Origin(name, encoding or _ENCODERS.get(type(step))) for name, encoding in sources]


def _cannot_undo(step: str) -> DataError:
    problem = _(
        "The Pipeline cannot be undone exactly, because of {step}. Import its last step, with "
        "the table that the steps before it give."
    )
    return DataError(problem.format(step=step))


def _goes_left(node: WrittenNode, features: np.ndarray) -> np.ndarray:
    cut = node.branches[0][0].operand
    return np.where(np.isnan(features), node.shares == (1.0, 0.0), features.astype(float) <= cut)


def _way_of(node: WrittenNode, name: str, value: Any, steps: _Steps) -> bool | None:
    features = steps.of_value(name, value)
    return None if features is None else bool(_goes_left(node, features[node.feature]))


def _way_of_gaps(node: WrittenNode, name: str, gaps: np.ndarray, steps: _Steps) -> bool | None:
    """`gaps` are the ways of the table's own gaps, which may have been written as `?`."""
    if len(set(gaps)) > 1:
        raise _cannot_undo(name)
    return bool(gaps[0]) if len(gaps) else _way_of(node, name, np.nan, steps)


def _undo_codes(
    node: WrittenNode, origin: _Origin, cells: pd.Series, steps: _Steps, tree: WrittenTree
) -> None:
    name, rows = origin.column, steps.first_rows(origin.column)
    values, features = cells.iloc[rows], steps.feature(node.feature)[rows]
    goes_left, known = _goes_left(node, features), values.notna().to_numpy()
    if {*values[known & goes_left]} & {*values[known & ~goes_left]}:
        raise _cannot_undo(name)  # two spellings of one value
    gap = _way_of_gaps(node, name, goes_left[~known], steps)
    never_seen = -FARTHEST if kind_of(steps.inputs[name]) == "numeric" else "\0"
    unseen = _way_of(node, name, never_seen, steps) if origin.encoding else None
    if unseen is not None:
        tree.open_columns.add(name)
    # The values of the first branch are listed, so an unseen one takes the second.
    left_is_listed = origin.encoding != "one_hot" if unseen is None else not unseen
    listed = list(values[known & (goes_left == left_is_listed)].unique())
    labels = [Comparison("in", listed), Comparison("not in", listed)]
    if origin.encoding == "codes" and name not in tree.orders:
        tree.orders[name] = tuple(values[known].iloc[np.argsort(features[known])].unique())
    _relabel(node, name, labels if left_is_listed else labels[::-1], gap)


def _undo_scale(node: WrittenNode, name: str, cut: float, cells: pd.Series, steps: _Steps) -> None:
    numbers = cells.astype(float).to_numpy()
    goes_left, known = _goes_left(node, steps.feature(node.feature)), ~np.isnan(numbers)
    if (goes_left != (numbers <= cut))[known].any():
        raise _cannot_undo(name)  # as when an imputer takes 0 for missing
    gap = _way_of_gaps(node, name, np.unique(goes_left[~known]), steps)
    _relabel(node, name, [Comparison("<=", cut), Comparison(">", cut)], gap)


def _relabel(node: WrittenNode, name: str, labels: list[Comparison], gap: bool | None) -> None:
    node.feature = name
    node.branches = [(new, child) for new, (_old, child) in zip(labels, node.branches, strict=True)]
    if gap is not None:
        node.shares = (float(gap), float(not gap))


def _last_to_go_left(tests: list[tuple[WrittenNode, str]], steps: _Steps) -> np.ndarray:
    """Each test's threshold in its column's own unit, by a search through all 64-bit numbers."""
    if not tests:
        return np.empty(0)
    names = np.repeat([name for _node, name in tests], PROBES)
    features = np.repeat([node.feature for node, _name in tests], PROBES)
    cuts = np.array([[node.branches[0][0].operand] for node, _name in tests])
    rows, each = steps.like_the_first_row(len(names)), np.arange(len(tests))
    own = {
        name: (names == name, rows[name].astype(float).to_numpy()) for name in map(str, {*names})
    }
    low, high = (np.full(len(tests), _rank(end)) for end in (-FARTHEST, FARTHEST))
    farthest = high[0]
    while (high - low > 1).any():
        stride = np.maximum((high - low) // np.uint64(PROBES + 1), np.uint64(1))
        ranks = low[:, None] + stride[:, None] * np.arange(PROBES + 2, dtype=np.uint64)
        ranks[:, -1] = high
        ranks = np.minimum(ranks, high[:, None])
        probes = _number(ranks[:, 1:-1].ravel())
        for name, (is_own, others) in own.items():
            kind = np.float32 if is_single(steps.inputs[name]) else float
            rows[name] = np.where(is_own, probes, others).astype(kind)
        outputs = _dense(steps.run(rows)[np.arange(len(names)), features]).reshape(-1, PROBES)
        n_left = ((outputs.astype(float) <= cuts) & (ranks[:, 1:-1] < high[:, None])).sum(axis=1)
        low, high = ranks[each, n_left], ranks[each, n_left + 1]
    return np.where(high == farthest, sys.float_info.max, _number(low))


_SIGN_BIT = np.uint64(1 << 63)


def _rank(number: float) -> np.uint64:
    """A float's bits, changed so that they rise as the floats do."""
    bits = np.float64(number).view(np.uint64)
    return ~bits if number < 0 else bits | _SIGN_BIT


def _number(ranks: np.ndarray) -> np.ndarray:
    return np.where(ranks & _SIGN_BIT, ranks ^ _SIGN_BIT, ~ranks).view(np.float64)
