"""A tree as one SELECT, which SQLite and DuckDB answer as `predict` does.

First comes a rule for each leaf. A case that meets none has a gap or an unseen value, and gets the
leaves' answers, each times the part of the case that arrives. Nothing is nested as the tree is,
because SQLite's parser gives up after about 20 levels.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.base.limits import MAX_SQL_CONDITIONS
from dtree_core.engine.codes import Kind
from dtree_core.export.sql_terms import SqlColumn, joined, literals, number
from dtree_core.text import escape
from dtree_core.text.phrases import cutoff_rule
from dtree_core.tree.conditions import Condition, leaf_conditions
from dtree_core.tree.nodes import Node, Tree

# SQLite would otherwise copy a subquery's expressions to every place that names them.
_COMPUTE_ONCE = "\n  LIMIT 1000000000000000 OFFSET 0  -- so that these are computed only once"
_OR = "\n      OR "


class Shares(NamedTuple):
    """The part of a case that passes every test on one column, on the way to a node."""

    missing: float = 1.0
    unseen: float = 1.0


class Leaf(NamedTuple):
    node: Node
    conditions: list[Condition]
    shares: dict[str, Shares]  # by column


def to_sql(tree: Tree) -> str:
    return _Query(tree).text()


def require_small_enough(tree: Tree) -> None:
    for _leaf in _leaves(tree):
        pass


def _class_from(tree: Tree, probabilities: dict[int, str]) -> list[tuple[str, int]]:
    """From probabilities to a class: the first of these conditions that holds gives it.

    The last condition is empty. Of two classes, only one probability is used, and once.
    """
    if not tree.cutoff:
        return _likeliest(tree, probabilities)
    positive, others = tree.cutoff.positive, dict(probabilities)
    reaches = f"{others.pop(positive, '0')} >= {number(tree.cutoff.bar)}"
    if not others:
        return [("", positive)]
    return [(reaches, positive), *_first_unbeaten(tree, others)]


def _likeliest(tree: Tree, probabilities: dict[int, str]) -> list[tuple[str, int]]:
    labels = list(probabilities)
    if len(labels) == 2:
        first, second = labels
        return [
            (f"{probabilities[second]} > {number(0.5 + tree.tolerance / 2)}", second),
            ("", first),
        ]
    return _first_unbeaten(tree, probabilities)


def _first_unbeaten(tree: Tree, probabilities: dict[int, str]) -> list[tuple[str, int]]:
    labels = list(probabilities)

    def is_unbeaten(at: int) -> str:  # a tie goes to the earlier class
        lead = f"{probabilities[labels[at]]} + {number(tree.tolerance)}"
        return joined([f"{lead} >= {probabilities[later]}" for later in labels[at + 1 :]], " AND ")

    return [(is_unbeaten(at), label) for at, label in enumerate(labels)]


class _Query:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.columns = {
            tree.columns[at].name: SqlColumn(tree.columns[at]) for at in tree.columns_used
        }
        self.leaves = list(_leaves(tree))

    def text(self) -> str:
        tree = self.tree
        name = escape.sql_name(_("Predicted {target}").format(target=tree.target.name))
        if tree.root.is_leaf:
            return f"SELECT cases.*, {self._answer(tree.root)} AS {name}\nFROM cases\n"
        source = _with_columns([column.flag for column in self.columns.values()], "cases")
        if tree.is_regression:
            shared = self._blend(0)
        else:
            probabilities = {label: self._blend(label) for label in self._possible_classes}
            if len(probabilities) > 2:
                probabilities, source = self._named(probabilities, source)
            *tested, (_always, last) = _class_from(tree, probabilities)
            whens = "".join(f"WHEN {test} THEN {self._classes[k]} " for test, k in tested)
            shared = f"CASE {whens}ELSE {self._classes[last]} END" if whens else self._classes[last]
        rules = "\n    ".join([*self._blanks(), *self._rules()])
        gaps = _("A NULL or an unseen value: the case is shared among the branches.")
        prediction = f"COALESCE(CASE\n    {rules}\n  END,\n    -- {gaps}\n    {shared}\n  )"
        prediction = self._guarded(prediction)
        return f"SELECT\n  cases.*,{self._notes()}\n  {prediction} AS {name}\nFROM {source}\n"

    def _guarded(self, prediction: str) -> str:
        numbers = [each for each in self.columns.values() if each.column.kind == "numeric"]
        if not numbers:
            return prediction
        test = joined([each.is_unreadable for each in numbers], _OR)
        note = _("no answer for text that is not a plain number, such as 1,200 or $5")
        return f"CASE WHEN {test}\n  THEN NULL  -- {note}\n  ELSE {prediction} END"

    def _named(self, probabilities: dict[int, str], source: str) -> tuple[dict[int, str], str]:
        """Each is needed several times, so it becomes a column, unless a rule is sure to answer."""
        plain, tests = escape.sql_name("Has no gaps"), [c.is_plain for c in self.columns.values()]
        source = _with_columns([f"{joined(tests, ' AND ')} AS {plain}"], source)
        names = {k: escape.sql_name(f"P{k + 1} {self.tree.classes[k]}") for k in probabilities}
        columns = [
            f"CASE WHEN {plain} THEN NULL ELSE {probabilities[k]} END AS {names[k]}" for k in names
        ]
        return names, _with_columns(columns, source)

    def _notes(self) -> str:
        note = _("{column} is read by the clock of {zone}.")
        columns = (each.column for each in self.columns.values())
        notes = (note.format(column=c.name, zone=c.zone) for c in columns if c.zone)
        table = _("Name your table cases, or write FROM your_table AS cases below.")
        said = filter(None, [table, *notes, cutoff_rule(self.tree)])
        return "".join(f"\n  -- {escape.line(note)}" for note in said)

    def _blanks(self) -> Iterator[str]:
        """No rule may take such a cell for a number."""
        if tests := [each.is_blank for each in self.columns.values() if each.column.is_numeric]:
            gap = _("a gap that is stored as text, such as NA")
            yield f"WHEN {joined(tests, _OR)} THEN NULL  -- {gap}"

    @cached_property
    def _classes(self) -> list[str]:
        return literals(self.tree.target)

    @property
    def _possible_classes(self) -> list[int]:
        answers = self.tree.contents.answers[[leaf.node.id for leaf in self.leaves]]
        return answers.sum(axis=0).nonzero()[0].tolist()

    def _answer(self, leaf: Node) -> str:
        contents = self.tree.contents
        answer = contents.predictions(contents.answers[[leaf.id]])[0]
        return number(answer, double=True) if self.tree.is_regression else self._classes[answer]

    def _rules(self) -> Iterator[str]:
        for place, leaf in enumerate(self.leaves, 1):
            tests = [self.columns[each.column.name].test(each) for each in leaf.conditions]
            if all(tests):
                rule = f"WHEN {joined(tests, ' AND ')} THEN {self._answer(leaf.node)}"
                yield f"{rule}  -- {_('Leaf')} {place}"

    def _blend(self, label: int) -> str:
        """A class's probability or, in regression, the prediction."""
        terms = []
        for node, conditions, shares in self.leaves:
            if answer := self.tree.contents.answers[node.id, label]:
                parts = [
                    self.columns[c.column.name].part(c, *shares[c.column.name]) for c in conditions
                ]
                terms.append(joined([number(answer, double=True), *parts], "\n        * "))
        return "(\n      " + (joined(terms, "\n      + ") or "0") + "\n    )"


def _with_columns(columns: list[str], source: str) -> str:
    if not any(columns):
        return source
    listed = ",\n    ".join(["cases.*", *filter(None, columns)])
    return f"(\n  SELECT\n    {listed}\n  FROM {source}{_COMPUTE_ONCE}\n) AS cases"


def _leaves(tree: Tree) -> Iterator[Leaf]:
    size = 0
    for (node, conditions), shares in zip(leaf_conditions(tree), _shares(tree), strict=True):
        size += len(conditions) * max(1, int((tree.contents.answers[node.id] != 0).sum()))
        if size > MAX_SQL_CONDITIONS:
            problem = _(
                "This tree's SQL would have more than {count:,} conditions. "
                "Limit its depth or its leaves, or take the Python function."
            )
            raise DataError(problem.format(count=MAX_SQL_CONDITIONS))
        yield Leaf(node, conditions, shares)


def _shares(tree: Tree) -> Iterator[dict[str, Shares]]:
    """For each leaf from left to right."""
    pending: list[tuple[Node, dict[str, Shares]]] = [(tree.root, {})]
    while pending:
        node, above = pending.pop()
        if (test := node.test) is None:
            yield above
            continue
        missing, unseen = above.get(test.feature, Shares())
        is_other = test.column.is_open and test.kind != Kind.MULTIWAY  # it takes the second branch
        for branch, child in reversed(list(enumerate(node.children))):
            shares = Shares(missing * child.share, unseen * (branch if is_other else child.share))
            pending.append((child, above | {test.feature: shares}))
