"""What the nodes of a tree show. One choice holds for every page, and for saved pictures."""

import streamlit as st

from dtree_core.base.i18n import _
from dtree_core.draw.faces import Figures
from dtree_core.draw.look import FIGURES, figures_for
from pages.common import url


def chosen(is_regression: bool, usual: Figures) -> Figures:
    asked: list[str] = url.get("figures", [], _parse)
    return tuple(name for name in figures_for(is_regression) if name in asked) or usual


def choose(is_regression: bool, usual: Figures, key: str) -> Figures:
    shown = chosen(is_regression, usual)

    def change(names: list[str]) -> None:
        if {"counts", "fractions"} <= set(names):  # two forms of one figure: the new one wins
            names = [x for x in names if x not in {"counts", "fractions"} & set(shown)]
        url.put(figures="-".join(names) if names and tuple(names) != usual else None)

    st.pills(
        _("In the nodes"),
        figures_for(is_regression),
        format_func=lambda name: _(FIGURES[name]),
        selection_mode="multi",
        wrap=True,
        **url.tie(key, list(shown), change),
    )
    return shown


def _parse(text: str) -> list[str]:
    if not set(names := text.split("-")) <= FIGURES.keys():
        raise ValueError(text)
    return names
