"""A tree as Python objects. They are views: the data stays in the engine's flat arrays."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from dtree_core.data.columns import Column
from dtree_core.engine import predict
from dtree_core.engine.growth import Route
from dtree_core.engine.rules import Reason, Rules
from dtree_core.engine.tree import FlatTree, Outline, children, outline, sum_over_leaves
from dtree_core.errors import DataError
from dtree_core.i18n import _
from dtree_core.splits import Split


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """A grown tree and its pruned forms give the same id to the same place."""

    flat: FlatTree
    columns: tuple[Column, ...]
    target: Column
    rules: Rules

    @property
    def classes(self) -> tuple[str, ...]:
        return self.target.names

    @property
    def root(self) -> "Node":
        return Node(self, 0)

    def node(self, id: int | np.integer) -> "Node":
        return Node(self, int(id))

    def __contains__(self, id: int) -> bool:
        return 0 <= id < len(self.flat.parent) and self.outline.depth[id] >= 0

    def walk(self) -> Iterator["Node"]:
        """Each node before its children, branches in order."""
        return (Node(self, id) for id in self.outline.order.tolist())

    def find(self, path: Iterable[Any]) -> "Node":
        node = self.root
        for name in path:
            node = node.child(name)
        return node

    @cached_property
    def outline(self) -> Outline:
        return outline(self.flat)

    @cached_property
    def inner(self) -> np.ndarray:
        """The ids of the nodes that hold a test, in the order of `walk`."""
        return self.outline.order[self.flat.n_children[self.outline.order] > 0]

    @property
    def n_nodes(self) -> int:
        return len(self.outline.order)

    @property
    def n_leaves(self) -> int:
        return self.n_nodes - len(self.inner)

    @cached_property
    def depth(self) -> int:
        return int(self.outline.depth.max())

    @cached_property
    def errors(self) -> np.ndarray:
        """[node]: the weight of the rows that are not of the node's class."""
        weights, labels = self.flat.weights, self.flat.label
        return np.maximum(weights.sum(axis=1) - weights[np.arange(len(labels)), labels], 0)

    def sum_over_leaves(self, amounts: np.ndarray) -> np.ndarray:
        return sum_over_leaves(self.flat, self.outline.order, amounts)

    @cached_property
    def leaf_counts(self) -> np.ndarray:
        return self.sum_over_leaves(np.ones(len(self.flat.parent))).astype(int)

    @cached_property
    def answers(self) -> np.ndarray:
        return predict.answers(self.flat, self.rules)

    @cached_property
    def shares(self) -> np.ndarray:
        return predict.shares(self.flat, self.rules)

    @property
    def columns_used(self) -> list[int]:
        return np.unique(self.flat.column[self.inner]).tolist()

    def probabilities(self, numbers: np.ndarray) -> np.ndarray:
        """[case, class], for cases encoded by `Table.numbers`."""
        return predict.probabilities(self.flat, self.answers, self.shares, numbers)


@dataclass(frozen=True, repr=False)
class Node:
    tree: Tree
    id: int

    def __repr__(self) -> str:
        return f"Node({list(self.path)})"

    @property
    def is_leaf(self) -> bool:
        return bool(self.tree.flat.n_children[self.id] == 0)

    @property
    def test(self) -> Split | None:
        if self.is_leaf:
            return None
        flat, id = self.tree.flat, self.id
        position, members = (
            flat.column[id],
            flat.members[flat.first_member[id] :][: flat.n_members[id]],
        )
        column = self.tree.columns[position]
        return Split.from_engine(column, position, flat.kind[id], flat.threshold[id], members)

    @property
    def parent(self) -> "Node | None":
        return self.tree.node(self.tree.flat.parent[self.id]) if self.id else None

    @property
    def children(self) -> list["Node"]:
        return [Node(self.tree, id) for id in children(self.tree.flat, self.id)]

    def child(self, name: Any) -> "Node":
        test = self.test
        if test is None:
            raise DataError(_("The path ends at a leaf, before {name}.").format(name=name))
        if (branch := test.branch_named(name)) is None:
            raise DataError(
                _("The test on {feature} has no branch {name}. Its branches are: {names}.").format(
                    feature=test.feature, name=name, names=", ".join(test.branches[:20])
                )
            )
        return self.tree.node(self.tree.flat.first_child[self.id] + branch)

    @property
    def lineage(self) -> list["Node"]:
        """The nodes from the root down to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    @property
    def arrival(self) -> tuple[Split, int] | None:
        """The test above, and the branch of it that leads here."""
        parent = self.parent
        if parent is None or (test := parent.test) is None:
            return None
        return test, self.id - int(self.tree.flat.first_child[parent.id])

    @property
    def way(self) -> list[tuple[Split, int]]:
        """Every test passed since the root, with the branch taken."""
        return [arrival for node in self.lineage if (arrival := node.arrival)]

    @property
    def path(self) -> tuple[str, ...]:
        return tuple(test.branches[branch] for test, branch in self.way)

    @property
    def route(self) -> Route:
        return tuple((test.feature, branch) for test, branch in self.way)

    @property
    def branch(self) -> str | None:
        return arrival[0].branches[arrival[1]] if (arrival := self.arrival) else None

    @property
    def condition(self) -> str | None:
        return arrival[0].condition(arrival[1]) if (arrival := self.arrival) else None

    @property
    def depth(self) -> int:
        return int(self.tree.outline.depth[self.id])

    @property
    def n_leaves(self) -> int:
        return int(self.tree.leaf_counts[self.id])

    @property
    def weights(self) -> np.ndarray:
        """[class]: the training rows that arrive here, fractions included."""
        return self.tree.flat.weights[self.id]

    @property
    def weight(self) -> float:
        return float(self.weights.sum())

    @property
    def errors(self) -> float:
        return float(self.tree.errors[self.id])

    @property
    def probabilities(self) -> np.ndarray:
        return self.tree.answers[self.id]

    @property
    def share(self) -> float:
        """The part of a case that comes here when its value for the test above is missing."""
        return float(self.tree.shares[self.id])

    @property
    def label_index(self) -> int:
        return int(self.tree.flat.label[self.id])

    @property
    def label(self) -> str:
        return self.tree.classes[self.label_index]

    @property
    def is_empty(self) -> bool:
        return self.weight < self.tree.rules.tolerance

    @property
    def is_forced(self) -> bool:
        return bool(self.tree.flat.reason[self.id] == Reason.FORCED)

    def divide(self, numbers: np.ndarray) -> Iterator[tuple["Node", np.ndarray, np.ndarray]]:
        """Where cases go, given their numbers in the tested column.

        Yields each child that some reach, which cases those are, and what part of each.
        """
        test = self.test
        assert test is not None
        branches = test.route(numbers)
        order = np.argsort(branches, kind="stable")
        bounds = np.searchsorted(branches[order], np.arange(len(test.branches) + 1))
        missing, first = order[: bounds[0]], self.tree.flat.first_child[self.id]
        for branch in range(len(test.branches)) if len(missing) else np.unique(branches):
            child = self.tree.node(first + branch)
            known = order[bounds[branch] : bounds[branch + 1]]
            cases = np.concatenate([known, missing]) if child.share else known
            if len(cases):
                yield child, cases, np.where(branches[cases] < 0, child.share, 1.0)
