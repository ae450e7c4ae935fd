"""The regions that the tree has cut so far."""

import streamlit as st

from dtree_core.analysis.regions.boxes import best_plane, box_of, regions
from dtree_core.analysis.regions.chart import region_chart
from dtree_core.base.i18n import _
from dtree_core.draw import charts
from pages.common import state, url
from pages.explore import working
from pages.explore.position import Position


def panel(position: Position) -> None:
    source, names = position.view.source, best_plane(position.tree)
    if position.asking:  # the best plane would name the winners
        names = [name for name in source.features if name in names]
        st.html(working.lead(position))
    with st.container(horizontal=True):
        x = _axis(_("Across"), "x", names, source.key)
        y = _axis(_("Up"), "y", [name for name in names if name != x], (source.key, x))
    found = regions(position.tree, x, y, position.is_decided)
    outline, rows = box_of(position.node, x, y), position.explanation.rows
    chart = region_chart(position.model.table, x, y, found, outline=outline, rows=rows, height=400)
    st.plotly_chart(chart, config=charts.CONFIG, key="plane", alt=_("The regions cut so far"))
    st.caption(
        _("The current node is outlined. A blank region is undecided, or needs a third column.")
    )
    others = [name for name in source.features if name not in (x, y)]
    if others and st.button(_("Grow the tree on these two columns only"), size="small"):
        state.use(source.with_ignore([*source.ignore, *others]))
        st.rerun()


def _axis(label: str, name: str, columns: list[str], about: object) -> str:
    return st.selectbox(label, columns, **url.bind(name, columns[0], columns, about=about))
