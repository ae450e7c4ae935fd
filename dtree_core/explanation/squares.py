"""The formulas of a regression tree's node and candidate: means, and squared errors about them."""

from math import ceil, log10

import numpy as np

from dtree_core.base.i18n import _
from dtree_core.base.withholding import MASK, is_mean_withheld, is_withholding
from dtree_core.criteria import SQUARED_ERROR
from dtree_core.data.table import Table
from dtree_core.text.document import Block, Formula, Grid, equation
from dtree_core.text.formula import (
    MAX_TERMS,
    Math,
    fraction,
    joined,
    math,
    quotient,
    unbroken,
    words,
)
from dtree_core.text.numbers import Show, any_size, true_weight, unit_like
from dtree_core.tree.candidates import Candidate, Moments, Sample

MAX_BRANCHES = 30
MOST_WORKED = 4  # branches whose mean and squared error are spelt out


def moments_formulas(
    sample: Sample, moments: Moments, digits: int, of: Math | None = None
) -> list[Block]:
    """The mean of some rows, and then their squared error. `of` names a part of the node's."""
    targets, weights, show = sample.targets, sample.weights, show_target(sample.table)
    mean_symbol = math("ȳ({})", of) if of else math("ȳ")
    error_symbol = math(SQUARED_ERROR.of_node, of or "S")
    is_masked = is_mean_withheld(weights.sum(), moments.error)
    if is_masked or not moments.error:
        mean = Formula(mean_symbol, [], MASK if is_masked else show(moments.mean, digits))
        return [mean, Formula(error_symbol, [], any_size(moments.error, digits))]
    origin = _far_origin(sample)
    targets = targets - origin
    is_long, total = len(targets) > MAX_TERMS, weights.sum()
    order = np.argsort(sample.rows)[[0, 1, -1] if is_long else slice(None)]  # as in the table

    def typed(value: float, shown: int) -> str:
        text = show(value, shown)
        text = text.rstrip("0").removesuffix(".") if "." in text else text
        return f"({text})" if text.startswith("−") else text

    def weighted(at: int, term: Math, shown: int) -> Math:
        return term if weights[at] == 1 else math("{}·{}", true_weight(weights[at], shown), term)

    def average(shown: int) -> Math:
        size = true_weight(total, shown)
        if is_long or is_withholding():
            return fraction(typed(float(weights @ targets), shown), size)
        terms = [weighted(at, math(typed(targets[at], shown)), shown) for at in order]
        return math("({})/{}", joined("+", terms), size)._replace(
            latex=quotient(joined("+", terms), size).latex
        )

    def from_origin(shown: int) -> Math:
        return math("{} + {}", typed(origin, shown), average(shown)) if origin else average(shown)

    def squares(shown: int) -> Math:
        mean = typed(moments.mean - origin, shown)
        terms: list[Math | str] = [
            unbroken(weighted(at, math(SQUARED_ERROR.term, typed(targets[at], shown), mean), shown))
            for at in order
        ]
        return joined("+", [*terms[:2], "…", terms[2]] if is_long else terms)

    w = "" if (weights == 1).all() else "w·"
    mean_rule = [math("Σ w·y / Σ w" if w else "Σ y / n")] * (of is None)
    error_rule = [math(f"Σ {w}(y − ȳ)²")] * (of is None)
    mean = equation(mean_symbol, from_origin, moments.mean, digits, show=show, general=mean_rule)
    if is_withholding():
        return [mean, Formula(error_symbol, error_rule, any_size(moments.error, digits))]
    return [
        mean,
        equation(error_symbol, squares, moments.error, digits, show=any_size, general=error_rule),
    ]


def _far_origin(sample: Sample) -> float:
    """Values like 1000000004.5 are worked as 4.5, which changes no difference between them."""
    low, high = map(float, sample.table.target.levels[[0, -1]])
    is_far = abs(low) > 1e5 * (high - low)
    return round(low, -2 - ceil(log10(high - low))) if is_far else 0.0


def show_target(table: Table) -> Show:
    """For the target's values and their means: to the same decimals throughout the tree."""
    values = table.target.levels
    return unit_like(values[-1] - values[0] or values[0])


def branch_table(candidate: Candidate, digits: int) -> Grid:
    """Each branch's size, mean and squared error."""
    split, sizes, show = (
        candidate.split,
        candidate.branch_sizes,
        show_target(candidate.sample.table),
    )
    assert split is not None
    means, errors = candidate.branch_moments
    if any(map(is_mean_withheld, sizes, errors)):  # the other means would give that one away
        show = lambda _mean, _digits: MASK  # noqa: E731
    shown = np.arange(len(sizes))
    if len(shown) > MAX_BRANCHES:
        shown = np.flatnonzero(sizes)[:MAX_BRANCHES]
    rows = [
        [split.condition(at), true_weight(sizes[at], digits)]
        + ([show(means[at], digits), any_size(errors[at], digits)] if sizes[at] else ["–", "–"])
        for at in shown.tolist()
    ]
    if len(shown) < len(sizes):
        others = _("{count:,} more").format(count=len(sizes) - len(shown))
        rows.append([others, true_weight(np.delete(sizes, shown).sum(), digits), "…", "…"])
    if missing := candidate.missing_weights.sum():
        rows.append([_("(missing)"), true_weight(missing, digits), "–", "–"])
    return Grid([split.feature, _("Rows"), _("Mean"), _(SQUARED_ERROR.heading)], rows)


def branch_formulas(candidate: Candidate, digits: int) -> list[Block]:
    """How the table's last two columns come about, for the branches whose rows differ."""
    split, (means, errors) = candidate.split, candidate.branch_moments
    assert split is not None
    if is_withholding():
        return []
    return [
        formula
        for at in np.flatnonzero(errors)[:MOST_WORKED].tolist()
        for formula in moments_formulas(
            candidate.sample.part(candidate.branch_of_rows == at),
            Moments(means[at], errors[at]),
            digits,
            words(split.condition(at)),
        )
    ]


def score_formulas(candidate: Candidate, digits: int) -> list[Block]:
    """The squared error that the test leaves, and how much less that is than before."""
    name, known = words(candidate.feature), candidate.known_moments
    errors = candidate.branch_moments[1][candidate.branch_sizes > 0]
    after, blocks = errors.sum(), []
    rows: Math | str = "S"
    if candidate.missing_weights.any():
        rows = words(_("known"))
        sample = candidate.sample.part(candidate.branch_of_rows >= 0)
        blocks = moments_formulas(sample, known, digits, rows)

    def remainder(shown: int) -> Math:
        return joined("+", [any_size(error, shown) for error in errors])

    def decrease(shown: int) -> Math:
        return math("{} − {}", any_size(known.error, shown), any_size(after, shown))

    left, less = (
        math(SQUARED_ERROR.of_branches, rows, name),
        math(SQUARED_ERROR.of_decrease, "S", name),
    )
    return [
        *blocks,
        equation(left, remainder, after, digits, show=any_size),
        equation(less, decrease, candidate.decrease, digits, show=any_size),
    ]
