"""The scoreboard: sizes, scores on the same folds, disputed rows and maps of regions."""

from collections.abc import Hashable

import pandas as pd
import streamlit as st

from dtree_core.analysis.comparison import scoreboard
from dtree_core.analysis.comparison import summary as words
from dtree_core.analysis.comparison.scoreboard import Score
from dtree_core.analysis.evaluation.folds import Plan, make_folds
from dtree_core.analysis.regions.boxes import best_plane, regions
from dtree_core.base.i18n import _
from dtree_core.model import Model
from dtree_core.text import escape
from dtree_core.text.document import Paragraph, to_html
from dtree_core.text.phrases import together
from pages.common import url
from pages.common.cache import cached
from pages.common.widgets import switch
from pages.compare.matchup import Matchup, both_sides

QUICK_CELLS = 200_000  # a larger table is cross-validated only on request
MOST_ROWS = 1_000


def plan_for(matchup: Matchup) -> Plan | None:
    source = matchup.source
    is_wanted = source.frame.size <= QUICK_CELLS or url.get(
        "test", False, about=matchup.view.dataset
    )
    return Plan() if is_wanted and source.frame[source.target].count() > 1 else None


def is_wanted(matchup: Matchup) -> bool:
    """For a large table, this draws the switch that decides it."""
    if matchup.source.frame.size > QUICK_CELLS:
        label = _("Cross-validate, which grows each tree {count} more times")
        tied = url.bind("test", False, about=matchup.view.dataset)
        st.toggle(label.format(count=Plan().folds), **tied)
    return plan_for(matchup) is not None


def score(matchup: Matchup, model: Model) -> Score:
    def test() -> Score:
        bar = st.empty()  # each report also lets Streamlit stop the run
        folds = cached(matchup.source, "folds", lambda: make_folds(model))
        found = Score.of(
            model, folds, lambda done, n: bar.progress(done / n, _("Cross-validating…"))
        )
        bar.empty()
        return found

    return cached(matchup.source, ("score", model.options), test)


def show(matchup: Matchup) -> None:
    both_sides(matchup)
    models, names = matchup.comparison.models, matchup.names
    is_flat = len(models[0].features) == 2  # then the maps are the whole story, and come first
    above, (left, right), below = st.container(), st.columns(2, gap="medium"), st.container()
    board = left.empty()
    board.html(to_html(words.scoreboard(models, [], names)))
    with above if is_flat else below:
        _maps(matchup, is_flat)
    with left:
        scores = [score(matchup, model) for model in models] if is_wanted(matchup) else []
    board.html(to_html(words.scoreboard(models, scores, names)))
    with right, st.container(gap="xsmall"):
        _disputed_rows(matchup, scores)


def _maps(matchup: Matchup, is_flat: bool) -> None:
    """Left out where both roots test a category, as both maps would be blank."""
    models = matchup.comparison.models
    numeric = best_plane(*(model.tree for model in models))
    roots = [model.tree.root.test for model in models]
    if len(numeric) < 2 or all(test and test.threshold is None for test in roots):
        return
    from dtree_core.analysis.regions.chart import region_chart
    from dtree_core.draw import charts

    x, y = numeric[:2]
    if not is_flat:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            x = _axis("x", _("Across"), numeric, matchup.source.key)
            y = _axis(
                "y", _("Up"), [name for name in numeric if name != x], (matchup.source.key, x)
            )
            st.caption(_("A blank region also depends on a third column."))
    for at, (model, column) in enumerate(zip(models, st.columns(2, gap="small"), strict=True)):
        chart = region_chart(model.table, x, y, regions(model.tree, x, y), height=290)
        name = f"<b>{escape.plotly(matchup.names[at])}</b>"
        chart.layout.legend.title = {"text": name, "side": "left"}
        if model.is_regression:  # it has no legend
            chart.update_layout(title={"text": name, "font_size": 13}, margin_t=28)
        column.plotly_chart(chart, config=charts.CONFIG, key=f"map-{at}")


def _axis(axis: str, label: str, columns: list[str], about: Hashable) -> str:
    tied = url.bind(axis, columns[0], columns, about=about)
    return st.selectbox(label, columns, label_visibility="collapsed", width=220, **tied)


def _disputed_rows(matchup: Matchup, scores: list[Score]) -> None:
    models, frame = matchup.comparison.models, matchup.source.frame
    key = "disagreements", *(model.options for model in models)
    found = cached(matchup.source, key, lambda: scoreboard.disagreements(*models))
    text = words.disagreement(models[0], found)
    if scores:
        tested = scoreboard.tested_disagreements(models[0], *scores)
        text = together(text, words.tested_disagreement(len(tested)))
        kinds = {"own": _("On their own rows"), "new": _("On new rows")}
        st.html(to_html([Paragraph(text)]))
        tie = url.bind("rows", "own" if len(found) or tested.empty else "new", kinds)
        kind = switch(_("Rows on which they disagree"), kinds, size="small", **tie)
        found = tested if kind == "new" else found
    else:
        st.html(to_html([Paragraph(text)]))
    if len(found):
        shown = found.head(MOST_ROWS)
        target, rows = matchup.source.target, frame.iloc[shown.index].set_axis(shown.index)
        answers = shown.set_axis([f"→ {name}" for name in matchup.names], axis="columns")
        table = pd.concat([rows[target], answers, rows.drop(columns=target)], axis="columns")
        st.dataframe(
            table.set_axis(table.index + 1),
            height=min(190, 38 + 26 * len(table)),
            row_height=26,
            placeholder="?",
        )
    if len(found) > MOST_ROWS:
        st.caption(escape.markdown(_("The first {count:,} are listed.").format(count=MOST_ROWS)))
