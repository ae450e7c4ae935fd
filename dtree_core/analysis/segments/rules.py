"""A leaf's rule in plain words, for a reader who would rather not meet ∉."""

from functools import lru_cache

from dtree_core.base.i18n import N_, _
from dtree_core.tree.conditions import Between, Condition, leaf_conditions
from dtree_core.tree.nodes import Tree

# With an upper end only, a lower end only, and both.
_NUMBERS = (
    N_("{name} is at most {high}"),
    N_("{name} is over {low}"),
    N_("{name} is over {low} but at most {high}"),
)
_DATES = (
    N_("{name} is on or before {high}"),
    N_("{name} is after {low}"),
    N_("{name} is after {low} but not after {high}"),
)


def plain_rules(tree: Tree) -> list[str]:
    """For each leaf from left to right."""
    words = lru_cache(maxsize=1024)(_plainly)  # neighbouring leaves share most conditions
    rules = (_(", and ").join(map(words, each)) for _leaf, each in leaf_conditions(tree))
    return [rule or _("All rows") for rule in rules]


def _plainly(condition: Condition) -> str:
    column = condition.column
    if isinstance(condition, Between):
        low, high = (test and test.operand for test in (condition.low, condition.high))
        phrases = _DATES if column.kind == "date" else _NUMBERS
        return _(phrases[2 if low and high else bool(low)]).format(
            name=column.name, low=low, high=high
        )
    values = [column.names[code] for code in sorted(condition.codes)]
    if not values:
        return _("{name} has no value left").format(name=column.name)
    phrase = _("{name} is not {values}") if condition.negated else _("{name} is {values}")
    return phrase.format(name=column.name, values=_(" or ").join(values))
