"""The best cut of a numeric column: move the rows from right to left in order of value."""

import math

import numpy as np

from dtree_core.criteria import Impurity
from dtree_core.data.table import Encoded
from dtree_core.engine.codes import Kind, Verdict
from dtree_core.engine.compiler import inline_kernel, kernel
from dtree_core.engine.flat_tree import last_not_above
from dtree_core.engine.impurity import SIZE, SUM, per_row, size_of, term, total_from_terms
from dtree_core.engine.kernel_options import KernelOptions, beats, reaches
from dtree_core.engine.rows import code_in, label_in, row_in
from dtree_core.engine.workspace import CandidateRecord, SortedColumn, Workspace, score_two_way

SIDE_SHARE, SIDE_CAP = 0.1, 25.0


@inline_kernel
def search_cuts(
    options: KernelOptions,
    space: Workspace,
    candidate: CandidateRecord,
    column: SortedColumn,
    levels: np.ndarray,
    whole: bool,
) -> None:
    known, missing = size_of(options.impurity, space.known), candidate["missing"]
    candidate["kind"] = Kind.THRESHOLD
    candidate["min_side"] = min_side(options, known, len(space.known))
    given = options, space, candidate, column, levels
    # With constant arguments the compiler makes a leaner copy of the loop for each common case.
    is_plain = candidate["min_gap"] == 0 and len(space.cuts) == 0
    if whole and options.impurity == Impurity.ENTROPY:
        best, left = sweep(Impurity.ENTROPY.value, True, False, *given)
    elif whole and is_plain and options.impurity == Impurity.SQUARED_ERROR:
        best, left = sweep(Impurity.SQUARED_ERROR.value, True, True, *given)
    elif is_plain and options.impurity == Impurity.GINI:
        best, left = sweep(Impurity.GINI.value, False, True, *given)
    else:
        best, left = sweep(options.impurity, False, False, *given)
    if best < 0:
        return
    candidate["threshold"], candidate["low"] = 0.0, code_in(column.entries[best])
    candidate["high"] = code_in(column.entries[best + 1])
    if options.threshold_penalty:
        # Naming one of n cuts takes log₂n bits, shared among the rows (Quinlan 1996).
        candidate["penalty"] = math.log2(candidate["n_cuts"]) / (known + missing)
        if candidate["gain"] - candidate["penalty"] < options.tolerance:
            candidate["verdict"] = Verdict.PENALISED_AWAY
    score_two_way(options, space, candidate, left, known - left)


@kernel
def place_threshold(
    data: Encoded, options: KernelOptions, candidate: CandidateRecord, column: int
) -> None:
    """Between the two values of the best cut. Only a test that is made or shown needs one."""
    levels, low, high = data.levels[data.first_level[column] :], candidate["low"], candidate["high"]
    candidate["threshold"] = candidate["midpoint"] = midpoint(levels[low], levels[high])
    if options.threshold_at_value:
        unrounded = halfway(levels[low], levels[high])  # as J48 has it, to the last bit
        candidate["threshold"] = levels[low + last_not_above(levels[low:high], unrounded)]


@inline_kernel
def halfway(low: float, high: float) -> float:
    middle = low / 2 + high / 2
    return middle if middle < high else low


@inline_kernel
def midpoint(low: float, high: float) -> float:
    """Halfway, as it comes out by hand, so that a case at the threshold shown goes left.

    >>> halfway(0.3, 0.6), midpoint(0.3, 0.6)
    (0.44999999999999996, 0.45)
    """
    middle, size = halfway(low, high), max(abs(low), abs(high))
    if not 1e-9 < size < 1e12:
        return middle
    scale = math.pow(10.0, 12 - math.floor(math.log10(size)))
    decimal = math.floor(middle * scale + 0.5) / scale
    return decimal if abs(decimal - middle) < 5e-16 * size and low <= decimal < high else middle


@inline_kernel
def min_side(options: KernelOptions, known: float, n_classes: int) -> float:
    """The weight that each side of a cut needs."""
    share = SIDE_SHARE * known / n_classes
    if options.threshold_min_side and not reaches(options.min_leaf, share, options.tolerance):
        return min(share, SIDE_CAP)
    return options.min_leaf


@inline_kernel
def sweep(
    measure: int,
    whole: bool,
    is_plain: bool,
    options: KernelOptions,
    space: Workspace,
    candidate: CandidateRecord,
    column: SortedColumn,
    levels: np.ndarray,
) -> tuple[int, float]:
    """The position after which to cut (-1 if nowhere), and the weight to the left of it."""
    entries, weights, sums, are_single = column
    is_regression = measure == Impurity.SQUARED_ERROR
    left, right = space.sides[0], space.sides[1]
    left_terms, right_terms = space.side_terms[0], space.side_terms[1]

    def term_of(n: float) -> float:
        return (
            space.terms[np.uint64(np.int64(n))] if whole else term(measure, n, options.negligible)
        )

    left_total = left_sum = right_sum = 0.0
    if is_regression:
        right[SIZE], right_sum = space.known[SIZE], space.known[SUM]
    else:
        for label in range(len(left)):
            left[label] = left_terms[label] = 0.0
            right[label] = space.known[label]
            right_terms[label] = term_of(right[label])
            right_sum += right_terms[label]
    known, needed, gap = size_of(measure, right), candidate["min_side"], candidate["min_gap"]
    missing = candidate["missing"]
    before = total_from_terms(measure, right, known, term_of(known), right_sum)
    # Cuts are compared by the total impurity they remove, which is their gain times the rows.
    tolerance = options.tolerance * (known + missing)

    best, best_left, best_removed, record = -1, 0.0, 0.0, -math.inf
    n_places = n_apart = n_cuts = 0
    for position in range(len(entries) - 1):
        entry, following = entries[np.uint64(position)], entries[np.uint64(position + 1)]
        label, weight = label_in(entry), 1.0 if are_single else weights[row_in(entry)]
        left_total += weight
        if is_regression:
            left_sum, right_sum = left_sum + sums[row_in(entry)], right_sum - sums[row_in(entry)]
        else:
            on_left, on_right = left[label] + weight, right[label] - weight
            left_term, right_term = term_of(on_left), term_of(on_right)
            left_sum += left_term - left_terms[label]
            right_sum += right_term - right_terms[label]
            left[label], right[label] = on_left, on_right
            left_terms[label], right_terms[label] = left_term, right_term

        low, high = code_in(entry), code_in(following)
        if low == high:
            continue
        right_total = known - left_total
        removed = before - (
            total_from_terms(measure, left, left_total, term_of(left_total), left_sum)
            + total_from_terms(measure, right, right_total, term_of(right_total), right_sum)
        )
        apart = is_plain or gap == 0 or levels[low] + gap < levels[high]
        allowed = apart & reaches(min(left_total, right_total), needed, options.tolerance)
        if beats(removed, record, tolerance) and allowed:
            best, best_left, best_removed = position, left_total, removed
            record = removed if beats(removed, 0.0, tolerance) else 0.0
        if not is_plain and len(space.cuts):
            cut = space.cuts[n_places]
            cut["low"], cut["high"] = levels[low], levels[high]
            cut["gain"] = per_row(removed, known, missing, options.negligible)
            cut["verdict"] = verdict_on(apart, allowed)
        n_places, n_apart, n_cuts = n_places + 1, n_apart + apart, n_cuts + allowed
    candidate["verdict"] = verdict_on(n_apart > 0, n_cuts > 0)
    candidate["gain"], candidate["n_cuts"] = (
        per_row(best_removed, known, missing, options.negligible),
        n_cuts,
    )
    return best, best_left


@inline_kernel
def verdict_on(apart: bool, allowed: bool) -> Verdict:
    if allowed:
        return Verdict.OFFERED
    return Verdict.TOO_FEW_ROWS if apart else Verdict.VALUES_TOO_CLOSE
