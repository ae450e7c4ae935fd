"""Training and held-out scores against one option, and the tree at any point."""

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtree_core.analysis.overfitting import overfitting_curve
from dtree_core.analysis.overfitting.chart import (
    finding,
    method_note,
    overfitting_chart,
)
from dtree_core.analysis.overfitting.curve import UNLIMITED, Curve, unlimited
from dtree_core.base.i18n import _, current_language
from dtree_core.draw import charts
from dtree_core.options import Options
from dtree_core.text.document import Paragraph, to_html
from dtree_core.text.numbers import setting
from dtree_core.text.phrases import leaves_text, together
from dtree_core.text.titles import option_title
from pages.common import second_file, stage, state, url
from pages.common.cache import cached
from pages.common.messages import plain_errors
from pages.common.state import View
from pages.common.viewer import tree_viewer
from pages.common.widgets import dropdown, tabs
from pages.prune.steps import ROOM


def tools(view: View) -> None:
    titles = {option: option_title(option) for option in UNLIMITED}
    dropdown(
        _("Option to vary"),
        titles,
        200,
        filter_mode=None,
        **url.bind("against", "max_depth", titles),
    )
    tabs(_("Held-out rows"), "on", {"folds": _("Cross-validation"), "test": _("Test file")})


@st.fragment
@plain_errors()
def show(view: View) -> None:
    option = url.get("against", "max_depth", UNLIMITED)
    start = unlimited(view.options, option, view.algorithm)
    is_on_test = url.get("on", "folds", ("folds", "test")) == "test"
    bar = st.container(horizontal=True, vertical_alignment="center") if is_on_test else None
    test = _test_rows(view, bar) if bar else None
    if is_on_test and test is None:
        return
    curve, file = _curve(view, option, start, test), second_file.kept("test")
    points = {point.value: point for point in curve.points}
    about = view.source.key, start, option, is_on_test and (file.key if file else "")
    binding = url.bind("at", curve.best.value, points, about=(about, view.edits))
    point = points[st.session_state[binding["key"]]]
    titles = {value: f"{option_title(option)} = {setting(value)}" for value in points}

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
            alt=_("Training and held-out scores against one option"),
        )
        st.html(to_html([Paragraph(together(finding(curve), curve.doubt), "verdict")]))
        with st.container(horizontal=True, vertical_alignment="center", gap="small"):
            dropdown(option_title(option), titles, 200, filter_mode=None, **binding)
            scores = _("Training {training}, held-out {held_out}")
            shown = curve.measure.show
            st.text(scores.format(training=shown(point.training), held_out=shown(point.held_out)))
            label, is_used = _("Use this tree"), point.options == view.options
            if st.button(label, help=_("Make these the options on every page."), disabled=is_used):
                changes = point.options.changes_from(view.settings.preset)
                view.settings.choose(view.algorithm, **changes)
                st.rerun()
        n_rows = tree.root.weight if test is None else test[view.source.target].count()
        st.caption(together(_("Click a point to see its tree."), method_note(curve, n_rows)))


def _test_rows(view: View, bar: DeltaGenerator) -> pd.DataFrame | None:
    """The file that Evaluate tests on too, or else the table's own validation rows."""
    file, rows = second_file.kept("test"), view.source.validation
    label = _("Other rows with the same columns, the target among them.")
    with bar if file or rows is not None else st.container():
        second_file.uploader("test", label, None if rows is None else _("Its validation rows"))
    if file is None:
        return rows
    if (reading := file.reading(view.source, bar)) is None:
        return None
    second_file.show_notices(reading)
    return reading.frame


def _curve(view: View, option: str, start: Options, test: pd.DataFrame | None) -> Curve:
    place = st.empty()

    def report(done: int, total: int) -> None:
        place.progress(done / total)

    def compute() -> Curve:
        whole = state.fitted(view.source, start, view.edits, view.algorithm)
        return overfitting_curve(whole, option, progress=report, test=test)

    key = "overfitting", option, start, view.edits, None if test is None else current_language()
    if test is not None and (file := second_file.kept("test")):
        return file.cached((view.source.key, key), compute)
    curve = cached(view.source, key, compute, _("Growing and testing a tree for each point…"))
    place.empty()
    return curve
