"""The gain of a split, as the gap between the entropy curve and a chord under it."""

import numpy as np

from dtree_core.analysis.entropy.bag import Division
from dtree_core.analysis.entropy.measures import share_title
from dtree_core.analysis.entropy.plot import Plot
from dtree_core.base.i18n import N_, _
from dtree_core.criteria import GAIN
from dtree_core.explanation.arithmetic import impurity_formula, share_of
from dtree_core.text.document import Block, Paragraph, equation
from dtree_core.text.formula import Math, joined, math, words
from dtree_core.text.numbers import number

SIDES = (N_("Left"), N_("Right"))


def picture(division: Division, digits: int) -> str:
    bag, line = division.bag, division.line
    curve, share = line.impurities(GAIN), bag.shares[line.varied]
    plot = Plot(1.12 * max(curve.max(), 1), _("Entropy, in bits"), share_title(bag, line))
    plot.share_ticks()
    plot.line(zip(line.shares, curve, strict=True), "soft")
    ends = {
        side: (branch.shares[line.varied], branch.entropy, branch.total / bag.total)
        for side, branch in zip(SIDES, division.branches, strict=True)
        if division.changes_mix
    }
    plot.line([(x, y) for x, y, _size in ends.values()], "dashed")
    for side, (x, y, size) in ends.items():
        plot.dot(x, y, "", radius=4 + 7 * size**0.5)
        outwards = 1 if (x > share) == (0.12 < x < 0.88) else -1  # but never off the picture
        plot.text(x, y, _(side), "halo strong" + " end" * (outwards < 0), dx=14 * outwards, dy=-4)
    plot.line([(share, division.remainder), (share, bag.entropy)], "gap")
    plot.dot(share, bag.entropy, "open", radius=4.5)
    plot.dot(share, division.remainder, "accent", radius=4.5)
    inside = min(max(share, 0.14), 0.86)
    before = _("Before {value}").format(value=number(bag.entropy, digits))
    plot.text(inside, bag.entropy, before, "halo middle", dy=-22)
    after = _("After {value}").format(value=number(division.remainder, digits))
    gain = _("Gain {value}").format(value=number(division.gain, digits))
    if division.remainder > plot.top / 6:
        # Under the chord there is most room on the side where it rises.
        highest = max(ends.values(), key=lambda end: end[1], default=(share,))[0]
        under = inside + (0.07 * np.sign(highest - share) if 0.2 < share < 0.8 else 0)
        plot.text(under, division.remainder, after, "halo middle", dy=24)
        plot.text(under, division.remainder, gain, "accent halo middle", dy=43)
    elif bag.entropy > plot.top / 6:
        plot.beside(share, division.remainder, after, dy=-7)
        plot.beside(share, (division.remainder + bag.entropy) / 2, gain, "accent")
    else:
        plot.text(inside, bag.entropy, gain, "accent halo middle", dy=-41)
    return plot.svg(sentence(division))


def sentence(division: Division) -> str:
    if len(division.bag.present) == 1:
        return _("This bag has only one class, so no split has anything to gain.")
    if not (division.left.total and division.right.total):
        return _("Every ball is in one branch, so nothing is learnt and the gain is 0.")
    if not division.changes_mix:
        return _("Both branches have the bag's own mix, so the gain is 0. It can go no lower.")
    if division.remainder < 1e-12:
        return _("A perfect split: each branch has one class, and the gain is the whole entropy.")
    return _(
        "The entropy after the split lies on the straight line between the two branches. The curve "
        "arches above every such line, so the gain is never negative."
    )


def working(division: Division, digits: int) -> list[Block]:
    bag, bits = division.bag, _("bits")
    filled = {_(side): b for side, b in zip(SIDES, division.branches, strict=True) if b.total}

    def after(shown: int) -> Math:
        terms = [
            math("{}·{}", share_of(branch.total, bag.total, shown), number(branch.entropy, shown))
            for branch in filled.values()
        ]
        return joined("+", terms)

    def gain(shown: int) -> Math:
        return math("{} − {}", number(bag.entropy, shown), number(division.remainder, shown))

    return [
        impurity_formula(GAIN, bag.counts, digits),
        *(
            impurity_formula(GAIN, branch.counts, digits, words(side))
            for side, branch in filled.items()
        ),
        Paragraph(_("Each branch counts in proportion to its balls:")),
        equation(words(_("After")), after, division.remainder, digits, bits),
        equation(words(_("Gain")), gain, division.gain, digits, bits),
    ]
