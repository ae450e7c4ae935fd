"""Deciding one node. Growth keeps the winner; an explanation calls this again and keeps it all."""

import numpy as np

from dtree_core.criteria import Impurity
from dtree_core.data.table import Encoded
from dtree_core.engine.codes import Reason, Verdict
from dtree_core.engine.compiler import inline_kernel, kernel
from dtree_core.engine.draw import shuffle
from dtree_core.engine.impurity import SIZE, is_pure, total_impurity, weight_of
from dtree_core.engine.kernel_options import KernelOptions, beats, reaches
from dtree_core.engine.open_node import OpenNode
from dtree_core.engine.rows import Rows
from dtree_core.engine.search import search
from dtree_core.engine.workspace import CandidateRecord, Workspace

NO_COLUMN = -1
MANY_VALUED_SHARE = 0.3
AVERAGE_SLACK = 0.001


@kernel
def decide(
    data: Encoded, options: KernelOptions, space: Workspace, rows: Rows, node: OpenNode
) -> tuple[Reason, int]:
    """The reason for the decision, and the column to test or NO_COLUMN."""
    stop = reason_to_stop(options, node)
    if stop == Reason.BEST_SCORE or space.always_looks:
        candidates = space.candidates[: search_columns(data, options, space, rows, node)]
        reason, winner = choose(data, options, candidates, least_gain(data, options, node))
        if stop == Reason.BEST_SCORE:
            return reason, winner
    return stop, NO_COLUMN


@inline_kernel
def search_columns(
    data: Encoded, options: KernelOptions, space: Workspace, rows: Rows, node: OpenNode
) -> int:
    """Find each column's candidate, and say how many of them have to be ranked.

    A forest draws a few columns, and then more for as long as none offers a test.
    """
    candidates, perfect = space.candidates, perfect_gain(options, space, node)
    if options.max_features:
        shuffle(space.drawn, options.seed, node.place)
    has_test = False
    for turn in range(len(candidates)):
        column = space.drawn[turn] if options.max_features else turn
        is_drawn = not (has_test and 0 < options.max_features <= turn)
        if is_drawn or space.always_looks:
            search(data, options, space, rows, node, column)
        if not is_drawn:
            candidates[column]["verdict"] = Verdict.NOT_DRAWN
        elif candidates[column]["verdict"] == Verdict.OFFERED:
            has_test = True
            if candidates[column]["score"] > perfect:
                return column + 1  # the others could only tie with it
    return len(candidates)


@inline_kernel
def reason_to_stop(options: KernelOptions, node: OpenNode) -> Reason:
    """Why a node is a leaf before any column is looked at; BEST_SCORE if it is not."""
    total, tolerance = weight_of(node.totals), options.tolerance
    if total < tolerance:
        return Reason.EMPTY
    if is_pure(node.totals, tolerance) and node.moments.squared_error == 0:
        return Reason.PURE
    if node.depth >= options.max_depth:
        return Reason.MAX_DEPTH
    if beats(options.min_split, total, tolerance):
        return Reason.MIN_SPLIT
    if beats(2 * options.min_leaf, total, tolerance):
        return Reason.TOO_FEW_ROWS
    if not node.whole and reaches(options.fraction_limit, total, tolerance):
        return Reason.FRACTIONS
    return Reason.BEST_SCORE


@kernel
def choose(
    data: Encoded, options: KernelOptions, candidates: np.ndarray, least: float
) -> tuple[Reason, int]:
    """The best score wins, and the leftmost column wins a tie. Each candidate gets its verdict."""
    average = average_gain(data, options, candidates) if options.average_gain_filter else 0.0
    winner, record, n_tests = NO_COLUMN, -1.0 if options.split_on_zero_gain else 0.0, 0
    for column in range(len(candidates)):
        candidate = candidates[column]
        if candidate["verdict"] != Verdict.OFFERED:
            continue
        n_tests += 1
        if net_gain(candidate) < average - AVERAGE_SLACK:
            candidate["verdict"] = Verdict.BELOW_AVERAGE
        elif beats(candidate["score"], record, options.tolerance):
            winner, record = column, candidate["score"]

    reason = Reason.BEST_SCORE
    if n_tests == 0:
        reason = Reason.NO_TEST
    elif np.isnan(average):
        reason = Reason.ONLY_MANY_VALUED
    elif winner == NO_COLUMN:
        reason = Reason.ZERO_GAIN
    elif not reaches(net_gain(candidates[winner]), least, options.tolerance):
        reason = Reason.MIN_GAIN

    for column in range(len(candidates)):
        candidate = candidates[column]
        if candidate["verdict"] == Verdict.OFFERED:
            is_enough = reaches(net_gain(candidate), least, options.tolerance)
            is_best = column >= winner and reaches(candidate["score"], record, options.tolerance)
            candidate["verdict"] = verdict_on(reason, is_enough, is_best, column == winner)
    return reason, winner if reason == Reason.BEST_SCORE else NO_COLUMN


@inline_kernel
def verdict_on(reason: Reason, is_enough: bool, is_best: bool, is_winner: bool) -> Verdict:
    if reason == Reason.ONLY_MANY_VALUED:
        return Verdict.MANY_VALUED
    if reason == Reason.ZERO_GAIN:
        return Verdict.NO_GAIN
    if reason == Reason.MIN_GAIN and not is_enough:
        return Verdict.BELOW_MIN_GAIN
    if is_winner:
        return Verdict.WON
    return Verdict.TIED if is_best else Verdict.LOWER_SCORE


@inline_kernel
def net_gain(candidate: CandidateRecord) -> float:
    return candidate["gain"] - candidate["penalty"]


@inline_kernel
def perfect_gain(options: KernelOptions, space: Workspace, node: OpenNode) -> float:
    """All the node's impurity, where a test that removes it ends the search."""
    has_other_scores = options.by_ratio or not options.fractional_missing
    if (
        has_other_scores
        or options.average_gain_filter
        or options.max_features
        or space.always_looks
    ):
        return np.inf
    total = node.moments.squared_error / node.moments.unit
    if options.impurity != Impurity.SQUARED_ERROR:
        total = total_impurity(options.impurity, node.totals)
    return total / weight_of(node.totals) - options.tolerance / 2


@inline_kernel
def least_gain(data: Encoded, options: KernelOptions, node: OpenNode) -> float:
    """In regression, `min_gain` is for each row of the whole table, as in scikit-learn."""
    if options.impurity != Impurity.SQUARED_ERROR or node.start == node.end:
        return options.min_gain
    return options.min_gain * data.labelled_weight / node.totals[SIZE] / node.moments.unit


@kernel
def average_gain(data: Encoded, options: KernelOptions, candidates: np.ndarray) -> float:
    """C4.5's bar for the gain of a winner; NaN if there is nothing to average.

    A many-valued column gains a lot by chance, so it is left out unless all are like that.
    """
    all_many_valued = True
    for column in range(len(candidates)):
        all_many_valued &= is_many_valued(data, options, column)
    total, count = 0.0, 0
    for column in range(len(candidates)):
        counts = all_many_valued or not is_many_valued(data, options, column)
        if counts and candidates[column]["verdict"] < Verdict.ONE_VALUE:
            total += net_gain(candidates[column])
            count += 1
    return total / count if count else np.nan


@kernel
def is_many_valued(data: Encoded, options: KernelOptions, column: int) -> bool:
    many = MANY_VALUED_SHARE * data.table_weight
    return not data.is_numeric[column] and reaches(data.n_values[column], many, options.tolerance)
