"""A node of the user's tree with its rows, and its test as a learner would put it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtree_core.analysis.checking.codings import CodedTable
from dtree_core.analysis.importing.records import GivenNode
from dtree_core.data.table import Table
from dtree_core.engine.codes import Kind
from dtree_core.engine.kernel_options import KernelOptions
from dtree_core.engine.rows import share_out
from dtree_core.tree.splits import Split


@dataclass(frozen=True, eq=False)
class Spot:
    table: Table  # on whose columns the user's tests are
    node: GivenNode
    rows: np.ndarray
    weights: np.ndarray
    parent: "Spot | None" = None
    branch: int = 0  # of the parent's test
    depth: int = 0

    @property
    def way(self) -> list[tuple[Split, int]]:
        """Every test passed since the root, with the branch taken."""
        steps, spot = [], self
        while spot.parent and spot.parent.node.test:
            steps.append((spot.parent.node.test, spot.branch))
            spot = spot.parent
        return steps[::-1]

    @property
    def order(self) -> tuple[int, list[int]]:
        """Nearest the root first, and then from left to right."""
        return self.depth, [branch for _test, branch in self.way]

    @property
    def weight(self) -> float:
        return float(self.weights.sum())

    @property
    def counts(self) -> np.ndarray:
        """[class]"""
        return np.bincount(self.table.labels[self.rows], self.weights, len(self.table.target.names))

    @property
    def is_pure(self) -> bool:
        table = self.table
        answers = (table.targets if len(table.targets) else table.labels)[self.rows]
        return bool((answers == answers[:1]).all())

    @cached_property
    def sides(self) -> np.ndarray:
        """[row]: its branch of the user's test; -1 where the value is missing."""
        test = self.node.test
        assert test is not None
        return test.branches_for(self.table.values(test.position, self.rows))

    @property
    def divides(self) -> bool:
        known = self.sides[self.sides >= 0]
        return bool((known != known[:1]).any())

    def sides_under(self, split: Split, table: Table) -> np.ndarray:
        return split.branches_for(table.values(split.position, self.rows))

    def as_tests(self, coded: CodedTable, kind: int) -> Iterator[tuple[Split, np.ndarray]]:
        """The learner's own tests that divide the rows as the user's does, with the rows' sides."""
        assert self.node.test is not None
        for position in coded.stand_ins.get(self.node.test.feature, ()):
            values, sides = coded.table.values(position, self.rows), self.sides
            if self.node.shares and not np.isnan(values).any():  # the coding has filled the gaps
                sides = np.where(sides < 0, np.argmax(self.node.shares), sides)
            known = (sides >= 0) & ~np.isnan(values)
            for split in _likely_tests(coded.table, position, kind, values[known], sides[known]):
                if branches_alike(sides, own := split.branches_for(values)):
                    yield split, self.renamed(own, sides)
                    break

    @staticmethod
    def renamed(own: np.ndarray, sides: np.ndarray) -> np.ndarray:
        """A learner's branches by the numbers that the user's test gives them."""
        names = np.full(own.max() + 2, -1)
        names[own[sides >= 0]] = sides[sides >= 0]
        return np.where(own < 0, -1, names[own])

    def children(self, sides: np.ndarray, options: KernelOptions | None) -> list["Spot"]:
        """Without options for sharing it out, a row with a gap is dropped."""
        missing = sides < 0
        shares = np.bincount(sides[~missing], self.weights[~missing], len(self.node.children))
        if options is None:
            shares[:] = 0
        elif missing.any() and shares.any():
            share_out(options, shares)
        spots = []
        for branch, child in enumerate(self.node.children):
            parts = np.where(missing, shares[branch], sides == branch)
            rows, weights = self.rows[parts > 0], (self.weights * parts)[parts > 0]
            spots.append(Spot(self.table, child, rows, weights, self, branch, self.depth + 1))
        return spots


def branches_alike(one: np.ndarray, other: np.ndarray) -> dict[int, int]:
    """The other's branch for each of one's, if they divide the rows alike; else nothing."""
    known = (one >= 0) & (other >= 0)
    width = int(other.max(initial=0)) + 1
    pairs = [divmod(pair, width) for pair in np.unique((one * width + other)[known]).tolist()]
    is_one_to_one = len(pairs) == len(dict(pairs)) == len({theirs for _ours, theirs in pairs})
    return dict(pairs) if is_one_to_one and len(pairs) > 1 else {}


def _likely_tests(
    table: Table, position: int, kind: int, values: np.ndarray, sides: np.ndarray
) -> list[Split]:
    column = table.columns[position]
    if kind == Kind.MULTIWAY and not column.is_numeric:
        return [Split(column, position, Kind.MULTIWAY)]
    groups = [values[sides == side] for side in np.unique(sides)[:3]]
    if len(groups) != 2:
        return []
    if column.is_numeric:
        low, high = min(group.max() for group in groups), max(group.min() for group in groups)
        middle = float(low / 2 + high / 2)
        return [Split(column, position, Kind.THRESHOLD, middle if middle < high else float(low))]
    codes = [tuple(np.unique(group).astype(int).tolist()) for group in groups]
    allowed = [group for group in codes if len(group) == 1 or kind == Kind.SUBSET]
    return [Split(column, position, Kind(kind), codes=group) for group in allowed]
