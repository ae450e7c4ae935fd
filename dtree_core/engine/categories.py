"""The tests on a categorical column: a branch for each value, or two groups of values."""

import numpy as np

from dtree_core.engine.compiler import allocating_kernel, inline_kernel, kernel
from dtree_core.engine.criteria import gain, weight_of
from dtree_core.engine.offers import Desk, Offer, score, score_two_way
from dtree_core.engine.rows import code_in, label_in, row_in
from dtree_core.engine.rules import Kind, Rules, Verdict, beats, majority, reaches

MAX_EXHAUSTIVE_VALUES = 12


@kernel
def offer_categories(
    rules: Rules, desk: Desk, offer: Offer, entries: np.ndarray, weights: np.ndarray, missing: float
) -> None:
    offer["kind"], offer["min_side"] = rules.categorical_kind, rules.min_leaf
    table = desk.table[: tabulate(desk, entries, weights)]
    offer["verdict"] = Verdict.TOO_FEW_ROWS
    if rules.categorical_kind == Kind.MULTIWAY:
        offer_multiway(rules, desk, offer, table, missing)
    elif rules.categorical_kind == Kind.ONE_VS_REST:
        offer_one_value(rules, desk, offer, table, missing)
    else:
        offer_subset(rules, desk, offer, table, missing)


@inline_kernel
def tabulate(desk: Desk, entries: np.ndarray, weights: np.ndarray) -> int:
    """Fill the value-by-class table, and count the values present."""
    count = 0
    for entry in entries:
        if count == 0 or code_in(entry) != desk.present[count - 1]:
            desk.present[count] = code_in(entry)
            desk.table[count, :] = 0.0
            count += 1
        desk.table[count - 1, label_in(entry)] += weights[row_in(entry)]
    return count


@kernel
def offer_multiway(
    rules: Rules, desk: Desk, offer: Offer, table: np.ndarray, missing: float
) -> None:
    large_enough = 0
    for value in range(len(table)):
        desk.sizes[value] = weight_of(table[value])
        large_enough += reaches(desk.sizes[value], rules.min_leaf, rules.tolerance)
    desk.sizes[len(table)] = missing
    offer["threshold"] = 0.0
    offer["gain"] = gain(rules.impurity, desk.known, table, missing, rules.negligible)
    score(rules, offer, desk.sizes[: len(table) + 1])
    if large_enough >= 2:
        offer["verdict"] = Verdict.OFFERED


@kernel
def offer_one_value(
    rules: Rules, desk: Desk, offer: Offer, table: np.ndarray, missing: float
) -> None:
    best, record = -1, 0.0
    for value in range(len(table)):
        clear_sides(desk)
        move(desk, table[value], 1.0)
        if try_sides(rules, desk, offer, missing):
            # J48 lets the first declared value set the record, however small its score.
            if desk.present[value] == 0 or beats(offer["score"], record, rules.tolerance):
                best, record = value, offer["score"]
            elif best < 0:
                best = value
    if best >= 0:
        clear_sides(desk)
        move(desk, table[best], 1.0)
        try_sides(rules, desk, offer, missing)
        offer["verdict"], offer["threshold"] = Verdict.OFFERED, desk.present[best]


@kernel
def offer_subset(rules: Rules, desk: Desk, offer: Offer, table: np.ndarray, missing: float) -> None:
    if tries_every_subset(rules, desk.known, len(table)):
        found = search_every_subset(rules, desk, offer, table, missing)
    else:
        found = search_in_order(rules, desk, offer, table, missing)
    if not found:
        return
    clear_sides(desk)
    for value in range(len(table)):
        if desk.inside[value] == desk.inside[0]:  # name the side that holds the first value
            move(desk, table[value], 1.0)
            desk.members[offer["n_members"]] = desk.present[value]
            offer["n_members"] += 1
    try_sides(rules, desk, offer, missing)
    offer["verdict"], offer["threshold"] = Verdict.OFFERED, 0.0


@kernel
def tries_every_subset(rules: Rules, known: np.ndarray, n_values: int) -> bool:
    return n_values <= MAX_EXHAUSTIVE_VALUES and not ordering_is_exact(rules, known)


@kernel
def ordering_is_exact(rules: Rules, known: np.ndarray) -> bool:
    """With two classes the best subset is a run of the values in order of class share.

    A minimum size can forbid that subset, and the next best need not be a run.
    """
    n_classes = 0
    for weight in known:
        n_classes += weight > rules.tolerance
    return n_classes <= 2 and rules.min_leaf == 0


@kernel
def search_every_subset(
    rules: Rules, desk: Desk, offer: Offer, table: np.ndarray, missing: float
) -> bool:
    """Count in Gray code, so that each subset differs from the last by one value."""
    clear_sides(desk)
    subset, best, record = 0, 0, -1.0
    for step in range(1, 1 << (len(table) - 1)):
        value = 0
        while not (step >> value) & 1:
            value += 1
        subset ^= 1 << value
        move(desk, table[value], 1.0 if (subset >> value) & 1 else -1.0)
        if gain_of_sides(rules, desk, offer, missing) and beats(
            offer["gain"], record, rules.tolerance
        ):
            best, record = subset, offer["gain"]
    for value in range(len(table)):
        desk.inside[value] = (best >> value) & 1
    return best > 0


@allocating_kernel
def search_in_order(
    rules: Rules, desk: Desk, offer: Offer, table: np.ndarray, missing: float
) -> bool:
    """Order the values by their share of the majority class, and try each cut of that order."""
    label = majority(desk.known, rules.tolerance)
    for value in range(len(table)):
        desk.sizes[value] = table[value, label] / weight_of(table[value])
    order = np.argsort(desk.sizes[: len(table)], kind="mergesort")
    clear_sides(desk)
    best, record = -1, -1.0
    for position in range(len(table) - 1):
        move(desk, table[order[position]], 1.0)
        if gain_of_sides(rules, desk, offer, missing) and beats(
            offer["gain"], record, rules.tolerance
        ):
            best, record = position, offer["gain"]
    for position in range(len(table)):
        desk.inside[order[position]] = position <= best
    return best >= 0


@inline_kernel
def clear_sides(desk: Desk) -> None:
    for label in range(len(desk.known)):
        desk.sides[0, label], desk.sides[1, label] = 0.0, desk.known[label]


@inline_kernel
def move(desk: Desk, weights: np.ndarray, direction: float) -> None:
    """Move one value's rows into the subset (1) or out of it (-1)."""
    for label in range(len(weights)):
        desk.sides[0, label] += direction * weights[label]
        desk.sides[1, label] -= direction * weights[label]


@kernel
def gain_of_sides(rules: Rules, desk: Desk, offer: Offer, missing: float) -> bool:
    """Write the gain of the two sides, if both are large enough."""
    smaller = min(weight_of(desk.sides[0]), weight_of(desk.sides[1]))
    if not reaches(smaller, rules.min_leaf, rules.tolerance):
        return False
    offer["gain"] = gain(rules.impurity, desk.known, desk.sides, missing, rules.negligible)
    return True


@kernel
def try_sides(rules: Rules, desk: Desk, offer: Offer, missing: float) -> bool:
    if not gain_of_sides(rules, desk, offer, missing):
        return False
    score_two_way(rules, desk, offer, weight_of(desk.sides[0]), weight_of(desk.sides[1]), missing)
    return True
