"""How two trees are drawn side by side, when one place is selected in both."""

from collections.abc import Callable
from typing import NamedTuple

from dtree_core.analysis.comparison import reasons
from dtree_core.analysis.comparison import summary as words
from dtree_core.analysis.comparison.causes import LEFT
from dtree_core.analysis.comparison.mechanisms import Names
from dtree_core.analysis.comparison.partings import Comparison
from dtree_core.base.i18n import _
from dtree_core.draw.window import Room
from dtree_core.model import Model
from dtree_core.text.document import Block, Paragraph
from dtree_core.tree.nodes import Node

ACROSS = 1_400  # points for both trees
SHALLOW = 2
MOST_BEACONS = 200


def shares(left: Model, right: Model) -> list[float]:
    """Of the width. A tree with twice the other's leaves gets more."""
    ratio = left.tree.n_leaves / right.tree.n_leaves
    share = 0.57 if ratio > 2 else 0.43 if ratio < 0.5 else 0.5
    return [share, 1 - share]


def room_for(model: Model, share: float = 0.5, levels: int = 4) -> Room:
    if model.is_regression:
        levels = min(levels, 3)  # its nodes are taller
    # A single row of leaves wastes no width, so more of it fits.
    return Room(share * ACROSS * (1.15 if model.tree.depth == 1 else 1), levels)


def caption_of(model: Model, score: str) -> str:
    """`score` is from `summary.on_own_rows`."""
    caption = _("{leaves} · {score} on its own rows")
    if model.is_regression:
        caption = _("{leaves} · training RMSE {score}")
    return caption.format(leaves=words.leaves(model), score=score)


class SideShown(NamedTuple):
    """As the viewer takes them."""

    selected: int | None
    open_to: list[int]
    marks: Callable[[Node], tuple[str, ...]]
    beacons: list[int]


class Selection:
    """`clicked` is a side and the id of a node in it. Before any click, it is the first parting."""

    def __init__(self, comparison: Comparison, clicked: tuple[int, int] | None = None) -> None:
        self.comparison = comparison
        self.side, self.id = clicked or (LEFT, next(iter(comparison.parting_ids), 0))
        self.pair = comparison.pair_at(self.side, self.id)
        # Selecting a node opens it, which can take the root out of view. Not at first sight.
        self.is_overview = clicked is None and 0 < self.pair.nodes[LEFT].depth <= SHALLOW

    def shown(self, side: int) -> SideShown:
        comparison = self.comparison
        subject = self.id if side == self.side else self.pair.nodes[side].id

        def marks(node: Node) -> tuple[str, ...]:
            found = comparison.difference_at(side, node.id)
            if found == "threshold" and node.id != subject:  # a slight difference, so a faint ring
                return "marked", "muted"
            if found:
                return ("marked", "lit") if self.is_overview and node.id == subject else ("marked",)
            is_shared = node.id in comparison.counterparts[side]
            return ("muted",) if is_shared and not comparison.is_same else ()

        beacons = comparison.parting_ids[:MOST_BEACONS]
        beacons = [comparison.counterparts[LEFT][id] for id in beacons] if side else beacons
        if self.is_overview:
            return SideShown(None, [subject], marks, beacons)
        return SideShown(subject, [], marks, beacons)

    def reasons(self, names: Names, digits: int) -> list[Block]:
        blocks = reasons.reasons(self.pair, names, digits)
        if self.id == self.pair.nodes[self.side].id:
            return blocks
        below = _("That node has no counterpart, as the trees had already parted here.")
        return [Paragraph(below, "note"), *blocks]
