"""The learners that might have grown the user's tree, and the one that accounts for most of it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import product

import numpy as np

from dtree_core.analysis.checking import codings
from dtree_core.analysis.checking.learners import Case, Habit, Learner
from dtree_core.analysis.checking.rankings import GAP_SCORES, RANKING_SLIPS
from dtree_core.analysis.checking.stopping import UNPRUNED, Ending, ending_of, prunes
from dtree_core.analysis.checking.votes import vote_at
from dtree_core.analysis.checking.walk import Walk
from dtree_core.engine.codes import Kind
from dtree_core.engine.kernel_options import for_kernels
from dtree_core.options import PRESETS, options_for

# A slip is likelier than an unusual convention, so it is told as a possibility where both fit.
USUAL, SLIP, UNUSUAL = 1.0, 2.0, 2.25
MAX_DUMMIES = 500
C45_RULES = ("average_gain_filter", "threshold_min_side", "threshold_penalty")
NO_LIMITS = {"max_depth": None, "min_split": 0, "min_leaf": 0, "min_gain": 0}


class Suspects:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.walks = [Walk(learner) for learner in sorted(learners(case), key=lambda x: x.cost)]
        self._endings: dict[Walk, Ending] = {}

    def ending(self, walk: Walk) -> Ending:
        if walk not in self._endings:
            self._endings[walk] = ending_of(walk.finished())
        return self._endings[walk]

    @cached_property
    def whole(self) -> list[Walk]:
        """Those that best account for all of the user's tests. A slip is the last resort."""
        if not self.likeliest or not (accused := self.likeliest[0]).learner.slip:
            return self.likeliest
        return self._cheapest(x for x in self.walks if self._excuses(x, accused)) or self.likeliest

    @cached_property
    def likeliest(self) -> list[Walk]:
        return self._cheapest(self.walks)

    def _cheapest(self, walks: Iterable[Walk]) -> list[Walk]:
        """Of those that make every one of the user's tests; with fewest ties first."""
        found: dict[Walk, float] = {}
        for walk in walks:
            if walk.learner.cost > min(found.values(), default=np.inf):
                break
            is_excused = any(not other.learner.slip for other in found)
            if not (walk.learner.slip and is_excused) and walk.fits_every_test:
                found[walk] = walk.learner.cost + self.ending(walk).cost + self._vote_cost(walk)
        cheapest = [walk for walk, cost in found.items() if cost == min(found.values())]
        return sorted(cheapest, key=lambda walk: walk.count("tie", "threshold", "zero_gain"))

    def _excuses(self, walk: Walk, accused: Walk) -> bool:
        """Does it give the tree without a slip, and its leaves as well as the slip does?"""
        learner = walk.learner
        # C4.5 without its minimum of rows is little else than the ratio taken for the gain.
        is_disguise = learner.has("algorithm") and learner.has("min_leaf")
        if learner.slip or (is_disguise and accused.learner.slip == "ratio_for_gain"):
            return False
        return (
            walk.fits_every_test
            and self._vote_cost(walk) <= self._vote_cost(accused)
            and (self.ending(walk).changes is not None or self.ending(accused).changes is None)
        )

    def _vote_cost(self, walk: Walk) -> float:
        """Which rows reach a leaf depends on where the learner sends the gaps."""
        if not self.case.given.table.has_gaps:
            return 0
        reached = [spot for spot, _fit in walk.steps.values() if len(spot.rows)]
        leaves = (spot for spot in reached if spot.node.prediction is not None)
        lacks_branch = any(spot.node.is_absent for spot in reached)
        return SLIP * (lacks_branch or any(vote_at(x, self.case) == "wrong" for x in leaves))

    @cached_property
    def partial(self) -> list[Walk]:
        """Where none makes them all, those that get furthest first.

        An unusual learner would fit a test or two by chance, so it must fit most. And there are
        too many ways with gaps to blame a slip that makes only some of the tests.
        """

        def is_credible(walk: Walk) -> bool:
            if walk.learner.slip and self.case.given.table.has_gaps:
                return False
            is_usual = all(habit.cost < UNUSUAL for habit in walk.learner.habits)
            return is_usual or self.case.is_from_library or walk.count() > most

        most = max(len(self.case.tests) / 2, 2)
        credible = filter(is_credible, (walk.finished() for walk in self.walks))
        return sorted(credible, key=lambda walk: -walk.count())


def learners(case: Case) -> list[Learner]:
    """Each combination of the habits that this tree leaves possible."""
    evident, found = _evident(case), [Learner(case)]
    forms = [*product([None, *_forms(case)], [None, *_reuse(case)], [None, *_gaps(case)])]
    rules = [None, *_rules(case)]
    scorings = [*product(rules, [None, *_criteria(case)], [None, *_min_leaf(case)])]
    scorings += product(rules, _slips(case), [None])
    scorings += product(_algorithms(case), [None], [None, *_min_leaf(case)])
    for (form, reuse, gaps), scoring in product(forms, scorings):
        habits = (*evident, *scoring, form, reuse, gaps)
        found += [Learner(case, tuple(filter(None, habits)))] if any(habits) else []
    return found


def _evident(case: Case) -> list[Habit]:
    """The tree tests a column that should be left out, or was not given them all."""
    habits = []
    if any(test.feature in case.ignore for test in case.tests):
        habits.append(Habit("identifier", 0, "slip"))
    if absent := tuple(name for name in case.given.ignore if name not in case.ignore):
        habits.append(Habit("fewer_columns", 0.1, options={"ignore": absent}))
    return habits


def _forms(case: Case) -> list[Habit]:
    """How categories are tested."""
    columns, given = case.given.table.columns, case.given
    tests = [test for test in case.tests if not test.column.is_numeric]
    found, kind = [], case.options.categorical_split
    has_cuts = len(tests) < len(case.tests)
    if tests and not has_cuts and any(column.is_numeric for column in columns):
        found += [] if case.is_from_library else [_as_categories()]
    sizes = [len(column.levels) for column in columns if not column.is_numeric]
    if max(sizes, default=0) <= 2 and not (sizes and given.table.has_gaps):
        return found
    if kind != "multiway" and not case.is_from_scikit_learn:
        found.append(Habit("multiway", options={"categorical_split": "multiway"}))
    if any(test.kind == Kind.MULTIWAY and len(test.branches) > 2 for test in tests):
        return found
    is_shown = case.is_from_scikit_learn or any(test.kind != Kind.MULTIWAY for test in tests)
    cost = USUAL if is_shown else UNUSUAL
    rest = {"split_on_zero_gain": True} if case.is_from_scikit_learn else {}
    one_hot = rest | {"categorical_split": "one_vs_rest"}
    orders = codings.SORTED_CODES, codings.CODES_AS_MET, codings.DECLARED_CODES
    coded = [Habit("integer_codes", cost + 0.02, options=one_hot, coding=x) for x in orders]
    if "codes" in given.encodings.values():
        return [*found, *coded[: 1 if given.orders else None]]
    found += [Habit("one_hot", cost, options=one_hot)] if kind != "one_vs_rest" else []
    if case.is_from_scikit_learn and sum(sizes) <= MAX_DUMMIES:
        ways = [codings.ALL_DUMMIES] * given.table.has_gaps + [codings.DUMMIES_BUT_FIRST]
        found += [Habit("one_hot", cost + 0.01, options=one_hot, coding=way) for way in ways]
    if kind != "subset" and not case.is_from_library:
        found.append(Habit("two_groups", cost + 0.01, options={"categorical_split": "subset"}))
    return found if given.encodings else found + coded


def _as_categories() -> Habit:
    return Habit("numbers_as_categories", coding=codings.numbers_as_categories)


def _reuse(case: Case) -> list[Habit]:
    is_multiway = all(test.kind == Kind.MULTIWAY for test in case.tests)
    cost = 0.75 if prunes(case.options) else 0.25  # the engine cannot regrow it to see the pruning
    return [] if is_multiway or case.is_from_library else [Habit("used_once", cost)]


def _gaps(case: Case) -> list[Habit]:
    if not case.given.table.has_gaps:
        return []
    table = case.given.table
    numbers = (at for at, column in enumerate(table.columns) if column.is_numeric)
    lacks_numbers = any(np.isnan(table.values(at, table.labelled_rows)).any() for at in numbers)
    cost = 0.3 if case.is_from_scikit_learn else USUAL + 0.03
    fillings = codings.FILLINGS[: None if lacks_numbers else 1]
    filled = [Habit("missing_filled", cost, coding=way) for way in fillings]
    if case.is_from_scikit_learn:
        return [Habit("missing_side", 0.25, coding=codings.missing_to_a_side), *filled]
    shared = {"fractional_missing": not case.options.fractional_missing}
    found = [Habit("missing_values", options=shared), *filled]
    if case.is_from_library or case.options.is_regression:
        return found
    ways = [None, codings.missing_as_highest][: 1 + lacks_numbers]
    known = {"fractional_missing": True}  # so that the engine scores the known rows alone
    return found + [
        Habit("missing_dropped", USUAL + 0.03, options=known, coding=way, gap_score=score)
        for way, score in product(ways, GAP_SCORES)
    ]


def _rules(case: Case) -> list[Habit]:
    """The books leave out most of C4.5's further rules, and a program may have no limits."""
    options = case.options
    if any(getattr(options, name) for name in C45_RULES):
        switches = *C45_RULES, "threshold_at_value", "weka_tolerance"
        plain = NO_LIMITS | dict.fromkeys(switches, False)
        return [
            Habit("plain_rules", options=plain),
            Habit("plain_rules", 1.01, options=plain | {"average_gain_filter": True}),
        ]
    has_limits = any(getattr(options, name) != value for name, value in NO_LIMITS.items())
    return [Habit("no_limits", options=NO_LIMITS)] if has_limits else []


def _criteria(case: Case) -> list[Habit]:
    names = () if case.options.is_regression else ("gain", "gini")
    others = [name for name in names if name != case.options.criterion]
    told = case.given.written.options.get("criterion")
    is_like_cart = all(test.kind != Kind.MULTIWAY for test in case.tests)
    cost = USUAL if is_like_cart else UNUSUAL
    return [
        Habit("criterion", cost + 0.01 * (name != told), options={"criterion": name})
        for name in others
    ]


def _min_leaf(case: Case) -> list[Habit]:
    """The tree's own setting if it tells, or else the most that all its tests keep to."""
    least = case.given.written.options.get("min_leaf") or _smallest_side(case)
    if least == case.options.min_leaf or (least <= 1 and case.options.min_leaf <= 1):
        return []
    return [Habit("min_leaf", UNUSUAL, options={"min_leaf": least})]


def _smallest_side(case: Case) -> int:
    smallest, pending = np.inf, [Walk(Learner(case)).start]
    rules = for_kernels(case.options)
    for spot in pending:
        if spot.node.test and smallest > 1:
            children = spot.children(spot.sides, rules)
            smallest = min(smallest, sorted([0, *(child.weight for child in children)])[-2])
            pending += children
    return int(smallest + 1e-6) if case.tests else 0


def _slips(case: Case) -> list[Habit]:
    """None for a library's tree, or for one that is known to be another algorithm's."""
    written = case.given.written
    if case.is_from_library or written.algorithm not in (None, case.algorithm):
        return []
    slips = [Habit(name, SLIP, "slip") for name in RANKING_SLIPS]
    if case.options.criterion == "gain":
        slips.insert(3, Habit("ratio_for_gain", SLIP, "slip", {"criterion": "gain_ratio"}))
    return slips


def _algorithms(case: Case) -> list[Habit]:
    """C4.5 with all its rules, and whatever a model of our own says that it is."""
    written, others = case.given.written, []
    if not case.options.is_regression and not case.is_from_scikit_learn:
        others.append(PRESETS["c45"])
    if written.source == "model" and written.algorithm:
        others.append(options_for(written.algorithm, **written.options))
    own = {name: getattr(case.options, name) for name in UNPRUNED}  # the ending will tell
    others = [options if prunes(options) else replace(options, **own) for options in others]
    cost = 0.2 if written.source == "j48" else UNUSUAL
    return [
        Habit("algorithm", cost, options=options.changes_from(case.options))
        for options in dict.fromkeys(others)
        if options != case.options and not options.needs_validation
    ]
