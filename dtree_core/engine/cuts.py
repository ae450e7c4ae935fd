"""The best cut of a numeric column: move the rows from right to left in order of value."""

import math

import numpy as np

from dtree_core.engine.compiler import kernel
from dtree_core.engine.criteria import per_row, term, total_from_terms, total_impurity, weight_of
from dtree_core.engine.offers import Desk, Offer, score_two_way
from dtree_core.engine.rows import code_in, label_in, row_in
from dtree_core.engine.rules import Kind, Rules, Verdict, beats, reaches
from dtree_core.engine.tree import last_not_above

SIDE_SHARE, SIDE_CAP = 0.1, 25.0


@kernel
def offer_cut(
    rules: Rules,
    desk: Desk,
    offer: Offer,
    entries: np.ndarray,
    weights: np.ndarray,
    levels: np.ndarray,
    missing: float,
    whole: bool,
) -> None:
    known = weight_of(desk.known)
    offer["kind"] = Kind.THRESHOLD
    offer["min_side"] = min_side(rules, known, len(desk.known))
    best, left = sweep(rules, desk, offer, entries, weights, levels, missing, whole)
    if best < 0:
        return
    low, high = code_in(entries[best]), code_in(entries[best + 1])
    offer["threshold"] = offer["midpoint"] = midpoint(levels[low], levels[high])
    if rules.threshold_at_value:
        offer["threshold"] = levels[low + last_not_above(levels[low:high], offer["midpoint"])]
    offer["verdict"] = Verdict.OFFERED
    if rules.threshold_penalty:
        # Naming one of n cuts takes log₂n bits, shared among the rows (Quinlan 1996).
        offer["penalty"] = math.log2(offer["n_cuts"]) / (known + missing)
        if offer["gain"] - offer["penalty"] < rules.tolerance:
            offer["verdict"] = Verdict.PENALISED_AWAY
    score_two_way(rules, desk, offer, left, known - left, missing)


@kernel
def midpoint(low: float, high: float) -> float:
    middle = low / 2 + high / 2
    return middle if middle < high else low


@kernel
def min_side(rules: Rules, known: float, n_classes: int) -> float:
    """The weight that each side of a cut needs."""
    share = SIDE_SHARE * known / n_classes
    if rules.threshold_min_side and not reaches(rules.min_leaf, share, rules.tolerance):
        return min(share, SIDE_CAP)
    return rules.min_leaf


@kernel
def sweep(
    rules: Rules,
    desk: Desk,
    offer: Offer,
    entries: np.ndarray,
    weights: np.ndarray,
    levels: np.ndarray,
    missing: float,
    whole: bool,
) -> tuple[int, float]:
    """The position after which to cut (-1 if nowhere), and the weight to the left of it."""
    measure, negligible, tolerance = rules.impurity, rules.negligible, rules.tolerance
    left, right = desk.sides[0], desk.sides[1]
    left_terms, right_terms = desk.side_terms[0], desk.side_terms[1]

    def term_of(n: float) -> float:
        return desk.terms[np.uint64(n)] if whole else term(measure, n, negligible)

    left_total = left_sum = right_sum = 0.0
    for label in range(len(left)):
        left[label] = left_terms[label] = 0.0
        right[label] = desk.known[label]
        right_terms[label] = term_of(right[label])
        right_sum += right_terms[label]
    known, needed = weight_of(right), offer["min_side"]
    before = total_impurity(measure, right, negligible)

    best, best_left, best_gain, record, n_cuts, n_kept = -1, 0.0, 0.0, 0.0, 0, 0
    for position in range(len(entries) - 1):
        entry = entries[position]
        label, weight = label_in(entry), weights[row_in(entry)]
        left[label] += weight
        right[label] -= weight
        left_total += weight
        left_term, right_term = term_of(left[label]), term_of(right[label])
        left_sum += left_term - left_terms[label]
        right_sum += right_term - right_terms[label]
        left_terms[label], right_terms[label] = left_term, right_term

        low, high = code_in(entry), code_in(entries[position + 1])
        if low == high:
            continue
        right_total = known - left_total
        after = total_from_terms(measure, left, left_total, term_of(left_total), left_sum)
        after += total_from_terms(measure, right, right_total, term_of(right_total), right_sum)
        gain = per_row(before - after, known, missing, negligible)
        if rules.min_gap and not levels[low] + rules.min_gap < levels[high]:
            verdict = Verdict.VALUES_TOO_CLOSE
            if offer["verdict"] == Verdict.ONE_VALUE:
                offer["verdict"] = verdict
        elif not reaches(min(left_total, right_total), needed, tolerance):
            verdict = offer["verdict"] = Verdict.TOO_FEW_ROWS
        else:
            verdict = Verdict.OFFERED
            n_cuts += 1
            if beats(gain, record, tolerance):
                best, best_left, best_gain, record = position, left_total, gain, gain
            elif best < 0:  # something to show, even if nothing gains
                best, best_left, best_gain = position, left_total, gain
        if len(desk.cuts):
            cut = desk.cuts[n_kept]
            cut["low"], cut["high"] = levels[low], levels[high]
            cut["gain"], cut["verdict"] = gain, verdict
            n_kept += 1
    offer["gain"], offer["n_cuts"] = best_gain, n_cuts
    return best, best_left
