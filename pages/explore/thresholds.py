"""Move a cut along a numeric column, and watch its score."""

import streamlit as st

from dtree_core.base.i18n import _
from dtree_core.draw import charts
from dtree_core.explanation import remarks
from dtree_core.explanation.cut_chart import cut_chart, thinned
from dtree_core.explanation.working import candidate_working
from dtree_core.text.document import Block, Heading, Paragraph, to_html
from pages.common import state, url
from pages.explore import what_if, working
from pages.explore.position import Position


def panel(position: Position) -> list[Block]:
    explanation = position.explanation
    numeric = [column.name for column in position.tree.columns if column.is_numeric]
    names = [name for name in numeric if name in position.dividing_columns]
    if not names and not position.asking:
        st.text(_("No numeric column has two different values at this node."))
        return []
    if not (names := [name for name in names if position.is_scored(name)]):
        return working.panel(position)  # every curve would give an answer away
    if position.asking:
        st.html(working.lead(position))
    top = st.container(horizontal=True, vertical_alignment="center", gap="small")
    first = position.topic if position.topic in names else names[0]
    feature = top.selectbox(
        _("Column"),
        names,
        label_visibility="collapsed",
        width=170,
        **url.bind("column", first, names, about=(position.key, position.node.id, first)),
    )
    best, cuts = explanation.candidate(feature), thinned(explanation.cuts(feature))
    start = best.threshold if best.midpoint is None else best.midpoint
    assert start is not None
    about = position.key, position.node.id, feature
    cut = url.get("cut", start, about=about)
    stops = sorted({*cuts["midpoint"], start, cut})
    if len(stops) > 1:
        top.select_slider(
            _("Cut"),
            stops,
            format_func=best.column.show,
            label_visibility="collapsed",
            **url.bind("cut", start, about=about),
        )
    st.plotly_chart(
        cut_chart(explanation, feature, cuts, cut),
        config=charts.CONFIG,
        key="cuts",
        on_select=_move_to_click,
        selection_mode="points",
        alt=_("The rows at this node, above the score of each cut"),
    )
    candidate = best if cut == start else explanation.try_cut(feature, cut)
    # Where the threshold is not the midpoint, that is the first thing to explain.
    why = remarks.on_threshold(candidate)
    arithmetic = [
        b for b in candidate_working(candidate, state.digits()) if b != Paragraph(why, "note")
    ]
    blocks: list[Block] = [
        Heading(candidate.title),
        *([Paragraph(why, "verdict")] if why else []),
        *arithmetic,
    ]
    st.html(to_html(blocks))
    if not position.shows_verdict or candidate.split != explanation.node.test:
        with top:
            what_if.split_button(
                position, _("Cut here"), feature, candidate.threshold, key="force-cut"
            )
    return blocks


def _move_to_click() -> None:
    for point in st.session_state["cuts"]["selection"]["points"]:
        if (midpoint := point.get("customdata")) is not None:
            url.put(cut=midpoint)
