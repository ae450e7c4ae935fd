"""The regions that the tree has cut so far."""

import streamlit as st

from dtree_core.analysis.regions import best_plane, box_of, regions
from dtree_core.i18n import _
from dtree_core.render import charts
from dtree_core.render.drawing.region_chart import region_chart
from pages.common import state, url
from pages.explore_parts.scene import Scene


def panel(scene: Scene) -> None:
    source, names = scene.view.source, best_plane(scene.tree)
    with st.container(horizontal=True):
        x = _axis(_("Across"), "x", names, source.key)
        y = _axis(_("Up"), "y", [name for name in names if name != x], (source.key, x))
    found = regions(scene.tree, x, y, scene.is_decided)
    outline, rows = box_of(scene.node, x, y), scene.explanation.rows
    chart = region_chart(scene.model.table, x, y, found, outline=outline, rows=rows, height=400)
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
