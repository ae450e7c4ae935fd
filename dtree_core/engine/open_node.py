"""Taking a node in hand: what its rows add up to, before any column is looked at."""

import math
import sys
from typing import NamedTuple

import numpy as np

from dtree_core.data.table import Encoded
from dtree_core.engine.compiler import kernel
from dtree_core.engine.rows import Rows, row_in

TIE = 1e-9  # gains within this share of a node's variance are tied
ROUNDING = 2 * sys.float_info.epsilon


class Moments(NamedTuple):
    """Of a regression's targets at a node. Gains there are counted in `unit`s."""

    mean: float
    squared_error: float
    sum: float  # of `Rows.sum_of_row`: 0, but for rounding
    unit: float


class OpenNode(NamedTuple):
    id: int
    start: int
    end: int
    depth: int
    place: int  # which decides a forest's draw of columns
    totals: np.ndarray  # [class]
    whole: bool  # is no row a fraction?
    moments: Moments


@kernel
def standardise(data: Encoded, rows: Rows, start: int, end: int, size: float) -> Moments:
    """Centre and scale the node's targets, so that neither their unit nor their origin matters."""
    if len(data.targets) == 0 or start == end:
        return Moments(0.0, 0.0, 0.0, 1.0)
    entries, weights = rows.lists[0][start:end], rows.weights[start:end]
    first, shift, squared_error, total = data.targets[row_in(entries[0])], 0.0, 0.0, 0.0
    for at in range(len(entries)):  # from the first, so that equal targets have no error at all
        shift += weights[at] * (data.targets[row_in(entries[at])] - first)
    shift /= size
    for at in range(len(entries)):
        residual = data.targets[row_in(entries[at])] - first - shift
        squared_error += weights[at] * residual * residual
    # A target like 10⁹ + 0.1 is itself rounded, which must not break a tie.
    blur = ROUNDING * abs(first + shift) * math.sqrt(squared_error) / size
    unit = squared_error / size + blur / TIE if squared_error else 1.0
    scale = 1 / math.sqrt(unit)
    for at in range(len(entries)):
        row = row_in(entries[at])
        rows.sum_of_row[row] = weights[at] * (data.targets[row] - first - shift) * scale
        total += rows.sum_of_row[row]
    return Moments(first + shift, squared_error, total, unit)


@kernel
def has_one_target(data: Encoded, rows: Rows, node: OpenNode, column: int) -> bool:
    """In regression: have all the rows with a value in this column the same target?"""
    seen = np.nan
    for entry in rows.lists[0][node.start : node.end]:
        if data.codes[column, row_in(entry)] < data.n_values[column]:
            if seen == seen and data.targets[row_in(entry)] != seen:
                return False
            seen = data.targets[row_in(entry)]
    return True
