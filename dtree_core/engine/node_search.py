"""One node on its own, for questions from Python: its rows, its candidates and its cuts."""

import numpy as np

from dtree_core.data.table import Encoded
from dtree_core.engine.codes import Reason, Verdict
from dtree_core.engine.compiler import fastest, kernel
from dtree_core.engine.cuts import midpoint, place_threshold
from dtree_core.engine.decide import decide
from dtree_core.engine.flat_tree import FlatTree
from dtree_core.engine.kernel_options import KernelOptions
from dtree_core.engine.open_node import OpenNode, standardise
from dtree_core.engine.rows import (
    Rows,
    all_rows,
    are_whole,
    assign_branches,
    deal_out,
    make_rows,
    row_in,
    rows_weighing,
    share_missing,
    weigh,
    widened,
)
from dtree_core.engine.search import search
from dtree_core.engine.workspace import CUT, NO_CUTS, CandidateRecord, make_workspace


class NodeSearch:
    """Runs what growth runs, on the same rows, and keeps what growth throws away."""

    def __init__(
        self,
        data: Encoded,
        rows: np.ndarray,
        weights: np.ndarray,
        depth: int = 0,
        only_column: int | None = None,
        place: int = 0,
    ) -> None:
        wanted = True if only_column is None else np.arange(len(data.codes)) == only_column
        self.data, self.rows = data, make_rows(data, rows, weights, wanted)
        self.space = make_workspace(data, weights)._replace(always_looks=True)
        self.work, totals = 5 * len(rows) * len(data.codes), np.empty(data.n_classes)
        fastest(weigh, len(rows))(self.rows, 0, len(rows), totals)
        whole = fastest(are_whole, len(rows))(self.rows, 0, len(rows))
        moments = fastest(standardise, len(rows))(data, self.rows, 0, len(rows), totals[0])
        self.node = OpenNode(0, 0, len(rows), depth, place, totals, bool(whole), moments)

    def decide(self, options: KernelOptions) -> tuple[Reason, int]:
        reason, winner = fastest(decide, self.work)(
            self.data, options, self.space, self.rows, self.node
        )
        return Reason(reason), int(winner)

    def search(self, options: KernelOptions, column: int, cuts: np.ndarray = NO_CUTS) -> None:
        space = self.space._replace(cuts=cuts)
        fastest(search, self.work)(self.data, options, space, self.rows, self.node, int(column))

    def found(self, options: KernelOptions, column: int) -> tuple[CandidateRecord, np.ndarray]:
        """A column's candidate from the last search, and the members of its subset."""
        candidate = self.space.candidates[column].copy()
        if self.data.is_numeric[column] and not np.isnan(candidate["threshold"]):
            place_threshold(self.data, options, candidate, column)
        members = self.space.members[candidate["first_member"] :][: candidate["n_members"]]
        return candidate, members.copy()

    def to_show(self, options: KernelOptions, column: int) -> tuple[CandidateRecord, np.ndarray]:
        """As `found`; but where the options allow no test, the best without them."""
        strict, members = self.found(options, column)
        if not np.isnan(strict["threshold"]) or strict["verdict"] == Verdict.ONE_VALUE:
            return strict, members
        lenient = options._replace(
            min_leaf=0.0, min_gap=0.0, threshold_min_side=False, threshold_penalty=False
        )
        self.search(lenient, column)
        candidate, members = self.found(options, column)
        for field in ("verdict", "min_side", "n_cuts"):
            candidate[field] = strict[field]
        return candidate, members

    def cuts(self, options: KernelOptions, column: int) -> np.ndarray:
        """Every cut of a numeric column, with its gain and whether it is allowed."""
        self.search(options, column, cuts := np.zeros(self.node.end, dtype=CUT))
        cuts = cuts[cuts["low"] < cuts["high"]]
        fastest(_fill_midpoints, 3 * len(cuts))(cuts)
        return cuts


@kernel
def _fill_midpoints(cuts: np.ndarray) -> None:
    for at in range(len(cuts)):
        cuts[at]["midpoint"] = midpoint(cuts[at]["low"], cuts[at]["high"])


def rows_at(
    data: Encoded, options: KernelOptions, tree: FlatTree, nodes: list[int]
) -> tuple[np.ndarray, np.ndarray]:
    """The rows that reach the last of a chain of nodes from the root, and their weights."""
    rows = all_rows(data, sort=False)
    chain, totals = np.array(nodes, dtype=np.int64), np.empty(data.n_classes)
    follow = fastest(_follow, rows_weighing(data, tree.weights[chain].sum()))
    while True:
        start, end = follow(data, options, tree, rows, chain, totals, (data.labels >= 0).sum())
        if start >= 0:
            return row_in(rows.lists[0, start:end]), rows.weights[start:end].copy()
        rows = widened(all_rows(data, sort=False), 2 * end)


@kernel
def _follow(
    data: Encoded,
    options: KernelOptions,
    tree: FlatTree,
    rows: Rows,
    chain: np.ndarray,
    totals: np.ndarray,
    end: int,
) -> tuple[int, int]:
    """The slice of the last node, or -1 and the room that is needed."""
    start = 0
    for step in range(len(chain) - 1):
        node = chain[step]
        weigh(rows, start, end, totals)
        n_missing = assign_branches(data, tree, node, rows, start, end)
        room = share_missing(options, rows, tree.n_children[node], n_missing)
        if room > len(rows.weights):
            return -1, room
        deal_out(rows, start, end, tree.n_children[node], 0, 1)
        branch = chain[step + 1] - tree.first_child[node]
        start, end = rows.bounds[branch], rows.bounds[branch + 1]
    return start, end
