"""How far rounding by hand can move a mean or a squared error, in whatever unit they are."""

from collections.abc import Iterator
from itertools import product

from dtree_core.teach.questions import Question
from dtree_core.teach.regression_slips import Group, branches_of, pooled, rows_at
from dtree_core.teach.typed import Typed

FOUR_FIGURES = 0.0005


def could_round_to(question: Question, exact: float, typed: Typed) -> bool:
    """`exact` is the answer, or what a slip gives."""
    return abs(typed.value - exact) <= _slack(question, exact, typed)


def widest_slack(question: Question, exact: float) -> float:
    """For a system that sees a number's value, and not how many places were typed."""
    return max(_slack(question, exact, Typed(exact, places)) for places in range(13))


def _slack(question: Question, exact: float, typed: Typed) -> float:
    slack = _for_mean(question, typed) if question.asks_mean else _for_error(question, exact, typed)
    return slack * (1 + 1e-9) + 1e-15 * abs(exact)


def _for_mean(question: Question, typed: Typed) -> float:
    """The last place may be rounded if it is small beside the spread of the targets."""
    node, step = question.explanation.node, typed.rounding
    is_fine = step <= 0.005 * node.spread or step <= min(0.005, 0.05 * node.tree.root.spread)
    return 0.001 * node.spread + step * is_fine + 1e-9 * node.tree.root.spread


def _for_error(question: Question, exact: float, typed: Typed) -> float:
    """Four figures, from squares that were each rounded to two places or more."""
    here, size = question.explanation, abs(exact)
    table, n_terms = here.node.tree.root.errors, len(here.rows)
    if question.asked == "score" and question.score == "decrease":
        size, n_terms = max(size, here.impurity), 2 * n_terms  # a difference of two such sums
    step = min(typed.rounding or 0.005, 0.005)  # a shorter number has dropped its zeros
    lost = min(step * (n_terms if step < 0.005 else 1 + n_terms**0.5), 0.1 * size)
    return FOUR_FIGURES * size + max(lost, step * (step <= 0.01 * table)) + 1e-12 * table


def from_rounded_means(question: Question) -> Iterator[float]:
    """The answers of those who round each mean first, and use Σ (y − ȳ)² or Σ y² − n·ȳ²."""
    if question.asks_mean:
        return
    groups = branches_of(question.candidate) if question.column else [rows_at(question.explanation)]
    for places, halves in product(range(1, 5), (1, -1)):
        each = [_errors_with_rounded_mean(group, places, halves) for group in groups]
        befores = _errors_with_rounded_mean(pooled(groups), places, halves)
        for before, after in zip(befores, map(sum, zip(*each, strict=True)), strict=True):
            if question.column and question.score == "decrease":
                yield from (before - after, pooled(groups).squared_error - after)
            else:
                yield after


def _errors_with_rounded_mean(rows: Group, places: int, halves: int) -> tuple[float, float]:
    """`halves` is 1 for those who round a half up, and −1 for down."""
    mean = round(rows.mean + halves * 1e-9, places)
    return rows.error_about(mean), rows.squared_error + rows.size * (rows.mean**2 - mean**2)
