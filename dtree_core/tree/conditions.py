"""The tests on the way to a node, merged into one condition for each column."""

from collections.abc import Iterator
from dataclasses import dataclass

from dtree_core.data.columns import Column
from dtree_core.engine.codes import Kind
from dtree_core.tree.nodes import Node, Tree
from dtree_core.tree.splits import Split


@dataclass(frozen=True, eq=False)
class Between:
    """low < value ≤ high. Either end may be open."""

    column: Column
    low: Split | None = None
    high: Split | None = None

    def narrowed(self, test: Split, branch: int) -> "Between":
        def cut(split: Split) -> float:
            return split.threshold or 0.0

        if branch == 0:
            return Between(self.column, self.low, min(test, self.high or test, key=cut))
        return Between(self.column, max(test, self.low or test, key=cut), self.high)


@dataclass(frozen=True, eq=False)
class Among:
    """The value has one of these codes or, if `negated`, none of them."""

    column: Column
    codes: frozenset[int] = frozenset()
    negated: bool = True

    @property
    def passing(self) -> list[int]:
        """The codes of the column's values that meet it."""
        every = range(len(self.column.levels))
        return sorted(set(every) - self.codes if self.negated else self.codes)

    def narrowed(self, test: Split, branch: int) -> "Among":
        is_multiway = test.kind == Kind.MULTIWAY
        codes = frozenset([branch] if is_multiway else test.codes)
        if is_multiway or branch == 0:
            kept = codes - self.codes if self.negated else codes & self.codes
            return Among(self.column, kept, False)
        if not self.negated:
            return Among(self.column, self.codes - codes, False)
        codes, n_values = self.codes | codes, len(self.column.levels)
        if len(codes) == n_values - 1 and not self.column.is_open:  # "not No" is just "Yes"
            return Among(self.column, frozenset(range(n_values)) - codes, False)
        return Among(self.column, codes, True)


Condition = Between | Among


def conditions_of(node: Node) -> list[Condition]:
    """In the order in which the columns are first tested."""
    merged: dict[int, Condition] = {}
    for test, branch in node.tests_above:
        merged = _with(merged, test, branch)
    return list(merged.values())


def leaf_conditions(tree: Tree) -> Iterator[tuple[Node, list[Condition]]]:
    """`conditions_of` each leaf from left to right, with each test looked at only once."""
    pending: list[tuple[Node, dict[int, Condition]]] = [(tree.root, {})]
    while pending:
        node, merged = pending.pop()
        if (test := node.test) is None:
            yield node, list(merged.values())
            continue
        below = [(child, _with(merged, test, at)) for at, child in enumerate(node.children)]
        pending += reversed(below)


def _with(merged: dict[int, Condition], test: Split, branch: int) -> dict[int, Condition]:
    anything = Between if test.column.is_numeric else Among
    so_far = merged.get(test.position) or anything(test.column)
    return merged | {test.position: so_far.narrowed(test, branch)}
