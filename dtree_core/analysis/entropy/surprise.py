"""Entropy as average surprise: each class is as wide as its chance and as tall as its surprise."""

import math

from dtree_core.analysis.entropy.bag import Bag
from dtree_core.analysis.entropy.balls import letters
from dtree_core.analysis.entropy.plot import Plot
from dtree_core.base.colours import class_colour
from dtree_core.base.i18n import _
from dtree_core.criteria import GAIN
from dtree_core.explanation.arithmetic import impurity_formula
from dtree_core.text.calculator import enough_digits
from dtree_core.text.document import Block, Grid, Paragraph
from dtree_core.text.numbers import number, weight


def chance(bag: Bag, at: int, digits: int = 3) -> str:
    return f"{weight(bag.counts[at], digits)}/{weight(bag.total, digits)}"


def picture(bag: Bag, digits: int) -> str:
    top = max(2, math.ceil(bag.surprises.max() + 0.1))
    plot = Plot(top, _("Height: the surprise, in bits"), _("Width: the chance of drawing it"))
    edges, marks = [0, *bag.shares.cumsum()], letters(bag)
    for at in bag.present:
        plot.box(edges[at], edges[at + 1], 0, bag.surprises[at], "area", class_colour(at))
    plot.line([(0, bag.entropy), (1, bag.entropy)], "accent dashed")
    for at in bag.present:
        share, surprise = bag.shares[at], bag.surprises[at]
        middle, area = edges[at] + share / 2, number(share * surprise, digits)
        name = next((name for name in (bag.names[at], marks[at]) if plot.fits(name, share)), "")
        plot.text(middle, 0, name, "middle strong", dy=17)
        if plot.fits(chance(bag, at), share * 1.15):
            plot.text(middle, 0, chance(bag, at), "middle small", dy=33)
        label = _("area {area}").format(area=area)
        label = next((words for words in (label, area) if plot.fits(words, share)), "")
        plot.text(middle, 0, label, "middle" if surprise > top / 10 else "middle halo", dy=-8)
    # The line's label goes over the widest class, which is the one that stays under the line.
    widest = int(bag.shares.argmax())
    over = min(max(edges[widest] + bag.shares[widest] / 2, 0.12), 0.88)
    plot.text(
        over,
        bag.entropy,
        f"H = {number(bag.entropy, digits)}",
        "accent halo middle",
        dy=-8 if bag.entropy > top / 12 else -28,
    )
    return plot.svg(sentence(bag, digits))


def sentence(bag: Bag, digits: int) -> str:
    fields = {"entropy": number(bag.entropy, digits), "count": len(bag.present)}
    if len(bag.present) == 1:
        return _("You know what you will draw, so there is no surprise: the entropy is 0.")
    if len(set(bag.counts[bag.present])) == 1:
        return _(
            "Every class is as likely as the next, so the entropy is the most that {count} classes "
            "can have: log₂{count} = {entropy} bits."
        ).format(**fields)
    return _(
        "Level the blocks out and they reach the dashed line. That average surprise is the "
        "entropy: {entropy} bits."
    ).format(**fields)


def working(bag: Bag, digits: int) -> list[Block]:
    areas = bag.shares * bag.surprises
    places, _entropy = enough_digits(
        lambda shown: " + ".join(number(area, shown) for area in areas), bag.entropy, digits
    )

    def line(at: int) -> tuple[str, ...]:
        def factors(shown: int) -> tuple[str, str]:
            return chance(bag, at, max(shown, 3)), number(bag.surprises[at], shown)

        shown, area = enough_digits(lambda shown: " × ".join(factors(shown)), areas[at], places)
        share, surprise = factors(shown)
        return bag.names[at], share, surprise if bag.counts[at] else "–", area

    rows = [line(at) for at in range(len(areas))]
    header = _("Ball"), _("Chance p"), _("Surprise −log₂p"), _("Area")
    blocks: list[Block] = [
        Grid(header, rows),
        Paragraph(_("Each area is chance × surprise. The entropy H of the bag S adds them up:")),
        impurity_formula(GAIN, bag.counts, digits),
    ]
    if len(bag.present) < len(bag.counts):
        note = _("A class with no balls is never drawn, so it adds nothing: 0·log₂0 counts as 0.")
        blocks.append(Paragraph(note, "note"))
    return blocks
