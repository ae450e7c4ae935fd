"""One comparison of pruning, with the trees and rows behind its numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dtree_core.data.table import with_text_names
from dtree_core.model import Model
from dtree_core.prune.cost_complexity import weakest_links
from dtree_core.prune.methods import replay
from dtree_core.prune.steps import PruneStep, pinned_nodes, with_leaves
from dtree_core.prune.validation import judging_weights
from dtree_core.tree.nodes import Node, Tree


class ValidationRows(NamedTuple):
    """The validation rows that reach a node, by position, and what each is predicted to be."""

    rows: np.ndarray
    actual: np.ndarray  # NaN for a class that no training row has
    as_subtree: np.ndarray
    as_leaf: np.ndarray


def all_steps(model: Model) -> tuple[PruneStep, ...]:
    """`model.pruning`, and after it the weakest links that only a larger α would cut."""
    if model.options.pruning != "cost_complexity":
        return model.pruning
    early = [step for step in model.pruning if step.method != "cost_complexity"]
    return (*early, *weakest_links(model.tree_after(len(early))))


@dataclass(frozen=True, eq=False)
class PruningDecision:
    model: Model
    steps: Sequence[PruneStep]  # from `all_steps`
    index: int

    @property
    def step(self) -> PruneStep:
        return self.steps[self.index]

    @property
    def is_made(self) -> bool:
        """False for a link that is too strong for the model's α."""
        return self.index < len(self.model.pruning)

    @property
    def node(self) -> Node:
        return self.before.node(self.step.node)

    @cached_property
    def before(self) -> Tree:
        """The whole tree with the subtree in question. In pre-pruning it has grown no further."""
        earlier = self.steps[: self.index]
        if self.step.method != "validation":
            return replay(self.model.grown, self.model.table, earlier)
        grown = self.model.grown
        split = [self.step.node, *(step.node for step in earlier if not step.changes_tree)]
        return grown.with_leaves(set(grown.inner.tolist()) - set(split))

    @cached_property
    def as_leaf(self) -> Tree:
        return with_leaves(self.before, [self.step._replace(action="pruned")])

    @cached_property
    def as_raised(self) -> Tree:
        """With the heaviest branch in the node's place, and all the node's rows sent down it."""
        return replay(self.before, self.model.table, [self.step._replace(action="raised")])

    @property
    def after(self) -> Tree:
        if self.step.action == "raised":
            return self.as_raised
        return self.as_leaf if self.step.action == "pruned" else self.before

    @property
    def costs(self) -> np.ndarray:
        return self.before.contents.costs

    def links(self, count: int) -> list[tuple[Node, float]]:
        """The weakest links of the tree as it stands, with their α; this step's first."""
        tree = self.before
        ids = tree.inner[~pinned_nodes(tree)[tree.inner]]
        saved = np.maximum(self.costs - tree.sum_over_leaves(self.costs), 0)
        alphas = saved[ids] / (tree.leaf_counts[ids] - 1)
        order = np.lexsort((alphas, ids != self.step.node))[:count]
        return [(tree.node(ids[at]), float(alphas[at])) for at in order]

    @cached_property
    def validation_weights(self) -> np.ndarray:
        """[validation row]; 0 for one without a target."""
        assert self.model.validation is not None
        return judging_weights(self.model.table, with_text_names(self.model.validation))

    @cached_property
    def validation_rows(self) -> ValidationRows:
        assert self.model.validation is not None
        cells = with_text_names(self.model.validation)[self.model.target]
        rows, labels = (
            np.flatnonzero(self.validation_weights),
            self.model.table.target.numbers(cells),
        )
        numbers = self.model.table.numbers(self.model.validation, self.before.columns_used)
        for node, child in pairwise(self.node.nodes_from_root):
            ways = node.divide(numbers, rows)
            rows = next((rows[cases] for to, cases, _parts in ways if to == child), rows[:0])
        rows = np.sort(rows)
        cases = np.ascontiguousarray(numbers[:, rows])
        subtree, leaf = (
            tree.contents.predictions(tree.probabilities(cases))
            for tree in (self.before, self.as_leaf)
        )
        return ValidationRows(rows, labels[rows], subtree, leaf)


def tidy_alpha(low: float, high: float) -> float:
    """A short α that cuts a link of α `low` and spares one of α `high`, near their geometric mean.

    >>> tidy_alpha(0.0123, 0.0297), tidy_alpha(0, 0.01), tidy_alpha(0.333, float("inf"))
    (0.02, 0.005, 0.5)
    """
    high = (2 * low or 1) if high == np.inf else high
    middle = (low * high) ** 0.5 or high / 2
    rounded = (float(f"{middle:.{digits}g}") for digits in range(1, 17))
    return next((alpha for alpha in rounded if low < alpha < high), middle)
