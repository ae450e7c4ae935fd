"""The formulas of a node and of a candidate, with the engine's numbers filled in."""

from collections.abc import Callable
from functools import partial
from math import floor, log10

import numpy as np

from dtree_core.base.i18n import _
from dtree_core.criteria import GAIN, Criterion
from dtree_core.engine.impurity import impurity
from dtree_core.text.document import Block, Formula, Grid, equation
from dtree_core.text.formula import MAX_TERMS, Math, fraction, joined, math, words
from dtree_core.text.numbers import number, true_weight
from dtree_core.tree.candidates import Candidate

MAX_BRANCHES, MAX_CLASSES = 30, 12
NOTHING = 1e-9  # a weight that would be shown as 0


def unit_of(criterion: Criterion) -> str:
    return criterion.unit and _(criterion.unit)


def share_of(part: float, total: float, digits: int) -> Math:
    """Small weights need more decimals, or the fraction shown would not be the share."""
    digits = max(digits, 2) + int(total < 10) + (max(0, -floor(log10(total))) if total else 0)
    return fraction(true_weight(part, digits), true_weight(total, digits))


def shares_of(weights: np.ndarray, digits: int) -> list[Math]:
    """The non-zero weights as fractions of their sum; `joined` shows only the first and last."""
    present, total = weights[weights > NOTHING].tolist(), float(weights.sum())
    if len(present) > MAX_TERMS:
        present = [*present[:MAX_TERMS], present[-1]]
    return [share_of(part, total, digits) for part in present]


def impurity_terms(criterion: Criterion, weights: np.ndarray, digits: int) -> Math:
    """
    >>> impurity_terms(GAIN, np.array([9, 5]), 3).text
    '−9/14·log₂(9/14) − 5/14·log₂(5/14)'
    """
    if criterion.only_largest:
        shares = [share_of(weights.max(), weights.sum(), digits)]
    else:
        shares = shares_of(weights, digits)
    terms = [math(criterion.term, *[share] * criterion.term.count("{}")) for share in shares]
    return math(criterion.filled_in, joined("−", terms))


def impurity_formula(
    criterion: Criterion, weights: np.ndarray, digits: int, of: Math | str = "S"
) -> Formula:
    terms = partial(impurity_terms, criterion, weights)
    value = impurity(criterion.impurity, weights)
    return equation(math(criterion.of_node, of), terms, value, digits, unit_of(criterion))


def branch_table(candidate: Candidate, digits: int) -> Grid:
    """Branch by class, with each branch's size and impurity."""
    split, measure = candidate.split, candidate.criterion.impurity
    assert split is not None
    counts, missing = candidate.branch_weights, candidate.missing_weights
    classes = candidate.sample.table.target.names
    labels = list(range(len(classes)))
    if len(labels) > 4:
        labels = np.flatnonzero(counts.sum(axis=0) + missing).tolist()
    more = ["…"] * (len(labels) > MAX_CLASSES)
    labels = labels[:MAX_CLASSES]

    def line(name: str, weights: np.ndarray, last: str) -> list[str]:
        cells = [true_weight(weights[label], digits) for label in labels]
        return [name, *cells, *more, true_weight(weights.sum(), digits), last]

    shown = np.arange(len(counts))
    if len(shown) > MAX_BRANCHES:
        shown = np.flatnonzero(candidate.branch_sizes)[:MAX_BRANCHES]
    rows = [
        line(
            split.condition(at),
            counts[at],
            number(impurity(measure, counts[at]), digits) if counts[at].any() else "–",
        )
        for at in shown.tolist()
    ]
    if len(shown) < len(counts):
        others = _("{count:,} more").format(count=len(counts) - len(shown))
        rows.append(line(others, np.delete(counts, shown, axis=0).sum(axis=0), "…"))
    if missing.any():
        rows.append(line(_("(missing)"), missing, "–"))
    names = [classes[label] for label in labels]
    header = [split.feature, *names, *more, _("Rows"), _(candidate.criterion.heading)]
    return Grid(header, rows, labels)


def branch_formulas(candidate: Candidate, digits: int) -> list[Block]:
    """How the last column of the branch table comes about, for the branches that are mixed."""
    split, counts = candidate.split, candidate.branch_weights
    assert split is not None
    return [
        impurity_formula(candidate.criterion, counts[at], digits, words(split.condition(at)))
        for at in np.flatnonzero((counts > NOTHING).sum(axis=1) > 1)[:MAX_TERMS]
    ]


def score_formulas(candidate: Candidate, digits: int) -> list[Block]:
    """From the branch table to the score by which the column is ranked."""
    criterion, name = candidate.criterion, words(candidate.feature)
    measure, unit = criterion.impurity, unit_of(criterion)
    known, sizes, missing = (
        candidate.known_weights,
        candidate.branch_sizes,
        candidate.scored_missing,
    )
    blocks: list[Block] = []
    rows: Math | str = "S"
    if candidate.missing_weights.any():
        rows = words(_("known"))
        blocks.append(impurity_formula(criterion, known, digits, rows))

    filled = candidate.branch_weights[sizes > NOTHING]
    impurities = [impurity(measure, weights) for weights in filled[:MAX_TERMS]]
    if len(filled) > MAX_TERMS:
        impurities.append(impurity(measure, filled[-1]))
    before, after = impurity(measure, known), candidate.remainder(measure)
    total = known.sum() + missing

    def remainder(shown: int) -> Math:
        pairs = zip(shares_of(sizes, shown), impurities, strict=True)
        return joined("+", [math("{}·{}", share, number(value, shown)) for share, value in pairs])

    def decrease(shown: int) -> Math:
        step = math("{} − {}", number(before, shown), number(after, shown))
        return math("{}·({})", share_of(known.sum(), total, shown), step) if missing else step

    def net_gain(shown: int) -> Math:
        charge = fraction(math("log₂({})", str(candidate.n_cuts)), true_weight(total, shown + 1))
        return math("{} − {}", number(candidate.decrease, shown), charge)

    def ratio(shown: int) -> Math:
        return fraction(number(candidate.net_gain, shown), number(candidate.split_info, shown))

    def add(symbol: Math, terms: Callable[[int], Math], value: float, unit: str = unit) -> None:
        blocks.append(equation(symbol, terms, value, digits, unit))

    add(math(criterion.of_branches, rows, name), remainder, after)
    add(math(criterion.of_decrease, "S", name), decrease, candidate.decrease)
    if candidate.penalty:
        add(words(_("Gain after the penalty")), net_gain, candidate.net_gain)
    if criterion.ratio:
        spread = partial(impurity_terms, GAIN, np.append(sizes, missing))
        add(math("SplitInfo(S, {})", name), spread, candidate.split_info)
        if candidate.split_info:
            add(math("GainRatio(S, {})", name), ratio, candidate.score, "")
    return blocks


def sharing_formulas(candidate: Candidate, digits: int) -> list[Block]:
    """The weight that goes down each branch, once the rows with a missing value are shared out."""
    split, sizes, shares = candidate.split, candidate.branch_sizes, candidate.shares
    assert split is not None
    missing = candidate.missing_weights.sum()

    def terms(size: float, shown: int) -> Math:
        added = math("{}", true_weight(missing, shown))
        if candidate.scored_missing:
            added = math("{}·{}", added, share_of(size, sizes.sum(), shown + 1))
        return math("{} + {}", true_weight(size, shown), added)

    formulas: list[Block] = []
    for at in np.flatnonzero(shares)[:MAX_TERMS]:
        name, rows = math("|{}|", words(split.condition(at))), sizes[at] + missing * shares[at]
        unit = "" if true_weight(rows, digits) == "1" else _("rows")
        formulas.append(
            equation(name, partial(terms, sizes[at]), rows, digits, unit, show=true_weight)
        )
    return formulas
