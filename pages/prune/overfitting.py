"""Training and held-out accuracy against one option, and the tree at any point."""

import streamlit as st

from dtree_core.analysis.overfitting import overfitting_curve
from dtree_core.analysis.overfitting.chart import (
    finding,
    method_note,
    overfitting_chart,
    value_text,
)
from dtree_core.analysis.overfitting.curve import UNLIMITED, Curve, unlimited
from dtree_core.base.i18n import _
from dtree_core.draw import charts
from dtree_core.options import PRESETS, Options
from dtree_core.text.document import Paragraph, to_html
from dtree_core.text.numbers import percent
from dtree_core.text.phrases import leaves_text, together
from dtree_core.text.titles import option_title
from pages.common import stage, state, url
from pages.common.cache import cached
from pages.common.messages import plain_errors
from pages.common.state import View
from pages.common.viewer import tree_viewer
from pages.common.widgets import dropdown, tabs
from pages.prune.steps import ROOM


def tools(view: View) -> None:
    titles = {option: option_title(option) for option in UNLIMITED}
    tabs(_("Option to vary"), "against", titles)


@st.fragment
@plain_errors()
def show(view: View) -> None:
    option = url.get("against", "max_depth", UNLIMITED)
    start = unlimited(view.options, option, view.algorithm)
    curve = _curve(view, option, start)
    points, about = {point.value: point for point in curve.points}, (view.source.key, start, option)
    binding = url.bind("at", curve.best.value, points, about=(about, view.edits))
    point = points[st.session_state[binding["key"]]]
    titles = {value: f"{option_title(option)} = {value_text(value)}" for value in points}

    def go_to_click() -> None:
        for clicked in st.session_state["curve"]["selection"]["points"]:
            url.put(at=curve.points[min(int(clicked["x"]), len(points) - 1)].value)

    left, right = st.container(key="stage").columns([57, 43], gap="small")
    with left:
        tree = state.fitted(view.source, point.options, view.edits, view.algorithm).tree
        caption = f"{titles[point.value]} · {leaves_text(tree.n_leaves)}"
        tree_viewer(tree, key="sized", caption=caption, room=ROOM, height=stage.tree_height())
    with right, st.container(key="sheet-curve", gap="xsmall"):
        st.plotly_chart(
            overfitting_chart(curve, point),
            config=charts.CONFIG,
            key="curve",
            on_select=go_to_click,
            selection_mode="points",
            alt=_("Training and held-out accuracy against one option"),
        )
        st.html(to_html([Paragraph(finding(curve), "verdict")]))
        with st.container(horizontal=True, vertical_alignment="center", gap="small"):
            dropdown(option_title(option), titles, 200, filter_mode=None, **binding)
            scores = _("Training {training}, held-out {held_out}")
            st.text(
                scores.format(training=percent(point.training), held_out=percent(point.held_out))
            )
            label, is_used = _("Use this tree"), point.options == view.options
            if st.button(label, help=_("Make these the options on every page."), disabled=is_used):
                changes = point.options.changes_from(PRESETS[view.algorithm])
                view.settings.choose(view.algorithm, **changes)
                st.rerun()
        st.caption(
            together(_("Click a point to see its tree."), method_note(curve, tree.root.weight))
        )


def _curve(view: View, option: str, start: Options) -> Curve:
    place = st.empty()

    def report(done: int, total: int) -> None:
        place.progress(done / total)

    def compute() -> Curve:
        whole = state.fitted(view.source, start, view.edits, view.algorithm)
        return overfitting_curve(whole, option, progress=report)

    key = "overfitting", option, start, view.edits
    curve = cached(view.source, key, compute, _("Growing and testing a tree for each point…"))
    place.empty()
    return curve
