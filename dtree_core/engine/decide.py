"""Deciding one node. Growth keeps the winner; an explanation calls this again and keeps it all."""

import numpy as np

from dtree_core.data.table import Encoded
from dtree_core.engine.codes import Reason, Verdict
from dtree_core.engine.compiler import inline_kernel, kernel
from dtree_core.engine.impurity import is_pure, weight_of
from dtree_core.engine.kernel_options import KernelOptions, beats, reaches
from dtree_core.engine.rows import OpenNode, Rows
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
        for column in range(len(space.candidates)):
            search(data, options, space, rows, node, column)
        reason, winner = choose(data, options, space.candidates)
        if stop == Reason.BEST_SCORE:
            return reason, winner
    return stop, NO_COLUMN


@inline_kernel
def reason_to_stop(options: KernelOptions, node: OpenNode) -> Reason:
    """Why a node is a leaf before any column is looked at; BEST_SCORE if it is not."""
    total, tolerance = weight_of(node.totals), options.tolerance
    if total < tolerance:
        return Reason.EMPTY
    if is_pure(node.totals, tolerance):
        return Reason.PURE
    if node.depth >= options.max_depth:
        return Reason.MAX_DEPTH
    if beats(2 * options.min_leaf, total, tolerance):
        return Reason.TOO_FEW_ROWS
    if not node.whole and reaches(options.fraction_limit, total, tolerance):
        return Reason.FRACTIONS
    return Reason.BEST_SCORE


@kernel
def choose(data: Encoded, options: KernelOptions, candidates: np.ndarray) -> tuple[Reason, int]:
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
    elif not gains_enough(options, candidates[winner]):
        reason = Reason.MIN_GAIN

    for column in range(len(candidates)):
        candidate = candidates[column]
        if candidate["verdict"] == Verdict.OFFERED:
            candidate["verdict"] = verdict_on(options, candidate, reason, column - winner, record)
    return reason, winner if reason == Reason.BEST_SCORE else NO_COLUMN


@inline_kernel
def verdict_on(
    options: KernelOptions, candidate: CandidateRecord, reason: Reason, place: int, record: float
) -> Verdict:
    """`place` is how far to the right of the best candidate this one stands."""
    if reason == Reason.ONLY_MANY_VALUED:
        return Verdict.MANY_VALUED
    if reason == Reason.ZERO_GAIN:
        return Verdict.NO_GAIN
    if reason == Reason.MIN_GAIN and not gains_enough(options, candidate):
        return Verdict.BELOW_MIN_GAIN
    if place == 0:
        return Verdict.WON
    is_tied = place > 0 and reaches(candidate["score"], record, options.tolerance)
    return Verdict.TIED if is_tied else Verdict.LOWER_SCORE


@inline_kernel
def net_gain(candidate: CandidateRecord) -> float:
    return candidate["gain"] - candidate["penalty"]


@inline_kernel
def gains_enough(options: KernelOptions, candidate: CandidateRecord) -> bool:
    return reaches(net_gain(candidate), options.min_gain, options.tolerance)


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
    many = MANY_VALUED_SHARE * len(data.labels)
    return not data.is_numeric[column] and reaches(data.n_values[column], many, options.tolerance)
