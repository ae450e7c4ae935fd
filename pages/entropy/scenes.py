"""The four scenes. Each fills the place of the picture and the place of the arithmetic."""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from dtree_core.analysis.entropy import bits, chord, measures, surprise
from dtree_core.analysis.entropy.bag import Bag
from dtree_core.analysis.entropy.guessing import MOST_AT_ONCE, Game, at_once_choices
from dtree_core.base.i18n import N_, _
from dtree_core.text.document import Block
from pages.common import url
from pages.common.widgets import tabs
from pages.entropy.bag import current_division


class Places(NamedTuple):
    picture: str
    sentence: str
    working: list[Block]


class LabScene(NamedTuple):
    tab: str
    title: str
    lead: str
    dare: str  # something to try
    show: Callable[[Bag, int], Places]  # given the digits; it also draws the scene's own control


def _surprise(bag: Bag, digits: int) -> Places:
    return Places(
        surprise.picture(bag, digits), surprise.sentence(bag, digits), surprise.working(bag, digits)
    )


def _bits(bag: Bag, digits: int) -> Places:
    choices = at_once_choices(bag)
    at_once = min(url.get("draws", 1, range(1, MOST_AT_ONCE + 1)), choices[-1])
    tie = url.tie("draws", at_once, lambda draws: url.put(draws=draws))
    st.segmented_control(_("Balls to name at once"), choices, required=True, **tie)
    game = Game(bag, at_once)
    return Places(
        bits.picture(game, digits), bits.sentence(game, digits), bits.working(game, digits)
    )


def _measures(bag: Bag, digits: int) -> Places:
    titles = {unit: _(title) for unit, title in measures.UNITS.items()}
    unit = tabs(_("Unit of entropy"), "unit", titles, label_visibility="visible")
    return Places(
        measures.picture(bag, unit, digits),
        measures.sentence(bag),
        measures.working(bag, unit, digits),
    )


def _split(bag: Bag, digits: int) -> Places:
    division = current_division(bag)
    return Places(
        chord.picture(division, digits), chord.sentence(division), chord.working(division, digits)
    )


SCENES = {
    "surprise": LabScene(
        N_("Surprise"),
        N_("How surprising is the next ball?"),
        N_(
            "Each colour is a class. Draw a ball without looking: the rarer its colour, the more "
            "it surprises you. A chance of 1/2 is 1 bit of surprise, 1/4 is 2 bits, and 1/8 is 3. "
            "Entropy is the surprise on average."
        ),
        N_("Try this: make the entropy 0. Then make it as large as you can."),
        _surprise,
    ),
    "bits": LabScene(
        N_("Why bits"),
        N_("How many questions does it take?"),
        N_(
            "A friend draws a ball, and you may ask only yes/no questions. Each answer is one bit. "
            "Ask about the likely colours first, and you will usually be done sooner."
        ),
        N_("Try this: choose “Halves”. Then choose “One odd ball”, and name several at once."),
        _bits,
    ),
    "measures": LabScene(
        N_("Three measures"),
        N_("How mixed is the bag?"),
        N_(
            "Entropy is one of three usual ways to say how mixed, or impure, a bag is. Change the "
            "mix, and watch the dots slide along their curves."
        ),
        N_("Try this: double every count. Why does nothing move?"),
        _measures,
    ),
    "split": LabScene(
        N_("Split the bag"),
        N_("What does a split gain?"),
        N_(
            "Share the balls between two branches. Once you know a ball's branch, its colour "
            "surprises you less. The drop in entropy is the information gain."
        ),
        N_("Try this: find the largest gain. Then try to make the gain negative."),
        _split,
    ),
}
