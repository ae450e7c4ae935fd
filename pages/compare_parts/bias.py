"""How a random column's gain and gain ratio grow with its number of values."""

import streamlit as st

from dtree_core.analysis import decoys
from dtree_core.i18n import _
from dtree_core.options import Options
from dtree_core.render.document import Paragraph, to_html
from pages.common import state, url
from pages.common.cache import cached
from pages.compare_parts.scene import Scene


def show(scene: Scene) -> None:
    from dtree_core.render import charts
    from dtree_core.render.compare.decoy_chart import decoy_chart, decoy_verdict

    table, count = scene.view.source, scene.n_values
    stump = state.fitted(table, Options(max_depth=1))
    best = cached(table, "best columns", lambda: decoys.best_columns(stump))
    scores = cached(table, "random", lambda: decoys.random_column_scores(stump), _("Shuffling…"))
    points = scores
    if count not in scores.index:
        points = scores.combine_first(decoys.random_column_scores(stump, [count]))
    st.markdown(
        _(
            "A random column says nothing about the class. Yet the more values it has, the purer "
            "its branches look at the root."
        )
    )
    if not best:
        st.info(_("No column of this table offers a test at the root."))
        return
    for (criterion, rival), column in zip(best.items(), st.columns(2, gap="medium"), strict=True):
        chart = decoy_chart(points, criterion, rival, count)
        column.plotly_chart(chart, config=charts.CONFIG, key=criterion)
        verdict = decoy_verdict(scores, criterion, rival, state.digits())
        column.html(to_html([Paragraph(verdict, "verdict")]))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        if scene.most_values > 2:
            tied = url.tie("slider", count, scene.choose_values)
            st.slider(_("Number of values"), 2, scene.most_values, **tied)
        st.button(_("See the trees with this column"), on_click=_to_trees, args=(scene,))


def _to_trees(scene: Scene) -> None:
    scene.choose_values(scene.n_values)
    url.put(view=None)
