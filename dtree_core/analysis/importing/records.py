"""A tree from elsewhere: as it was written, and once it is matched to a table."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import pandas as pd

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.base.limits import MAX_IMPORT_DEPTH, MAX_IMPORT_NODES
from dtree_core.data.table import Table
from dtree_core.engine.driver import Route
from dtree_core.tree.splits import Split


class Comparison(NamedTuple):
    """The label of a branch. The sign is one of = != <= < > >= in, or `not in`."""

    sign: str
    operand: Any  # after `in`, a list or the text of one

    def __str__(self) -> str:
        return f"{self.sign} {self.operand}"


@dataclass(eq=False)
class WrittenNode:
    """A node in its author's words. Nothing in it has been checked against a table."""

    feature: Any = None
    # Each label is a Comparison, or a dict's key, which only the column can make sense of.
    branches: list[tuple[Any, "WrittenNode"]] = field(default_factory=list)  # none at a leaf
    prediction: Any = None  # at a leaf; None if it has none
    probabilities: Mapping[Any, float] | None = None  # at a leaf, by class
    shares: tuple[float, ...] | None = None  # of a missing value, for each branch
    weight: float | None = None  # of the rows that its author counted here

    def walk(self) -> Iterator["WrittenNode"]:
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += [child for _label, child in reversed(node.branches)]


@dataclass(eq=False)
class WrittenTree:
    root: WrittenNode
    source: str  # dict, sklearn, export_text, j48, weka_id3, json, text or model
    target: str | None = None  # these three only if the source tells
    features: tuple[str, ...] | None = None  # all that the learner was offered
    is_regression: bool | None = None
    algorithm: str | None = None  # the nearest of our presets, and the changes to it
    options: dict[str, Any] = field(default_factory=dict)
    cutoff: tuple[Any, str] | None = None  # with its class; the leaves then hold their votes
    unfollowed: list[str] = field(default_factory=list)  # its settings that we have no option for
    decimals: int | None = None  # to which thresholds were rounded in print
    # By column: "one_hot" or "codes", where the reader has already undone that.
    encodings: dict[str, str] = field(default_factory=dict)
    # By column: its values in the order of their integer codes.
    orders: dict[str, tuple[Any, ...]] = field(default_factory=dict)
    open_columns: set[str] = field(default_factory=set)  # where an unseen value is not missing
    n_features: int | None = None
    weights: pd.Series | None = None  # a model's own, for as long as the table is the same
    steps: tuple[Any, ...] = ()  # of a Pipeline, until `pipeline.py` undoes them


@dataclass(eq=False)
class GivenNode:
    """A node on the table's own columns. A test has a child for each of `test.branches`."""

    test: Split | None = None  # None at a leaf
    children: list["GivenNode"] = field(default_factory=list)
    # At a leaf: the name of a class, or a number. None if the author gave no branch for this
    # value (then `is_absent`), or a leaf of None.
    prediction: str | float | None = None
    is_absent: bool = False
    rounding: float = 0  # by which a printed number may be off
    probabilities: Mapping[str, float] | None = None
    shares: tuple[float, ...] | None = None  # of a missing value; None if the source is silent
    weight: float | None = None


@dataclass(frozen=True, eq=False)
class GivenTree:
    """`frame`, `target` and `ignore` are ready for `fit_as_told`, and make `table`.

    A column of numbers that has a branch for each value is categorical in `frame`. Identifiers
    are in `ignore` unless the tree tests them, and then they are in `tested_identifiers`.
    """

    root: GivenNode
    written: WrittenTree
    frame: pd.DataFrame
    target: str
    ignore: tuple[str, ...]
    table: Table
    is_regression: bool
    tested_identifiers: tuple[str, ...]
    encodings: Mapping[str, str]  # by column: "one_hot" (one against the rest) or "codes"
    orders: Mapping[str, tuple[str, ...]]  # for "codes": the names of the values, from 0 up
    open_columns: set[str]

    def walk(self) -> Iterator[tuple[Route, GivenNode]]:
        """Each node before its children, branches in order."""
        pending: list[tuple[Route, GivenNode]] = [((), self.root)]
        while pending:
            yield (last := pending.pop())
            route, node = last
            if node.test:
                steps = [(node.test.feature, at) for at in range(len(node.children))]
                pending += [((*route, step), node.children[step[1]]) for step in steps[::-1]]


def weighted_like(table: Table, other: Table) -> Table:
    """For the same rows, encoded another way."""
    table = table.weighted(other.weights) if other.is_weighted else table
    return replace(table, weight_column=other.weight_column, class_weights=other.class_weights)


def require_within_limits(depth: int, n_nodes: int) -> None:
    if depth > MAX_IMPORT_DEPTH or n_nodes > MAX_IMPORT_NODES:
        raise too_large()


def too_large() -> DataError:
    problem = _("A tree to import can have at most {levels:,} levels and {nodes:,} nodes.")
    return DataError(problem.format(levels=MAX_IMPORT_DEPTH, nodes=MAX_IMPORT_NODES))


def misfit(place: tuple[str, ...], problem: object) -> DataError:
    """A problem, after the branches that lead to it."""
    if not place:
        return DataError(_("At the root of the tree: {problem}").format(problem=problem))
    steps = place if len(place) <= 8 else (*place[:3], "…", *place[-4:])
    return DataError(_("At {place}: {problem}").format(place=" → ".join(steps), problem=problem))
