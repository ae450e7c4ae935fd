"""The best test on one column at one node."""

import numpy as np

from dtree_core.data.table import Encoded
from dtree_core.engine.categories import offer_categories
from dtree_core.engine.compiler import inline_kernel, kernel
from dtree_core.engine.criteria import is_pure
from dtree_core.engine.cuts import offer_cut
from dtree_core.engine.offers import Desk
from dtree_core.engine.rows import COUNTED, Rows, code_in, label_in, pack, row_in
from dtree_core.engine.rules import Rules, Verdict


@kernel
def search(
    data: Encoded,
    rules: Rules,
    desk: Desk,
    rows: Rows,
    start: int,
    end: int,
    class_weights: np.ndarray,
    whole: bool,
    column: int,
) -> None:
    """Write the column's offer to `desk.offers`. The rows must have been weighed."""
    offer = desk.offers[column]
    offer["verdict"], offer["threshold"] = Verdict.ONE_VALUE, np.nan
    offer["gain"] = offer["penalty"] = offer["split_info"] = offer["score"] = 0.0
    offer["n_members"] = offer["n_cuts"] = 0

    if rows.lane_of[column] == COUNTED:
        entries = desk.cells[: count(data, desk, rows, start, end, column)]
        weights = desk.cell_weights
    else:
        entries = rows.lanes[rows.lane_of[column]][start:end]
        weights = rows.weight_of_row

    # Set the rows with a missing value aside. They come last.
    for label in range(data.n_classes):
        desk.known[label] = class_weights[label]
    n_known, missing = len(entries), 0.0
    while n_known and code_in(entries[n_known - 1]) == data.n_values[column]:
        n_known -= 1
        weight = weights[row_in(entries[n_known])]
        desk.known[label_in(entries[n_known])] -= weight
        missing += weight if rules.fractional_missing else 0.0

    if n_known == 0 or code_in(entries[0]) == code_in(entries[n_known - 1]):
        return
    if data.is_numeric[column]:
        levels = data.levels[data.first_level[column] :]
        is_exempt = rules.small_units and desk.in_small_units[column]
        offer["min_gap"] = 0.0 if is_exempt else rules.min_gap
        offer_cut(rules, desk, offer, entries[:n_known], weights, levels, missing, whole)
    else:
        offer_categories(rules, desk, offer, entries[:n_known], weights, missing)

    # Splits on zero gain would otherwise chase a fraction of one incomplete row for ever smaller
    # nodes, though no test on this column can ever set that row apart.
    is_futile = rules.split_on_zero_gain and is_pure(desk.known, rules.tolerance)
    if is_futile and offer["verdict"] == Verdict.OFFERED:
        offer["verdict"] = Verdict.ONE_CLASS


@inline_kernel
def count(data: Encoded, desk: Desk, rows: Rows, start: int, end: int, column: int) -> int:
    """Make one entry for each (value, class) that occurs, as if it were one heavy row."""
    codes, n_codes, n_classes = data.codes[column], data.n_values[column] + 1, data.n_classes
    entries, weights = rows.lanes[0][start:end], rows.weights[start:end]
    desk.cell_weights[: n_codes * n_classes] = 0.0
    for position in range(len(entries)):
        entry = entries[position]
        cell = codes[row_in(entry)] * n_classes + label_in(entry)
        desk.cell_weights[np.uint64(cell)] += weights[position]
    n_cells = 0
    for code in range(n_codes):
        for label in range(n_classes):
            cell = code * n_classes + label
            desk.cells[n_cells] = pack(code, label, cell)
            n_cells += desk.cell_weights[cell] > 0
    return n_cells
