"""Why a node is what it is: the decision made again, with everything kept."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from dtree_core.criteria import Criterion, Impurity
from dtree_core.engine.codes import Kind
from dtree_core.engine.impurity import impurity
from dtree_core.prune.fate import Fate, fate, survivor
from dtree_core.prune.steps import PruneStep
from dtree_core.text.numbers import Show, any_size, number
from dtree_core.text.phrases import tied_classes
from dtree_core.tree.candidates import Candidate
from dtree_core.tree.decision import Decision
from dtree_core.tree.edits import require_numeric, threshold_in
from dtree_core.tree.nodes import Node
from dtree_core.tree.splits import Split

if TYPE_CHECKING:
    from dtree_core.model import Model


def show_for(criterion: Criterion) -> Show:
    return any_size if criterion.is_regression else number


class Explanation:
    """The working at one node of the grown tree, and what pruning did to it afterwards."""

    def __init__(self, model: "Model", node: Node) -> None:
        self.model, self.options, self.node = model, model.options, model.grown.node(node.origin)
        self.criterion, self.tolerance = model.grown.criterion, model.grown.tolerance
        self.classes, self.weights, self.reason = model.classes, self.node.weights, self.node.reason
        self.decision = Decision(model.table, self.node)
        self.drawn = node  # as it was asked for: of the grown tree, or of a pruned one

    @property
    def is_refilled(self) -> bool:
        """Has raising given the drawn node other rows than it was grown on?"""
        return not np.allclose(self.drawn.weights, self.node.weights, rtol=0, atol=1e-6)

    @property
    def rows(self) -> np.ndarray:
        """The positions in `model.table.frame` of the rows that are here."""
        return self.decision.sample.rows

    @property
    def row_weights(self) -> np.ndarray:
        return self.decision.sample.weights

    @property
    def entropy(self) -> float:
        return impurity(Impurity.ENTROPY, self.weights)

    @property
    def gini(self) -> float:
        return impurity(Impurity.GINI, self.weights)

    @property
    def impurity(self) -> float:
        """By the model's criterion. Squared error is a sum over the rows, as in the books."""
        if self.criterion.is_regression:
            return self.node.errors
        return impurity(self.criterion.impurity, self.weights)

    @property
    def tied_classes(self) -> list[str]:
        """The classes that share the most votes, if several do."""
        return tied_classes(self.node)

    @property
    def candidates(self) -> tuple[Candidate, ...]:
        """One for each column, in table order; none where the node stopped before looking."""
        return self._candidates if self.node.looked_at_columns else ()

    @property
    def ranking(self) -> list[Candidate]:
        """The candidates that have a test to show, best score first."""
        tests = [candidate for candidate in self.candidates if candidate.split]
        leaders = ("won", "overruled", "tied")
        best = max((c.score for c in tests if c.verdict in leaders), default=0.0)
        scores = {c: (best if c.verdict in leaders else c.score) / c.scale for c in tests}
        return sorted(tests, key=lambda c: -round(scores[c], 12))

    def candidate(self, feature: str) -> Candidate:
        return self._candidates[self.model.table.position(feature)]

    @property
    def chosen(self) -> Candidate | None:
        return self.candidate(test.feature) if (test := self.node.test) else None

    @property
    def leader(self) -> Candidate | None:
        """The best test that the rules allow, whatever was forced or made the node a leaf."""
        offered = [c for c in self.decision.candidates if c.verdict in ("won", "below_min_gain")]
        return max(offered, key=lambda c: round(c.score / c.scale, 12), default=None)

    @property
    def ranks_by_index(self) -> bool:
        """Books take the lowest index. With missing values only decreases can be compared."""
        return bool(self.criterion.index) and not self.model.table.has_gaps

    def figure(self, candidate: Candidate) -> float:
        """The number shown in the ranking: the score, or the index."""
        if not self.ranks_by_index:
            return candidate.score
        if self.criterion.is_regression:  # a subtraction would lose a small remainder's digits
            return candidate.squared_error or 0.0
        return max(self.impurity - candidate.score, 0.0)

    @property
    def show(self) -> Show:
        """For impurities and scores."""
        return show_for(self.criterion)

    @property
    def average_gain(self) -> float | None:
        """The bar of C4.5's average-gain filter."""
        has_bar = self.options.average_gain_filter and self.candidates
        return self.decision.average_gain if has_bar else None

    @property
    def many_valued(self) -> list[str]:
        """The columns that are left out of the average gain."""
        features = self.model.features
        names = [name for at, name in enumerate(features) if self.decision.is_many_valued(at)]
        return names if self.options.average_gain_filter and names != features else []

    def cuts(self, feature: str) -> pd.DataFrame:
        """Every cut of a numeric column here, as in `Sample.cuts`."""
        return self.decision.sample.cuts(self._numeric_position(feature))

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
        return self.decision.try_split(split, verdict)

    @property
    def final(self) -> Node | None:
        return survivor(self.node, self.model.tree)

    @property
    def fate(self) -> Fate:
        return fate(self.node, self.model.tree)

    @cached_property
    def pruning_step(self) -> PruneStep | None:
        """The comparison that decided the fate."""
        if self.fate == "kept":
            return None
        place = next(
            node.id for node in self.node.nodes_from_root[::-1] if node.id in self.model.tree
        )
        return next(
            step for step in self.model.pruning[::-1] if step.node == place and step.changes_tree
        )

    @property
    def is_pinned(self) -> bool:
        """Did only a forced test save this one from pruning?"""
        steps = self.model.pruning
        return any(step.node == self.node.id and step.action == "pinned" for step in steps)

    def to_dict(self) -> dict[str, Any]:
        impurities = (
            {} if self.model.is_regression else {"entropy": self.entropy, "gini": self.gini}
        )
        return {
            "path": list(self.node.path),
            **self.node.tree.contents.to_dict(self.node.id),
            **impurities,
            "chosen": self.chosen.feature if self.chosen else None,
            "reason": self.reason,
            "average_gain": self.average_gain,
            "pruning": self.fate,
            "candidates": [candidate.to_dict() for candidate in self.candidates],
        }

    @cached_property
    def _candidates(self) -> tuple[Candidate, ...]:
        if self.reason not in ("forced", "max_leaves"):
            return self.decision.candidates
        candidates = [
            replace(c, verdict="overruled") if c.verdict == "won" else c
            for c in self.decision.candidates
        ]
        if test := self.node.test:
            own = candidates[test.position]
            candidates[test.position] = (
                replace(own, verdict="forced")
                if own.split == test
                else self.try_split(test, "forced")
            )
        return tuple(candidates)

    def _numeric_position(self, feature: str) -> int:
        position = self.model.table.position(feature)
        require_numeric(self.model.table.columns[position])
        return position
