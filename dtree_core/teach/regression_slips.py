"""The number that each slip gives in a question about a mean or a squared error."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from dtree_core.explanation.explain import Explanation
from dtree_core.teach.questions import Question, value_of
from dtree_core.teach.slips import Slipped, at_root
from dtree_core.tree.candidates import Candidate


class Group(NamedTuple):
    """Rows that share a mean: those of a node, or of a branch."""

    targets: np.ndarray
    weights: np.ndarray

    @property
    def size(self) -> float:
        return float(self.weights.sum())

    @property
    def mean(self) -> float:
        return float(np.average(self.targets, weights=self.weights))

    @property
    def squared_error(self) -> float:
        return self.error_about(self.mean)

    def error_about(self, centre: float, power: int = 2) -> float:
        return float(self.weights @ abs(self.targets - centre) ** power)


def rows_at(here: Explanation) -> Group:
    return Group(here.decision.sample.targets, here.row_weights)


def branches_of(candidate: Candidate) -> list[Group]:
    """Without the rows whose value is missing."""
    sample, ways = candidate.sample, candidate.branch_of_rows
    return [
        Group(sample.targets[ways == way], sample.weights[ways == way])
        for way in np.unique(ways[ways >= 0])
    ]


def pooled(groups: list[Group]) -> Group:
    return Group(*map(np.concatenate, zip(*groups, strict=True)))


def _sample_variance(rows: Group) -> float:
    return rows.squared_error / (rows.size - 1) if rows.size > 1 else 0.0


# What students work out in place of the squared error.
_MEASURES: list[tuple[str, Callable[[Group], float]]] = [
    ("variance", lambda rows: rows.squared_error / rows.size),
    ("sample_variance", _sample_variance),
    ("deviation", lambda rows: (rows.squared_error / rows.size) ** 0.5),
    ("deviation", lambda rows: _sample_variance(rows) ** 0.5),
    ("absolute", lambda rows: rows.error_about(rows.mean, power=1)),
    ("absolute", lambda rows: rows.error_about(rows.mean, power=1) / rows.size),
    ("uncentred", lambda rows: rows.error_about(0)),
]


def slipped_values(question: Question) -> Slipped:
    here = question.explanation
    if question.asks_mean:
        yield from _mean_slips(here)
    elif question.asked == "impurity":
        yield from _error_slips(here)
    else:
        candidate = question.candidate
        yield from (_left_slips if question.score == "index" else _decrease_slips)(here, candidate)
        if candidate.split and here.node.parent:
            yield "whole_table", value_of(question.score, at_root(here).try_split(candidate.split))


def _mean_slips(here: Explanation) -> Slipped:
    if here.node.is_empty:
        return
    rows, parent = rows_at(here), here.node.parent
    yield "median", float(np.median(rows.targets))
    yield "sum", rows.mean * rows.size
    yield "whole_rows", float(rows.targets.mean())
    if parent:
        yield "whole_table", here.model.grown.root.mean
    if parent and parent.parent:
        yield "parents_prediction", parent.mean


def _error_slips(here: Explanation) -> Slipped:
    rows = rows_at(here)
    yield from ((slip, measure(rows)) for slip, measure in _MEASURES)
    yield "whole_rows", Group(rows.targets, np.ones_like(rows.weights)).squared_error
    if parent := here.node.parent:
        yield "parents_mean", rows.error_about(parent.mean)
        yield "whole_table", here.model.grown.root.errors


def _before_and_after(candidate: Candidate) -> Iterator[tuple[str, float, float]]:
    """Each slip, with the error that it finds before the test and after it."""
    branches = branches_of(candidate)
    known, sizes = pooled(branches), [branch.size for branch in branches]
    errors = [branch.squared_error for branch in branches]
    yield "averaged", known.squared_error, float(np.mean(errors))
    yield "weighted", known.squared_error, float(np.average(errors, weights=sizes))
    yield "parents_mean", known.squared_error, known.squared_error
    for slip, measure in _MEASURES:
        each = [*map(measure, branches)]
        yield slip, measure(known), sum(each)
        if slip != "uncentred":
            yield slip, measure(known), float(np.average(each, weights=sizes))


def _left_slips(here: Explanation, candidate: Candidate) -> Slipped:
    yield from ((slip, after) for slip, _before, after in _before_and_after(candidate))
    yield "decrease_for_left", candidate.decrease
    if (errors := candidate.branch_moments[1]).all():
        yield from (("one_branch", float(error)) for error in errors)


def _decrease_slips(here: Explanation, candidate: Candidate) -> Slipped:
    left, known = value_of("index", candidate), candidate.branch_sizes.sum()
    for slip, before, after in _before_and_after(candidate):
        if slip != "uncentred":
            yield slip, before - after
    yield "left_for_decrease", left
    yield "backwards", -candidate.decrease
    if candidate.missing_weights.any():
        yield "unknown_rows", here.impurity - left
        yield "scaled", candidate.decrease * known / here.node.weight
