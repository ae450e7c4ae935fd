"""An algorithm with some habits, and the table as that learner sees it."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import pandas as pd

from dtree_core.analysis.checking.codings import CodedTable, Coding, coded_table
from dtree_core.analysis.importing.records import GivenTree
from dtree_core.criteria import CRITERIA
from dtree_core.options import Options

FindingKind = Literal["tie", "convention", "slip", "unexplained"]
SCIKIT_LEARN, WEKA = ("sklearn", "export_text"), ("j48", "weka_id3")


@dataclass(frozen=True, eq=False)
class Habit:
    """One way to differ from the algorithm. Of two learners that fit, the cheaper is named."""

    name: str
    cost: float = 1
    kind: FindingKind = "convention"
    options: Mapping[str, Any] = field(default_factory=dict)
    coding: Coding | None = None
    gap_score: str | None = None  # one of `rankings.GAP_SCORES`


class Case:
    """The tree to check, and what it is checked against."""

    def __init__(
        self,
        given: GivenTree,
        algorithm: str,
        options: Options,
        ignore: tuple[str, ...],
        validation: pd.DataFrame | None = None,
    ) -> None:
        self.given, self.algorithm, self.options = given, algorithm, options
        self.ignore, self.validation = ignore, validation
        self.tests = [node.test for _route, node in given.walk() if node.test]
        self._tables: dict[object, CodedTable] = {}

    @property
    def is_from_scikit_learn(self) -> bool:
        return self.given.written.source in SCIKIT_LEARN

    @property
    def is_from_library(self) -> bool:
        return self.given.written.source in (*SCIKIT_LEARN, *WEKA)

    @property
    def votes_rightly(self) -> bool:
        """Id3's layout is left out, as students' own programs print it too."""
        return self.given.written.source in (*SCIKIT_LEARN, "j48") or self.other_rows is not None

    @cached_property
    def other_rows(self) -> int | None:
        """How many rows the tree says that it was grown on, if the table has another number."""
        told, table = self.given.root.weight, self.given.table
        if told is None or self.validation is not None or table.is_weighted:
            return None
        printing = 0.5 + 0.01 * len(self.tests)
        return round(told) if abs(told - len(table.labelled_rows)) > printing else None

    @cached_property
    def decimals(self) -> int | None:
        """To which the thresholds were rounded in print. A dict's may look as if they were."""
        written = self.given.written
        if written.decimals is not None or written.source != "dict":
            return written.decimals
        if all(t.threshold in t.column.levels for t in self.tests if t.threshold is not None):
            return None
        return self.decimals_shown if (self.decimals_shown or 0) > 1 else None

    @cached_property
    def decimals_shown(self) -> int | None:
        """The most that a threshold has, if that is few. `< 2.5` is held as just under 2.5."""
        cuts = [test.threshold for test in self.tests if test.threshold is not None]
        fitting = (n for n in range(7) if all(abs(round(x, n) - x) <= math.ulp(x) for x in cuts))
        return next(fitting, None) if cuts else None

    def table(self, ignore: tuple[str, ...], codings: tuple[Coding, ...]) -> CodedTable:
        if (ignore, codings) not in self._tables:
            self._tables[ignore, codings] = coded_table(self.given, ignore, codings)
        return self._tables[ignore, codings]


@dataclass(frozen=True)
class Learner:
    case: Case
    habits: tuple[Habit, ...] = ()

    def has(self, name: str) -> bool:
        return any(habit.name == name for habit in self.habits)

    def only(self, habits: Iterable[Habit]) -> "Learner":
        kept = set(habits)
        return Learner(self.case, tuple(habit for habit in self.habits if habit in kept))

    @property
    def cost(self) -> float:
        return sum(habit.cost for habit in self.habits)

    @cached_property
    def slip(self) -> str | None:
        """In the way that tests are scored. An ID column is scored like any other."""
        slips = (h.name for h in self.habits if h.kind == "slip" and h.name != "identifier")
        return next(slips, None)

    @cached_property
    def gap_score(self) -> str | None:
        """Only if it drops a row where its value is missing."""
        return next((habit.gap_score for habit in self.habits if habit.gap_score), None)

    @cached_property
    def options(self) -> Options:
        changes = {name: value for habit in self.habits for name, value in habit.options.items()}
        changes.pop("ignore", None)
        return changed(self.case.options, changes)

    @cached_property
    def ignore(self) -> tuple[str, ...]:
        names = [*self.case.ignore, *(n for h in self.habits for n in h.options.get("ignore", ()))]
        kept = {test.feature for test in self.case.tests} if self.has("identifier") else ()
        return tuple(name for name in names if name not in kept)

    @cached_property
    def coded(self) -> CodedTable:
        filling_first = sorted(self.habits, key=lambda habit: habit.name != "missing_filled")
        codings = tuple(habit.coding for habit in filling_first if habit.coding)
        return self.case.table(self.ignore, codings)


def changed(options: Options, changes: Mapping[str, Any]) -> Options:
    """The penalty is in bits, so it goes if they do."""
    if not CRITERIA[changes.get("criterion", options.criterion)].in_bits:
        changes = {**changes, "threshold_penalty": False}
    return replace(options, **changes)
