"""The choices for a picture of a tree. Nothing here needs pandas, as `--help` lists them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import N_, _
from dtree_core.options import require_one_of

if TYPE_CHECKING:
    import numpy as np

    from dtree_core.tree.nodes import Tree

FIGURES = {  # what a node can show, in this order
    "counts": N_("Counts"),
    "fractions": N_("Exact counts"),
    "percent": N_("Percentages"),
    "entropy": N_("Entropy"),
    "gini": N_("Gini"),
}
FOR_CLASSES = ("entropy", "gini")
EXACT = ("fractions",)  # wherever the picture stands beside the working
DIRECTIONS = {"down": N_("Top to bottom"), "right": N_("Left to right")}


@dataclass(frozen=True)
class Look:
    title: str | None = None  # None names the target, and "" leaves it out
    show: Iterable[str] | str = ("counts",)
    direction: str = "down"
    depth: int | None = None
    is_weighted: bool = False  # do rows have weights of their own?
    class_weights: tuple[float, ...] = ()
    test_share: float = 0.0
    lit: frozenset[int] = frozenset()  # the nodes that one case reaches
    answer: str = ""  # what the tree predicts for that case

    def __post_init__(self) -> None:
        require_one_of("direction", self.direction, DIRECTIONS)
        is_whole = hasattr(self.depth, "__index__") and not isinstance(self.depth, bool)
        if self.depth is not None and not (is_whole and self.depth >= 0):
            problem = _("A picture's depth must be a whole number from 0, not {value}.")
            raise DataError(problem.format(value=repr(self.depth)))

    def lighting(self, tree: "Tree", numbers: "np.ndarray") -> "Look":
        """With the path of one case, given as `Table.numbers`."""
        answer = tree.contents.text(tree.contents.predictions(tree.probabilities(numbers))[0])
        lit = frozenset(node.id for node, _cases, _parts in tree.arrivals(numbers))
        return replace(self, lit=lit, answer=answer)

    @property
    def leaves_out_class_weights(self) -> bool:
        """An audience would take them for real rates. Only the working's own figures need them."""
        return bool(self.class_weights) and {*self.figures(False)} <= {"counts", "percent"}

    def as_drawn(self, tree: "Tree") -> "Tree":
        return tree.unweighted(self.class_weights) if self.leaves_out_class_weights else tree

    def figures(self, is_regression: bool) -> tuple[str, ...]:
        is_many = isinstance(self.show, Iterable) and not isinstance(self.show, str)
        asked = list(self.show) if is_many else [str(self.show)]
        for name in asked:
            require_one_of("show", name, figures_for(is_regression))
        return tuple(name for name in FIGURES if name in asked)

    def heading(self, target: str) -> str:
        usual = _("Decision tree for {target}").format(target=target)
        return usual if self.title is None else str(self.title).strip()


BESIDE_WORKING = Look(title="", show=EXACT)


def figures_for(is_regression: bool) -> list[str]:
    return [name for name in FIGURES if not (is_regression and name in FOR_CLASSES)]
