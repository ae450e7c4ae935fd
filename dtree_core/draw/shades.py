"""The one colour scale on which a regression tree's means are drawn."""

from math import ceil, floor, log10
from typing import NamedTuple

from dtree_core.base.colours import MUTED, class_colour, shade
from dtree_core.base.withholding import is_withholding
from dtree_core.text.numbers import unit_like
from dtree_core.tree.nodes import Node, Tree

SPREADS = 3  # from the table's mean to an end of the scale, so that outliers do not flatten it


class MeanScale(NamedTuple):
    low: float
    high: float
    ends: tuple[str, str]  # in words

    def place(self, value: float) -> float:
        """From 0 to 1."""
        span = self.high - self.low
        return min(max((value - self.low) / span, 0.0), 1.0) if span else 0.5

    def colour(self, value: float) -> str:
        return shade(self.place(value))


def mean_scale(tree: Tree) -> MeanScale:
    """The same for a grown tree and its pruned forms."""
    root, least, most = tree.root, *map(float, tree.target.levels[[0, -1]])
    if is_withholding() and root.spread:  # each end would be some row's value
        unit = 10.0 ** floor(log10(root.spread))
        least, most = unit * floor(least / unit), unit * ceil(most / unit)
    return scale_around(root.mean, root.spread, least, most)


def scale_around(mean: float, spread: float, least: float, most: float) -> MeanScale:
    low, high = max(least, mean - SPREADS * spread), min(most, mean + SPREADS * spread)
    lowest, highest = (_brief(spread or mean, end) for end in (low, high))
    return MeanScale(low, high, ("≤ " * (low > least) + lowest, "≥ " * (high < most) + highest))


def brief(tree: Tree, value: float) -> str:
    """A number in the target's unit, where there is little room."""
    return _brief(tree.root.spread or tree.root.mean, value)


def _brief(size: float, value: float) -> str:
    return unit_like(size, whole_digits=1)(value, 2)


def colour_of(node: Node) -> str:
    """Of what the node predicts."""
    tree = node.tree
    if node.is_withheld:
        return MUTED
    return (
        mean_scale(tree).colour(node.value)
        if tree.is_regression
        else class_colour(node.label_index)
    )
