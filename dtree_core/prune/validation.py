"""Pruning that validation rows judge: before each split is made, or bottom-up afterwards."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
import pandas as pd

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.base.limits import MAX_ROWS
from dtree_core.data.table import Table, require_columns, with_text_names
from dtree_core.prune.steps import Method, PruneStep, action_for, pinned_nodes, with_leaves
from dtree_core.tree.nodes import Node, Tree

ROUNDING = 1e-9  # a change in the squared error below this share of it is a tie


def hold_out(labels: np.ndarray, share: float, seed: int) -> np.ndarray:
    """[row]: is it kept aside? Each class gives its share, and one of a single row gives none.

    Evaluation's hold-out is scikit-learn's, which draws other rows. This one cannot follow it,
    because a saved lesson must grow the same tree from its seed.
    """
    shuffled = np.random.default_rng(seed).permutation(len(labels))
    aside = np.zeros(len(labels), dtype=bool)
    for label in np.unique(labels[labels >= 0]):
        rows = shuffled[labels[shuffled] == label]
        aside[rows[: min(max(round(share * len(rows)), 1), len(rows) - 1)]] = True
    return aside


def weight_held_out(labels: np.ndarray, weights: np.ndarray, share: float, seed: int) -> np.ndarray:
    """[row]: how much of it is kept aside. Whole weights are so many rows, each drawn by itself."""
    if (weights % 1).any() or weights.sum() > MAX_ROWS:
        return weights * hold_out(labels, share, seed)
    rows = np.repeat(np.arange(len(labels)), weights.astype(np.int64))
    return np.bincount(rows, hold_out(labels[rows], share, seed), len(labels))


def judging_weights(table: Table, validation: pd.DataFrame) -> np.ndarray:
    """[row]; 0 without a target. Class weights count too, or pruning would undo their work."""
    cells = validation[table.target.name]
    weights = table.row_weights(validation) * cells.notna().to_numpy()
    if table.class_weights is None:
        return weights
    labels = np.nan_to_num(table.target.numbers(cells), nan=-1).astype(np.int64)
    return weights * np.append(table.class_weights, 1.0)[labels]


class Arrivals(NamedTuple):
    """The validation rows that reach a node."""

    rows: np.ndarray
    parts: np.ndarray  # less than 1 where a missing value divided the row
    in_parent: np.ndarray  # their positions among the parent's rows


class Judge:
    """The tree's answers for the validation rows, kept up to date as the tree changes.

    A row with a missing value hears from several leaves, so whole predictions are compared.
    """

    def __init__(self, tree: Tree, table: Table, validation: pd.DataFrame) -> None:
        validation = with_text_names(validation)
        require_columns([table.target.name], validation.columns)
        cells = validation[table.target.name]
        self.tree, self.pinned = tree, pinned_nodes(tree)
        self.numbers = table.numbers(validation, tree.columns_used)
        self.labels = table.target.numbers(cells)  # NaN, so never right, for an unknown class
        self.weights = judging_weights(table, validation)
        if np.isnan(self.labels[self.weights > 0]).all():
            raise DataError(_("No validation row has one of the classes of the training rows."))
        rows, self.total = np.flatnonzero(self.weights), float(self.weights.sum())
        self.root = Arrivals(rows, np.ones(len(rows)), rows)

    def start(self, probabilities: np.ndarray) -> None:
        self.probabilities, rows = probabilities, self.root.rows
        self.losses = np.zeros(len(probabilities))
        self.losses[rows] = self._losses(probabilities[rows], rows)
        self.loss = float(self.losses.sum())

    def _losses(self, probabilities: np.ndarray, rows: np.ndarray) -> np.ndarray:
        contents = self.tree.contents
        losses = contents.losses(contents.predictions(probabilities), self.labels[rows])
        return losses * self.weights[rows]

    def divide(self, node: Node, here: Arrivals) -> dict[int, Arrivals]:
        return {
            child.id: Arrivals(here.rows[cases], here.parts[cases] * parts, cases)
            for child, cases, parts in node.divide(self.numbers, here.rows)
        }

    def as_leaf(self, node: int, here: Arrivals) -> np.ndarray:
        """What a leaf here adds to the probabilities of the rows that reach it."""
        return here.parts[:, None] * self.tree.contents.answers[node]

    def compare(
        self, method: Method, node: int, here: Arrivals, change: np.ndarray, on_tie: bool
    ) -> PruneStep:
        """Judge a change from leaf to split (pre-pruning) or subtree to leaf; make it if good."""
        rows, splitting = here.rows, method == "validation"
        changed = self.probabilities[rows] + change
        old, new = self.losses[rows], self._losses(changed, rows)
        gained, lost, rise = rows[new < old], rows[new > old], float((new - old).sum())
        rise = 0.0 if abs(rise) <= ROUNDING * old.sum() else rise
        before, after = self.loss, max(self.loss + rise, 0.0)
        (leaf, leaf_only), (subtree, subtree_only) = (
            ((before, lost), (after, gained)) if splitting else ((after, gained), (before, lost))
        )
        leaf_is_better = rise > 0 if splitting else rise < 0
        action = action_for(leaf_is_better or (on_tie and rise == 0), self.pinned[node])
        if splitting != (action == "pruned"):
            self.probabilities[rows], self.losses[rows], self.loss = changed, new, after
        return PruneStep(
            method,
            node,
            action,
            self.tree.contents.score(leaf, self.total),
            self.tree.contents.score(subtree, self.total),
            right_as_leaf=tuple(leaf_only.tolist()),
            right_as_subtree=tuple(subtree_only.tolist()),
        )


def pre_prune(tree: Tree, table: Table, validation: pd.DataFrame) -> tuple[Tree, list[PruneStep]]:
    """From the root down, a split stands only if it alone raises the validation accuracy."""
    judge, steps = Judge(tree, table, validation), []
    judge.start(np.tile(tree.contents.answers[0], (len(validation), 1)))
    nobody = Arrivals(*(array[:0] for array in judge.root))
    pending = [(tree.root, judge.root)]
    while pending:
        node, here = pending.pop()
        if node.is_leaf:
            continue
        below = judge.divide(node, here)
        change = -judge.as_leaf(node.id, here)
        for child, arrivals in below.items():
            change[arrivals.in_parent] += judge.as_leaf(child, arrivals)
        steps.append(judge.compare("validation", node.id, here, change, on_tie=True))
        if not steps[-1].changes_tree:
            pending += [(child, below.get(child.id, nobody)) for child in node.children[::-1]]
    return with_leaves(tree, steps), steps


def prune_by_validation(
    tree: Tree, table: Table, validation: pd.DataFrame, on_tie: bool
) -> tuple[Tree, list[PruneStep]]:
    """Reduced-error pruning: from the deepest test up, a better leaf replaces a subtree."""
    judge, steps = Judge(tree, table, validation), []
    judge.start(tree.probabilities(judge.numbers))
    nobody = Arrivals(*(array[:0] for array in judge.root))
    arrived = defaultdict(lambda: nobody, {0: judge.root})
    reached: dict[int, list[int]] = defaultdict(list)
    for node in tree.inner.tolist():
        if len(arrived[node].rows):
            below = judge.divide(tree.node(node), arrived[node])
            arrived.update(below)
            reached[node] = list(below)

    subtrees: dict[int, np.ndarray] = {}  # what each subtree that was kept adds
    for node in sorted(tree.inner.tolist(), key=lambda node: -tree.outline.depth[node]):
        as_leaf = judge.as_leaf(node, arrived[node])
        as_subtree = np.zeros_like(as_leaf)
        for child in reached[node]:
            here = arrived.pop(child)
            added = subtrees.pop(child) if child in subtrees else judge.as_leaf(child, here)
            as_subtree[here.in_parent] += added
        change = as_leaf - as_subtree
        steps.append(judge.compare("reduced_error", node, arrived[node], change, on_tie))
        if not steps[-1].changes_tree:
            subtrees[node] = as_subtree
    return with_leaves(tree, steps), steps
