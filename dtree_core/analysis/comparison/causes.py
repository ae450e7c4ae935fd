"""Which rule makes two trees part? Switch each in turn, and see.

A rule is the name of an option. To switch it is to give one side the other side's value.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Literal, NamedTuple

from dtree_core.options import Options

LEFT, RIGHT = SIDES = 0, 1
_NAMES = list(vars(Options()))
PRUNING_RULES = frozenset(_NAMES[_NAMES.index("collapse") :])

# What was done again with the rule switched: the choice of a test for the node's rows, the pruning
# of the grown tree, or everything.
Stage = Literal["growing", "pruning", "whole"]


class Cause(NamedTuple):
    stage: Stage
    rules: tuple[str, ...]  # several if no single rule does it; then none of them can be spared
    sides: tuple[int, ...]  # those in which the switch does it
    others: tuple[str, ...] = ()  # further rules that would each do it alone


def differing_rules(a: Options, b: Options) -> tuple[str, ...]:
    """Of two rules that would each do, the earlier one here is named."""
    rules = [name for name in a.changes_from(b) if a.uses(name) and b.uses(name)]
    if "positive" in rules:  # it acts only through a cut-off, and is switched with that
        rules.remove("positive")
        rules += ["cutoff"] * (a.cutoff == b.cutoff and a.cutoff is not None)
    if a.measures_bits != b.measures_bits and "threshold_penalty" in rules:
        rules.sort(key=lambda rule: rule != "threshold_penalty")  # it would go with the criterion
    return tuple(rules)


def switched(options: Options, other: Options, rules: Iterable[str]) -> Options:
    """A pruning method brings its settings along, and the penalty goes if bits do."""
    idle = [name for name in _NAMES if not options.uses(name)]
    changes = {name: getattr(other, name) for name in (*rules, *idle)}
    if "cutoff" in changes:
        changes["positive"] = other.positive
    if not (other if "criterion" in changes else options).measures_bits:
        changes["threshold_penalty"] = False
    return replace(options, **changes)


def find_cause(
    stage: Stage, rules: tuple[str, ...], works: Callable[[int, tuple[str, ...]], bool], side: int
) -> Cause | None:
    """One rule, if possible one that works in both trees; else the few that work in `side`."""
    sides = {rule: tuple(each for each in SIDES if works(each, (rule,))) for rule in rules}
    if enough := sorted(filter(sides.get, rules), key=lambda rule: -len(sides[rule])):
        return Cause(stage, (enough[0],), sides[enough[0]], tuple(enough[1:]))
    if len(rules) < 2 or not works(side, rules):
        return None
    needed: tuple[str, ...] = ()
    while needed != rules:  # dropping one rule can make another spare
        needed = rules
        for rule in reversed(needed):
            fewer = tuple(other for other in rules if other != rule)
            if len(fewer) > 1 and works(side, fewer):
                rules = fewer
    return Cause(stage, rules, (side,))
