"""Sending the table down a matched tree, to recover what its text left out and to judge a guess."""

from typing import NamedTuple

import numpy as np

from dtree_core.analysis.importing.records import GivenNode, GivenTree
from dtree_core.analysis.importing.scikit import widened
from dtree_core.criteria import Impurity
from dtree_core.engine.codes import Kind
from dtree_core.engine.impurity import total_impurities
from dtree_core.tree.splits import Split

PRINTED_WEIGHT = 0.0051  # counts are printed to two decimals
SCIKIT_GAP = 1e-7  # scikit-learn does not cut between closer values


class Fit(NamedTuple):
    """How well a tree suits the rows. The lower, the better."""

    misses: int  # leaves whose count or prediction is not that of their rows
    loss: float


class Recount:
    """Changes the tree's nodes as it goes."""

    def __init__(self, given: GivenTree, impurity: Impurity, divides_gaps: bool) -> None:
        self.given, self.table, self.source = given, given.table, given.written.source
        self.impurity, self.divides_gaps = impurity, divides_gaps

    def run(self) -> Fit:
        rows = self.table.labelled_rows
        pending, fits = [(self.given.root, rows, self.table.weights[rows])], []
        while pending:
            node, rows, weights = pending.pop()
            if node.test is None:
                fits.append(self._leaf(node, rows, weights))
                continue
            values = self.table.values(node.test.position, rows)
            if self.source == "export_text":
                self._as_scikit_learn_would(node, node.test, rows, values)
            elif self.source == "j48" and node.test.threshold is not None:
                self._at_a_value(node, node.test, values, weights)
            branches = branches_for(node.test, values)
            sizes = np.bincount(branches + 1, weights, len(node.children) + 1)[1:]
            if node.shares is None and not self.divides_gaps:
                node.shares = tuple(np.eye(1, len(sizes), int(sizes.argmax()))[0].tolist())
            shares = node.shares or sizes / (sizes.sum() or 1)
            for branch, child in enumerate(node.children):
                parts = weights * np.where(branches < 0, shares[branch], branches == branch)
                pending.append((child, rows[parts > 0], parts[parts > 0]))
        return Fit(sum(fit.misses for fit in fits), sum(fit.loss for fit in fits))

    def _leaf(self, node: GivenNode, rows: np.ndarray, weights: np.ndarray) -> Fit:
        total = float(weights.sum())
        is_off = node.weight is not None and abs(node.weight - total) > PRINTED_WEIGHT
        if node.prediction is None or not total:
            return Fit(is_off or self.source == "export_text", 0)
        if isinstance(node.prediction, str):
            counts = np.bincount(self.table.labels[rows], weights, len(self.table.target.levels))
            own = float(counts[self.table.target.names.index(node.prediction)])
            if node.probabilities:  # which may be weighted, so only their classes are compared
                present = {self.table.target.names[label] for label in np.flatnonzero(counts)}
                return Fit(is_off or present != {*node.probabilities}, total - own)
            return Fit(is_off or bool(own < counts.max() - 1e-6), total - own)
        targets = self.table.targets[rows]
        mean = float(weights @ targets / total)
        is_mean = abs(mean - node.prediction) <= node.rounding + 1e-9 * abs(mean)
        if is_mean and node.rounding:
            node.prediction = mean
        loss = weights @ (targets - node.prediction) ** 2
        return Fit(is_off or not is_mean, loss)

    def _near(self, cuts: np.ndarray, printed: float) -> np.ndarray:
        half_a_unit = 0.5 * 10.0 ** -(self.given.written.decimals or 0)
        return np.flatnonzero(np.abs(cuts - printed) <= half_a_unit + 4 * np.spacing(abs(printed)))

    def _at_a_value(
        self, node: GivenNode, test: Split, values: np.ndarray, weights: np.ndarray
    ) -> None:
        """J48's threshold is a value of the table. Of those that print alike, the counts tell."""
        levels = test.column.levels.to_numpy()
        cuts = levels[self._near(levels, test.threshold or 0.0)][:1000]
        known, left = weights[~np.isnan(values)].sum(), node.children[0].weight or 0
        if len(cuts):
            sizes = np.array([weights[values <= cut].sum() for cut in cuts]) * weights.sum()
            cut = cuts[::-1][np.abs(sizes / (known or 1) - left)[::-1].argmin()]
            node.test = Split(test.column, test.position, test.kind, float(cut))

    def _as_scikit_learn_would(
        self, node: GivenNode, test: Split, rows: np.ndarray, values: np.ndarray
    ) -> None:
        """`export_text` rounds the threshold and omits the side for gaps: take the best of each."""
        is_gap, cuts = np.isnan(values), np.empty(0)
        if self.given.is_regression:
            targets = self.table.targets[rows]
            amounts = np.column_stack([np.ones(len(rows)), targets - targets[:1].sum()])
        else:
            amounts = np.eye(len(self.table.target.levels))[self.table.labels[rows]]
        amounts = amounts * self.table.weights[rows, None]
        lefts = amounts[branches_for(test, values) == 0].sum(axis=0, keepdims=True)
        if test.threshold is not None and test.threshold < np.finfo(np.float32).max:
            order = np.argsort(values)[: (~is_gap).sum()]
            rising = values[order].astype(np.float32).astype(float)
            ends = np.flatnonzero(np.diff(rising) > SCIKIT_GAP)
            ends = ends[self._near(rising[ends] / 2 + rising[ends + 1] / 2, test.threshold)]
            if len(ends):
                cuts, lefts = (
                    rising[ends] / 2 + rising[ends + 1] / 2,
                    amounts[order].cumsum(0)[ends],
                )
        sides = [0, 1] if node.shares is None else [int(node.shares[0])]  # 1: gaps go left
        lefts = np.concatenate([lefts + side * amounts[is_gap].sum(axis=0) for side in sides])
        rights = amounts.sum(axis=0) - lefts
        costs = self._costs(lefts) + self._costs(rights)
        best = int(np.flatnonzero(costs <= costs.min() + 1e-12 * abs(costs.min()))[0])
        side, at = divmod(best, len(lefts) // len(sides))
        if len(cuts):
            node.test = Split(test.column, test.position, test.kind, widened(cuts[at]))
        if node.shares is None:
            n_left = (branches_for(node.test or test, values) == 0).sum()
            goes_left = bool(side) if is_gap.any() else n_left > len(rows) - n_left
            node.shares = float(goes_left), float(not goes_left)

    def _costs(self, amounts: np.ndarray) -> np.ndarray:
        """The impurity of each side, less a constant in regression. An empty side is no split."""
        if self.given.is_regression:
            sizes, costs = amounts[:, 0], -(amounts[:, 1] ** 2) / np.maximum(amounts[:, 0], 1e-9)
        else:
            sizes, costs = amounts.sum(axis=1), total_impurities(self.impurity, amounts)
        return np.where(sizes > 0, costs, 1e300)


def branches_for(test: Split, values: np.ndarray) -> np.ndarray:
    """`Split.branches_for`, with each category looked up only once."""
    if test.kind == Kind.THRESHOLD:
        return np.where(np.isnan(values), -1, values > test.threshold)
    distinct, positions = np.unique(values, return_inverse=True)
    return test.branches_for(distinct)[positions]
