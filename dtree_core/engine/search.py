"""The best test on one column at one node."""

import numpy as np

from dtree_core.criteria import Impurity
from dtree_core.data.table import Encoded
from dtree_core.engine.categories import search_categories
from dtree_core.engine.codes import Verdict
from dtree_core.engine.compiler import inline_kernel
from dtree_core.engine.cuts import search_cuts
from dtree_core.engine.impurity import SUM, is_pure
from dtree_core.engine.kernel_options import KernelOptions
from dtree_core.engine.open_node import OpenNode, has_one_target
from dtree_core.engine.rows import COUNTED, Rows, code_in, label_in, pack, row_in
from dtree_core.engine.workspace import SortedColumn, Workspace


@inline_kernel
def search(
    data: Encoded, options: KernelOptions, space: Workspace, rows: Rows, node: OpenNode, column: int
) -> None:
    """Write the column's best test to `space.candidates`."""
    start, end, is_regression = node.start, node.end, options.impurity == Impurity.SQUARED_ERROR
    candidate = space.candidates[column]
    candidate["verdict"], candidate["threshold"] = Verdict.ONE_VALUE, np.nan
    candidate["gain"] = candidate["penalty"] = candidate["split_info"] = candidate["score"] = 0.0
    candidate["n_members"] = candidate["n_cuts"] = 0

    is_counted = rows.list_of[column] == COUNTED
    if is_counted:
        entries = space.cells[: count(data, space, rows, start, end, column)]
        weights, sums = space.cell_weights, space.cell_sums
    else:
        entries = rows.lists[rows.list_of[column]][start:end]
        weights, sums = rows.weight_of_row, rows.sum_of_row

    # Set the rows with a missing value aside. They come last.
    for label in range(data.n_classes):
        space.known[label] = node.totals[label]
    if is_regression:
        space.known[SUM] = node.moments.sum
    n_known, missing = len(entries), 0.0
    while n_known and code_in(entries[n_known - 1]) == data.n_values[column]:
        n_known -= 1
        weight = weights[row_in(entries[n_known])]
        space.known[label_in(entries[n_known])] -= weight
        if is_regression:
            space.known[SUM] -= sums[row_in(entries[n_known])]
        missing += weight if options.fractional_missing or is_regression else 0.0

    candidate["missing"] = missing
    if n_known == 0 or code_in(entries[0]) == code_in(entries[n_known - 1]):
        return
    are_single = node.whole and not is_counted and len(data.weights) == 0
    known = SortedColumn(entries[:n_known], weights, sums, are_single)
    if data.is_numeric[column]:
        levels = data.levels[data.first_level[column] :]
        is_exempt = options.small_units and space.in_small_units[column]
        candidate["min_gap"] = 0.0 if is_exempt else options.min_gap
        search_cuts(options, space, candidate, known, levels, node.whole and data.are_counts)
    else:
        search_categories(options, space, candidate, known)

    # Splits on zero gain would otherwise chase a fraction of one incomplete row for ever smaller
    # nodes, though no test on this column can ever set that row apart.
    if options.split_on_zero_gain and candidate["verdict"] == Verdict.OFFERED:
        if is_regression:
            is_futile = has_one_target(data, rows, node, column)
        else:
            is_futile = is_pure(space.known, options.tolerance)
        candidate["verdict"] = Verdict.ONE_CLASS if is_futile else Verdict.OFFERED


@inline_kernel
def count(data: Encoded, space: Workspace, rows: Rows, start: int, end: int, column: int) -> int:
    """Make one entry for each (value, class) that occurs, as if it were one heavy row."""
    codes, n_codes, n_classes = data.codes[column], data.n_values[column] + 1, data.n_classes
    entries, weights = rows.lists[0][start:end], rows.weights[start:end]
    space.cell_weights[: n_codes * n_classes] = 0.0
    for position in range(len(entries)):
        entry = entries[position]
        cell = codes[row_in(entry)] * n_classes + label_in(entry)
        space.cell_weights[np.uint64(cell)] += weights[position]
    if len(data.targets):
        space.cell_sums[:n_codes] = 0.0
        for entry in entries:
            space.cell_sums[np.uint64(codes[row_in(entry)])] += rows.sum_of_row[row_in(entry)]
    n_cells = 0
    for code in range(n_codes):
        for label in range(n_classes):
            cell = code * n_classes + label
            space.cells[n_cells] = pack(code, label, cell)
            n_cells += space.cell_weights[cell] > 0
    return n_cells
