"""The four scenes. Each fills the place of the picture and the place of the arithmetic."""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from dtree_core.analysis.entropy import bits, chord, measures, surprise
from dtree_core.analysis.entropy.bag import Bag
from dtree_core.analysis.entropy.guessing import MOST_AT_ONCE, Game, at_once_choices
from dtree_core.base.i18n import _
from dtree_core.text.document import Block
from pages.common import url
from pages.common.widgets import tabs
from pages.entropy.bag import current_division


class Places(NamedTuple):
    picture: str
    sentence: str
    working: list[Block]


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


# Given the digits, each also draws its scene's own control.
SHOW: dict[str, Callable[[Bag, int], Places]] = {
    "surprise": _surprise,
    "bits": _bits,
    "measures": _measures,
    "split": _split,
}
