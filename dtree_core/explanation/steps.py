"""A tree's growth as numbered steps, one idea each.

At every node: its rows, then each column that could be tested, then the verdict; or, a node at a
time, the verdict alone. Steps are counted from the tree's arrays, so no node is explained until it
is asked for.
"""

from typing import Literal, NamedTuple

import numpy as np

from dtree_core.prune.fate import fate
from dtree_core.tree.nodes import Node, Tree

WIDE = 10  # with more columns than this, a step is a whole node unless each column is asked for


class Step(NamedTuple):
    node: Node
    stage: Literal["rows", "candidate", "verdict"]
    features: tuple[str, ...]  # those scored so far; at a candidate's step, it is the last
    is_question: bool  # the result is held back until the next step

    @property
    def shows_verdict(self) -> bool:
        return self.stage == "verdict" and not self.is_question

    @property
    def topic(self) -> str | None:
        """The column under discussion."""
        if self.stage == "candidate":
            return self.features[-1]
        return self.node.test.feature if self.shows_verdict and self.node.test else None


class Steps:
    """`tree` is `grown` or a pruned form of it. With `ask_first`, each idea takes two steps."""

    def __init__(
        self, tree: Tree, grown: Tree, ask_first: bool = False, each_column: bool = True
    ) -> None:
        self.tree, self.grown, self._pace = tree, grown, 2 if ask_first else 1
        order, origins = tree.order, np.arange(len(grown.n_candidates))
        origins[list(tree.raised_to.values())] = list(tree.raised_to)
        self.each_column, self._n_candidates = each_column, grown.n_candidates[origins]
        ideas = 2 + self._n_candidates if each_column else np.ones_like(origins)
        self._lengths = self._pace * ideas
        self._ends = np.cumsum(self._lengths[order])
        self._end_of = np.zeros_like(self._lengths)
        self._end_of[order] = self._ends

    def __len__(self) -> int:
        return int(self._ends[-1])

    def of(self, node: Node) -> range:
        end = int(self._end_of[node.id])
        return range(end - int(self._lengths[node.id]), end)

    def is_decided(self, node: Node, step: int) -> bool:
        return step >= self.of(node)[-1]

    def marks(self, node: Node, final: Tree) -> dict[str, range]:
        """For the viewer. `final` is the tree after pruning."""
        marks = {"undecided": range(self.of(node)[-1])}
        if self._pace > 1 and self.tree.is_regression and self.each_column:
            marks["unmeasured"] = range(self.of(node)[1])  # until its error is answered
        match fate(self.grown.node(node.id), final):
            case "removed" | "raised":
                marks["removed"] = range(len(self))
            case "replaced" if self.tree is final:
                marks["raised"] = range(len(self))
            case "replaced" | "made_leaf":
                marks["pruned"] = range(len(self))
        return marks

    def __getitem__(self, step: int) -> Step:
        if not 0 <= step < len(self):
            raise IndexError(step)
        place = np.searchsorted(self._ends, step, side="right")
        node = self.tree.node(self.tree.order[place])
        idea, beat = divmod(step - self.of(node).start, self._pace)
        features = self._features(node)
        is_question = beat < self._pace - 1
        if idea > len(features) or not self.each_column:
            return Step(node, "verdict", features, is_question)
        return Step(node, "candidate" if idea else "rows", features[:idea], is_question)

    def same_idea(self, step: int, other: "Steps") -> int:
        """A step of `other` as a step here: its idea, or else the verdict at the nearest node."""
        old = other[step].node
        node = next(self.tree.node(n.id) for n in old.nodes_from_root[::-1] if n.id in self.tree)
        if (node.id, node.origin, self.each_column) != (old.id, old.origin, other.each_column):
            return self.of(node)[-1]
        idea = (step - other.of(old).start) // other._pace
        return self.of(node)[(idea + 1) * self._pace - 1]

    def _features(self, node: Node) -> tuple[str, ...]:
        if not self._n_candidates[node.id]:
            return ()
        used = self.grown.node(node.origin).used_up
        return tuple(column.name for at, column in enumerate(self.tree.columns) if at not in used)
