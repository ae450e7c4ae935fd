"""One finding for each place where the user's tree parts from the algorithm's."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from dtree_core.analysis.checking.judging import Fit, Judge
from dtree_core.analysis.checking.learners import Case, FindingKind, Habit, Learner, changed
from dtree_core.analysis.checking.spots import Spot
from dtree_core.analysis.checking.stopping import UNPRUNED, Ending
from dtree_core.analysis.checking.suspects import Suspects
from dtree_core.analysis.checking.votes import gaps_could_tip, vote_at
from dtree_core.analysis.checking.walk import Walk
from dtree_core.analysis.importing.records import GivenNode
from dtree_core.tree.nodes import Node, Tree
from dtree_core.tree.splits import Split

# These are each named where they first matter. The other habits come as one, at the first parting.
APART = ("identifier", "used_once")
ABOUT_GAPS = ("missing_values", "missing_dropped", "missing_filled")


@dataclass(frozen=True, eq=False)
class Finding:
    kind: FindingKind
    name: str
    spot: Spot
    expected: Learner  # the algorithm, with the habits that were found above this place
    learner: Learner  # that makes the user's choice here; or else `expected` again
    options: Mapping[str, Any] = field(default_factory=dict)  # of `fit`, that reproduce it
    also: tuple[str, ...] = ()  # further habits that it takes
    is_tied: bool = False  # is the choice only one of several, even for `learner`?
    written: str = ""  # the name that a shifted label gave the column

    def __repr__(self) -> str:
        return f"Finding({list(self.path)}, kind={self.kind!r}, name={self.name!r})"

    @property
    def path(self) -> tuple[str, ...]:
        return tuple(test.branches[branch] for test, branch in self.spot.way)

    def to_dict(self) -> dict[str, Any]:
        test = self.spot.node.test
        return {
            "path": list(self.path),
            "kind": self.kind,
            "name": self.name,
            "also": list(self.also),
            "options": dict(self.options),
            "rows": self.spot.weight,
            "test": test.to_dict() if test else None,
            "prediction": self.spot.node.prediction,
        }

    def node_in(self, tree: Tree) -> Node:
        """Its node in the imported tree. In another, the last that is on the way to it."""
        node = tree.root
        for test, branch in self.spot.way:
            if node.test is None or not _asks_alike(node.test, test):
                break
            node = node.children[branch]
        return node


def _asks_alike(one: Split, other: Split) -> bool:
    """A threshold may be elsewhere."""
    return (one.feature, one.branches, one.codes) == (other.feature, other.branches, other.codes)


class Diagnosis:
    """The findings, nearest the root first, and the learner that accounts for them all, if any."""

    def __init__(self, case: Case, shifted: Mapping[GivenNode, str] | None = None) -> None:
        """`shifted` has the wrong names of a tree that has been mended."""
        self.case, self.suspects = case, Suspects(case)
        self.guide = (self.suspects.whole or self.suspects.partial)[0]
        self.ending = self.suspects.ending(self.guide)
        algorithm = Learner(case)
        found = {finding.spot.node: finding for finding in self._follow(self.guide, algorithm)}
        for node, name in (shifted or {}).items():
            if step := self.guide.steps.get(node):
                about = step.spot, algorithm, algorithm
                found[node] = Finding("slip", "labels_shifted", *about, written=name)
        self.findings = sorted(found.values(), key=lambda finding: finding.spot.order)

    @property
    def is_whole(self) -> bool:
        return bool(self.suspects.whole) and all(f.kind != "unexplained" for f in self.findings)

    @property
    def rivals(self) -> list[str]:
        """Slips that are not among the findings, but would give the very same tree."""
        slips = dict.fromkeys(walk.learner.slip for walk in self.suspects.likeliest)
        return [name for name in slips if name and name != self.guide.learner.slip]

    def _follow(self, guide: Walk, algorithm: Learner) -> Iterator[Finding]:
        pending = [(guide.start.node, guide, algorithm, False)]
        for node, walk, expected, is_past_pruning in pending:
            spot, fit = walk.steps[node]
            if node.test and fit is None:
                if (other := self._another_walk(spot)) is None:
                    yield Finding("unexplained", "unexplained", spot, expected, expected)
                    continue
                walk, (spot, fit) = other, other.steps[node]
                expected = walk.learner.only(expected.habits)
            ending = self.suspects.ending(walk)
            if fit is None:
                finding = _at_leaf(spot, expected, walk.learner, ending)
            else:
                finding, expected = _at_test(spot, fit, expected, walk.learner)
                is_right = finding is None or finding.kind == "tie"
                if is_right and (about_gaps := _at_gaps(spot, expected, walk.learner)):
                    finding, expected = about_gaps
                if node in ending.places and not is_past_pruning:
                    finding = finding or _unpruned(spot, expected, ending)
                    is_past_pruning = True
            yield from [finding] if finding else []
            pending += [(child, walk, expected, is_past_pruning) for child in node.children]

    def _another_walk(self, spot: Spot) -> Walk | None:
        """The algorithm itself; or a learner that makes this test and all those above it."""
        if Judge(algorithm := Learner(self.case), spot).fit:
            return Walk(algorithm, spot).finished()
        steps = ((walk, walk.steps.get(spot.node)) for walk in self.suspects.partial)
        return next((walk for walk, step in steps if step and step.fit), None)


def _at_test(
    spot: Spot, fit: Fit, expected: Learner, learner: Learner
) -> tuple[Finding | None, Learner]:
    """Also gives what is expected below: a habit is named once, and then taken as read."""
    own = fit if expected == learner else Judge(expected, spot).fit
    if own is None:
        return _parting(spot, fit, expected, learner)
    if own.name == "same" or (expected.slip and own.name == "tie"):
        return None, expected
    if own.name == "tie":
        return Finding("tie", "tie", spot, expected, expected), expected
    options: dict[str, Any] = {}
    if own.name == "zero_gain" and spot.divides and not spot.is_pure:
        options = {"split_on_zero_gain": True}
    elif own.name == "threshold":
        options = {"threshold_at_value": not expected.options.threshold_at_value}
        judge = Judge(expected, spot)
        moved = judge.decision.test_under(changed(expected.options, options))
        options = options if moved and (to := judge.fit_to(moved)) and to.name == "same" else {}
    return Finding("convention", own.name, spot, expected, expected, options), expected


def _at_gaps(spot: Spot, expected: Learner, learner: Learner) -> tuple[Finding, Learner] | None:
    """The test is the algorithm's own, but other rows go down its branches."""
    new = [h for h in learner.habits if h.name in ABOUT_GAPS and h not in expected.habits]
    if not new or (spot.sides >= 0).all():
        return None
    taken = learner.only([*expected.habits, *new])
    return Finding("convention", new[0].name, spot, expected, taken, dict(new[0].options)), taken


def _parting(spot: Spot, fit: Fit, expected: Learner, learner: Learner) -> tuple[Finding, Learner]:
    new = [habit for habit in learner.habits if habit not in expected.habits]
    needed = list(new)
    for habit in new:
        fewer = [other for other in needed if other is not habit]
        if fewer and Judge(learner.only([*expected.habits, *fewer]), spot).fit:
            needed = fewer
    together = [habit for habit in new if habit.kind != "slip" and habit.name not in APART]
    taken = learner.only([*expected.habits, *needed, *together * bool({*together} & {*needed})])
    first, *others = sorted(needed, key=_precedence)
    options = {} if first.kind == "slip" else options_of(taken)
    also = tuple(habit.name for habit in others)
    tied = fit.name == "tie" and not learner.slip
    return Finding(first.kind, first.name, spot, expected, taken, options, also, tied), taken


def _precedence(habit: Habit) -> tuple[bool, bool]:
    return habit.kind != "slip", habit.name not in ("one_hot", "integer_codes", "algorithm")


def options_of(learner: Learner) -> dict[str, Any]:
    """For `fit`, with the algorithm that the tree is checked against and its own changes."""
    options, case = learner.options, learner.case
    found = {n: value for n, value in options.changes_from(case.options).items() if options.uses(n)}
    if learner.has("integer_codes") and "one_hot" not in case.given.encodings.values():
        found.pop("categorical_split", None)  # no column is left categorical
    return found | ({"ignore": [*learner.ignore]} if learner.has("fewer_columns") else {})


def _unpruned(spot: Spot, expected: Learner, ending: Ending) -> Finding:
    changes = ending.changes or changed(expected.options, UNPRUNED).changes_from(expected.options)
    return Finding("convention", "pruning", spot, expected, expected, changes)


def _at_leaf(spot: Spot, expected: Learner, learner: Learner, ending: Ending) -> Finding | None:
    def found(kind: FindingKind, name: str, options: Mapping[str, Any] | None = None) -> Finding:
        return Finding(kind, name, spot, expected, learner, options or {})

    case, answer = learner.case, spot.node.prediction
    if not len(spot.rows):
        is_usual = answer is not None and vote_at(spot, case) == "same"
        return None if is_usual else found("convention", "absent_value")
    vote = None if answer is None else vote_at(spot, case)
    if vote is None or (vote == "wrong" and (case.votes_rightly or gaps_could_tip(spot))):
        return found("unexplained", "unexplained")
    if vote == "wrong":
        return found("slip", "not_mean" if case.given.is_regression else "not_majority")
    if spot.node in ending.places:
        changes = ending.changes or {}
        if changes.get("max_depth") == spot.depth:
            return found("convention", "depth_limit", changes)
        is_futile = "split_on_zero_gain" in changes
        return found("convention", "zero_gain" if is_futile else "pruning", changes)
    new = [habit for habit in learner.habits if habit not in expected.habits]
    may_be_pruned = any(habit.name == "algorithm" for habit in new)
    if new and _goes_on(expected, spot) and (may_be_pruned or not _goes_on(learner, spot)):
        alone = (h for h in new if not _goes_on(learner.only([*expected.habits, h]), spot))
        habit = next(alone, new[0])
        return found(habit.kind, habit.name, options_of(learner))
    return found("convention", "tied_vote") if vote == "tied" else None


def _goes_on(learner: Learner, spot: Spot) -> bool:
    return Judge(learner, spot).must_split
