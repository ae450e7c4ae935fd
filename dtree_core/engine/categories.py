"""The tests on a categorical column: a branch for each value, or two groups of values."""

import numpy as np

from dtree_core.criteria import Impurity
from dtree_core.engine.codes import Kind, Verdict
from dtree_core.engine.compiler import allocating_kernel, inline_kernel, kernel
from dtree_core.engine.impurity import SUM, gain, size_of
from dtree_core.engine.kernel_options import KernelOptions, beats, majority, reaches
from dtree_core.engine.rows import code_in, label_in, row_in
from dtree_core.engine.workspace import (
    CandidateRecord,
    SortedColumn,
    Workspace,
    score,
    score_two_way,
)

MAX_EXHAUSTIVE_VALUES = 12


@kernel
def search_categories(
    options: KernelOptions,
    space: Workspace,
    candidate: CandidateRecord,
    column: SortedColumn,
) -> None:
    candidate["kind"], candidate["min_side"] = options.categorical_kind, options.min_leaf
    table = space.table[: tabulate(options, space, column)]
    candidate["verdict"] = Verdict.TOO_FEW_ROWS
    if options.categorical_kind == Kind.MULTIWAY:
        search_multiway(options, space, candidate, table)
    elif options.categorical_kind == Kind.ONE_VS_REST:
        search_one_value(options, space, candidate, table)
    else:
        search_subsets(options, space, candidate, table)


@inline_kernel
def tabulate(options: KernelOptions, space: Workspace, column: SortedColumn) -> int:
    """Fill the value-by-class table, and count the values present."""
    count = 0
    for entry in column.entries:
        if count == 0 or code_in(entry) != space.present[count - 1]:
            space.present[count] = code_in(entry)
            space.table[count, :] = 0.0
            count += 1
        space.table[count - 1, label_in(entry)] += column.weights[row_in(entry)]
        if options.impurity == Impurity.SQUARED_ERROR:
            space.table[count - 1, SUM] += column.sums[row_in(entry)]
    return count


@kernel
def search_multiway(
    options: KernelOptions, space: Workspace, candidate: CandidateRecord, table: np.ndarray
) -> None:
    large_enough = 0
    for value in range(len(table)):
        space.sizes[value] = size_of(options.impurity, table[value])
        large_enough += reaches(space.sizes[value], options.min_leaf, options.tolerance)
    space.sizes[len(table)] = candidate["missing"]
    candidate["threshold"] = 0.0
    candidate["gain"] = gain(
        options.impurity, space.known, table, candidate["missing"], options.negligible
    )
    score(options, candidate, space.sizes[: len(table) + 1])
    if large_enough >= 2:
        candidate["verdict"] = Verdict.OFFERED


@kernel
def search_one_value(
    options: KernelOptions, space: Workspace, candidate: CandidateRecord, table: np.ndarray
) -> None:
    best, record = -1, 0.0
    for value in range(len(table)):
        clear_sides(space)
        move(space, table[value], 1.0)
        if try_sides(options, space, candidate):
            # J48 lets the first declared value set the record, however small its score.
            if space.present[value] == 0 or beats(candidate["score"], record, options.tolerance):
                best, record = value, candidate["score"]
            elif best < 0:
                best = value
    if best >= 0:
        clear_sides(space)
        move(space, table[best], 1.0)
        try_sides(options, space, candidate)
        candidate["verdict"], candidate["threshold"] = Verdict.OFFERED, space.present[best]


@kernel
def search_subsets(
    options: KernelOptions, space: Workspace, candidate: CandidateRecord, table: np.ndarray
) -> None:
    if tries_every_subset(options, space.known, len(table)):
        found = search_every_subset(options, space, candidate, table)
    else:
        found = search_in_order(options, space, candidate, table)
    if not found:
        return
    clear_sides(space)
    for value in range(len(table)):
        if space.inside[value] == space.inside[0]:  # name the side that holds the first value
            move(space, table[value], 1.0)
            space.members[candidate["first_member"] + candidate["n_members"]] = space.present[value]
            candidate["n_members"] += 1
    try_sides(options, space, candidate)
    candidate["verdict"], candidate["threshold"] = Verdict.OFFERED, 0.0


@kernel
def tries_every_subset(options: KernelOptions, known: np.ndarray, n_values: int) -> bool:
    is_few = n_values <= MAX_EXHAUSTIVE_VALUES and options.impurity != Impurity.SQUARED_ERROR
    return is_few and not ordering_is_exact(options, known)


@kernel
def ordering_is_exact(options: KernelOptions, known: np.ndarray) -> bool:
    """The best subset is a run of the values in order of mean, or with two classes, of share.

    A minimum size can forbid that subset, and the next best need not be a run.
    """
    n_classes = 0
    for weight in known:
        n_classes += weight > options.tolerance
    return (n_classes <= 2 or options.impurity == Impurity.SQUARED_ERROR) and options.min_leaf == 0


@kernel
def search_every_subset(
    options: KernelOptions, space: Workspace, candidate: CandidateRecord, table: np.ndarray
) -> bool:
    """Count in Gray code, so that each subset differs from the last by one value."""
    clear_sides(space)
    subset, best, record = 0, 0, -1.0
    for step in range(1, 1 << (len(table) - 1)):
        value = 0
        while not (step >> value) & 1:
            value += 1
        subset ^= 1 << value
        move(space, table[value], 1.0 if (subset >> value) & 1 else -1.0)
        if gain_of_sides(options, space, candidate) and beats(
            candidate["gain"], record, options.tolerance
        ):
            best, record = subset, candidate["gain"]
    for value in range(len(table)):
        space.inside[value] = (best >> value) & 1
    return best > 0


@allocating_kernel
def search_in_order(
    options: KernelOptions, space: Workspace, candidate: CandidateRecord, table: np.ndarray
) -> bool:
    """Order the values by their mean or their share of the majority class, and try each cut."""
    is_regression = options.impurity == Impurity.SQUARED_ERROR
    label = SUM if is_regression else majority(space.known, options.tolerance)
    for value in range(len(table)):
        space.sizes[value] = table[value, label] / size_of(options.impurity, table[value])
    order = np.argsort(space.sizes[: len(table)], kind="mergesort")
    clear_sides(space)
    best, record = -1, -1.0
    for position in range(len(table) - 1):
        move(space, table[order[position]], 1.0)
        if gain_of_sides(options, space, candidate) and beats(
            candidate["gain"], record, options.tolerance
        ):
            best, record = position, candidate["gain"]
    for position in range(len(table)):
        space.inside[order[position]] = position <= best
    return best >= 0


@inline_kernel
def clear_sides(space: Workspace) -> None:
    for label in range(len(space.known)):
        space.sides[0, label], space.sides[1, label] = 0.0, space.known[label]


@inline_kernel
def move(space: Workspace, weights: np.ndarray, direction: float) -> None:
    """Move one value's rows into the subset (1) or out of it (-1)."""
    for label in range(len(weights)):
        space.sides[0, label] += direction * weights[label]
        space.sides[1, label] -= direction * weights[label]


@kernel
def gain_of_sides(options: KernelOptions, space: Workspace, candidate: CandidateRecord) -> bool:
    """Write the gain of the two sides, if both are large enough."""
    smaller = min(
        size_of(options.impurity, space.sides[0]), size_of(options.impurity, space.sides[1])
    )
    if not reaches(smaller, options.min_leaf, options.tolerance):
        return False
    candidate["gain"] = gain(
        options.impurity, space.known, space.sides, candidate["missing"], options.negligible
    )
    return True


@kernel
def try_sides(options: KernelOptions, space: Workspace, candidate: CandidateRecord) -> bool:
    if not gain_of_sides(options, space, candidate):
        return False
    score_two_way(
        options,
        space,
        candidate,
        size_of(options.impurity, space.sides[0]),
        size_of(options.impurity, space.sides[1]),
    )
    return True
