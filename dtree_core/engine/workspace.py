"""A column's best test at a node, and the working space in which that is found."""

from typing import Any, NamedTuple

import numpy as np

from dtree_core.data.table import Encoded
from dtree_core.engine.compiler import inline_kernel
from dtree_core.engine.impurity import gain_ratio, split_information
from dtree_core.engine.kernel_options import WEKA_GAP, KernelOptions
from dtree_core.engine.rows import MAX_COUNTED_CELLS, most_branches

SMALL = 0.01

CandidateRecord = Any  # one element of an array of CANDIDATE
CANDIDATE = np.dtype(
    [
        ("verdict", "i8"),
        ("kind", "i8"),
        ("threshold", "f8"),  # NaN until the column has a test to show
        ("midpoint", "f8"),
        ("low", "i8"),  # the codes of the values on each side of a cut
        ("high", "i8"),
        ("first_member", "i8"),  # where the column's subset is, in Workspace.members
        ("n_members", "i8"),
        ("n_cuts", "i8"),  # the admissible ones
        ("missing", "f8"),  # the weight of the rows without a value, where that scales the gain
        ("min_side", "f8"),
        ("min_gap", "f8"),
        ("gain", "f8"),
        ("penalty", "f8"),
        ("split_info", "f8"),
        ("score", "f8"),
    ]
)
CUT = np.dtype(
    [("low", "f8"), ("high", "f8"), ("midpoint", "f8"), ("gain", "f8"), ("verdict", "i8")]
)
NO_CUTS = np.empty(0, dtype=CUT)


class SortedColumn(NamedTuple):
    """The rows with a value, in order of it. An entry's row is its place in the other two."""

    entries: np.ndarray
    weights: np.ndarray
    sums: np.ndarray  # in regression
    are_single: bool  # does every entry weigh 1?


class Workspace(NamedTuple):
    """Arrays that are made once and used again at every node."""

    candidates: np.ndarray  # [column]
    in_small_units: np.ndarray  # [column]
    drawn: np.ndarray  # the columns, in the order in which they are looked at
    cuts: np.ndarray  # every cut of the last column searched, kept only for explanations
    terms: np.ndarray  # n·log₂n, or in regression 1/n, for whole n: looking up is faster
    cells: np.ndarray  # a counted column as entries, each standing for many rows
    cell_weights: np.ndarray
    cell_sums: np.ndarray
    known: np.ndarray  # [class], among the rows whose value is known
    sides: np.ndarray  # [2, class]
    side_terms: np.ndarray  # [2, class]
    sizes: np.ndarray  # [branch], then the missing
    table: np.ndarray  # [value present at the node, class]
    present: np.ndarray  # the codes of those values
    inside: np.ndarray  # [value present at the node]: is it in the subset?
    members: np.ndarray
    always_looks: bool = False  # at the columns of a leaf too, so that "What if?" can show them


def make_workspace(data: Encoded, weights: np.ndarray) -> Workspace:
    n_branches, n = most_branches(data), np.arange(weights.sum() + 1 if data.are_counts else 0.0)
    width = 2 if len(data.targets) else data.n_classes  # (N, Σy), or the weight of each class
    candidates, room = np.zeros(len(data.codes), dtype=CANDIDATE), data.n_values * ~data.is_numeric
    candidates["first_member"] = np.cumsum(room) - room
    return Workspace(
        candidates=candidates,
        in_small_units=in_small_units(data),
        drawn=np.arange(len(data.codes)),
        cuts=NO_CUTS,
        terms=1 / np.maximum(n, 1) if len(data.targets) else n * np.log2(np.maximum(n, 1)),
        cells=np.empty(MAX_COUNTED_CELLS, dtype=np.int64),
        cell_weights=np.empty(MAX_COUNTED_CELLS),
        cell_sums=np.empty(MAX_COUNTED_CELLS),
        known=np.empty(width),
        sides=np.empty((2, width)),
        side_terms=np.empty((2, width)),
        sizes=np.empty(n_branches + 1),
        table=np.empty((n_branches, width)),
        present=np.empty(n_branches, dtype=np.int32),
        inside=np.empty(n_branches, dtype=bool),
        members=np.empty(room.sum(), dtype=np.int32),
    )


def in_small_units(data: Encoded) -> np.ndarray:
    """[column]: are its numbers so small that Weka's gap between values would hide real cuts?

    Not if they lie on both sides of 0 and more than half that gap apart: J48's reference trees
    have such columns.
    """
    first, last = data.first_level, data.first_level + data.n_values - 1
    lowest, highest = data.levels[first], data.levels[last]
    small = data.is_numeric & (lowest > -SMALL) & (highest < SMALL)
    for column in np.flatnonzero(small & (lowest < 0) & (highest > 0)):
        small[column] = np.diff(data.levels[first[column] : last[column] + 1]).min() <= WEKA_GAP / 2
    return small


@inline_kernel
def score(options: KernelOptions, candidate: CandidateRecord, sizes: np.ndarray) -> None:
    """Finish a candidate whose gain is known, given the sizes of its branches."""
    candidate["split_info"] = split_information(sizes, options.negligible)
    net_gain = candidate["gain"] - candidate["penalty"]
    candidate["score"] = (
        gain_ratio(net_gain, candidate["split_info"]) if options.by_ratio else net_gain
    )


@inline_kernel
def score_two_way(
    options: KernelOptions, space: Workspace, candidate: CandidateRecord, left: float, right: float
) -> None:
    if not (options.by_ratio or space.always_looks):  # nobody will ask for the split information
        candidate["score"] = candidate["gain"] - candidate["penalty"]
        return
    space.sizes[0], space.sizes[1], space.sizes[2] = left, right, candidate["missing"]
    score(options, candidate, space.sizes[:3])
