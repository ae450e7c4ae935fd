"""Running the growth loop: finding it room, compiling it when that pays, obeying forced tests."""

import sys
from collections.abc import Callable, Mapping
from typing import NamedTuple, cast

import numpy as np

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.base.limits import MAX_NODES, MAX_ROWS
from dtree_core.base.threads import spread
from dtree_core.data.table import Table
from dtree_core.engine import compiler
from dtree_core.engine.best_first import keep_best_splits
from dtree_core.engine.codes import Reason
from dtree_core.engine.flat_tree import (
    MISSING,
    FlatTree,
    blank_tree,
    children,
    graft,
    outline,
    resized,
)
from dtree_core.engine.frontier import TALLY, Frontier, has_room, push
from dtree_core.engine.grow import Growth, grow, write_test
from dtree_core.engine.kernel_options import KernelOptions
from dtree_core.engine.rows import Rows, all_rows, most_branches, row_in, widened, with_new_notes
from dtree_core.engine.workspace import CandidateRecord, make_workspace

Route = tuple[tuple[str, int], ...]  # from the root: each column tested and the branch taken


class ForcedTest(NamedTuple):
    column: int
    candidate: CandidateRecord
    members: np.ndarray
    missing_branch: int = MISSING  # which takes every missing value, whatever the options say


# Given a node's rows and their weights: the test to use, or None to leave it to the algorithm.
Force = Callable[[np.ndarray, np.ndarray], ForcedTest | None]

TYPICAL_DEPTH = 10
MAX_SPARE_ENTRIES = 30_000_000  # rows with missing values multiply, but must not fill the memory
CELLS_WORTH_FORKING = 500_000
FORKED_LEVELS, MOST_FORKS = 2, 16
WORK_AT_A_TIME = 50_000_000  # so that Ctrl+C is heard


def grow_tree(
    table: Table,
    options: KernelOptions,
    forced: Mapping[Route, Force | None],
    presorted: Rows | None = None,
) -> tuple[FlatTree, KernelOptions]:
    """A whole tree, and the options that grew it. In `forced`, None makes a leaf."""
    if not options.max_leaves:
        return _within_the_rows(table, options, forced, presorted)
    depth = options.max_leaves.bit_length() + max(map(len, forced), default=0) + 2
    while True:  # a few leaves seldom need the deep levels, which take most of the time
        shallow = options._replace(max_depth=min(depth, options.max_depth))
        tree, used = _within_the_rows(table, shallow, forced, presorted)
        keep_best_splits(tree, options.max_leaves)
        if depth >= options.max_depth or outline(tree).depth.max() < depth:
            return tree, used._replace(max_depth=options.max_depth)
        depth *= 2


def _within_the_rows(
    table: Table,
    options: KernelOptions,
    forced: Mapping[Route, Force | None],
    presorted: Rows | None,
) -> tuple[FlatTree, KernelOptions]:
    """Rows with missing values divide again and again. Where that would make more leaves than
    there are rows, growth starts again with twice the limit on the fractions that it splits.
    """
    while True:
        rows = all_rows(table.encoded, presorted=presorted)
        driver = _Driver(table, options, rows, 0, len(rows.weights), 0)
        del rows  # the driver may replace them with wider ones
        if tree := driver.run(forced):
            return tree, options
        options = options._replace(fraction_limit=2 * options.fraction_limit)


class _Driver:
    def __init__(
        self, table: Table, options: KernelOptions, rows: Rows, start: int, end: int, depth: int
    ) -> None:
        data = table.encoded
        self.table, self.n_rows, self.branches = table, end - start, most_branches(data)
        size = self.n_rows // 2 + 2 * self.branches + 16
        frontier = Frontier(np.empty((size, 4), dtype=np.int64), np.zeros(1, TALLY))
        space = make_workspace(data, rows.weights[start:end])
        tree = blank_tree(size, data.n_classes, size)
        self.growth = Growth(data, options, space, rows, tree, frontier)
        self.tally = tally = frontier.tally[0]
        as_repeated = max(self.n_rows, min(int(data.labelled_weight), MAX_ROWS))
        can_stop_sooner = 0 < options.fraction_limit < data.labelled_weight
        tally["nodes"], tally["most_leaves"] = 1, as_repeated if can_stop_sooner else sys.maxsize
        push(frontier, 0, start, end, depth)

    def run(self, forced: Mapping[Route, Force | None]) -> FlatTree | None:
        """A node at a time on the way to a forced one, and whole subtrees elsewhere."""
        # The places on the way to the forced nodes are numbered, with 0 for the root.
        onward: dict[tuple[int, tuple[str, int]], int] = {}
        forces: dict[int, Force | None] = {}
        for route, force in forced.items():
            place = 0
            for step in route:
                place = onward.setdefault((place, step), len(onward) + 1)
            forces[place] = force
        if not forced and self._can_fork():
            self._fork()
        tally, places = self.tally, {0: 0} if forced else {}  # by node
        while tally["pending"]:
            tally["least_pending"] = tally["pending"] - 1
            node, start, end, _depth = self.growth.frontier.pending[tally["least_pending"]]
            if node in places:
                if places[node] in forces:
                    self._impose(node, start, end, forces[places[node]])
                self._advance(1)
                tested = self.table.columns[self.growth.tree.column[node]].name
                for branch, child in enumerate(children(self.growth.tree, node)):
                    if place := onward.get((places[node], (tested, branch)), 0):
                        places[child] = place
            else:
                self._advance(WORK_AT_A_TIME)
            if tally["leaves"] > tally["most_leaves"]:
                return None
        return resized(self.growth.tree, tally["nodes"], tally["members"])

    def _can_fork(self) -> bool:
        """Gaps would make branches share rows, and a forest's draw needs the whole path."""
        data, options, *_arrays, frontier = self.growth
        is_large = self.n_rows * len(data.codes) >= CELLS_WORTH_FORKING
        is_near_root = frontier.pending[0, -1] < FORKED_LEVELS
        return is_large and is_near_root and not (options.max_features or self.table.has_gaps)

    def _fork(self) -> None:
        """Split the first node, and grow each branch on a thread. The tree comes out the same."""
        self._advance(1)
        data, options, _space, rows, top, frontier = self.growth
        if self.tally["pending"] > MOST_FORKS:
            return
        pending = frontier.pending[: self.tally["pending"]][::-1]  # as the stack would give them

        def grow_branch(entry: np.ndarray) -> FlatTree:
            own = with_new_notes(data, rows.lists, rows.weights, rows.list_of)
            driver = _Driver(self.table, options, own, *entry[1:].tolist())
            tree = driver.growth.tree
            tree.label[0], tree.mean[0] = top.label[0], top.mean[0]  # for a branch without rows
            return cast(FlatTree, driver.run({}))

        parts = list(spread(grow_branch, pending, CELLS_WORTH_FORKING))
        nodes = self.tally["nodes"] + sum(len(part.parent) - 1 for part in parts)
        members = self.tally["members"] + sum(len(part.members) for part in parts)
        self.growth = self.growth._replace(tree=resized(top, nodes, members))
        for node, part in zip(pending[:, 0], parts, strict=True):
            graft(self.growth.tree, node, part, self.tally["nodes"], self.tally["members"])
            self.tally["nodes"] += len(part.parent) - 1
            self.tally["members"] += len(part.members)
        self.tally["pending"] = 0
        if nodes > MAX_NODES:
            raise self._too_large()

    def _advance(self, work: int) -> None:
        tally, expected = self.tally, self.growth.data.codes.size * TYPICAL_DEPTH
        while True:
            loop = compiler.fastest(grow, max(tally["work"], expected))
            if loop is grow:  # come back in time to change to the compiled loop
                work = min(work, compiler.PLAIN_PYTHON_WORK // 4)
            tally["most_work"], tally["room_wanted"] = tally["work"] + work, 0
            loop(self.growth)
            if not tally["room_wanted"]:
                return
            self._make_room(tally["room_wanted"])

    def _impose(self, node: int, start: int, end: int, force: Force | None) -> None:
        rows = self.growth.rows
        if force:
            if not (test := force(row_in(rows.lists[0, start:end]), rows.weights[start:end])):
                return
            write_test(self.growth, node, test.column, test.candidate, test.members)
            self.growth.tree.missing_to[node] = test.missing_branch + 1
        self.growth.tree.reason[node] = Reason.FORCED

    def _make_room(self, room: int) -> None:
        *_fixed, rows, tree, frontier = self.growth
        nodes, members = self.tally["nodes"] + self.branches, self.tally["members"]
        most_room = 4 * len(self.table.labels) + MAX_SPARE_ENTRIES // len(rows.lists)
        if room > most_room or nodes > MAX_NODES:
            raise self._too_large()
        if room > len(rows.weights):
            rows = widened(rows, room + room // 4)
        if not has_room(tree, frontier, self.branches):
            size = max(min(2 * nodes, MAX_NODES), len(tree.parent))
            tree = resized(tree, size, 2 * (members + 2 * self.branches))
            frontier = frontier._replace(pending=np.resize(frontier.pending, (size, 4)))
        self.growth = self.growth._replace(rows=rows, tree=tree, frontier=frontier)

    def _too_large(self) -> DataError:
        tree = self.growth.tree
        widest = tree.n_children.argmax()
        if tree.n_children[widest] > 20:
            problem = _(
                "The tree would be too large, because {name} makes {count:,} branches at each "
                "test. Leave that column out, or use two groups of values (CART)."
            )
        else:
            problem = _(
                "The tree would have more than {limit:,} nodes. Set a minimum number of rows or a "
                "maximum depth, or use C4.5."
            )
        name = self.table.columns[tree.column[widest]].name
        return DataError(problem.format(name=name, count=tree.n_children[widest], limit=MAX_NODES))
