"""Pruning as a run of frames: the grown tree, each comparison, each cut, and the pruned tree."""

from bisect import bisect_right
from collections import defaultdict
from itertools import accumulate

from dtree_core.analysis.pruning.decisions import PruningDecision, all_steps
from dtree_core.base.recent import Recent
from dtree_core.draw.window import Room
from dtree_core.model import Model
from dtree_core.prune.fate import fate
from dtree_core.tree.nodes import Node, Tree

ROOM = Room(levels=6)
MOST_NODES_IN_PLACE = 45  # a larger tree is folded, and closes up as it shrinks to unfold more
_FATES = {"made_leaf": "pruned", "raised": "raised", "replaced": "removed", "removed": "removed"}


class PruningFrames:
    def __init__(self, model: Model) -> None:
        self.model, self.steps = model, all_steps(model)
        lengths = (2 if step.changes_tree else 1 for step in self.steps)
        self.starts = list(accumulate(lengths, initial=1))  # [step]: its first frame; then the end
        self.last = self.starts[-1] if self.steps else 0
        self._about: dict[int, list[int]] = defaultdict(list)
        for index, step in enumerate(self.steps):
            self._about[step.node].append(index)
        self._raises = [at for at, step in enumerate(self.steps) if step.action == "raised"]
        self._comparisons = Recent(64 if model.grown.n_nodes < 1000 else 3)

    def decision(self, index: int) -> PruningDecision:
        return self._comparisons.get(index, lambda: PruningDecision(self.model, self.steps, index))

    def at(self, frame: int) -> PruningDecision | None:
        """None at the first frame and the last."""
        if frame in (0, self.last):
            return None
        return self.decision(bisect_right(self.starts, frame) - 1)

    def standing(self, frame: int) -> Tree:
        """The tree as it is in this frame."""
        if (decision := self.at(frame)) is None:
            return self.model.tree if frame else self.model.grown
        return decision.after if frame > self.starts[decision.index] else decision.before

    def drawn(self, frame: int) -> Tree:
        """The tree that is laid out. Cuts are marks on it, so that the other nodes stay put."""
        if self.model.grown.n_nodes > MOST_NODES_IN_PLACE or frame == self.last:
            return self.standing(frame)
        raises = [index for index in self._raises if self.starts[index] < frame]
        return self.decision(raises[-1]).after if raises else self.model.grown

    def frames_of(self, node: Node, frame: int) -> range:
        """Those of the node's comparison: the one under way or last made, or else its first."""
        index = self._index_of(node, frame)
        return range(0) if index is None else range(*self.starts[index : index + 2])

    def marks(self, node: Node, frame: int) -> dict[str, range]:
        marks, frames, end = {}, self.frames_of(node, frame), self.last + 1
        if (index := self._index_of(node, frame)) is not None:
            step = self.steps[index]
            marks["subtree"] = frames[:1]
            # A link that is too strong for the chosen α is back in the last frame.
            afterwards = range(frames[-1], end if index < len(self.model.pruning) else self.last)
            if step.changes_tree:
                marks[step.action] = afterwards
            if step.action == "pruned":
                marks["cut"] = afterwards
        if self.model.options.validation_pre_pruning and not node.is_leaf:
            own = self._about.get(node.id)
            unsplit = range(1, self.starts[own[0]] if own else end)
            if frame < unsplit.stop:
                marks["cut"] = unsplit
        return marks | self._fate(node) if frame == 0 else marks

    def _fate(self, node: Node) -> dict[str, range]:
        """The first frame shows what will become of each node of the grown tree."""
        name = _FATES.get(fate(self.model.grown.node(node.origin), self.model.tree))
        return {name: range(1)} if name else {}

    def _index_of(self, node: Node, frame: int) -> int | None:
        own = self._about.get(node.id, [])
        begun = [index for index in own if self.starts[index] <= frame]
        return begun[-1] if begun else own[0] if own else None


def in_context(node: Node) -> list[int]:
    """A small subtree near the top opens where it stands. Any other gets its own window."""
    return node.leaves.tolist() if node.n_leaves <= 6 and node.depth < ROOM.levels else []
