"""A DataFrame checked and encoded for the engine."""

from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from dtree_core.base import limits
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _, listed, ngettext
from dtree_core.base.threads import spread
from dtree_core.data.columns import Column, encode, kind_of
from dtree_core.data.weights import require_some_weight, row_weights


class Encoded(NamedTuple):
    """A table as plain arrays, which is all that compiled code can read."""

    codes: np.ndarray  # [column, row]; a missing value has the column's last code
    levels: np.ndarray  # what the codes stand for, column after column; NaN for missing
    first_level: np.ndarray  # [column]: where the column starts in `levels`
    n_values: np.ndarray  # [column], not counting missing
    is_numeric: np.ndarray  # [column]
    labels: np.ndarray  # [row]; -1 for a row without a class
    n_classes: int  # 1 in regression
    targets: np.ndarray  # [row] in regression, and otherwise empty
    weights: np.ndarray  # [row], class weights included; empty if each is 1
    table_weight: float  # of all the rows
    labelled_weight: float  # of those that have a class
    are_counts: bool  # are the weights small whole numbers?


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame
    columns: tuple[Column, ...]
    target: Column
    encoded: Encoded
    weight_column: str | None = None
    class_weights: np.ndarray | None = None  # [class]

    @cached_property
    def names(self) -> list[str]:
        """Of every column, the target and the ignored ones too."""
        return list(self.frame.columns)

    @cached_property
    def habits(self) -> dict:
        """How the table's file wrote decimals and dates."""
        return self.frame.attrs

    @property
    def labels(self) -> np.ndarray:
        """[row]: the position of its class; -1 for a row without one."""
        return self.encoded.labels

    @property
    def targets(self) -> np.ndarray:
        """[row]: the number that a regression tree learns; NaN for a row without one."""
        return self.encoded.targets

    @property
    def is_weighted(self) -> bool:
        return len(self.encoded.weights) > 0

    @property
    def weights(self) -> np.ndarray:
        """[row]: as the tree counts it, so times the weight of its class."""
        return self.encoded.weights if self.is_weighted else np.ones(len(self.labels))

    def row_weights(self, frame: pd.DataFrame) -> np.ndarray:
        """[row] of this table's frame or of other rows: what it counts for in a score."""
        return row_weights(frame, self.weight_column)

    def weighted(self, weights: np.ndarray) -> "Table":
        """The same cells, not encoded again, with these weights. A row of weight 0 has no class."""
        labels, total = np.where(weights > 0, self.labels, np.int32(-1)), float(weights.sum())
        encoded = self.encoded._replace(
            labels=labels,
            weights=np.empty(0) if (weights == 1).all() else np.array(weights, dtype=float),
            table_weight=total,
            labelled_weight=float(weights[labels >= 0].sum()),
            are_counts=bool(total <= 10 * len(weights) and (weights.round() == weights).all()),
        )
        require_some_weight(encoded.labelled_weight)
        return replace(self, encoded=encoded)

    @cached_property
    def has_gaps(self) -> bool:
        return bool((self.encoded.codes.max(axis=1) == self.encoded.n_values).any())

    @property
    def labelled_rows(self) -> np.ndarray:
        return np.flatnonzero(self.encoded.labels >= 0)

    def position(self, name: Hashable) -> int:
        names = [column.name for column in self.columns]
        require_columns([str(name)], names)
        return names.index(str(name))

    def values(self, position: int, rows: np.ndarray) -> np.ndarray:
        """A column's numbers (or category codes) in some rows; NaN where missing."""
        data = self.encoded
        return data.levels[data.first_level[position] + data.codes[position, rows]]

    def numbers(self, cases: pd.DataFrame, wanted: Iterable[int]) -> np.ndarray:
        """New cases as a [column, row] array, filled in for the wanted columns."""
        cases, wanted = with_text_names(cases), list(wanted)
        require_columns([self.columns[position].name for position in wanted], cases.columns)
        numbers = np.empty((len(self.columns), len(cases)))
        for position in wanted:
            column = self.columns[position]
            numbers[position] = column.numbers(cases[column.name])
        return numbers


def make_table(
    frame: pd.DataFrame,
    target: Hashable | None = None,
    ignore: Iterable[Hashable] = (),
    is_regression: bool = False,
) -> Table:
    frame = with_text_names(frame)
    target_name, features = roles(frame, target, ignore)
    target_column, labels = encode_target(frame[target_name], is_regression)
    targets = np.empty(0)
    if is_regression:
        targets, labels = np.append(target_column.levels, np.nan)[labels], np.minimum(labels, 0)
    codes = np.empty((len(features), len(frame)), dtype=np.int32)
    cells = [frame[name] for name in features]

    def encode_at(at: int) -> Column:
        column, codes[at] = encode(features[at], cells[at], kind_of(cells[at]))
        codes[at, codes[at] < 0] = len(column.levels)
        return column

    columns = list(spread(encode_at, range(len(features)), len(frame)))
    levels: list[np.ndarray] = []
    for column in columns:
        numbers = column.levels.to_numpy() if column.is_numeric else np.arange(len(column.levels))
        levels += [numbers, np.array([np.nan])]
    n_values = np.array([len(column.levels) for column in columns], dtype=np.int64)
    all_levels, first_level = np.concatenate(levels), np.cumsum(n_values + 1) - (n_values + 1)
    for at, column in enumerate(columns):
        if column.is_numeric:  # one copy is enough: there can be as many values as rows
            shared = all_levels[first_level[at] :][: n_values[at]]
            columns[at] = replace(column, levels=pd.Index(shared, copy=False))
    encoded = Encoded(
        codes=codes,
        levels=all_levels,
        first_level=first_level,
        n_values=n_values,
        is_numeric=np.array([column.is_numeric for column in columns], dtype=bool),
        labels=labels.astype(np.int32),
        n_classes=1 if is_regression else len(target_column.levels),
        targets=targets,
        weights=np.empty(0),
        table_weight=float(len(labels)),
        labelled_weight=float((labels >= 0).sum()),
        are_counts=True,
    )
    return Table(frame, tuple(columns), target_column, encoded)


def roles(
    frame: pd.DataFrame, target: Hashable | None, ignore: Iterable[Hashable]
) -> tuple[str, list[str]]:
    """The names of the target and of the features."""
    if frame.empty:
        raise DataError(_("The table has no rows to learn from."))
    if len(frame) > limits.MAX_ROWS or frame.shape[1] > limits.MAX_COLUMNS:
        raise DataError(
            _("A table can have at most {rows:,} rows and {columns:,} columns.").format(
                rows=limits.MAX_ROWS, columns=limits.MAX_COLUMNS
            )
        )
    name = str(frame.columns[-1] if target is None else target)
    ignored = [ignore] if isinstance(ignore, str) else [str(other) for other in ignore]
    require_columns([name, *ignored], frame.columns)
    if name in ignored:
        raise DataError(_("{name} is the target, so it cannot be ignored.").format(name=name))
    features = [other for other in frame.columns if other != name and other not in ignored]
    if not features:
        raise DataError(_("There is no column to predict {name} from.").format(name=name))
    return name, features


def encode_target(cells: pd.Series, is_regression: bool = False) -> tuple[Column, np.ndarray]:
    if is_regression and kind_of(cells) == "date":
        raise DataError(
            _("The target {name} holds dates. Group them into classes.").format(name=cells.name)
        )
    column, labels = encode(str(cells.name), cells, "numeric" if is_regression else "categorical")
    if labels.max() < 0:
        problem = _("The target {name} is empty in every row.")
    elif is_regression and np.abs(column.levels).max() > limits.MAX_TARGET:
        problem = _("The target {name} has values beyond 10¹⁰⁰, which are too large to square.")
    elif is_regression and 0 < np.abs(column.levels).max() < 1 / limits.MAX_TARGET:
        problem = _("The target {name} has only values below 10⁻¹⁰⁰, too small to square.")
    elif not is_regression and len(column.levels) > limits.MAX_CLASSES:
        problem = _("The target {name} has {count:,} classes, and the limit is {limit}.")
    else:
        return column, labels
    raise DataError(
        problem.format(name=column.name, count=len(column.levels), limit=limits.MAX_CLASSES)
    )


def with_text_names(frame: pd.DataFrame) -> pd.DataFrame:
    if not isinstance(frame, pd.DataFrame):
        raise DataError(
            _("A pandas DataFrame is needed, not {kind}.").format(kind=type(frame).__name__)
        )
    names = pd.Index([str(name) for name in frame.columns])
    if names.has_duplicates:
        raise DataError(
            _("Two columns are called {name}.").format(name=names[names.duplicated()][0])
        )
    return frame.set_axis(names, axis="columns")


def with_declared_values(
    frame: pd.DataFrame, target: str, is_regression: bool = False
) -> tuple[pd.DataFrame, np.ndarray]:
    """Fix every column's categories, so that any part of the frame has the same ones.

    Also gives each row's class, as in `Encoded.labels`.
    """
    declared = frame.copy(deep=False)
    for name, cells in frame.items():
        if name != target and kind_of(cells) == "categorical":
            column, codes = encode(str(name), cells, "categorical")
            declared[name] = pd.Categorical.from_codes(codes, column.levels)
    column, labels = encode_target(frame[target], is_regression)
    if is_regression:
        return declared, np.minimum(labels, 0)
    declared[target] = pd.Categorical.from_codes(labels, column.levels)
    return declared, labels.astype(np.int64)


def require_columns(names: Iterable[str], present: Collection[str]) -> None:
    if absent := [name for name in names if name not in present]:
        shown = [*present][:20] + ["…"] * (len(present) > 20)
        message = ngettext(
            "There is no column {names}. The columns are: {present}.",
            "There are no columns {names}. The columns are: {present}.",
            len(absent),
        )
        raise DataError(message.format(names=listed(absent), present=", ".join(shown)))
