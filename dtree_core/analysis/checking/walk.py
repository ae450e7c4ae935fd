"""A learner taken down the user's tree, for as far as it could have made the same tests."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from dtree_core.analysis.checking.judging import Fit, Judge
from dtree_core.analysis.checking.learners import Learner
from dtree_core.analysis.checking.spots import Spot, branches_alike
from dtree_core.analysis.importing.records import GivenNode
from dtree_core.base.errors import DataError
from dtree_core.engine.driver import Route
from dtree_core.engine.kernel_options import for_kernels
from dtree_core.options import Options
from dtree_core.prune.methods import prune
from dtree_core.tree.edits import Edit, edit_for, grow_with_edits
from dtree_core.tree.nodes import Node, Tree


class Step(NamedTuple):
    spot: Spot
    fit: Fit | None  # None at a leaf, and at a test that the learner would not make


class Walk:
    """It is made a step at a time, as most learners are given up at their first wrong test."""

    def __init__(self, learner: Learner, start: Spot | None = None) -> None:
        table = learner.case.given.table
        rows = table.labelled_rows
        self.learner, self.steps = learner, dict[GivenNode, Step]()
        self.start = start or Spot(table, learner.case.given.root, rows, table.weights[rows])
        self._failures, self._grown = self._go(), dict[object, Tree]()

    @cached_property
    def fits_every_test(self) -> bool:
        return next(self._failures, None) is None

    def finished(self) -> "Walk":
        if not self.fits_every_test:
            list(self._failures)
        return self

    def count(self, *names: str) -> int:
        """The tests that fit: all of them, or those that do so in these ways."""
        fits = [step.fit.name for step in self.steps.values() if step.fit]
        return sum(name in names for name in fits) if names else len(fits)

    def _go(self) -> Iterator[Spot]:
        """Level by level. A raised test is not the best for its rows, so the pruned tree leads."""
        options, pruned = self.learner.options, None
        if options.pruning == "error_based" and options.subtree_raising and self.can_regrow:
            pruned = self._pruned(options, ())
        rules, pending = for_kernels(options), [(self.start, pruned.root if pruned else None)]
        for spot, twin in pending:
            if spot.node.test is None:
                self.steps[spot.node] = Step(spot, None)
                continue
            judge = Judge(self.learner, spot)
            as_pruned = judge.fit_to(twin.test) if twin and twin.test else None
            self.steps[spot.node] = step = Step(spot, as_pruned or judge.fit)
            if step.fit is None:
                yield spot
                continue
            twins = self.twins(step, twin) if twin and as_pruned else {}
            children = spot.children(step.fit.sides, None if self.learner.gap_score else rules)
            pending += [(child, twins.get(child.node)) for child in children]

    def twins(self, step: Step, twin: Node) -> dict[GivenNode, Node]:
        """For each child with rows, the same in the learner's own tree, if the tests are alike."""
        if step.fit is None or (test := twin.test) is None:
            return {}
        own, below = step.spot.sides_under(test, self.learner.coded.table), twin.children
        branches = branches_alike(step.fit.sides, own)
        return {step.spot.node.children[at]: below[other] for at, other in branches.items()}

    @cached_property
    def early_leaves(self) -> list[Spot]:
        """The user's leaves at which the learner goes on growing."""
        leaves = (step.spot for step in self.steps.values() if step.spot.node.test is None)
        return [spot for spot in leaves if Judge(self.learner, spot).must_split]

    @property
    def can_regrow(self) -> bool:
        """Can the engine grow this learner's whole tree?"""
        is_engine = self.learner.slip in (None, "ratio_for_gain") and not self.learner.gap_score
        return is_engine and not self.learner.has("used_once") and self.start.parent is None

    def regrown(self, options: Options) -> Tree | None:
        """The learner's own tree under these options, with each tie broken as the user did."""
        return self._pruned(options, self._ties)

    def _pruned(self, options: Options, edits: tuple[Edit, ...]) -> Tree | None:
        table, growth = self.learner.coded.table, (for_kernels(options), len(edits))
        try:
            if growth not in self._grown:
                self._grown[growth] = grow_with_edits(table, options, edits).unforced()
        except DataError:  # a tree that would be too large
            return None
        return prune(self._grown[growth], table, options, self.learner.case.validation)[0]

    @cached_property
    def _ties(self) -> tuple[Edit, ...]:
        edits, routes = [], dict[GivenNode, Route]({self.start.node: ()})
        for spot, fit in self.steps.values():
            if spot.node in routes and fit and (split := fit.split):
                route, own = routes[spot.node], spot.sides_under(split, self.learner.coded.table)
                edits += [edit_for(route, split)] if fit.name == "tie" else []
                for at, other in branches_alike(fit.sides, own).items():
                    routes[spot.node.children[at]] = (*route, (split.feature, other))
        return tuple(edits)
