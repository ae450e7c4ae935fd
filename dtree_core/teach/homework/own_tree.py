"""The tree on a student's sheet. Each node is judged on the rows that their own tests send there.

A node's field is named after the way to it, as in form.js: `tree.2-0` is the first branch of a
test on the third column at the root, and `tree.2/cut` is that test's threshold.
"""

import numpy as np
import pandas as pd

from dtree_core.base.i18n import _
from dtree_core.engine.codes import Kind
from dtree_core.engine.driver import Route
from dtree_core.explanation.explain import Explanation
from dtree_core.model import Model
from dtree_core.teach.homework.form import way_to_divide
from dtree_core.teach.homework.handed_in import Answers
from dtree_core.teach.homework.verdict import Verdict, judge
from dtree_core.teach.marking import read_threshold
from dtree_core.teach.questions import Question, leaf_question
from dtree_core.text import phrases
from dtree_core.tree.edits import Edit, edit_for
from dtree_core.tree.nodes import Node
from dtree_core.tree.splits import Split

ROOT = "tree"


class OwnTree:
    def __init__(self, model: Model, answers: Answers) -> None:
        self.model, self.answers = model, answers  # the model takes on their tests, one by one
        self.settled: list[Edit] = []
        self.root_column = self._column(ROOT)

    def verdicts(self) -> tuple[list[Verdict], list[Verdict]]:
        """Those at the root, and those below it."""
        at_root, below = self._visit(ROOT, (), is_astray=False)
        return at_root, below

    def prediction(self, case: pd.DataFrame) -> str:
        """What they wrote on the leaf that the case reaches, if it reaches one."""
        place = ROOT
        while test := self._test(place):
            branch = test.branches_for(test.column.numbers(case[test.feature]))[0]
            place = f"{place}.{test.position}-{branch}"
        return self._leaf(place) or ""

    def _column(self, place: str) -> str | None:
        kind, _colon, name = self.answers.get(place, "").partition(":")
        return name if kind == "test" and name in self.model.features else None

    def _leaf(self, place: str) -> str | None:
        kind, _colon, label = self.answers.get(place, "").partition(":")
        if kind != "leaf":
            return None
        return self.answers.get(f"{place}/prediction", "") if self.model.is_regression else label

    def _test(self, place: str) -> Split | None:
        """None unless they gave the whole of one."""
        if (name := self._column(place)) is None:
            return None
        position = self.model.table.position(name)
        column = self.model.table.columns[position]
        way = way_to_divide(column, self.model.options.categorical_split)
        if way == "multiway":
            return Split(column, position, Kind.MULTIWAY)
        if way == "cut":
            cut = read_threshold(column, self.answers.get(f"{place}.{position}/cut", ""))
            return None if cut is None else Split(column, position, Kind.THRESHOLD, cut)
        ticked = self.answers.get(f"{place}.{position}/group", "").split(",")
        codes = tuple(code for code in range(len(column.names)) if str(code) in ticked)
        if not codes or (way == "one_vs_rest" and len(codes) > 1):
            return None
        return Split(column, position, Kind[way.upper()], codes=codes)

    def _visit(
        self, place: str, route: Route, is_astray: bool
    ) -> tuple[list[Verdict], list[Verdict]]:
        """`is_astray` says that a test above is not the algorithm's, and no tie excuses it."""
        node = self.model.grown.at(route)
        assert node is not None
        here = Explanation(self.model, node)
        found = self._judge(place, here)
        went_wrong = any(each.is_mistake for each in found)
        if is_astray:
            found = [each.followed() if each.result == "right" else each for each in found]
        if node.is_leaf:
            self.settled.append(Edit(route, None))
            return found, []
        test = self._test(place)
        if not test or not (routes := self._take(test, here)):
            title = _("Below: {place}").format(place=phrases.place(node))
            return found, [Verdict(title, "", "", "blank", size=_n_below(node))]
        below = []
        for branch, onward in enumerate(routes):
            visited = self._visit(
                f"{place}.{test.position}-{branch}", onward, is_astray or went_wrong
            )
            below += [*visited[0], *visited[1]]
        return found, below

    def _judge(self, place: str, here: Explanation) -> list[Verdict]:
        title, column, leaf = phrases.place(here.node), self._column(place), self._leaf(place)
        if here.node.is_leaf and column is None:
            return [judge(title, leaf_question(here), leaf or "")]
        if not here.ranking:
            return [
                Verdict(
                    title, column or "", _("Leaf"), "wrong", _("The algorithm makes no test here.")
                )
            ]
        winner = judge(title, Question("winner", here), column or "")
        if leaf is not None:
            feedback = _("The algorithm does not stop here: one of these tests is made.")
            return [winner._replace(given=_("Leaf"), result="wrong", feedback=feedback)]
        if here.node.is_leaf and winner.earns:  # the best test, but the tree has no room for it
            return [
                winner._replace(result="wrong", feedback=_("The algorithm makes no test here."))
            ]
        if column is None or here.node.is_leaf or not here.candidate(column).split:
            return [winner]
        details = self._judge_details(place, here, column)
        return [
            winner,
            *(each.followed() if each.earns and not winner.earns else each for each in details),
        ]

    def _judge_details(self, place: str, here: Explanation, name: str) -> list[Verdict]:
        """Their cut or grouping, against the best on the column that they chose."""
        best, test = here.candidate(name), self._test(place)
        title = f"{phrases.place(here.node)} · {name}"
        way = way_to_divide(best.column, here.options.categorical_split)
        if way == "multiway":
            return []
        if way == "cut":
            text = self.answers.get(f"{place}.{self.model.table.position(name)}/cut", "")
            return [judge(title, Question("cut", here, best), text)]
        if test is None:
            return [Verdict(title, "", best.title, "blank")]
        is_best = _divides(test, here) and here.try_split(test).score >= best.score - best.tolerance
        return [Verdict(title, test.title, best.title, "right" if is_best else "wrong")]

    def _take(self, test: Split, here: Explanation) -> list[Route]:
        """Make their test the model's. Gives the way to each of their branches."""
        route = here.node.route
        if not _divides(test, here):
            return []
        is_binary = here.options.categorical_split != "multiway"
        if test.kind == Kind.MULTIWAY and is_binary:  # two values, which the sheet shows by name
            kind = Kind[here.options.categorical_split.upper()]
            test = Split(test.column, test.position, kind, codes=(0,))
        edit = edit_for(route, test)
        if test != here.node.test:
            # Under a limit on the leaves, the finished nodes would compete for room again.
            kept = self.settled if self.model.options.max_leaves else self.model.edits
            self.model = self.model.refit(edits=(*kept, edit))
        self.settled.append(edit)
        node = self.model.grown.at(route)
        return [child.route for child in node.children] if node else []


def _divides(test: Split, here: Explanation) -> bool:
    branches = test.branches_for(here.model.table.values(test.position, here.rows))
    return len(np.unique(branches[branches >= 0])) > 1


def _n_below(node: Node) -> int:
    return sum(1 + _n_below(child) for child in node.children)
