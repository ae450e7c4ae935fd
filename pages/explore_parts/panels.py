"""The right-hand side: the working, or one of the ways to question it."""

from importlib import import_module

import streamlit as st

from dtree_core.i18n import _
from dtree_core.locations import APP_FOLDER
from dtree_core.render.document import Block, Formula
from dtree_core.render.numbers import weight
from pages.common import url
from pages.explore_parts import what_if
from pages.explore_parts.scene import Scene

BAG_CLASSES = range(2, 7)  # that the entropy page can show


def show(scene: Scene) -> None:
    n_numeric = sum(column.is_numeric for column in scene.tree.columns)
    titles = {"working": _("Working")}
    titles |= {"thresholds": _("Thresholds")} if n_numeric else {}
    titles |= {"regions": _("Regions")} if n_numeric > 1 else {}
    titles |= {"what_if": _("What if?")}
    top = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    name = top.segmented_control(
        _("Panel"),
        titles,
        format_func=titles.__getitem__,
        required=True,
        label_visibility="collapsed",
        **url.bind("panel", "working", titles, about=len(titles)),
    )
    # A new key scrolls the working back to its top. Charts keep theirs, or they would blink.
    with st.container(
        key=f"sheet-{scene.stepper.step if name == 'working' else name}", gap="xsmall"
    ):
        if scene.view.edits:
            what_if.changes(scene)
        # A panel is loaded when it is first opened, which keeps Plotly off the first screen.
        blocks = import_module(f"pages.explore_parts.{name}").panel(scene)
    with top:
        st.space("stretch")
        _bag_link(scene)
        _latex(blocks or [])


def _bag_link(scene: Scene) -> None:
    weights = scene.explanation.weights
    counts = weights if len(weights) in BAG_CLASSES else weights[weights > 0]
    if counts.any() and len(counts) in BAG_CLASSES and (APP_FOLDER / "pages/entropy.py").exists():
        st.page_link(
            "pages/entropy.py",
            label=_("As a bag"),
            help=_("Open this node in the entropy lab, as a bag of coloured balls."),
            query_params={"bag": ",".join(map(weight, counts))},
        )


def _latex(blocks: list[Block]) -> None:
    if formulas := [block.source for block in blocks if isinstance(block, Formula)]:
        menu = st.popover("LaTeX", type="tertiary", key="latex", on_change="rerun")
        for formula in formulas if menu.open else ():
            menu.code(formula, language="latex", wrap_lines=True, width=560)
