"""The regions that the tree has cut so far."""

import streamlit as st

from dtree_core.analysis.regions.boxes import best_plane, box_of, regions
from dtree_core.analysis.regions.chart import region_chart
from dtree_core.analysis.regions.fit_chart import fit_chart
from dtree_core.base.i18n import _
from dtree_core.draw import charts
from dtree_core.text.phrases import together
from pages.common import state, url
from pages.explore import working
from pages.explore.position import Position


def panel(position: Position) -> None:
    source, names = position.view.source, best_plane(position.tree)
    if position.asking:  # the best plane would name the winners
        names = [name for name in source.features if name in names]
        st.html(working.lead(position))
    x, y = names[0], source.target
    if len(names) > 1:
        with st.container(horizontal=True):
            x = _axis(_("Across"), "x", names, source.key)
            ups = [name for name in names if name != x] + [y] * position.tree.is_regression
            y = _axis(_("Up"), "y", ups, (source.key, x))
    if y == source.target:
        _show_fit(position, x)
        label = _("Grow the tree on this column only")
    else:
        _show_plane(position, x, y)
        label = _("Grow the tree on these two columns only")
    others = [name for name in source.features if name not in (x, y)]
    if others and st.button(label, size="small"):
        state.use(source.with_ignore([*source.ignore, *others]))
        st.rerun()


def _show_plane(position: Position, x: str, y: str) -> None:
    found = regions(position.tree, x, y, position.is_decided)
    outline, rows = box_of(position.node, x, y), position.explanation.rows
    chart = region_chart(position.model.table, x, y, found, outline=outline, rows=rows, height=400)
    st.plotly_chart(chart, config=charts.CONFIG, key="plane", alt=_("The regions cut so far"))
    st.caption(
        _("The current node is outlined. Shades are means, and a blank needs a third column.")
        if position.tree.is_regression
        else _(
            "The current node is outlined. A blank region is undecided, or needs a third column."
        )
    )


def _show_fit(position: Position, x: str) -> None:
    found = regions(position.tree, x, None, position.is_decided)
    outline, rows = box_of(position.node, x, None), position.explanation.rows
    chart = fit_chart(position.model.table, x, found, outline, rows, height=400)
    st.plotly_chart(chart, config=charts.CONFIG, key="fit", alt=_("The steps fitted so far"))
    caption = _("Each step is the mean of its rows. The current node is tinted.")
    if any(region.mean is None for region in found):
        caption = together(caption, _("A dashed step is divided further than can be drawn here."))
    st.caption(caption)


def _axis(label: str, name: str, columns: list[str], about: object) -> str:
    return st.selectbox(label, columns, **url.bind(name, columns[0], columns, about=about))
