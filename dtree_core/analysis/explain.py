"""Why a node is what it is: the decision made again, with everything kept."""

from dataclasses import replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from dtree_core.analysis.candidates import Candidate, Sample, count_table
from dtree_core.edits import threshold_in
from dtree_core.engine import criteria
from dtree_core.engine.decide import (
    STOPS_BEFORE_SEARCH,
    average_gain,
    is_many_valued,
    reason_to_stop,
)
from dtree_core.engine.offers import Offer, score
from dtree_core.engine.rules import Kind, Reason, Verdict, reaches
from dtree_core.engine.survey import rows_at
from dtree_core.errors import DataError
from dtree_core.fitted import Fitted
from dtree_core.i18n import _
from dtree_core.nodes import Node
from dtree_core.prune.steps import PruneStep
from dtree_core.splits import Split

# What pruning did to a node: nothing; made it a leaf; moved its test up; put a test from below
# in its place; or took it away with a node above.
Fate = Literal["kept", "made_leaf", "raised", "replaced", "removed"]

_UNRANKED = {
    Reason.ZERO_GAIN: "no_gain",
    Reason.MIN_GAIN: "below_min_gain",
    Reason.ONLY_MANY_VALUED: "many_valued",
}


class Explanation:
    """The working at one node of the grown tree, and what pruning did to it afterwards."""

    def __init__(self, model: Fitted, node: Node) -> None:
        self.model, self.options, self.rules = model, model.options, model.grown.rules
        # A raised test was chosen lower down, on the rows that were there.
        self.node = model.grown.node(node.id if node.is_leaf else node.tree.flat.origin[node.id])
        self.classes, self.weights = model.classes, self.node.weights
        self.reason = Reason(model.grown.flat.reason[self.node.id]).name.lower()

    @cached_property
    def sample(self) -> Sample:
        table, chain = self.model.table, [node.id for node in self.node.lineage]
        rows, weights = rows_at(table.encoded, self.rules, self.model.grown.flat, chain)
        return Sample(table, self.rules, rows, weights)

    @property
    def rows(self) -> np.ndarray:
        """The positions in `model.table.frame` of the rows that are here."""
        return self.sample.rows

    @property
    def row_weights(self) -> np.ndarray:
        return self.sample.weights

    @property
    def entropy(self) -> float:
        return criteria.entropy(self.weights)

    @property
    def gini(self) -> float:
        return criteria.gini(self.weights)

    @property
    def impurity(self) -> float:
        """By the model's criterion."""
        return criteria.impurity(self.rules.impurity, self.weights)

    @property
    def tied_classes(self) -> list[str]:
        """The classes that share the most votes, if several do."""
        most, tolerance = self.weights.max(), self.rules.tolerance
        votes = zip(self.classes, self.weights, strict=True)
        tied = [name for name, weight in votes if reaches(weight, most, tolerance)]
        return tied if len(tied) > 1 and not self.node.is_empty else []

    @property
    def candidates(self) -> tuple[Candidate, ...]:
        """One for each column, in table order; none where the node stopped before looking."""
        return () if Reason[self.reason.upper()] in STOPS_BEFORE_SEARCH else self._candidates

    @property
    def ranking(self) -> list[Candidate]:
        """The candidates that have a test to show, best score first."""
        tests = [candidate for candidate in self.candidates if candidate.split]
        leaders = ("won", "overruled", "tied")
        best = max((c.score for c in tests if c.verdict in leaders), default=0.0)
        return sorted(tests, key=lambda c: -round(best if c.verdict in leaders else c.score, 12))

    def candidate(self, feature: str) -> Candidate:
        return self._candidates[self.model.table.position(feature)]

    @property
    def chosen(self) -> Candidate | None:
        return self.candidate(test.feature) if (test := self.node.test) else None

    @property
    def leader(self) -> Candidate | None:
        """The best test that the rules allow, whatever was forced or made the node a leaf."""
        offered = [c for c in self._unforced if c.verdict in ("won", "below_min_gain")]
        return max(offered, key=lambda c: round(c.score, 12), default=None)

    @property
    def would_stop(self) -> bool:
        """Would this be a leaf if nothing had been forced here?"""
        whole = bool((self.row_weights == 1).all())
        early = reason_to_stop(self.rules, self.weights, whole, self.node.depth)
        return early != Reason.BEST_SCORE or self._decision[0] != Reason.BEST_SCORE

    @cached_property
    def ranks_by_index(self) -> bool:
        """Books take the lowest Gini index. With missing values only decreases can be compared."""
        data = self.model.table.encoded
        return self.options.criterion == "gini" and bool(
            (data.codes.max(axis=1) < data.n_values).all()
        )

    def figure(self, candidate: Candidate) -> float:
        """The number shown in the ranking: the score, or the Gini index."""
        return max(self.gini - candidate.score, 0.0) if self.ranks_by_index else candidate.score

    @property
    def average_gain(self) -> float | None:
        """The bar of C4.5's average-gain filter."""
        if not self.options.average_gain_filter or not self.candidates:
            return None
        average = average_gain(self.model.table.encoded, self.rules, self._decision[1])
        return None if np.isnan(average) else float(average)

    @property
    def many_valued(self) -> list[str]:
        """The columns that are left out of the average gain."""
        data, features = self.model.table.encoded, self.model.features
        names = [name for at, name in enumerate(features) if is_many_valued(data, self.rules, at)]
        return names if self.options.average_gain_filter and names != features else []

    def cuts(self, feature: str) -> pd.DataFrame:
        """Every cut of a numeric column here, as in `Sample.cuts`."""
        return self.sample.cuts(self._numeric_position(feature))

    def try_cut(self, feature: str, threshold: Any) -> Candidate:
        """The numbers of any cut of a numeric column."""
        position = self._numeric_position(feature)
        column = self.model.table.columns[position]
        cut = threshold_in(column, threshold)
        cuts = self.cuts(feature)
        verdicts = cuts["verdict"][(cuts["low"] <= cut) & (cut < cuts["high"])]
        verdict = verdicts.iloc[0] if len(verdicts) else "too_few_rows"
        return self.try_split(Split(column, position, Kind.THRESHOLD, cut), verdict)

    def try_split(self, split: Split, verdict: str = "offered") -> Candidate:
        """The numbers of any test."""
        counts = count_table(self.sample, split)
        branches, rules = counts[1:], self.rules
        missing = counts[0].sum() if rules.fractional_missing else 0.0
        offer = self._decision[1][split.position].copy()
        offer["gain"] = criteria.gain(
            rules.impurity, branches.sum(axis=0), branches, missing, rules.negligible
        )
        score(rules, offer, np.append(branches.sum(axis=1), missing))
        return replace(self._candidate(split.position, offer, split, verdict), midpoint=None)

    @cached_property
    def final(self) -> Node | None:
        """Where this node's test, or else this place, is in the pruned tree."""
        tree = self.model.tree
        holders = tree.inner[tree.flat.origin[tree.inner] == self.node.id]
        if len(holders):
            return tree.node(holders[0])
        return tree.node(self.node.id) if self.node.id in tree else None

    @property
    def fate(self) -> Fate:
        if self.final is None:
            return "removed"
        if self.final.id != self.node.id:
            return "raised"
        if self.final.is_leaf:
            return "kept" if self.node.is_leaf else "made_leaf"
        return "kept" if self.final.tree.flat.origin[self.node.id] == self.node.id else "replaced"

    @cached_property
    def pruning_step(self) -> PruneStep | None:
        """The comparison that decided the fate."""
        if self.fate == "kept":
            return None
        place = next(node.id for node in self.node.lineage[::-1] if node.id in self.model.tree)
        return next(
            step for step in self.model.pruning[::-1] if step.node == place and step.changes_tree
        )

    @property
    def is_pinned(self) -> bool:
        """Did only a forced test save this one from pruning?"""
        steps = self.model.pruning
        return any(step.node == self.node.id and step.action == "pinned" for step in steps)

    def to_dict(self) -> dict[str, Any]:
        return {
            "path": list(self.node.path),
            "weights": dict(zip(self.classes, self.weights.tolist(), strict=True)),
            "label": self.node.label,
            "entropy": self.entropy,
            "gini": self.gini,
            "chosen": self.chosen.feature if self.chosen else None,
            "reason": self.reason,
            "average_gain": self.average_gain,
            "pruning": self.fate,
            "candidates": [candidate.to_dict() for candidate in self.candidates],
        }

    @cached_property
    def _decision(self) -> tuple[Reason, np.ndarray, list[np.ndarray]]:
        return self.sample.survey().decide()

    @cached_property
    def _unforced(self) -> tuple[Candidate, ...]:
        """Each column's best test, and the algorithm's own verdict on it."""
        reason, offers, subsets = self._decision
        used = {test.position for test, _branch in self.node.way if test.kind == Kind.MULTIWAY}
        best = offers["score"][offers["verdict"] == Verdict.OFFERED].max(initial=0)
        tolerance, candidates = self.rules.tolerance, []
        for position, (offer, members) in enumerate(zip(offers, subsets, strict=True)):
            column, split = self.model.table.columns[position], None
            verdict = Verdict(offer["verdict"]).name.lower()
            if np.isnan(offer["threshold"]):
                verdict = "already_used" if position in used else "one_value"
            else:
                test = offer["kind"], offer["threshold"], members
                split = Split.from_engine(column, position, *test)
            if verdict == "offered":
                verdict = _UNRANKED[reason]
                enough = reaches(offer["gain"] - offer["penalty"], self.rules.min_gain, tolerance)
                if reason == Reason.MIN_GAIN and enough:  # but it lost on ratio
                    verdict = "tied" if reaches(offer["score"], best, tolerance) else "lower_score"
            candidates.append(self._candidate(position, offer, split, verdict))
        return tuple(candidates)

    @cached_property
    def _candidates(self) -> tuple[Candidate, ...]:
        if not self.node.is_forced:
            return self._unforced
        candidates = [
            replace(c, verdict="overruled") if c.verdict == "won" else c for c in self._unforced
        ]
        if test := self.node.test:
            own = candidates[test.position]
            candidates[test.position] = (
                replace(own, verdict="forced")
                if own.split == test
                else self.try_split(test, "forced")
            )
        return tuple(candidates)

    def _candidate(
        self, position: int, offer: Offer, split: Split | None, verdict: str
    ) -> Candidate:
        return Candidate(
            self.sample,
            self.model.table.columns[position],
            split,
            verdict,
            decrease=float(offer["gain"]),
            penalty=float(offer["penalty"]),
            split_info=float(offer["split_info"]),
            score=float(offer["score"]),
            midpoint=float(offer["midpoint"]) if split and split.kind == Kind.THRESHOLD else None,
            n_cuts=int(offer["n_cuts"]),
            min_side=float(offer["min_side"]),
        )

    def _numeric_position(self, feature: str) -> int:
        position = self.model.table.position(feature)
        if not self.model.table.columns[position].is_numeric:
            raise DataError(_("{name} is categorical, so it has no cuts.").format(name=feature))
        return position
