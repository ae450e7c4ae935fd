"""The choices for the tree's picture, beside a preview of it."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _, current_language
from dtree_core.draw.look import DIRECTIONS, Look
from dtree_core.draw.picture import picture, window_for
from dtree_core.tree.nodes import Tree
from pages.common import class_names, figures, url
from pages.common.cache import cached
from pages.common.state import View
from pages.common.widgets import tabs

USUAL = ("counts",)
LONGEST_TITLE = 200
MOST_PREVIEWED = 150  # nodes


def is_on() -> bool:
    return url.get("slide", False)


def look_of(view: View, tree: Tree) -> Look:
    """The title is the visitor's own text, and stays out of the link."""
    look = replace(view.model.look(), show=figures.chosen(tree.is_regression, USUAL))
    if not is_on():
        return look
    look = replace(
        look,
        title=st.session_state.get("picture titles", {}).get((view.source.name, tree.target.name)),
        direction=url.get("direction", "down", DIRECTIONS),
        depth=url.get("picture_depth", None, url.whole_number(0, 100)),
    )
    if (row := _lit_row(view)) is None:
        return look
    case = view.source.frame.iloc[[row - 1]]
    return look.lighting(tree, view.model.table.numbers(case, tree.columns_used))


def _lit_row(view: View) -> int | None:
    return url.get("lit_row", None, url.whole_number(1, len(view.source.frame)))


def choices(view: View, tree: Tree, look: Look) -> None:
    def retitle(title: str) -> None:
        titles = st.session_state.setdefault("picture titles", {})
        titles[view.source.name, view.source.target] = title

    title = url.tie("picture-title", look.heading(tree.target.name), retitle)
    st.text_input(_("Title"), max_chars=LONGEST_TITLE, **title)
    figures.choose(tree.is_regression, USUAL, key="picture-figures")
    tabs(_("Direction"), "direction", {key: _(words) for key, words in DIRECTIONS.items()})
    with st.container(horizontal=True, gap="xsmall"):
        depth = url.tie("picture_depth", look.depth, lambda depth: url.put(picture_depth=depth))
        st.number_input(_("Depth"), 0, 100, None, placeholder=_("No limit"), width=150, **depth)
        row = url.tie("lit_row", _lit_row(view), lambda row: url.put(lit_row=row))
        st.number_input(
            _("Light the path of row"), 1, len(view.source.frame), None, width=150, **row
        )
    if class_names.can_rename(view):
        with st.expander(_("Rename the classes")):
            class_names.form(view)


def preview(view: View, tree: Tree, look: Look) -> None:
    def drawn() -> str:
        is_small = len(window_for(tree, look).nodes) <= MOST_PREVIEWED
        return picture(tree, "svg", look).decode() if is_small else ""

    if not (svg := _cached("preview", view, tree, look, drawn)):
        st.info(_("Too large to preview, or to read on a slide. Choose a depth."))
        return
    with st.container(key="preview"):
        st.image(svg[svg.index("<svg") :], width="stretch", alt=_("Decision tree"))


def refusal(
    name: str, view: View, tree: Tree, look: Look | None, attempt: Callable[[], object]
) -> str:
    """Asked beforehand, as a download that fails cannot say why."""

    def reason() -> str:
        try:
            attempt()
        except DataError as error:
            return str(error)
        return ""

    return _cached(name, view, tree, look, reason)


def _cached(name: str, view: View, tree: Tree, look: Look | None, make: Callable[[], str]) -> str:
    key = name, view.key, tree is view.model.tree, look, current_language()
    return cached(view.source, key, make, is_own=bool(look and look.title))
