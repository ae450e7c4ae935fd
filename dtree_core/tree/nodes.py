"""A tree as Python objects. They are views: the data stays in the engine's flat arrays."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.criteria import Criterion
from dtree_core.data.columns import Column
from dtree_core.engine import predict
from dtree_core.engine.codes import Kind, Reason
from dtree_core.engine.driver import Route
from dtree_core.engine.flat_tree import (
    FlatTree,
    Outline,
    children,
    copied,
    outline,
    sum_over_leaves,
)
from dtree_core.engine.kernel_options import KernelOptions
from dtree_core.tree.contents import ClassCounts, Contents, Means
from dtree_core.tree.cutoff import Cutoff
from dtree_core.tree.given import Given
from dtree_core.tree.splits import Split


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """A grown tree and its pruned forms give the same id to the same place."""

    flat: FlatTree
    columns: tuple[Column, ...]
    target: Column
    criterion: Criterion
    kernel_options: KernelOptions
    given: Mapping[int, Given] = field(default_factory=dict)  # by id, for the imported nodes
    cutoff: Cutoff | None = None  # growth and pruning know none: it is given to the finished tree

    @property
    def classes(self) -> tuple[str, ...]:
        return () if self.is_regression else self.target.names

    @property
    def is_regression(self) -> bool:
        return self.criterion.is_regression

    @property
    def tolerance(self) -> float:
        """Scores and weights this close are equal."""
        return self.kernel_options.tolerance

    @property
    def fraction_limit(self) -> float:
        """A node with fractions of rows was split only if it weighed more."""
        return self.kernel_options.fraction_limit

    @cached_property
    def contents(self) -> Contents:
        kind = Means if self.is_regression else ClassCounts
        leaves = {id: given for id, given in self.given.items() if not self.flat.first_child[id]}
        return kind(self.flat, self.kernel_options, self.target, leaves, self.cutoff)

    @property
    def root(self) -> "Node":
        return Node(self, 0)

    def node(self, id: int | np.integer) -> "Node":
        return Node(self, int(id))

    def test_at(self, id: int) -> Split:
        """Made once, as every label and path below a node asks for its test."""
        if id not in self._tests:
            flat, position = self.flat, self.flat.column[id]
            members = flat.members[flat.first_member[id] :][: flat.n_members[id]]
            self._tests[id] = Split.from_engine(
                self.columns[position], position, flat.kind[id], flat.threshold[id], members
            )
        return self._tests[id]

    @cached_property
    def _tests(self) -> dict[int, Split]:
        return {}

    def __contains__(self, id: int) -> bool:
        return 0 <= id < len(self.flat.parent) and self.outline.depth[id] >= 0

    def walk(self) -> Iterator["Node"]:
        """Each node before its children, branches in order."""
        return (Node(self, id) for id in self.order.tolist())

    def find(self, path: Iterable[Any]) -> "Node":
        node = self.root
        for name in path:
            node = node.child(name)
        return node

    def at(self, route: Route) -> "Node | None":
        """The node that these columns and branches lead to, if they do."""
        flat, id = self.flat, 0
        for name, branch in route:
            if not 0 <= branch < flat.n_children[id] or self.columns[flat.column[id]].name != name:
                return None
            id = flat.first_child[id] + branch
        return self.node(id)

    @cached_property
    def outline(self) -> Outline:
        return outline(self.flat)

    @property
    def order(self) -> np.ndarray:
        """The ids in the order of `walk`."""
        return self.outline.order

    @cached_property
    def inner(self) -> np.ndarray:
        """The ids of the nodes that hold a test, in the order of `walk`."""
        return self.order[self.flat.n_children[self.order] > 0]

    @property
    def n_nodes(self) -> int:
        return len(self.order)

    @property
    def n_leaves(self) -> int:
        return self.n_nodes - len(self.inner)

    @cached_property
    def depth(self) -> int:
        return int(self.outline.depth.max())

    @cached_property
    def raised_to(self) -> dict[int, int]:
        """For each test that pruning raised: from where it was chosen to where it now is."""
        moved = self.inner[self.flat.origin[self.inner] != self.inner]
        return dict(zip(self.flat.origin[moved].tolist(), moved.tolist(), strict=True))

    @cached_property
    def n_candidates(self) -> np.ndarray:
        """[node]: the columns that were looked at there, less those that were used up."""
        flat, used = self.flat, np.zeros(len(self.flat.parent), dtype=np.int64)
        uses_up = flat.kind == Kind.MULTIWAY
        if uses_up[self.inner].any():
            for id in self.inner.tolist():
                used[flat.first_child[id] :][: flat.n_children[id]] = used[id] + uses_up[id]
        return (flat.reason < Reason.EMPTY) * (len(self.columns) - used)

    @property
    def forced(self) -> list["Node"]:
        return [self.node(id) for id in np.flatnonzero(self.flat.reason == Reason.FORCED)]

    def is_cut_from(self, grown: "Tree") -> bool:
        """Is this the grown tree, or a pruned form of it? Only raising moves a test."""
        ours, theirs = self.flat, grown.flat
        return (
            self.columns is grown.columns
            and np.array_equal(ours.reason, theirs.reason)
            and np.array_equal(ours.column, theirs.column[ours.origin])
            and np.array_equal(ours.threshold, theirs.threshold[ours.origin])
        )

    def with_leaves(self, ids: Iterable[int]) -> "Tree":
        flat = copied(self.flat)
        flat.n_children[list(ids)] = 0
        return replace(self, flat=flat)

    def unforced(self) -> "Tree":
        """As if growth had chosen the forced tests, so that pruning may take them."""
        flat = copied(self.flat)
        flat.reason[flat.reason == Reason.FORCED] = Reason.BEST_SCORE
        return replace(self, flat=flat)

    def unweighted(self, class_weights: Iterable[float]) -> "Tree":
        """To draw: it counts rows without their classes' weights, and keeps its labels."""
        counts = self.contents.counts / [weight or 1 for weight in class_weights]
        flat = self.flat._replace(weights=counts, label=self.contents.labels)
        return replace(self, flat=flat, given={}, cutoff=None)

    def thresholds(self, position: int) -> np.ndarray:
        """Those of every test on a column."""
        return self.flat.threshold[self.inner[self.flat.column[self.inner] == position]]

    def sum_by_column(self, amounts: np.ndarray) -> np.ndarray:
        """[column]: the sum of `amounts` over the nodes that test it."""
        return np.bincount(self.flat.column[self.inner], amounts[self.inner], len(self.columns))

    def sum_over_children(self, amounts: np.ndarray) -> np.ndarray:
        below = self.order[1:]
        return np.bincount(self.flat.parent[below], amounts[below], len(amounts))

    def sum_over_leaves(self, amounts: np.ndarray) -> np.ndarray:
        return sum_over_leaves(self.flat, self.order, amounts)

    @cached_property
    def leaf_counts(self) -> np.ndarray:
        return self.sum_over_leaves(np.ones(len(self.flat.parent))).astype(int)

    @cached_property
    def shares(self) -> np.ndarray:
        shares = predict.shares(self.flat, self.contents.sizes, self.kernel_options)
        for id, given in self.given.items():
            if given.shares and self.flat.n_children[id]:
                shares[children(self.flat, id)] = given.shares
        return shares

    @cached_property
    def leaf_numbers(self) -> np.ndarray:
        """[node]: for a leaf, its place from left to right, counted from 1."""
        numbers = np.zeros(len(self.flat.parent), dtype=np.int64)
        numbers[self.root.leaves] = np.arange(1, self.n_leaves + 1)
        return numbers

    @cached_property
    def _whole_shares(self) -> np.ndarray:
        options = self.kernel_options._replace(fractional_missing=False)
        return predict.shares(self.flat, self.shares, options)

    def leaves_for(self, numbers: np.ndarray) -> np.ndarray:
        """[case]: the number of its leaf. With a missing value, it takes the heaviest branch."""
        answers = self.leaf_numbers[:, None].astype(float)
        found = predict.probabilities(self.flat, answers, self._whole_shares, numbers)
        return found[:, 0].astype(np.int64)

    @property
    def columns_used(self) -> list[int]:
        return np.unique(self.flat.column[self.inner]).tolist()

    def arrivals(self, numbers: np.ndarray) -> Iterator[tuple["Node", np.ndarray, np.ndarray]]:
        """Each node that some cases reach, as in `walk`; which cases, and what part of each."""
        pending = [(self.root, np.arange(numbers.shape[1]), np.ones(numbers.shape[1]))]
        while pending:
            node, cases, parts = arrival = pending.pop()
            yield arrival
            ways = () if node.is_leaf else node.divide(numbers, cases)
            pending += [(child, cases[at], parts[at] * part) for child, at, part in ways][::-1]

    def probabilities(self, numbers: np.ndarray) -> np.ndarray:
        """[case, class], or in regression [case, 1], for cases encoded by `Table.numbers`."""
        return predict.probabilities(self.flat, self.contents.answers, self.shares, numbers)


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
        return self.tree.test_at(self.id)

    @property
    def is_withheld(self) -> bool:
        return self.tree.contents.is_withheld(self.id)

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
    def nodes_from_root(self) -> list["Node"]:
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
    def tests_above(self) -> list[tuple[Split, int]]:
        """Every test passed since the root, with the branch taken."""
        return [arrival for node in self.nodes_from_root if (arrival := node.arrival)]

    @property
    def path(self) -> tuple[str, ...]:
        return tuple(test.branches[branch] for test, branch in self.tests_above)

    @property
    def route(self) -> Route:
        return tuple((test.feature, branch) for test, branch in self.tests_above)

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
        return self.tree.contents.counts[self.id]

    @property
    def weight(self) -> float:
        return float(self.tree.contents.sizes[self.id])

    @property
    def errors(self) -> float:
        return float(self.tree.contents.errors[self.id])

    @property
    def mean(self) -> float:
        """In regression, where `errors` is the squared error about it."""
        return float(self.tree.flat.mean[self.id])

    @property
    def value(self) -> float:
        """In regression, what it predicts: its mean, unless an imported leaf has its own."""
        return float(self.tree.contents.answers[self.id, 0])

    @property
    def spread(self) -> float:
        """In regression: the standard deviation of the rows here."""
        error = float(self.tree.contents.impurities[self.id])
        return 0.0 if self.is_empty else (error / self.weight) ** 0.5

    @property
    def probabilities(self) -> np.ndarray:
        return self.tree.contents.answers[self.id]

    @property
    def share(self) -> float:
        """The part of a case that comes here when its value for the test above is missing."""
        return float(self.tree.shares[self.id])

    @property
    def label_index(self) -> int:
        return int(self.tree.contents.labels[self.id])

    @property
    def label(self) -> str:
        return self.tree.contents.label(self.id)

    @property
    def is_overruled(self) -> bool:
        """Does a cut-off give it another class than its vote would?"""
        return self.label_index != self.tree.contents.votes[self.id]

    @property
    def is_empty(self) -> bool:
        return self.weight < self.tree.tolerance

    @property
    def reason(self) -> str:
        """Why growth split this node, or made it a leaf."""
        return Reason(self.tree.flat.reason[self.id]).name.lower()

    @property
    def is_forced(self) -> bool:
        return self.reason == "forced"

    @property
    def given(self) -> Given | None:
        """What an imported tree says here."""
        return self.tree.given.get(self.id)

    @property
    def looked_at_columns(self) -> bool:
        return bool(self.tree.flat.reason[self.id] < Reason.EMPTY)

    @property
    def used_up(self) -> set[int]:
        """The columns tested above with a branch for each value, which cannot come again."""
        return {test.position for test, _branch in self.tests_above if test.kind == Kind.MULTIWAY}

    @property
    def origin(self) -> int:
        """The id at which this was grown. A raised test was chosen lower down."""
        return self.id if self.is_leaf else int(self.tree.flat.origin[self.id])

    @property
    def leaves(self) -> np.ndarray:
        """The ids of the leaves below, from left to right."""
        order = self.tree.order
        from_here = order[np.flatnonzero(order == self.id)[0] :]
        return from_here[self.tree.flat.n_children[from_here] == 0][: self.n_leaves]

    def divide(
        self, numbers: np.ndarray, among: np.ndarray | slice = slice(None)
    ) -> Iterator[tuple["Node", np.ndarray, np.ndarray]]:
        """Where some cases go, given as [column, case].

        Yields each child that some reach, which cases those are, and what part of each.
        """
        test = self.test
        assert test is not None
        branches = test.branches_for(numbers[test.position, among])
        order = np.argsort(branches, kind="stable")
        bounds = np.searchsorted(branches[order], np.arange(len(test.branches) + 1))
        missing, first = order[: bounds[0]], self.tree.flat.first_child[self.id]
        for branch in range(len(test.branches)) if len(missing) else np.unique(branches):
            child = self.tree.node(first + branch)
            known = order[bounds[branch] : bounds[branch + 1]]
            cases = np.concatenate([known, missing]) if child.share else known
            if len(cases):
                yield child, cases, np.where(branches[cases] < 0, child.share, 1.0)
