"""Where the user's tree ends sooner or later than a learner's, and the options that end it so."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from dtree_core.analysis.checking.judging import Judge
from dtree_core.analysis.checking.learners import changed
from dtree_core.analysis.checking.spots import Spot
from dtree_core.analysis.checking.walk import Walk
from dtree_core.analysis.importing.records import GivenNode
from dtree_core.base.errors import DataError
from dtree_core.options import Options
from dtree_core.prune.cost_complexity import pruning_path

Changes = dict[str, Any]
UNPRUNED = {"pruning": "none", "collapse": False, "max_leaves": None}
UNPRUNED |= {"validation_pre_pruning": False}
_TOLD = ("max_depth", "max_leaves", "min_split", "min_gain", "pruning", "alpha", "confidence")


class Ending(NamedTuple):
    places: set[GivenNode]  # a leaf where the learner has a test, or a test that it prunes
    changes: Changes | None  # that take all of those away; None if none was found

    @property
    def cost(self) -> float:
        return 3 if self.changes is None else 0.5 if self.places else 0


def ending_of(walk: Walk) -> Ending:
    own = walk.learner.options
    if not (places := _misfits(walk, own)):
        return Ending(places, {})
    for changes in _likely_changes(walk):
        try:
            options = changed(own, changes)
        except DataError:  # a method that counts classes, in regression
            continue
        if options != own and not _misfits(walk, options):
            return Ending(places, options.changes_from(own))
    return Ending(places, None)


def prunes(options: Options) -> bool:
    has_method = options.alpha > 0 if options.uses("alpha") else options.pruning != "none"
    return has_method or options.collapse or options.needs_validation or bool(options.max_leaves)


def _misfits(walk: Walk, options: Options) -> set[GivenNode]:
    tree = walk.regrown(options) if prunes(options) and walk.can_regrow else None
    early = {spot.node for spot in walk.early_leaves if not _stops(walk, spot, options)}
    if tree is None:
        return early
    pruned, pending = set(), [(walk.start.node, tree.root)]
    for node, twin in pending:
        step = walk.steps[node]
        if twin.is_leaf:
            early.discard(node)
        twins = walk.twins(step, twin)
        if step.fit and step.fit.split and not twins:
            pruned.add(node)
        pending += twins.items()
    return early | pruned


def _stops(walk: Walk, spot: Spot, options: Options) -> bool:
    if options.max_depth is not None and spot.depth >= options.max_depth:
        return True
    own = walk.learner.options
    if (options.min_gain, options.split_on_zero_gain) != (own.min_gain, own.split_on_zero_gain):
        return Judge(walk.learner, spot).decision.test_under(options) is None
    return spot.weight < options.min_split


def _likely_changes(walk: Walk) -> Iterator[Changes]:
    """Simplest first. Each limit is one that all of the user's tests keep to."""
    tests = [step.spot for step in walk.steps.values() if step.spot.node.test]
    depth = max(step.spot.depth for step in walk.steps.values())
    limits: list[Changes] = [{}]
    if any(spot.depth == depth for spot in walk.early_leaves):
        limits.append({"max_depth": depth})
    told = walk.learner.case.given.written.options
    if told := {name: told[name] for name in _TOLD if name in told}:
        yield told
        yield UNPRUNED | told
    is_pruned = prunes(walk.learner.options)
    bases: list[Changes] = [{}, {"pruning": "none"}, UNPRUNED] if is_pruned else [{}]
    yield from (base | limit for limit in limits for base in bases)
    if is_pruned:
        yield {"subtree_raising": False}
    for limit in limits:
        limit = bases[-1] | limit
        early = [spot for spot in walk.early_leaves if spot.depth != limit.get("max_depth")]
        if not early:
            continue
        yield limit | {"split_on_zero_gain": False}
        smallest = min((spot.weight for spot in tests), default=math.inf)
        if (rows := math.floor(max(spot.weight for spot in early)) + 1) <= smallest:
            yield limit | {"min_split": rows}
        if walk.can_regrow:
            yield from (limit | method for method in _pruning_methods(walk, limit))
        most = max(_gain_at(walk, spot) for spot in early)
        if all(_gain_at(walk, spot) > most for spot in reversed(tests)):
            least = min((_gain_at(walk, spot) for spot in tests), default=2 * most)
            yield limit | {"min_gain": round_between(most, least)}


def _pruning_methods(walk: Walk, limit: Changes) -> Iterator[Changes]:
    if (tree := walk.regrown(changed(walk.learner.options, limit))) is None:
        return
    leaves = [step.spot for step in walk.steps.values() if step.spot.node.test is None]
    n_leaves, path = len(leaves), pruning_path(tree)
    for at, (alpha, _cost, count) in enumerate(path):
        following = path[at + 1][0] if at + 1 < len(path) else 2 * alpha
        if count == n_leaves and following > alpha:
            yield {"pruning": "cost_complexity", "alpha": round_between(alpha, following)}
    yield {"pruning": "error_based"}
    yield {"pruning": "error_based", "subtree_raising": False}
    yield {"max_leaves": n_leaves}


def _gain_at(walk: Walk, spot: Spot) -> float:
    judge = Judge(walk.learner, spot)
    return judge.decision.try_split(judge.choice, "offered").net_gain if judge.choice else 0.0


def round_between(low: float, high: float) -> float:
    """A number between two others, with as few figures as will do.

    >>> round_between(0.0123, 0.0289), round_between(1200, 1210)
    (0.02, 1205.0)
    """
    rounded = (float(f"{(low + high) / 2:.{figures}g}") for figures in range(1, 18))
    return next((number for number in rounded if low < number < high), high)
