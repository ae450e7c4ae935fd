"""Deciding one node. Growth keeps the winner; an explanation calls this again and keeps it all."""

import numpy as np

from dtree_core.data.table import Encoded
from dtree_core.engine.compiler import kernel
from dtree_core.engine.criteria import is_pure, weight_of
from dtree_core.engine.offers import Desk
from dtree_core.engine.rows import Rows
from dtree_core.engine.rules import Reason, Rules, Verdict, beats, reaches
from dtree_core.engine.search import search

NO_COLUMN = -1
MANY_VALUED_SHARE = 0.3
AVERAGE_SLACK = 0.001
STOPS_BEFORE_SEARCH = (
    Reason.EMPTY,
    Reason.PURE,
    Reason.MAX_DEPTH,
    Reason.TOO_FEW_ROWS,
    Reason.FRACTIONS,
)


@kernel
def decide(
    data: Encoded,
    rules: Rules,
    desk: Desk,
    rows: Rows,
    start: int,
    end: int,
    class_weights: np.ndarray,
    whole: bool,
    depth: int,
) -> tuple[Reason, int]:
    """The reason for the decision, and the column to test or NO_COLUMN."""
    reason = reason_to_stop(rules, class_weights, whole, depth)
    if reason != Reason.BEST_SCORE:
        return reason, NO_COLUMN
    for column in range(len(desk.offers)):
        search(data, rules, desk, rows, start, end, class_weights, whole, column)
    return choose(data, rules, desk.offers)


@kernel
def reason_to_stop(rules: Rules, class_weights: np.ndarray, whole: bool, depth: int) -> Reason:
    """Why a node is a leaf before any column is looked at; BEST_SCORE if it is not."""
    total = weight_of(class_weights)
    if total < rules.tolerance:
        return Reason.EMPTY
    if is_pure(class_weights, rules.tolerance):
        return Reason.PURE
    if depth >= rules.max_depth:
        return Reason.MAX_DEPTH
    if beats(2 * rules.min_leaf, total, rules.tolerance):
        return Reason.TOO_FEW_ROWS
    if not whole and rules.fraction_limit and reaches(rules.fraction_limit, total, rules.tolerance):
        return Reason.FRACTIONS
    return Reason.BEST_SCORE


@kernel
def choose(data: Encoded, rules: Rules, offers: np.ndarray) -> tuple[Reason, int]:
    """Give every offer its verdict. The best score wins, and the leftmost column wins a tie."""
    average = average_gain(data, rules, offers) if rules.average_gain_filter else 0.0
    winner, record, n_offers = NO_COLUMN, -1.0 if rules.split_on_zero_gain else 0.0, 0
    for column in range(len(offers)):
        offer = offers[column]
        if offer["verdict"] != Verdict.OFFERED:
            continue
        n_offers += 1
        if offer["gain"] - offer["penalty"] < average - AVERAGE_SLACK:
            offer["verdict"] = Verdict.BELOW_AVERAGE
        elif beats(offer["score"], record, rules.tolerance):
            winner, record = column, offer["score"]

    if n_offers == 0:
        return Reason.NO_TEST, NO_COLUMN
    if np.isnan(average):
        return Reason.ONLY_MANY_VALUED, NO_COLUMN
    if winner == NO_COLUMN:
        return Reason.ZERO_GAIN, NO_COLUMN
    if not reaches(
        offers[winner]["gain"] - offers[winner]["penalty"], rules.min_gain, rules.tolerance
    ):
        return Reason.MIN_GAIN, NO_COLUMN

    for column in range(len(offers)):
        offer = offers[column]
        if offer["verdict"] == Verdict.OFFERED:
            tied = column > winner and reaches(offer["score"], record, rules.tolerance)
            offer["verdict"] = Verdict.TIED if tied else Verdict.LOWER_SCORE
    offers[winner]["verdict"] = Verdict.WON
    return Reason.BEST_SCORE, winner


@kernel
def average_gain(data: Encoded, rules: Rules, offers: np.ndarray) -> float:
    """C4.5's bar for the gain of a winner; NaN if there is nothing to average.

    A many-valued column gains a lot by chance, so it is left out unless all are like that.
    """
    all_many_valued = True
    for column in range(len(offers)):
        all_many_valued &= is_many_valued(data, rules, column)
    total, count = 0.0, 0
    for column in range(len(offers)):
        offer = offers[column]
        if offer["verdict"] <= Verdict.BELOW_AVERAGE and (
            all_many_valued or not is_many_valued(data, rules, column)
        ):
            total += offer["gain"] - offer["penalty"]
            count += 1
    return total / count if count else np.nan


@kernel
def is_many_valued(data: Encoded, rules: Rules, column: int) -> bool:
    many = MANY_VALUED_SHARE * len(data.labels)
    return not data.is_numeric[column] and reaches(data.n_values[column], many, rules.tolerance)
