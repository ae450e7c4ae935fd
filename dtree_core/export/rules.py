"""A tree as IF-THEN rules, one for each leaf."""

from functools import lru_cache
from typing import Any, Self

from dtree_core.base.i18n import _
from dtree_core.text import escape
from dtree_core.text.numbers import percent, setting, weight
from dtree_core.tree.conditions import Between, Condition, conditions_of, leaf_conditions
from dtree_core.tree.nodes import Node, Tree


class Rule(str):
    """A line of text that also knows its parts."""

    conditions: tuple[str, ...]
    leaf: Node

    def __new__(cls, conditions: tuple[str, ...], leaf: Node) -> Self:
        rule = super().__new__(
            cls, escape.line(f"{_statement(conditions, leaf)}  ({_evidence(leaf)})")
        )
        rule.conditions, rule.leaf = conditions, leaf
        return rule

    def __getnewargs__(self) -> Any:  # for `copy`
        return self.conditions, self.leaf

    @property
    def label(self) -> str:
        return self.leaf.label

    @property
    def support(self) -> float:
        """The training rows at the leaf. One with a missing value above counts as a fraction."""
        return self.leaf.weight

    @property
    def accuracy(self) -> float | None:
        """The share of those rows that have the rule's class; None if there is no class."""
        return _accuracy(self.leaf)

    @property
    def statement(self) -> str:
        """`IF Outlook = Sunny AND Humidity = High THEN PlayTennis = No`"""
        return _statement(self.conditions, self.leaf)

    @property
    def evidence(self) -> str:
        """`support 3 of 14 rows, accuracy 100.0%`"""
        return _evidence(self.leaf)


class RuleList(list[Rule]):
    """A list that prints one rule on each line."""

    def __repr__(self) -> str:
        return "\n".join(self)


def rule_of(leaf: Node) -> Rule:
    return Rule(tuple(map(_words, conditions_of(leaf))), leaf)


def rules_of(tree: Tree) -> RuleList:
    words = lru_cache(maxsize=1024)(_words)  # neighbouring leaves share most of their conditions
    return RuleList(Rule(tuple(map(words, each)), leaf) for leaf, each in leaf_conditions(tree))


def rules_text(tree: Tree) -> str:
    return str(rules_of(tree))


def _statement(conditions: tuple[str, ...], leaf: Node) -> str:
    form = _("IF {conditions} THEN {outcome}") if conditions else _("ALWAYS {outcome}")
    outcome = f"{leaf.tree.target.name} = {leaf.label}"
    return form.format(conditions=_(" AND ").join(conditions), outcome=outcome)


def _accuracy(leaf: Node) -> float | None:
    return None if leaf.is_empty or leaf.tree.is_regression else 1 - leaf.errors / leaf.weight


def _evidence(leaf: Node) -> str:
    if not leaf.is_overruled:
        return _support(leaf)
    assert leaf.tree.cutoff
    support = _("no training row") if leaf.is_empty else _support(leaf)
    return _("{support}; by the cut-off of {cutoff} for {label}").format(
        support=support,
        cutoff=setting(leaf.tree.cutoff.probability),
        label=leaf.tree.classes[leaf.tree.cutoff.positive],
    )


def _support(leaf: Node) -> str:
    support = {"rows": weight(leaf.weight), "total": weight(leaf.tree.root.weight)}
    if leaf.tree.is_regression:
        if leaf.is_empty:
            return _("no training row: the mean of the node above")
        evidence = _("support {rows} of {total} rows, RMSE {rmse}")
        return evidence.format(**support, rmse=leaf.tree.contents.text(leaf.spread))
    if (accuracy := _accuracy(leaf)) is None:
        return _("no training row: the majority class of the node above")
    return _("support {rows} of {total} rows, accuracy {accuracy}").format(
        **support, accuracy=percent(accuracy)
    )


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
