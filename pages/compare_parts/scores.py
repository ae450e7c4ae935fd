"""The scoreboard: sizes, accuracies on the same folds, disputed rows and maps of regions."""

from collections.abc import Hashable

import pandas as pd
import streamlit as st

from dtree_core.analysis import scoreboard
from dtree_core.analysis.folds import Plan, make_folds
from dtree_core.analysis.regions import best_plane, regions
from dtree_core.analysis.scoreboard import Score
from dtree_core.fitted import Fitted
from dtree_core.i18n import _
from dtree_core.render import escape
from dtree_core.render.compare import comparison as words
from dtree_core.render.document import Paragraph, to_html
from dtree_core.render.node.sentences import together
from pages.common import url
from pages.common.cache import cached
from pages.compare_parts.scene import Scene, both_sides

QUICK_CELLS = 200_000  # a larger table is cross-validated only on request
MOST_ROWS = 1_000


def plan_for(scene: Scene) -> Plan | None:
    source = scene.source
    is_wanted = source.frame.size <= QUICK_CELLS or url.get("test", False, about=scene.view.dataset)
    return Plan() if is_wanted and source.frame[source.target].count() > 1 else None


def is_wanted(scene: Scene) -> bool:
    """For a large table, this draws the switch that decides it."""
    if scene.source.frame.size > QUICK_CELLS:
        label = _("Cross-validate, which grows each tree {count} more times")
        tied = url.bind("test", False, about=scene.view.dataset)
        st.toggle(label.format(count=Plan().folds), **tied)
    return plan_for(scene) is not None


def score(scene: Scene, model: Fitted) -> Score:
    def test() -> Score:
        bar = st.empty()  # each report also lets Streamlit stop the run
        folds = cached(scene.source, "folds", lambda: make_folds(model))
        found = Score.of(
            model, folds, lambda done, n: bar.progress(done / n, _("Cross-validating…"))
        )
        bar.empty()
        return found

    return cached(scene.source, ("score", model.options), test)


def show(scene: Scene) -> None:
    both_sides(scene)
    models, names = scene.comparison.models, scene.names
    is_flat = len(models[0].features) == 2  # then the maps are the whole story, and come first
    above, (left, right), below = st.container(), st.columns(2, gap="medium"), st.container()
    board = left.empty()
    board.html(to_html(words.scoreboard(models, [], names)))
    with above if is_flat else below:
        _maps(scene, is_flat)
    with left:
        scores = [score(scene, model) for model in models] if is_wanted(scene) else []
    board.html(to_html(words.scoreboard(models, scores, names)))
    with right, st.container(gap="xsmall"):
        _disputed_rows(scene, scores)


def _maps(scene: Scene, is_flat: bool) -> None:
    """Left out where both roots test a category, as both maps would be blank."""
    models = scene.comparison.models
    numeric = best_plane(*(model.tree for model in models))
    roots = [model.tree.root.test for model in models]
    if len(numeric) < 2 or all(test and test.threshold is None for test in roots):
        return
    from dtree_core.render import charts
    from dtree_core.render.drawing.region_chart import region_chart

    x, y = numeric[:2]
    if not is_flat:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            x = _axis("x", _("Across"), numeric, scene.source.key)
            y = _axis("y", _("Up"), [name for name in numeric if name != x], (scene.source.key, x))
            st.caption(_("A blank region also depends on a third column."))
    for at, (model, column) in enumerate(zip(models, st.columns(2, gap="small"), strict=True)):
        chart = region_chart(model.table, x, y, regions(model.tree, x, y), height=290)
        chart.layout.legend.title = {
            "text": f"<b>{escape.plotly(scene.names[at])}</b>",
            "side": "left",
        }
        column.plotly_chart(chart, config=charts.CONFIG, key=f"map-{at}")


def _axis(axis: str, label: str, columns: list[str], about: Hashable) -> str:
    tied = url.bind(axis, columns[0], columns, about=about)
    return st.selectbox(label, columns, label_visibility="collapsed", width=220, **tied)


def _disputed_rows(scene: Scene, scores: list[Score]) -> None:
    models, frame = scene.comparison.models, scene.source.frame
    key = "disagreements", *(model.options for model in models)
    found = cached(scene.source, key, lambda: scoreboard.disagreements(*models))
    text = words.disagreement(len(found), len(frame))
    if scores:
        tested = scoreboard.tested_disagreements(models[0], *scores)
        text = together(text, words.tested_disagreement(len(tested)))
        kinds = {"own": _("On their own rows"), "new": _("On new rows")}
        st.html(to_html([Paragraph(text)]))
        kind = st.segmented_control(
            _("Rows on which they disagree"),
            kinds,
            format_func=kinds.__getitem__,
            required=True,
            size="small",
            label_visibility="collapsed",
            **url.bind("rows", "own" if len(found) or tested.empty else "new", kinds),
        )
        found = tested if kind == "new" else found
    else:
        st.html(to_html([Paragraph(text)]))
    if len(found):
        shown = found.head(MOST_ROWS)
        target, rows = scene.source.target, frame.iloc[shown.index].set_axis(shown.index)
        answers = shown.set_axis([f"→ {name}" for name in scene.names], axis="columns")
        table = pd.concat([rows[target], answers, rows.drop(columns=target)], axis="columns")
        st.dataframe(
            table.set_axis(table.index + 1),
            height=min(190, 38 + 26 * len(table)),
            row_height=26,
            placeholder="?",
        )
    if len(found) > MOST_ROWS:
        st.caption(escape.markdown(_("The first {count:,} are listed.").format(count=MOST_ROWS)))
