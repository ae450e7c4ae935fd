"""Entropy, Gini and classification error as curves, with the bag's mix on them."""

from math import log

from dtree_core.analysis.entropy.bag import Bag, Line, line_through
from dtree_core.analysis.entropy.plot import Plot
from dtree_core.base.i18n import N_, _
from dtree_core.criteria import ERROR, GAIN, GINI, Criterion
from dtree_core.engine.impurity import impurity
from dtree_core.explanation.arithmetic import impurity_formula, shares_of
from dtree_core.text.document import Block, Paragraph, equation
from dtree_core.text.formula import Math, joined, math
from dtree_core.text.numbers import number

UNITS = {"bits": N_("bits"), "nats": N_("nats")}
_STYLES = {GAIN: "accent", GINI: "dashed", ERROR: "dotted"}
_MEANINGS = {
    GAIN: N_("Entropy is the average surprise. ID3 and C4.5 use it."),
    GINI: N_("Gini is the chance that two draws differ, if the first is put back. CART uses it."),
    ERROR: N_("Error is the chance of being wrong if you guess the commonest class."),
}


def _scale(measure: Criterion, unit: str) -> float:
    return log(2) if measure.in_bits and unit == "nats" else 1.0


def share_title(bag: Bag, line: Line) -> str:
    return _("Share of {name}").format(name=bag.names[line.varied][:40])


def picture(bag: Bag, unit: str, digits: int) -> str:
    line, share = line_through(bag), bag.shares[0]
    curves = {measure: line.impurities(measure) for measure in _STYLES}
    title = _("Impurity (entropy in {unit})").format(unit=_(UNITS[unit]))
    plot = Plot(1.08 * curves[GAIN].max(), title, share_title(bag, line))
    plot.share_ticks()
    plot.line([(share, 0), (share, plot.top)], "guide")
    for measure, curve in curves.items():
        plot.line(zip(line.shares, curve * _scale(measure, unit), strict=True), _STYLES[measure])
    taken = 0.0
    for measure in reversed(_STYLES):  # upwards, keeping the labels a line apart
        value = impurity(measure.impurity, bag.counts) * _scale(measure, unit)
        style = "accent" if measure == GAIN else ""
        plot.dot(share, value, style)
        taken = max(value, taken + plot.top / 16)
        plot.beside(share, taken, f"{_(measure.heading)} {number(value, digits)}", style, dy=-3)
    return plot.svg(sentence(bag))


def sentence(bag: Bag) -> str:
    if len(bag.counts) > 2:
        return _(
            "All three are 0 when there is only one class, and highest when the mix is most even. "
            "Along these curves the other classes keep their proportions."
        )
    return _(
        "All three are 0 when there is only one class, and highest at half and half. Entropy and "
        "Gini arch; error runs straight, so it misses many splits that make a branch purer."
    )


def working(bag: Bag, unit: str, digits: int) -> list[Block]:
    def in_nats(shown: int) -> Math:
        terms = [math("{}·ln({})", share, share) for share in shares_of(bag.counts, shown)]
        return math("−{}", joined("−", terms))

    blocks: list[Block] = []
    for measure in _STYLES:
        blocks.append(Paragraph(_(_MEANINGS[measure])))
        if _scale(measure, unit) == 1:
            blocks.append(impurity_formula(measure, bag.counts, digits))
            continue
        note = _("One bit is ln 2 = 0.693 nats. The unit never changes which split is best.")
        blocks += [
            equation(math("H(S)"), in_nats, bag.entropy * log(2), digits, _(UNITS[unit])),
            Paragraph(note, "note"),
        ]
    return blocks
