"""Small widgets that several pages have. `titles` names each choice, in the visitor's language."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, TypeVar

import streamlit as st

from dtree_core.text.document import Block, Formula
from pages.common import url

T = TypeVar("T")


def switch(label: str, titles: Mapping[T, str], place: Any = st, **details: Any) -> T:
    """A row of buttons, one of which is always on. By default only screen readers get the label."""
    details.setdefault("label_visibility", "collapsed")
    return place.segmented_control(label, titles, format_func=titles.get, required=True, **details)


def tabs(
    label: str, name: str, titles: Mapping[T, str], about: Hashable = None, **details: Any
) -> T:
    """A switch that starts on its first choice, and is kept in the URL under `name`."""
    tie = url.bind(name, next(iter(titles)), titles, about=about)
    return switch(label, titles, **tie, **details)


def dropdown(label: str, titles: Mapping[T, str], width: int, **details: Any) -> T:
    details["label_visibility"] = "collapsed"
    return st.selectbox(label, titles, format_func=titles.__getitem__, width=width, **details)


def latex_menu(blocks: Iterable[Block]) -> None:
    """The source of each formula, to copy."""
    menu = st.popover("LaTeX", type="tertiary", key="latex", on_change="rerun")
    for block in blocks if menu.open else ():
        if isinstance(block, Formula):
            menu.code(block.source, language="latex", wrap_lines=True, width=560)
