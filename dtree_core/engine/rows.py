"""The rows at a node, and how a test divides them among its branches.

A node owns the slice [start:end] of every list:

    weights   1.0    1.0    0.4    1.0       a row with a missing value above is a fraction
    list 0    row 0  row 3  row 5  row 8     the rows themselves
    list 1    row 5  row 0  row 8  row 3     the same rows sorted by one column, missing last
    list 2    row 3  row 8  row 5  row 0     and by another

Each column is sorted once; dividing the rows keeps the order. A column with few values has no
list, because counting its values is cheaper than keeping them in order.
An entry packs (value code, class, row) into one integer, so a sweep reads memory in a line.
"""

from typing import Any, NamedTuple

import numpy as np

from dtree_core.base.threads import spread
from dtree_core.data.table import Encoded
from dtree_core.engine.compiler import fastest, inline_kernel, kernel
from dtree_core.engine.flat_tree import MISSING, FlatTree, branch_of
from dtree_core.engine.impurity import weight_of
from dtree_core.engine.kernel_options import KernelOptions, beats, majority

MAX_COUNTED_CELLS = 512  # values × classes
COUNTED = 0  # in place of a list
CODE_SHIFT = 36


class Rows(NamedTuple):
    lists: np.ndarray  # [list, position]
    weights: np.ndarray  # [position], beside list 0
    list_of: np.ndarray  # [column]
    whole_weights: np.ndarray  # `Encoded.weights`: a row with less is a fraction
    # Notes on the node in hand
    weight_of_row: np.ndarray
    sum_of_row: np.ndarray  # in regression: its weight times its standard score at the node
    branch_of_row: np.ndarray
    shares: np.ndarray  # [branch]: the part of a row with a missing value that goes there
    bounds: np.ndarray  # branch b gets the slice [bounds[b]:bounds[b + 1]], counted from 0
    cursors: np.ndarray  # [branch]
    spare: np.ndarray  # a copy of one list


@inline_kernel
def pack(code: Any, label: Any, row: Any) -> Any:
    return (code << CODE_SHIFT) | (label << 26) | row


@inline_kernel
def code_in(entry: Any) -> Any:
    return (entry >> CODE_SHIFT) & 0x3FFFFFF


@inline_kernel
def label_in(entry: Any) -> Any:
    return (entry >> 26) & 0x3FF


@inline_kernel
def row_in(entry: Any) -> Any:
    return entry & 0x3FFFFFF


def make_rows(
    data: Encoded, rows: np.ndarray, weights: np.ndarray, sort: bool | np.ndarray = True
) -> Rows:
    """The given rows, as the slice [0:len(rows)]. `sort` says which columns will be searched."""
    n_rows = len(data.labels)
    is_sorted = sort & ((data.n_values + 1) * data.n_classes > min(MAX_COUNTED_CELLS, n_rows))
    lists = np.empty((1 + is_sorted.sum(), len(rows)), dtype=np.int64)
    lists[0] = pack(0, data.labels[rows].astype(np.int64), rows)
    list_of = np.cumsum(is_sorted) * is_sorted

    def sort_by(column: np.integer) -> None:
        entries = lists[list_of[column]]
        entries[:] = data.codes[column].take(rows)
        entries <<= CODE_SHIFT  # as `pack` does, but in place
        entries |= lists[0]
        entries.sort()

    list(spread(sort_by, np.flatnonzero(is_sorted), len(rows)))
    return with_new_notes(data, lists, weights.astype(float), list_of)


def with_new_notes(
    data: Encoded, lists: np.ndarray, weights: np.ndarray, list_of: np.ndarray
) -> Rows:
    n_rows, n_branches = len(data.labels), most_branches(data)
    return Rows(
        lists=lists,
        weights=weights,
        list_of=list_of,
        whole_weights=data.weights,
        weight_of_row=np.empty(n_rows),
        sum_of_row=np.empty(len(data.targets)),
        branch_of_row=np.empty(n_rows, dtype=np.int32),
        shares=np.empty(n_branches),
        bounds=np.empty(n_branches + 1, dtype=np.int64),
        cursors=np.empty(n_branches, dtype=np.int64),
        spare=np.empty(n_rows + 1, dtype=np.int64),
    )


def all_rows(data: Encoded, sort: bool = True, presorted: Rows | None = None) -> Rows:
    """`presorted` holds these rows and maybe others, so that many trees can share one sort."""
    labelled = np.flatnonzero(data.labels >= 0)
    weights = data.weights[labelled] if len(data.weights) else np.ones(len(labelled))
    rows = make_rows(data, labelled, weights, sort and presorted is None)
    if presorted is None:
        return rows
    lists = np.empty((len(presorted.lists), len(labelled)), dtype=np.int64)
    fastest(_copy_labelled, presorted.lists.size)(presorted.lists, data.labels, rows.spare, lists)
    return rows._replace(lists=lists, list_of=presorted.list_of)


@kernel
def _copy_labelled(
    source: np.ndarray, labels: np.ndarray, spare: np.ndarray, target: np.ndarray
) -> None:
    for at in range(len(source)):
        count = 0
        for entry in source[at]:
            spare[np.uint64(count)] = entry
            count += int(labels[row_in(entry)] >= 0)
        for position in range(count):
            target[at, position] = spare[position]


def rows_weighing(data: Encoded, weight: float) -> float:
    """About how many rows that is, for judging the work."""
    return weight * np.count_nonzero(data.labels >= 0) / data.labelled_weight


def most_branches(data: Encoded) -> int:
    return int(data.n_values[~data.is_numeric].max(initial=2))


def widened(rows: Rows, capacity: int) -> Rows:
    """The same rows with more room, which rows that go down several branches need."""
    lists, weights = np.empty((len(rows.lists), capacity), dtype=np.int64), np.empty(capacity)
    lists[:, : len(rows.weights)], weights[: len(rows.weights)] = rows.lists, rows.weights
    return rows._replace(lists=lists, weights=weights)


@inline_kernel
def weigh(rows: Rows, start: int, end: int, class_weights: np.ndarray) -> None:
    """Take a node in hand, and add up each class."""
    class_weights[:] = 0.0
    for position in range(start, end):
        entry, weight = rows.lists[0, position], rows.weights[position]
        class_weights[label_in(entry)] += weight
        rows.weight_of_row[row_in(entry)] = weight


@kernel
def are_whole(rows: Rows, start: int, end: int) -> bool:
    """Has no missing value above divided any of these rows?"""
    entries, weights, whole = rows.lists[0][start:end], rows.weights[start:end], True
    if len(rows.whole_weights):
        for at in range(len(weights)):
            whole &= weights[at] == rows.whole_weights[row_in(entries[at])]
    else:
        for at in range(len(weights)):
            whole &= weights[at] == 1.0
    return whole


@kernel
def assign_branches(
    data: Encoded, tree: FlatTree, node: int, rows: Rows, start: int, end: int
) -> int:
    """Find each row's branch, and the rows and weight in each branch. Count the missing values."""
    column, n_branches = tree.column[node], tree.n_children[node]
    codes, levels = data.codes[column], data.levels[data.first_level[column] :]
    entries, weights = rows.lists[0][start:end], rows.weights[start:end]
    kind, threshold, if_missing = tree.kind[node], tree.threshold[node], tree.missing_to[node] - 1
    members = tree.members[tree.first_member[node] :][: tree.n_members[node]]
    for entry in entries:  # a loop of its own, so that the waits for memory overlap
        branch = branch_of(kind, threshold, members, levels[np.uint64(codes[row_in(entry)])])
        rows.branch_of_row[row_in(entry)] = if_missing if branch == MISSING else branch
    rows.shares[:n_branches] = 0.0
    rows.bounds[: n_branches + 1] = 0
    n_missing = 0
    for at in range(len(entries)):
        branch = rows.branch_of_row[row_in(entries[at])]
        if branch == MISSING:
            n_missing += 1
        else:
            rows.shares[np.uint64(branch)] += weights[at]
            rows.bounds[np.uint64(branch + 1)] += 1
    return n_missing


@kernel
def share_missing(options: KernelOptions, rows: Rows, n_branches: int, n_missing: int) -> int:
    """Settle each branch's share of the missing rows, and its bounds. Returns the room needed."""
    share_out(options, rows.shares[:n_branches])
    for branch in range(n_branches):
        rows.bounds[branch + 1] += rows.bounds[branch] + (n_missing if rows.shares[branch] else 0)
    return rows.bounds[n_branches]


@kernel
def share_out(options: KernelOptions, shares: np.ndarray) -> None:
    """Turn the weight in each branch into the share of a missing value that goes there."""
    known, heaviest = weight_of(shares), majority(shares, options.tolerance)
    for branch in range(len(shares)):
        if not options.fractional_missing:
            shares[branch] = 1.0 if branch == heaviest else 0.0
        elif known <= options.negligible:
            shares[branch] = 1 / len(shares)
        elif beats(shares[branch] / known, 0.0, options.tolerance):
            shares[branch] /= known
        else:
            shares[branch] = 0.0


@kernel
def deal_out(rows: Rows, start: int, end: int, n_branches: int, to: int, n_lists: int) -> None:
    """Write the rows, once they have their branches, branch after branch from position `to`."""
    for at in range(n_lists):
        source, target = rows.lists[at][start:end], rows.lists[at][to:]
        if n_branches == 2:
            deal_in_two(rows, source, target)
        else:
            deal(rows, source, target, n_branches)
    for branch in range(n_branches):
        first, last = to + rows.bounds[branch], to + rows.bounds[branch + 1]
        share = rows.shares[branch]
        entries, weights = rows.lists[0][first:last], rows.weights[first:last]
        for at in range(len(entries)):
            row = row_in(entries[at])
            part = share if rows.branch_of_row[row] == MISSING else 1.0
            weights[at] = rows.weight_of_row[row] * part


@inline_kernel
def deal(rows: Rows, source: np.ndarray, target: np.ndarray, n_branches: int) -> None:
    for position in range(len(source)):  # the target may be the same memory
        rows.spare[position] = source[position]
    for branch in range(n_branches):
        rows.cursors[branch] = rows.bounds[branch]
    for entry in rows.spare[: len(source)]:
        own = rows.branch_of_row[row_in(entry)]
        for branch in range(n_branches) if own == MISSING else range(own, own + 1):
            if branch == own or rows.shares[branch]:
                target[rows.cursors[branch]] = entry
                rows.cursors[branch] += 1


@inline_kernel
def deal_in_two(rows: Rows, source: np.ndarray, target: np.ndarray) -> None:
    """Each entry is written to both sides and kept on its own, since an `if` here is slow."""
    # A bit each for branch 1, branch 0 and MISSING: does such a row go to this side?
    to_first, to_second = 0b010 | int(rows.shares[0] > 0), 0b100 | int(rows.shares[1] > 0)
    first = second = 0
    for entry in source:
        bit = int(rows.branch_of_row[row_in(entry)]) - MISSING
        target[np.uint64(first)] = rows.spare[np.uint64(second)] = entry
        first += (to_first >> bit) & 1
        second += (to_second >> bit) & 1
    rest = target[first:]
    for position in range(second):
        rest[position] = rows.spare[position]
