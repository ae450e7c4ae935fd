"""The best test on one column at one node."""

import numpy as np

from dtree_core.data.table import Encoded
from dtree_core.engine.categories import search_categories
from dtree_core.engine.codes import Verdict
from dtree_core.engine.compiler import inline_kernel, kernel
from dtree_core.engine.cuts import search_cuts
from dtree_core.engine.impurity import is_pure
from dtree_core.engine.kernel_options import KernelOptions
from dtree_core.engine.rows import COUNTED, OpenNode, Rows, code_in, label_in, pack, row_in
from dtree_core.engine.workspace import Workspace


@kernel
def search(
    data: Encoded, options: KernelOptions, space: Workspace, rows: Rows, node: OpenNode, column: int
) -> None:
    """Write the column's best test to `space.candidates`."""
    start, end = node.start, node.end
    candidate = space.candidates[column]
    candidate["verdict"], candidate["threshold"] = Verdict.ONE_VALUE, np.nan
    candidate["gain"] = candidate["penalty"] = candidate["split_info"] = candidate["score"] = 0.0
    candidate["n_members"] = candidate["n_cuts"] = 0

    if rows.list_of[column] == COUNTED:
        entries = space.cells[: count(data, space, rows, start, end, column)]
        weights = space.cell_weights
    else:
        entries = rows.lists[rows.list_of[column]][start:end]
        weights = rows.weight_of_row

    # Set the rows with a missing value aside. They come last.
    for label in range(data.n_classes):
        space.known[label] = node.totals[label]
    n_known, missing = len(entries), 0.0
    while n_known and code_in(entries[n_known - 1]) == data.n_values[column]:
        n_known -= 1
        weight = weights[row_in(entries[n_known])]
        space.known[label_in(entries[n_known])] -= weight
        missing += weight if options.fractional_missing else 0.0

    candidate["missing"] = missing
    if n_known == 0 or code_in(entries[0]) == code_in(entries[n_known - 1]):
        return
    if data.is_numeric[column]:
        levels = data.levels[data.first_level[column] :]
        is_exempt = options.small_units and space.in_small_units[column]
        candidate["min_gap"] = 0.0 if is_exempt else options.min_gap
        search_cuts(options, space, candidate, entries[:n_known], weights, levels, node.whole)
    else:
        search_categories(options, space, candidate, entries[:n_known], weights)

    # Splits on zero gain would otherwise chase a fraction of one incomplete row for ever smaller
    # nodes, though no test on this column can ever set that row apart.
    is_futile = options.split_on_zero_gain and is_pure(space.known, options.tolerance)
    if is_futile and candidate["verdict"] == Verdict.OFFERED:
        candidate["verdict"] = Verdict.ONE_CLASS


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
    n_cells = 0
    for code in range(n_codes):
        for label in range(n_classes):
            cell = code * n_classes + label
            space.cells[n_cells] = pack(code, label, cell)
            n_cells += space.cell_weights[cell] > 0
    return n_cells
