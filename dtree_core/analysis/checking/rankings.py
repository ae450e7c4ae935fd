"""How a learner ranks the columns at a node: rightly, or with a slip."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dtree_core.engine.codes import Kind
from dtree_core.engine.impurity import total_impurities
from dtree_core.tree.candidates import Candidate
from dtree_core.tree.decision import Decision
from dtree_core.tree.splits import Split

IN_THE_RUNNING = ("won", "tied", "lower_score", "no_gain", "below_min_gain")

# A column's gain on its known rows: times their share, as it is, or with the gaps taken as pure.
GAP_SCORES = ("scaled", "known", "pure")


class Bid(NamedTuple):
    candidate: Candidate  # with the true numbers
    merit: float  # the highest wins
    figure: float  # as the learner would print it
    unweighted: tuple[float, np.ndarray, int] | None = None  # the figure is a − Σ b / c


Ranking = list[Bid]


def leaders(ranking: Ranking) -> list[Candidate]:
    best = max((bid.merit for bid in ranking), default=0.0)
    return [bid.candidate for bid in ranking if best - bid.merit <= bid.candidate.tolerance]


def rightly(candidates: Iterable[Candidate]) -> Ranking:
    return [Bid(c, c.score, c.score) for c in candidates if c.verdict in IN_THE_RUNNING]


def without_gaps(gap_score: str, left: list[Candidate], here: Decision) -> Ranking:
    """As a program scores the columns if it gives a row with a gap to no branch."""
    if gap_score == "scaled" or here.sample.criterion.ratio:
        return rightly(left)
    sums = _rows_as_sums(here)
    whole = float(_impurities(here, sums.sum(axis=0, keepdims=True))[0])

    def gain(candidate: Candidate) -> float:
        values = here.table.values(here.table.position(candidate.feature), here.sample.rows)
        known = sums[~np.isnan(values)].sum(axis=0, keepdims=True)
        share = float(known.sum() / sums.sum())
        if gap_score == "known":
            return candidate.decrease / (share or 1)
        return whole + candidate.decrease - (share and share * float(_impurities(here, known)[0]))

    return [Bid(c, score := gain(c), score) for c in left if c.split or not c.column.is_numeric]


def with_slip(slip: str, left: list[Candidate], here: Decision, root: Decision) -> list[Ranking]:
    """A ranking for each usual way to write the slip, among the columns that are `left`.

    Some programs pass over a column that has one value here, and some do not.
    """
    rankings = _SLIPS[slip](left, here, root)
    return [
        [bid for bid in ranking if bid.candidate.split or bid.candidate.column.kind in kinds]
        for kinds in ((), ("categorical",), ("categorical", "numeric", "date"))
        for ranking in rankings
    ]


def _lowest_gain(left: list[Candidate], _here: Decision, _root: Decision) -> list[Ranking]:
    return [[Bid(c, -c.score, c.score) for c in left]]


def _first_column(left: list[Candidate], _here: Decision, _root: Decision) -> list[Ranking]:
    return [[Bid(c, -at * c.scale, c.score) for at, c in enumerate(left)]]


def _whole_table(left: list[Candidate], here: Decision, root: Decision) -> list[Ranking]:
    """The threshold too may come from the whole table."""
    at_root = {candidate.feature: candidate for candidate in root.candidates}
    bids = [Bid(c, score := at_root[c.feature].score, score) for c in left]

    def with_first_cut(bid: Bid) -> Bid:
        cut = at_root[bid.candidate.feature].split
        if cut is None or bid.candidate.split is None or cut.kind == Kind.MULTIWAY:
            return bid
        tried = here.try_split(cut, "offered")
        divides = tried.branch_sizes.all()
        return bid._replace(candidate=tried if divides else replace(tried, split=None))

    return [bids, [with_first_cut(bid) for bid in bids]]


def _unweighted(left: list[Candidate], here: Decision, _root: Decision) -> list[Ranking]:
    """The branches' impurities are averaged, or only added up."""
    whole = float(_impurities(here, _rows_as_sums(here).sum(axis=0, keepdims=True))[0])
    tests = [_least_unweighted(candidate, here) for candidate in left]

    size = here.sample.weights.sum() if here.sample.criterion.is_regression else 1

    def bid(candidate: Candidate, parts: np.ndarray, count: int) -> Bid:
        gain = whole - parts.sum() / count if candidate.split else 0.0
        return Bid(candidate, gain * size, gain, (whole, parts, count))

    return [
        [bid(c, parts, len(parts)) for c, parts in tests],
        [bid(c, parts, 1) for c, parts in tests],
        [bid(c, parts, len(c.branch_sizes) if c.split else 1) for c, parts in tests],
    ]


def _least_unweighted(candidate: Candidate, here: Decision) -> tuple[Candidate, np.ndarray]:
    """The column's test whose branches' impurities add up to least, with those impurities."""
    if (split := candidate.split) is None:
        return candidate, np.zeros(1)
    values = here.table.values(split.position, here.sample.rows)
    values = split.branches_for(values) if split.kind == Kind.SUBSET else values
    known = values >= 0 if split.kind == Kind.SUBSET else ~np.isnan(values)
    levels, codes = np.unique(values[known], return_inverse=True)
    cells = _rows_as_sums(here)[known]
    np.add.at(sums := np.zeros((len(levels), cells.shape[1])), codes, cells)
    if split.kind in (Kind.MULTIWAY, Kind.SUBSET):
        return candidate, _impurities(here, sums)
    first = sums.cumsum(axis=0)[:-1] if split.kind == Kind.THRESHOLD else sums
    sides = np.column_stack([_impurities(here, x) for x in (first, sums.sum(axis=0) - first)])
    totals = sides.sum(axis=1)
    best = int(np.argmax(totals <= totals.min() + 1e-12 * totals.max()))
    if split.kind == Kind.THRESHOLD:
        test = replace(split, threshold=float(levels[best : best + 2].mean()))
    else:
        test = Split(split.column, split.position, split.kind, codes=(int(levels[best]),))
    return here.try_split(test, "offered"), sides[best]


def _rows_as_sums(here: Decision) -> np.ndarray:
    """[row, …]: its weight in its class; or in regression N, Σy and Σy²."""
    table, criterion, _options, rows, weights = here.sample
    if criterion.is_regression:
        centred = here.sample.targets - here.sample.targets.mean()
        return weights[:, None] * centred[:, None] ** np.arange(3)
    return weights[:, None] * (table.labels[rows, None] == np.arange(len(table.target.levels)))


def _impurities(here: Decision, sums: np.ndarray) -> np.ndarray:
    if here.sample.criterion.is_regression:
        return sums[:, 2] / sums[:, 0] - (sums[:, 1] / sums[:, 0]) ** 2
    return total_impurities(here.options.impurity, np.maximum(sums, 0)) / sums.sum(axis=1)


_SLIPS = {
    "lowest_gain": _lowest_gain,
    "unweighted": _unweighted,
    "whole_table": _whole_table,
    "first_column": _first_column,
}
RANKING_SLIPS = tuple(_SLIPS)
