"""What the page compares: the visitor's table, perhaps with a noise column, under two settings."""

from functools import cached_property

import streamlit as st

from dtree_core.analysis.comparison import noise
from dtree_core.analysis.comparison.mechanisms import Names
from dtree_core.analysis.comparison.partings import Comparison
from dtree_core.analysis.comparison.sides import USUAL_SIDES
from dtree_core.analysis.comparison.summary import change_title, side_names
from dtree_core.base.i18n import N_, _, current_language
from dtree_core.data.source import Source
from dtree_core.options import PRESETS, Options, options_for
from pages.common import state, url
from pages.common.cache import cached
from pages.common.settings import FORM_WIDTH, AlgorithmChoice, of_task
from pages.common.widgets import switch

NOISE = {"none": N_("No extra column"), "id": N_("ID column"), "random": N_("Random column")}


class Matchup:
    def __init__(self, view: state.View) -> None:
        self.view, table = view, view.source
        self.sides = sides()
        self.most_values = noise.most_values(len(table.frame))
        self._usual_noise = "id" if self._uses_own_id else "none"
        about = view.dataset, self._usual_noise
        self.noise = url.get("add", self._usual_noise, NOISE, about=about)
        self.n_values = url.get(
            "values",
            min(8, self.most_values),
            url.whole_number(2, self.most_values),
            about=(view.dataset, self.most_values),
        )

    @property
    def _uses_own_id(self) -> bool:
        return not set(self.view.source.identifiers) <= set(self.view.source.ignore)

    @cached_property
    def source(self) -> Source:
        table = self.view.source
        if self._uses_own_id and self.noise != "id":  # left out here, and not on the other pages
            table = cached(table, "no ID column", self._without_own_id)
        if self.noise == "random":
            key = "random column", self.n_values, current_language()
            return cached(table, key, lambda: noise.with_random(table, self.n_values, _("Random")))
        if self.noise == "id" and not self._uses_own_id:
            return cached(table, "ID column", lambda: noise.with_id(table))
        return table

    def _without_own_id(self) -> Source:
        table = self.view.source
        return table.with_ignore([*table.ignore, *table.identifiers])

    @cached_property
    def comparison(self) -> Comparison:
        def compare() -> Comparison:
            left, right = (
                state.fitted(self.source, s.options, (), s.algorithm) for s in self.sides
            )
            return Comparison(left, right)

        key = "comparison", *((side.algorithm, side.options) for side in self.sides)
        return cached(self.source, key, compare)

    @property
    def names(self) -> Names:
        return side_names(*self.comparison.models)

    def choose_noise(self, noise: str) -> None:
        url.put(add=None if noise == self._usual_noise else noise)

    def choose_values(self, count: int) -> None:
        self.choose_noise("random")
        url.put(values=count)


class RightChoice(AlgorithmChoice):
    """In regression both sides are CART, so this one starts with a limit until it is chosen."""

    def _read_options(self) -> Options:
        options = super()._read_options()
        if self.is_regression and self.asked != "cart" and options == self.preset:
            return options_for(**USUAL_SIDES[self.task][1], **of_task(self.task))
        return options


def sides() -> tuple[AlgorithmChoice, AlgorithmChoice]:
    source = state.current().source
    return AlgorithmChoice(source, "left_", "id3"), RightChoice(source, "right_", "c45")


def note_on_edits(view: state.View) -> None:
    if view.asked_edits:
        st.caption(_("Compare grows both trees without your edits. Other pages still have them."))


def noise_controls(matchup: Matchup) -> None:
    titles = {name: _(title) for name, title in NOISE.items()}
    tie = url.tie("add", matchup.noise, matchup.choose_noise)
    switch(_("Add a column that says nothing about the target"), titles, **tie)
    if matchup.noise == "random":
        st.number_input(
            _("Number of values"),
            min_value=2,
            max_value=matchup.most_values,
            label_visibility="collapsed",
            icon=":material/casino:",
            width=160,
            **url.tie("values", matchup.n_values, matchup.choose_values),
        )


def both_sides(matchup: Matchup, widths: int | list[float] = 2) -> None:
    for settings, column in zip(matchup.sides, st.columns(widths, gap="small"), strict=True):
        with column:
            side_controls(settings)


def side_controls(settings: AlgorithmChoice) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        settings.algorithm_picker(size="small")
        changes = [change_title(*change) for change in settings.changes.items()]
        label = _("Options ({count})").format(count=len(changes)) if changes[2:] else ""
        label = label or _(", ").join(changes) or _("Options")
        menu = settings.menu(label, type="tertiary")
        if menu.open:
            with menu, st.container(width=FORM_WIDTH, key=f"{settings.prefix}form"):
                settings.form()
        if settings.options == PRESETS["c45"]:
            st.caption(_("The tree that Weka's J48 gives"), width="content")
