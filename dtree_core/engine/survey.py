"""One node on its own, for questions from Python: what each column offers, and why."""

import numpy as np

from dtree_core.data.table import Encoded
from dtree_core.engine.compiler import fastest, kernel
from dtree_core.engine.cuts import midpoint
from dtree_core.engine.decide import choose
from dtree_core.engine.offers import CUT, Offer, make_desk
from dtree_core.engine.rows import (
    Rows,
    all_rows,
    divide,
    make_rows,
    make_way,
    route,
    row_in,
    weigh,
    widened,
)
from dtree_core.engine.rules import Reason, Rules, Verdict
from dtree_core.engine.search import search
from dtree_core.engine.tree import FlatTree


class Survey:
    """Runs the searches that growth runs, on the same rows, and keeps what growth throws away."""

    def __init__(
        self,
        data: Encoded,
        rules: Rules,
        rows: np.ndarray,
        weights: np.ndarray,
        only_column: int | None = None,
    ) -> None:
        self.data, self.rules, self.size = data, rules, len(rows)
        wanted = True if only_column is None else np.arange(len(data.codes)) == only_column
        self.rows = make_rows(data, rows, weights, wanted)
        self.desk = make_desk(data, len(rows))
        self.class_weights = np.empty(data.n_classes)
        self.whole = bool(fastest(weigh, self.size)(self.rows, 0, self.size, self.class_weights))

    def offer(self, column: int) -> tuple[Offer, np.ndarray]:
        """A column's offer, and the members of its subset."""
        node = self.rows, 0, self.size, self.class_weights, self.whole
        run = fastest(search, 5 * self.size * len(self.data.codes))
        run(self.data, self.rules, self.desk, *node, int(column))
        offer = self.desk.offers[column].copy()
        return offer, self.desk.members[: offer["n_members"]].copy()

    def best_test(self, column: int) -> tuple[Offer, np.ndarray]:
        """As `offer`; but where the rules allow no test, the best without them."""
        offer, members = self.offer(column)
        if np.isnan(offer["threshold"]) and offer["verdict"] != Verdict.ONE_VALUE:
            rules = self.rules
            self.rules = rules._replace(
                min_leaf=0.0, min_gap=0.0, threshold_min_side=False, threshold_penalty=False
            )
            lenient, members = self.offer(column)
            for field in ("verdict", "min_side", "n_cuts"):
                lenient[field] = offer[field]
            self.rules, offer = rules, lenient
        return offer, members

    def decide(self) -> tuple[Reason, np.ndarray, list[np.ndarray]]:
        """The reason, every column's offer with its verdict, and their subsets."""
        tests = [self.best_test(column) for column in range(len(self.data.codes))]
        offers = np.array([offer for offer, _ in tests], dtype=self.desk.offers.dtype)
        reason, _winner = choose(self.data, self.rules, offers)
        return reason, offers, [members for _, members in tests]

    def cuts(self, column: int) -> np.ndarray:
        """Every cut of a numeric column, with its gain and whether it is allowed."""
        desk, cuts = self.desk, np.zeros(self.size, dtype=CUT)
        self.desk = desk._replace(cuts=cuts)
        self.offer(column)
        self.desk = desk
        cuts = cuts[cuts["low"] < cuts["high"]]
        fastest(_fill_midpoints, 3 * len(cuts))(cuts)
        return cuts


@kernel
def _fill_midpoints(cuts: np.ndarray) -> None:
    for at in range(len(cuts)):
        cuts[at]["midpoint"] = midpoint(cuts[at]["low"], cuts[at]["high"])


def rows_at(
    data: Encoded, rules: Rules, tree: FlatTree, nodes: list[int]
) -> tuple[np.ndarray, np.ndarray]:
    """The rows that reach the last of a chain of nodes from the root, and their weights."""
    rows = all_rows(data, sort=False)
    chain, totals = np.array(nodes, dtype=np.int64), np.empty(data.n_classes)
    follow = fastest(_follow, tree.weights[chain].sum())
    while True:
        start, end = follow(data, rules, tree, rows, chain, totals, (data.labels >= 0).sum())
        if start >= 0:
            return row_in(rows.lanes[0, start:end]), rows.weights[start:end].copy()
        rows = widened(all_rows(data, sort=False), 2 * end)


@kernel
def _follow(
    data: Encoded,
    rules: Rules,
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
        n_missing = route(data, tree, node, rows, start, end)
        room = make_way(rules, rows, tree.n_children[node], n_missing)
        if room > len(rows.weights):
            return -1, room
        divide(rows, start, end, tree.n_children[node], 0)
        branch = chain[step + 1] - tree.first_child[node]
        start, end = rows.bounds[branch], rows.bounds[branch + 1]
    return start, end
