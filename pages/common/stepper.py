"""A position in a sequence of steps, kept in the URL. The tree viewer draws its controls."""

from collections.abc import Callable, Hashable

from dtree_core.tree.nodes import Node
from pages.common import url


class Stepper:
    """
        stepper = Stepper(len(record), lambda node: steps_about[node.id], about=view.key)
        tree_viewer(tree, key="prune", stepper=stepper, selected=record[stepper.step].node)

    `steps_of(node)` is the run of steps about a node (an empty range if there are none): during
    them the node is the current one, a click on it goes to the last, and "next node" skips them.
    The position goes back to `start` when `about` changes.
    """

    def __init__(
        self,
        count: int,
        steps_of: Callable[[Node], range] = lambda node: range(0),
        *,
        about: Hashable,
        start: int = 0,
        start_reach: int = 0,
        name: str = "step",
        keeps_reach: bool = False,
    ) -> None:
        self.count, self.steps_of, self.keeps_reach = count, steps_of, keeps_reach
        self._name, self._about = name, about
        within = url.whole_number(0, count - 1)
        step = url.get(name, -1, within, about=about)
        self.is_untouched = step < 0
        self.step = start if self.is_untouched else step
        # With `keeps_reach`, a click on an earlier node leaves the tree as the later step had it.
        reach = url.get(f"{name}_reach", 0, within, about=about)
        self.reach = max(self.step, start_reach if self.is_untouched else reach)

    @property
    def position(self) -> Hashable:
        return self._about, self._name, self.step, self.reach, self.is_untouched

    def go(self, step: int, reach: int = 0, gesture: Hashable = None) -> None:
        """Move, in a callback or before the viewer is drawn. The moves of one `gesture`, such as
        a drag along the scrubber, share a history entry."""
        last = self.count - 1
        self.step = max(0, min(step, last))
        self.reach = max(self.step, min(reach, last))
        self.is_untouched = False
        further = self.reach if self.reach > self.step else None
        url.put(**{self._name: self.step, f"{self._name}_reach": further})
        url.part_of(gesture)
