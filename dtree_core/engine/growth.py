"""Running the growth loop: finding it room, compiling it when that pays, obeying forced tests."""

from collections.abc import Callable, Mapping

import numpy as np

from dtree_core.data.table import Table
from dtree_core.engine import compiler
from dtree_core.engine.grow import (
    MEMBERS,
    NODES,
    PENDING,
    Frontier,
    grow,
    has_room,
    is_overgrown,
    write_test,
)
from dtree_core.engine.offers import Offer, make_desk
from dtree_core.engine.rows import all_rows, most_branches, row_in, widened
from dtree_core.engine.rules import Reason, Rules
from dtree_core.engine.tree import FlatTree, blank_tree, children, resized
from dtree_core.errors import DataError
from dtree_core.i18n import _
from dtree_core.limits import MAX_NODES

Route = tuple[tuple[str, int], ...]  # from the root: each column tested and the branch taken
# Given a node's rows and their weights: the column, offer and subset to use, if they divide it.
Force = Callable[[np.ndarray, np.ndarray], tuple[int, Offer, np.ndarray] | None]

TYPICAL_DEPTH = 10
MAX_SPARE_ENTRIES = 30_000_000  # rows with missing values multiply, but must not fill the memory
WORK_AT_A_TIME = 50_000_000  # so that Ctrl+C is heard


def grow_tree(
    table: Table, rules: Rules, forced: Mapping[Route, Force | None]
) -> tuple[FlatTree, Rules]:
    """A whole tree, and the rules that grew it. In `forced`, None makes a leaf.

    Rows with missing values divide again and again. Where that would make more leaves than there
    are rows, growth starts again with twice the limit on the fractions that it splits.
    """
    while True:
        try:
            return _Growth(table, rules).run(forced), rules
        except _TooManyLeavesError:
            rules = rules._replace(fraction_limit=2 * rules.fraction_limit)


class _TooManyLeavesError(Exception):
    pass


class _Growth:
    def __init__(self, table: Table, rules: Rules) -> None:
        self.table, self.data, self.rules = table, table.encoded, rules
        self.rows = all_rows(self.data)
        self.n_rows = len(self.rows.weights)
        self.desk = make_desk(self.data, self.n_rows)
        self.branches = most_branches(self.data)
        size = self.n_rows // 2 + 2 * self.branches + 16
        self.tree = blank_tree(size, self.data.n_classes, size)
        self.frontier = Frontier(
            np.empty((size, 4), dtype=np.int64), np.array([1, 0, 1, 0, self.n_rows])
        )
        self.frontier.pending[0] = 0, 0, self.n_rows, 0
        self.work = 0

    def run(self, forced: Mapping[Route, Force | None]) -> FlatTree:
        counts = self.frontier.counts
        # The places on the way to the forced nodes are numbered, with 0 for the root.
        onward: dict[tuple[int, tuple[str, int]], int] = {}
        forces: dict[int, Force | None] = {}
        for route, force in forced.items():
            place = 0
            for step in route:
                place = onward.setdefault((place, step), len(onward) + 1)
            forces[place] = force
        places = {0: 0} if forced else {}  # by node
        while counts[PENDING]:
            node, start, end, _depth = self.frontier.pending[counts[PENDING] - 1]
            floor = int(counts[PENDING]) - 1
            if node not in places:
                while counts[PENDING] > floor:
                    self._advance(floor, WORK_AT_A_TIME)
                continue
            if places[node] in forces:
                self._impose(node, start, end, forces[places[node]])
            self._advance(floor, budget=1)
            tested = self.table.columns[self.tree.column[node]].name
            for branch, child in enumerate(children(self.tree, node)):
                if place := onward.get((places[node], (tested, branch)), 0):
                    places[child] = place
        return resized(self.tree, counts[NODES], counts[MEMBERS])

    def _advance(self, floor: int, budget: int) -> None:
        while True:
            loop = compiler.fastest(grow, max(self.work, self.data.codes.size * TYPICAL_DEPTH))
            if loop is grow:  # come back in time to change to the compiled loop
                budget = min(budget, compiler.PLAIN_PYTHON_WORK // 4)
            arrays = self.data, self.rules, self.desk, self.rows, self.tree, self.frontier
            work, room = loop(*arrays, floor, budget)
            self.work += work
            if is_overgrown(self.rules, self.frontier.counts):
                raise _TooManyLeavesError
            if not room:
                return
            self._make_room(room)

    def _impose(self, node: int, start: int, end: int, force: Force | None) -> None:
        if force:
            test = force(row_in(self.rows.lanes[0, start:end]), self.rows.weights[start:end])
            if not test:
                return
            write_test(self.data, self.tree, self.frontier.counts, node, *test)
        self.tree.reason[node] = Reason.FORCED

    def _make_room(self, room: int) -> None:
        counts = self.frontier.counts
        too_many_rows = room > 4 * self.n_rows + MAX_SPARE_ENTRIES // len(self.rows.lanes)
        if too_many_rows or counts[NODES] + self.branches > MAX_NODES:
            raise self._too_large()
        if room > len(self.rows.weights):
            self.rows = widened(self.rows, room + room // 4)
        if not has_room(self.tree, counts, self.branches):
            size = min(2 * (counts[NODES] + self.branches), MAX_NODES)
            size = max(size, len(self.tree.parent))
            self.tree = resized(self.tree, size, 2 * (counts[MEMBERS] + 2 * self.branches))
            pending = np.empty((size, 4), dtype=np.int64)
            pending[: counts[PENDING]] = self.frontier.pending[: counts[PENDING]]
            self.frontier = Frontier(pending, counts)

    def _too_large(self) -> DataError:
        widest = self.tree.n_children.argmax()
        if self.tree.n_children[widest] > 20:
            problem = _(
                "The tree would be too large, because {name} makes {count:,} branches at each "
                "test. Leave that column out, or use two groups of values (CART)."
            )
        else:
            problem = _(
                "The tree would have more than {limit:,} nodes. Set a minimum number of rows or a "
                "maximum depth, or use C4.5."
            )
        name = self.table.columns[self.tree.column[widest]].name
        raise DataError(
            problem.format(name=name, count=self.tree.n_children[widest], limit=MAX_NODES)
        )
