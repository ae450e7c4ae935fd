"""Bags of balls, as HTML. Each ball has a letter as well as a colour."""

import math
from itertools import count

from dtree_core.analysis.entropy.bag import Bag, Division
from dtree_core.base.colours import class_colour
from dtree_core.base.i18n import N_, _, ngettext
from dtree_core.text import escape
from dtree_core.text.numbers import weight

COLOUR_NAMES = (N_("Orange"), N_("Blue"), N_("Green"), N_("Pink"), N_("Sky blue"), N_("Red"))
MOST_BALLS = 120


def colour_names(n_classes: int) -> tuple[str, ...]:
    if n_classes <= len(COLOUR_NAMES):
        return tuple(map(_, COLOUR_NAMES[:n_classes]))
    return tuple(_("Class {number}").format(number=at + 1) for at in range(n_classes))


def letters(bag: Bag) -> list[str]:
    """The initials of the classes, or else their numbers."""
    initials = [name.strip()[:1].upper() for name in bag.names]
    is_clear = all(initials) and len(set(initials)) == len(initials)
    return initials if is_clear else [str(at + 1) for at in range(len(initials))]


def worth_of_a_ball(bag: Bag) -> int:
    """1, unless there would be too many to draw."""
    worths = (first * 10**power for power in count() for first in (1, 2, 5))
    return next(worth for worth in worths if bag.total <= worth * MOST_BALLS)


def balls_text(amount: float) -> str:
    return ngettext("{count} ball", "{count} balls", amount).format(count=weight(amount))


def bag_picture(bag: Bag) -> str:
    return _figures(bag, [_figure(bag, bag, balls_text(bag.total), 0)])


def division_picture(division: Division) -> str:
    """`data-move` is what a click on a ball adds to the left branch."""
    left = _("Left: {balls}").format(balls=balls_text(division.left.total))
    right = _("Right: {balls}").format(balls=balls_text(division.right.total))
    bag = division.bag
    return _figures(
        bag, [_figure(bag, division.left, left, -1), _figure(bag, division.right, right, 1)]
    )


def _figures(whole: Bag, figures: list[str]) -> str:
    worth = worth_of_a_ball(whole)
    note = _("Each ball drawn stands for {count:,}.").format(count=worth) if worth > 1 else ""
    size = next(
        px for most, px in ((24, 32), (60, 24), (math.inf, 18)) if whole.total <= worth * most
    )
    return f'<div class="bags" style="--size:{size}px">{"".join(figures)}</div>' + (
        f"<figure><figcaption>{escape.html(note)}</figcaption></figure>" if note else ""
    )


def _figure(whole: Bag, part: Bag, caption: str, direction: int) -> str:
    worth, marks, balls = worth_of_a_ball(whole), letters(whole), []
    for at in part.present:
        n_whole, rest = divmod(float(part.counts[at]), worth)
        for amount in [worth] * int(n_whole) + [rest] * (rest > 1e-9):
            move = f' data-class="{at}" data-move="{direction * amount}"' if direction else ""
            balls.append(
                f'<span class="ball" title="{escape.html(whole.names[at])}"{move} style="'
                f'--colour:{class_colour(at)};--part:{amount / worth:.0%}">'
                f"{escape.html(marks[at])}</span>"
            )
    contents = ", ".join(f"{weight(part.counts[at])} {part.names[at]}" for at in part.present)
    return (
        f'<figure><div class="bag" role="img" aria-label="{escape.html(contents or caption)}">'
        f"{''.join(balls)}</div><figcaption>{escape.html(caption)}</figcaption></figure>"
    )
