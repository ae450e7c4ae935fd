"""Two models of one table, the places where their trees part, and the cause of each parting."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from dtree_core.analysis.comparison.causes import (
    LEFT,
    PRUNING_RULES,
    RIGHT,
    SIDES,
    Cause,
    differing_rules,
    find_cause,
    switched,
)
from dtree_core.analysis.comparison.pairing import (
    Difference,
    counterpart_in,
    difference,
    matching_branches,
    pair,
)
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.explanation.explain import Explanation
from dtree_core.model import Model
from dtree_core.options import Options
from dtree_core.tree.nodes import Node, Tree
from dtree_core.tree.splits import Split

SIDE_NAMES = ("left", "right")
MOVING_ROWS = {"fractional_missing", *PRUNING_RULES}


class Comparison:
    """The two recipes must differ only in their options. A side is LEFT or RIGHT."""

    def __init__(self, left: Model, right: Model) -> None:
        if left.is_regression != right.is_regression:
            raise DataError(_("A regression tree cannot be compared with a tree of classes."))
        self.models, self.is_regression = (left, right), left.is_regression
        self.rules = differing_rules(left.options, right.options)
        across, self._differences = pair(left.tree, right.tree)
        self.counterparts = across, {theirs: ours for ours, theirs in across.items()}
        self.model_with = lru_cache(maxsize=32)(self._model_with)
        self._pair_at = lru_cache(maxsize=32)(self._make_pair)

    @property
    def is_same(self) -> bool:
        return not self._differences

    @cached_property
    def means_differ(self) -> bool:
        """Do leaves in the same place predict different numbers, having had different rows?"""
        pairs = map(self._make_pair, self.counterparts[LEFT] if self.is_regression else ())
        return any(pair.nodes[LEFT].is_leaf and pair.has_two_means for pair in pairs)

    @cached_property
    def parting_ids(self) -> list[int]:
        """In the left tree: those with the most rows first, and mere thresholds last."""
        weights = self.models[LEFT].tree.contents.sizes.round(6)
        found = self._differences
        return sorted(found, key=lambda id: (found[id] == "threshold", -weights[id]))

    @property
    def partings(self) -> list["Pair"]:
        return [self.pair_at(LEFT, id) for id in self.parting_ids]

    def difference_at(self, side: int, id: int) -> Difference | None:
        return self._differences.get(id if side == LEFT else self.counterparts[RIGHT].get(id, -1))

    def pair_at(self, side: int, id: int) -> "Pair":
        """A node with its counterpart; for a node that has none, the parting above it."""
        nodes_from_root = self.models[side].tree.node(id).nodes_from_root
        nearest = next(
            node.id for node in nodes_from_root[::-1] if node.id in self.counterparts[side]
        )
        return self._pair_at(nearest if side == LEFT else self.counterparts[RIGHT][nearest])

    def options_with(self, side: int, rules: tuple[str, ...]) -> Options:
        return switched(self.models[side].options, self.models[1 - side].options, rules)

    def tree_with(self, side: int, rules: tuple[str, ...]) -> Tree | None:
        return model.tree if (model := self.model_with(side, rules)) else None

    def _model_with(self, side: int, rules: tuple[str, ...]) -> Model | None:
        if rules == self.rules:
            return self.models[1 - side]
        try:
            return self.models[side].refit(options=self.options_with(side, rules))
        except DataError:  # such as a tree that would be too large
            return None

    def _make_pair(self, id: int) -> "Pair":
        left, right = (model.tree for model in self.models)
        nodes = left.node(id), right.node(self.counterparts[LEFT][id])
        return Pair(self, nodes, self._differences.get(id))


@dataclass(frozen=True, eq=False)
class Pair:
    """One place in both trees. It is a parting if there is a difference."""

    comparison: Comparison
    nodes: tuple[Node, Node]
    difference: Difference | None

    def __repr__(self) -> str:
        return f"Pair({list(self.nodes[LEFT].path)}, difference={self.difference!r})"

    @cached_property
    def explanations(self) -> tuple[Explanation, ...]:
        """Of what each side grew here, before any pruning."""
        sides = zip(self.comparison.models, self.nodes, strict=True)
        return tuple(Explanation(model, model.grown.node(node.id)) for model, node in sides)

    @cached_property
    def pruned_side(self) -> int | None:
        """The side that grew something else here than it now has."""
        pruned = [side for side in SIDES if self.explanations[side].fate != "kept"]
        return max(pruned, key=lambda side: self.nodes[side].is_leaf, default=None)

    @cached_property
    def grown_on_same_rows(self) -> bool:
        a, b = self.explanations
        if _kept_aside(a.model) != _kept_aside(b.model) or len(a.rows) != len(b.rows):
            return False
        weights = [np.bincount(e.rows, e.row_weights, len(e.model.table.frame)) for e in (a, b)]
        return bool(np.allclose(weights[0], weights[1], rtol=1e-9, atol=0))

    @property
    def grown_difference(self) -> Difference | None:
        return difference(*(explanation.node for explanation in self.explanations))

    @property
    def has_two_means(self) -> bool:
        (one, other), model = self.nodes, self.comparison.models[LEFT]
        return model.is_regression and abs(one.mean - other.mean) > rounding(model)

    @property
    def is_out_of_leaves(self) -> bool:
        """Did `max_leaves` stop a side here? Then no choice for these rows alone explains it."""
        return any(explanation.reason == "max_leaves" for explanation in self.explanations)

    @cached_property
    def cause(self) -> Cause | None:
        """None only where the trees do not part."""
        if self.difference is None:
            return None
        nearest = self.growing_cause if self.pruned_side is None else self._pruning_cause()
        if nearest and nearest.stage == "pruning" and len(nearest.rules) > 1:
            return self._lone_rule_of_growth() or nearest
        # Else the cause acts elsewhere, most likely by changing which rows come here.
        first = {"max_leaves"} if self.is_out_of_leaves else MOVING_ROWS
        rules = sorted(self.comparison.rules, key=lambda rule: rule not in first)
        return nearest or find_cause("whole", tuple(rules), self.makes_agree, LEFT)

    def _lone_rule_of_growth(self) -> Cause | None:
        """Without it, a side may grow a better test here, which pruning then leaves alone."""
        first = self.growing_cause.rules if self.growing_cause else ()
        rules = [rule for rule in self.comparison.rules if rule not in PRUNING_RULES]
        rules.sort(key=lambda rule: rule not in first)

        def works(side: int, rules: tuple[str, ...]) -> bool:
            return len(rules) == 1 and self.makes_agree(side, rules)

        return find_cause("whole", tuple(rules), works, LEFT)

    @cached_property
    def growing_cause(self) -> Cause | None:
        """Why the two sides grew different things on the same rows, if they did."""
        grown = [explanation.node for explanation in self.explanations]
        differs = self.grown_difference
        if differs is None or self.is_out_of_leaves or not self.grown_on_same_rows:
            return None

        def works(side: int, rules: tuple[str, ...]) -> bool:
            test = self.explanations[side].decision.test_under(
                self.comparison.options_with(side, rules)
            )
            return self._alike(test, grown[1 - side].test, exactly=differs == "threshold")

        rules = tuple(rule for rule in self.comparison.rules if rule not in PRUNING_RULES)
        return find_cause("growing", rules, works, LEFT)

    def _alike(self, one: Split | None, other: Split | None, exactly: bool) -> bool:
        if one is None or other is None:
            return one is other
        if exactly or one.position != other.position or one.threshold is None:
            return matching_branches(one, other) is not None
        here = self.explanations[LEFT]
        values = here.model.table.values(one.position, here.rows)
        return bool((one.branches_for(values) == other.branches_for(values)).all())

    def _pruning_cause(self) -> Cause | None:
        """What takes the cut away from the pruned side, or gives it to the other."""
        pruned = self.pruned_side
        if pruned is None or self.difference in ("label", "threshold"):
            return None

        def works(side: int, rules: tuple[str, ...]) -> bool:
            return self.restores(side, rules) or self.makes_agree(side, rules)

        rules = tuple(rule for rule in self.comparison.rules if rule in PRUNING_RULES)
        return find_cause("pruning", rules, works, pruned)

    def restores(self, side: int, rules: tuple[str, ...]) -> bool:
        """Is this the pruned side, and does switching these rules bring its grown test back?"""
        found = (
            self._found_with(side, rules, self.nodes[side]) if side == self.pruned_side else None
        )
        return found is not None and not difference(found, self.explanations[side].node)

    def shows(self, side: int, rules: tuple[str, ...]) -> bool:
        """Does the finished tree show the switch's effect here?"""
        is_pruning = self.cause is not None and self.cause.stage == "pruning"
        return self.makes_agree(side, rules) or (is_pruning and self.restores(side, rules))

    def grows_alike(self, side: int, rules: tuple[str, ...]) -> bool:
        """Does the switch give this side the other's choice here, before any pruning?"""
        model, other = self.comparison.model_with(side, rules), self.explanations[1 - side].node
        found = counterpart_in(model.grown, self.explanations[side].node) if model else None
        return found is not None and difference(found, other) in self._harmless

    def runs_out_of_leaves(self, side: int, rules: tuple[str, ...]) -> bool:
        """With the switch, does `max_leaves` stop this side here, or on the way here?"""
        model = self.comparison.model_with(side, rules)
        way = self.explanations[side].node.nodes_from_root
        found = (counterpart_in(model.grown, node) for node in way) if model else ()
        return any(node is not None and node.reason == "max_leaves" for node in found)

    @property
    def _harmless(self) -> tuple[Difference | None, ...]:
        return (None,) if self.difference == "threshold" else (None, "threshold")

    def makes_agree(self, side: int, rules: tuple[str, ...]) -> bool:
        other = self.nodes[1 - side]
        found = self._found_with(side, rules, other)
        if found is None or not difference(found, self.nodes[side]):
            return False
        return difference(found, other) in self._harmless

    def _found_with(self, side: int, rules: tuple[str, ...], place: Node) -> Node | None:
        tree = self.comparison.tree_with(side, rules)
        return None if tree is None else counterpart_in(tree, place)

    def to_dict(self) -> dict[str, Any]:
        found: dict[str, Any] = {"difference": self.difference, "cause": None}
        if self.cause:
            found["cause"] = {
                "stage": self.cause.stage,
                "rules": list(self.cause.rules),
                "switched_in": [SIDE_NAMES[side] for side in self.cause.sides],
                "shown_in": [SIDE_NAMES[s] for s in SIDES if self.shows(s, self.cause.rules)],
                "other_rules": list(self.cause.others),
            }
        for name, node, grown in zip(SIDE_NAMES, self.nodes, self.explanations, strict=True):
            found[name] = {
                "path": list(node.path),
                "rows": node.weight,
                "test": node.test.to_dict() if node.test else None,
                "label": node.label,
                "grown": grown.to_dict(),
            }
        return found


def rounding(model: Model) -> float:
    """Two predictions this close are the same. For classes, whose codes are whole, it is 0."""
    root = model.tree.root
    return 1e-9 * root.spread + 1e-14 * abs(root.mean) if model.is_regression else 0.0


def _kept_aside(model: Model) -> tuple[float, int] | None:
    is_part = len(model.table.frame) < len(model.recipe.frame)
    return (model.options.validation, model.options.seed) if is_part else None
