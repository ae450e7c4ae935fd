"""A tree as IF-THEN rules, one for each leaf."""

from dataclasses import dataclass
from functools import lru_cache

from dtree_core.analysis.conditions import Between, Condition, conditions_of, leaf_conditions
from dtree_core.i18n import _
from dtree_core.nodes import Node, Tree
from dtree_core.render import escape
from dtree_core.render.numbers import percent, weight


@dataclass(frozen=True)
class Rule:
    conditions: tuple[str, ...]
    leaf: Node

    @property
    def label(self) -> str:
        return self.leaf.label

    @property
    def support(self) -> float:
        """The training rows at the leaf. One with a missing value above counts as a fraction."""
        return self.leaf.weight

    @property
    def accuracy(self) -> float | None:
        """The share of those rows that have the rule's class; None if there are none."""
        return None if self.leaf.is_empty else 1 - self.leaf.errors / self.support

    @property
    def statement(self) -> str:
        """`IF Outlook = Sunny AND Humidity = High THEN PlayTennis = No`"""
        form = _("IF {conditions} THEN {outcome}") if self.conditions else _("ALWAYS {outcome}")
        outcome = f"{self.leaf.tree.target.name} = {self.label}"
        return form.format(conditions=_(" AND ").join(self.conditions), outcome=outcome)

    @property
    def evidence(self) -> str:
        """`support 3 of 14 rows, accuracy 100.0%`"""
        if (accuracy := self.accuracy) is None:
            return _("no training row: the majority class of the node above")
        return _("support {rows} of {total} rows, accuracy {accuracy}").format(
            rows=weight(self.support),
            total=weight(self.leaf.tree.root.weight),
            accuracy=percent(accuracy),
        )

    def __str__(self) -> str:
        return escape.line(f"{self.statement}  ({self.evidence})")

    __repr__ = __str__


class RuleList(list[Rule]):
    """A list that prints one rule on each line."""

    def __repr__(self) -> str:
        return "\n".join(map(str, self))


def rule_of(leaf: Node) -> Rule:
    return Rule(tuple(map(_words, conditions_of(leaf))), leaf)


def rules_of(tree: Tree) -> RuleList:
    words = lru_cache(maxsize=1024)(_words)  # neighbouring leaves share most of their conditions
    return RuleList(Rule(tuple(map(words, each)), leaf) for leaf, each in leaf_conditions(tree))


def rules_text(tree: Tree) -> str:
    return str(rules_of(tree))


def _words(condition: Condition) -> str:
    name = condition.column.name
    if isinstance(condition, Between):
        low, high = (test and test.operand for test in (condition.low, condition.high))
        if low and high:
            return f"{low} < {name} ≤ {high}"
        return f"{name} > {low}" if low else f"{name} ≤ {high}"
    values = [condition.column.names[code] for code in sorted(condition.codes)]
    if len(values) == 1:
        return f"{name} {'≠' if condition.negated else '='} {values[0]}"
    return f"{name} {'∉' if condition.negated else '∈'} {{{', '.join(values)}}}"
