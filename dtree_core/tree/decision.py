"""The decision at one node, made again by the engine with everything kept."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from dtree_core.data.table import Table
from dtree_core.engine.codes import Kind, Reason, Verdict
from dtree_core.engine.decide import NO_COLUMN, average_gain, is_many_valued
from dtree_core.engine.draw import place_of
from dtree_core.engine.impurity import gain
from dtree_core.engine.kernel_options import for_kernels
from dtree_core.engine.node_search import NodeSearch, rows_at
from dtree_core.engine.workspace import CandidateRecord, score
from dtree_core.options import Options
from dtree_core.tree.candidates import Candidate, Sample, count_table
from dtree_core.tree.nodes import Node
from dtree_core.tree.splits import Split

ROUNDING = 1e-13  # of a node's variance


class Decision:
    """What the algorithm makes of a node of the grown tree, whatever was forced there."""

    def __init__(self, table: Table, node: Node) -> None:
        self.table, self.node, self.options = table, node, node.tree.kernel_options

    @cached_property
    def sample(self) -> Sample:
        tree, ids = self.node.tree, [node.id for node in self.node.nodes_from_root]
        rows, weights = rows_at(self.table.encoded, self.options, tree.flat, ids)
        return Sample(self.table, tree.criterion, self.options, rows, weights)

    @property
    def depth(self) -> int:
        return self.node.depth

    @property
    def place(self) -> int:
        return place_of(self.node.tree.flat, self.node.id)

    @property
    def used_up(self) -> set[int]:
        return self.node.used_up

    @property
    def is_leaf(self) -> bool:
        return self._made[0] != Reason.BEST_SCORE

    @cached_property
    def candidates(self) -> tuple[Candidate, ...]:
        """Each column's best test, with its verdict."""
        used, candidates = self.used_up, []
        for position, (record, members) in enumerate(self._made[1]):
            split, verdict = self._split(position, record, members), Verdict(record["verdict"])
            name = "already_used" if position in used else verdict.name.lower()
            candidates.append(self._candidate(position, record, split, name))
        return tuple(candidates)

    @cached_property
    def average_gain(self) -> float | None:
        records = np.array([record for record, _members in self._made[1]])
        average = average_gain(self.table.encoded, self.options, records)
        return None if np.isnan(average) else float(average)

    def is_many_valued(self, position: int) -> bool:
        return is_many_valued(self.table.encoded, self.options, position)

    def try_split(self, split: Split, verdict: str) -> Candidate:
        """The numbers of any test."""
        counts, options = count_table(self.sample, split), self.options
        is_scaled = options.fractional_missing or self.sample.criterion.is_regression
        branches, missing = counts[1:], counts[0].sum() if is_scaled else 0.0
        record = self._made[1][split.position][0].copy()
        if self.sample.criterion.is_regression:
            means = self._candidate(split.position, record, split, verdict).branch_moments[0]
            sizes, shifts = branches[:, 0], np.nan_to_num(means - self._search.node.moments.mean)
            branches = np.column_stack(
                [sizes, sizes * shifts / self._search.node.moments.unit**0.5]
            )
        known = branches.sum(axis=0)
        record["gain"] = gain(options.impurity, known, branches, missing, options.negligible)
        score(options, record, np.append(counts[1:].sum(axis=1), missing))
        return replace(self._candidate(split.position, record, split, verdict), midpoint=None)

    def test_under(self, options: Options) -> Split | None:
        """The test that other options would choose for the same rows, which are sorted once."""
        other = for_kernels(options)
        if other.fraction_limit:  # growth may have raised it
            other = other._replace(fraction_limit=self.options.fraction_limit or 1.0)
        _reason, winner = self._search.decide(other)
        return (
            None if winner == NO_COLUMN else self._split(winner, *self._search.found(other, winner))
        )

    @property
    def scale(self) -> float:
        return self.sample.scale(self._search)

    @cached_property
    def _search(self) -> NodeSearch:
        return self.sample.search(self.depth, place=self.place)

    @cached_property
    def _made(self) -> tuple[Reason, list[tuple[CandidateRecord, np.ndarray]]]:
        search = self._search
        reason, _winner = search.decide(self.options)
        return reason, [search.to_show(self.options, at) for at in range(len(self.table.columns))]

    def _split(self, position: int, record: CandidateRecord, members: np.ndarray) -> Split | None:
        if np.isnan(record["threshold"]):
            return None
        column = self.table.columns[position]
        return Split.from_engine(column, position, record["kind"], record["threshold"], members)

    def _candidate(
        self, position: int, record: CandidateRecord, split: Split | None, verdict: str
    ) -> Candidate:
        scale = self.scale
        # Squared errors are shown at any size, so rounding must not pass for a decrease.
        is_rounding = self.sample.criterion.is_regression and record["gain"] < ROUNDING
        return Candidate(
            self.sample,
            self.table.columns[position],
            split,
            verdict,
            decrease=0.0 if is_rounding else float(record["gain"]) * scale,
            penalty=float(record["penalty"]),
            split_info=float(record["split_info"]),
            score=0.0 if is_rounding else float(record["score"]) * scale,
            scale=scale,
            midpoint=float(record["midpoint"]) if split and split.kind == Kind.THRESHOLD else None,
            n_cuts=int(record["n_cuts"]),
            min_side=float(record["min_side"]),
        )


class DecisionOn(Decision):
    """The same for any rows, such as those at a node of someone else's tree."""

    def __init__(self, sample: Sample, depth: int) -> None:
        self.table, self.sample, self.options = sample.table, sample, sample.options
        self._depth = depth

    @property
    def depth(self) -> int:
        return self._depth

    @property
    def place(self) -> int:
        return 0

    @property
    def used_up(self) -> set[int]:
        return set()
