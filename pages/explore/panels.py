"""The right-hand side: the working, or one of the ways to question it."""

import json
from importlib import import_module

import streamlit as st

from dtree_core.analysis.entropy.bag import why_not_for_regression
from dtree_core.base.i18n import _
from dtree_core.text.document import Formula
from dtree_core.text.numbers import weight
from pages.common.widgets import latex_menu, tabs
from pages.explore import what_if
from pages.explore.position import Position


def show(position: Position) -> None:
    n_numeric = sum(column.is_numeric for column in position.tree.columns)
    titles = {"working": _("Working")}
    titles |= {"thresholds": _("Thresholds")} if n_numeric else {}
    titles |= {"regions": _("Regions")} if n_numeric > 1 else {}
    titles |= {"regions": _("Fit")} if n_numeric == 1 and position.tree.is_regression else {}
    titles |= {"what_if": _("What if?"), "code": _("Code")}
    top = st.container(key="panels", horizontal=True, vertical_alignment="center", gap="xsmall")
    name = tabs(_("Panel"), "panel", titles, about=len(titles), place=top)
    # A new key scrolls the working back to its top. Charts keep theirs, or they would blink.
    with st.container(
        key=f"sheet-{position.stepper.step if name == 'working' else name}", gap="xsmall"
    ):
        if position.view.edits:
            what_if.changes(position)
        # A panel is loaded when it is first opened, which keeps Plotly off the first screen.
        blocks = import_module(f"pages.explore.{name}").panel(position)
    with top:
        st.space("stretch")
        _bag_link(position)
        if any(isinstance(block, Formula) for block in blocks or ()):
            latex_menu(blocks)


def _bag_link(position: Position) -> None:
    node, names = position.explanation.node, json.dumps(position.tree.classes, ensure_ascii=False)
    if position.tree.is_regression:
        st.popover(_("As a bag"), type="tertiary").write(why_not_for_regression())
    elif not node.is_empty and len(node.weights) > 1:
        st.page_link(
            "pages/entropy/page.py",
            label=_("As a bag"),
            help=_("Open this node in the entropy lab, as a bag of coloured balls."),
            query_params={
                "bag": ",".join(weight(rows, 4) for rows in node.weights),
                "names": names,
            },
        )
