"""The formulas of a node and of a candidate, with the engine's numbers filled in."""

import numpy as np

from dtree_core.analysis.candidates import Candidate
from dtree_core.engine.criteria import impurity
from dtree_core.engine.rules import Impurity
from dtree_core.i18n import N_, _
from dtree_core.render.document import Block, Formula, Grid, Paragraph
from dtree_core.render.formula import MAX_TERMS, Math, fraction, joined, math, words
from dtree_core.render.numbers import number, weight

MAX_BRANCHES, MAX_CLASSES = 30, 12
# For each impurity: its name, and the symbols for a node, the weighted sum and the decrease.
NAMES = {
    Impurity.ENTROPY: (N_("Entropy"), "H({})", "H({} | {})", "Gain({}, {})"),
    Impurity.GINI: (N_("Gini"), "Gini({})", "Gini_index({}, {})", "ΔGini({}, {})"),
    Impurity.ERROR: (N_("Error"), "Error({})", "Error({} | {})", "ΔError({}, {})"),
}


def unit_of(measure: int) -> str:
    return _("bits") if measure == Impurity.ENTROPY else ""


def shares_of(weights: np.ndarray, digits: int) -> list[Math]:
    """The non-zero weights as fractions of their sum; `joined` shows only the first and last."""
    present, total = weights[weights > 1e-12], weight(weights.sum(), digits)
    if len(present) > MAX_TERMS:
        present = np.append(present[:MAX_TERMS], present[-1])
    return [fraction(weight(part, digits), total) for part in present]


def impurity_terms(measure: int, weights: np.ndarray, digits: int) -> Math:
    """
    >>> impurity_terms(Impurity.ENTROPY, np.array([9, 5]), 3).text
    '−9/14·log₂(9/14) − 5/14·log₂(5/14)'
    """
    shares = shares_of(weights, digits)
    if measure == Impurity.ENTROPY:
        return math("−{}", joined("−", [math("{}·log₂({})", share, share) for share in shares]))
    if measure == Impurity.GINI:
        return joined("−", ["1", *(math("({})²", share) for share in shares)])
    return math("1 − {}", fraction(weight(weights.max(), digits), weight(weights.sum(), digits)))


def impurity_formula(
    measure: int, weights: np.ndarray, digits: int, of: Math | str = "S"
) -> Formula:
    symbol = math(NAMES[Impurity(measure)][1], of)
    result = number(impurity(measure, weights), digits)
    return Formula(symbol, [impurity_terms(measure, weights, digits)], result, unit_of(measure))


def branch_table(candidate: Candidate, digits: int) -> Grid:
    """Branch by class, with each branch's size and impurity."""
    split, measure = candidate.split, candidate.sample.rules.impurity
    assert split is not None
    counts, missing = candidate.branch_weights, candidate.missing_weights
    classes = candidate.sample.table.target.names
    labels = list(range(len(classes)))
    if len(labels) > 4:
        labels = np.flatnonzero(counts.sum(axis=0) + missing).tolist()
    more = ["…"] * (len(labels) > MAX_CLASSES)
    labels = labels[:MAX_CLASSES]

    def line(name: str, weights: np.ndarray, last: str) -> list[str]:
        cells = [weight(weights[label], digits) for label in labels]
        return [name, *cells, *more, weight(weights.sum(), digits), last]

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
    header = [split.feature, *names, *more, _("Rows"), _(NAMES[Impurity(measure)][0])]
    return Grid(header, rows, labels)


def branch_formulas(candidate: Candidate, digits: int) -> list[Block]:
    """How the last column of the branch table comes about, for the branches that are mixed."""
    split, counts = candidate.split, candidate.branch_weights
    assert split is not None
    return [
        impurity_formula(
            candidate.sample.rules.impurity, counts[at], digits, words(split.condition(at))
        )
        for at in np.flatnonzero((counts > 0).sum(axis=1) > 1)[:MAX_TERMS]
    ]


def score_formulas(candidate: Candidate, digits: int) -> list[Block]:
    """From the branch table to the score by which the column is ranked."""
    rules, name = candidate.sample.rules, words(candidate.feature)
    measure, unit = rules.impurity, unit_of(rules.impurity)
    _name, _node, remainder_symbol, decrease_symbol = NAMES[Impurity(measure)]
    known, sizes, missing = (
        candidate.known_weights,
        candidate.branch_sizes,
        candidate.scored_missing,
    )
    blocks: list[Block] = []
    rows: Math | str = "S"
    if candidate.missing_weights.any():
        rows = words(_("known"))
        blocks.append(impurity_formula(measure, known, digits, rows))

    filled = candidate.branch_weights[sizes > 1e-12]
    if len(filled) > MAX_TERMS:
        filled = np.vstack([filled[:MAX_TERMS], filled[-1]])
    terms = [
        math("{}·{}", share, number(impurity(measure, weights), digits))
        for share, weights in zip(shares_of(sizes, digits), filled, strict=True)
    ]
    before, after = (
        number(impurity(measure, known), digits),
        number(candidate.remainder(measure), digits),
    )
    blocks.append(Formula(math(remainder_symbol, rows, name), [joined("+", terms)], after, unit))

    difference, decrease = math("{} − {}", before, after), number(candidate.decrease, digits)
    total = weight(known.sum() + missing, digits)
    if missing:
        difference = math("{}·({})", fraction(weight(known.sum(), digits), total), difference)
    blocks.append(Formula(math(decrease_symbol, "S", name), [difference], decrease, unit))

    if candidate.penalty:
        charge = fraction(math("log₂({})", str(candidate.n_cuts)), total)
        step = math("{} − {}", decrease, charge)
        decrease = number(candidate.decrease - candidate.penalty, digits)
        blocks.append(Formula(words(_("Gain after the penalty")), [step], decrease, unit))
    if rules.by_ratio:
        split_info = number(candidate.split_info, digits)
        spread = impurity_terms(Impurity.ENTROPY, np.append(sizes, missing), digits)
        ratio = fraction(decrease, split_info)
        blocks += [
            Formula(math("SplitInfo(S, {})", name), [spread], split_info, unit),
            Formula(math("GainRatio(S, {})", name), [ratio], number(candidate.score, digits)),
        ]
    shown_difference = number(float(before) - float(after), digits)
    if not missing and shown_difference != number(candidate.decrease, digits):
        blocks.append(Paragraph(_("The last digit comes from the unrounded numbers."), "note"))
    return blocks


def sharing_formulas(candidate: Candidate, digits: int) -> list[Block]:
    """The weight that goes down each branch, once the rows with a missing value are shared out."""
    split, sizes, shares = candidate.split, candidate.branch_sizes, candidate.shares
    assert split is not None
    missing, known = candidate.missing_weights.sum(), weight(sizes.sum(), digits)
    formulas: list[Block] = []
    for at in np.flatnonzero(shares)[:MAX_TERMS]:
        size, added = weight(sizes[at], digits), math("{}", weight(missing, digits))
        if candidate.scored_missing:
            added = math("{}·{}", added, fraction(size, known))
        result = weight(sizes[at] + missing * shares[at], digits)
        step = math("{} + {}", size, added)
        formulas.append(
            Formula(math("|{}|", words(split.condition(at))), [step], result, _("rows"))
        )
    return formulas
