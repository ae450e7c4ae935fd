"""How a random column's gain and gain ratio grow with its number of values."""

import streamlit as st

from dtree_core.analysis.comparison import noise
from dtree_core.base.i18n import _
from dtree_core.options import Options
from dtree_core.text.document import Paragraph, to_html
from pages.common import state, url
from pages.common.cache import cached
from pages.compare import lessons
from pages.compare.matchup import Matchup


def show(matchup: Matchup) -> None:
    if matchup.view.options.is_regression:
        why = _(
            "This chart sets information gain against gain ratio, and both need classes. Squared "
            "error falls for many values too: add a random column, and see the trees side by side."
        )
        return lessons.only_for_classes(why, "bias")
    from dtree_core.analysis.comparison.noise_chart import noise_chart, noise_verdict
    from dtree_core.draw import charts

    table, count = matchup.view.source, matchup.n_values
    stump = state.fitted(table, Options(max_depth=1))
    best = cached(table, "best columns", lambda: noise.best_columns(stump, table.identifiers))
    scores = cached(table, "random", lambda: noise.random_column_scores(stump), _("Shuffling…"))
    points = scores
    if count not in scores.index:
        points = scores.combine_first(noise.random_column_scores(stump, [count]))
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
        chart = noise_chart(points, criterion, rival, count)
        column.plotly_chart(chart, config=charts.CONFIG, key=criterion)
        verdict = noise_verdict(scores, criterion, rival, state.digits())
        column.html(to_html([Paragraph(verdict, "verdict")]))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        if matchup.most_values > 2:
            tied = url.tie("slider", count, matchup.choose_values)
            st.slider(_("Number of values"), 2, matchup.most_values, **tied)
        st.button(_("See the trees with this column"), on_click=_to_trees, args=(matchup,))


def _to_trees(matchup: Matchup) -> None:
    matchup.choose_values(matchup.n_values)
    url.put(view=None)
