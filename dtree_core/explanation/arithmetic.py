"""The formulas of a node and of a candidate, with the engine's numbers filled in."""

from math import floor, log10

import numpy as np

from dtree_core.base.i18n import _
from dtree_core.criteria import GAIN, Criterion
from dtree_core.engine.impurity import impurity
from dtree_core.text.document import Block, Formula, Grid, Paragraph
from dtree_core.text.formula import MAX_TERMS, Math, fraction, joined, math, words
from dtree_core.text.numbers import number, rounded, true_weight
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
    present = weights[weights > NOTHING]
    if len(present) > MAX_TERMS:
        present = np.append(present[:MAX_TERMS], present[-1])
    return [share_of(part, weights.sum(), digits) for part in present]


def impurity_terms(criterion: Criterion, weights: np.ndarray, digits: int) -> Math:
    """
    >>> impurity_terms(GAIN, np.array([9, 5]), 3).text
    '−9/14·log₂(9/14) − 5/14·log₂(5/14)'
    """
    largest = [share_of(weights.max(), weights.sum(), digits)]
    shares = largest if criterion.only_largest else shares_of(weights, digits)
    terms = [math(criterion.term, *[share] * criterion.term.count("{}")) for share in shares]
    return math(criterion.filled_in, joined("−", terms))


def impurity_formula(
    criterion: Criterion, weights: np.ndarray, digits: int, of: Math | str = "S"
) -> Formula:
    steps = [impurity_terms(criterion, weights, digits)]
    result = number(impurity(criterion.impurity, weights), digits)
    return Formula(math(criterion.of_node, of), steps, result, unit_of(criterion))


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
    terms = [
        math("{}·{}", share, number(value, digits))
        for share, value in zip(shares_of(sizes, digits), impurities, strict=True)
    ]
    before, after = impurity(measure, known), candidate.remainder(measure)
    # Each result, beside what a reader gets from the rounded numbers shown.
    checks = []

    def add(symbol: Math, step: Math, result: float, by_hand: float, unit: str = unit) -> None:
        blocks.append(Formula(symbol, [step], number(result, digits), unit))
        checks.append(number(by_hand, digits) == number(result, digits))

    by_hand = after
    if len(filled) <= MAX_TERMS:
        by_hand = filled.sum(axis=1) @ [rounded(x, digits) for x in impurities] / known.sum()
    add(math(criterion.of_branches, rows, name), joined("+", terms), after, by_hand)

    total = known.sum() + missing
    step = math("{} − {}", number(before, digits), number(after, digits))
    if missing:
        step = math("{}·({})", share_of(known.sum(), total, digits), step)
    by_hand = known.sum() / total * (rounded(before, digits) - rounded(after, digits))
    add(math(criterion.of_decrease, "S", name), step, candidate.decrease, by_hand)

    if candidate.penalty:
        charge = fraction(math("log₂({})", str(candidate.n_cuts)), true_weight(total, digits + 1))
        step = math("{} − {}", number(candidate.decrease, digits), charge)
        by_hand = rounded(candidate.decrease, digits) - candidate.penalty
        add(words(_("Gain after the penalty")), step, candidate.net_gain, by_hand)
    if criterion.ratio:
        spread = impurity_terms(GAIN, np.append(sizes, missing), digits)
        add(math("SplitInfo(S, {})", name), spread, candidate.split_info, candidate.split_info)
        if candidate.split_info:
            step, by_hand = _ratio(candidate.net_gain, candidate.split_info, digits)
            add(math("GainRatio(S, {})", name), step, candidate.score, by_hand, "")
    if not all(checks):
        blocks.append(Paragraph(_("The last digit comes from the unrounded numbers."), "note"))
    return blocks


def _ratio(gain: float, split_info: float, digits: int) -> tuple[Math, float]:
    """Dividing by a small number magnifies rounding, so its terms may need more digits."""
    for shown in range(digits, digits + 20):
        top, bottom = rounded(gain, shown), rounded(split_info, shown)
        if bottom and abs(top / bottom - gain / split_info) <= 10**-digits:
            break
    return fraction(number(gain, shown), number(split_info, shown)), top / (bottom or 1)


def sharing_formulas(candidate: Candidate, digits: int) -> list[Block]:
    """The weight that goes down each branch, once the rows with a missing value are shared out."""
    split, sizes, shares = candidate.split, candidate.branch_sizes, candidate.shares
    assert split is not None
    missing = candidate.missing_weights.sum()
    formulas: list[Block] = []
    for at in np.flatnonzero(shares)[:MAX_TERMS]:
        size, added = true_weight(sizes[at], digits), math("{}", true_weight(missing, digits))
        if candidate.scored_missing:
            added = math("{}·{}", added, share_of(sizes[at], sizes.sum(), digits + 1))
        result = true_weight(sizes[at] + missing * shares[at], digits)
        step = math("{} + {}", size, added)
        unit = "" if result == "1" else _("rows")
        formulas.append(Formula(math("|{}|", words(split.condition(at))), [step], result, unit))
    return formulas
