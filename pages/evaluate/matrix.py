"""The confusion matrix, and the rows in one of its cells."""

import numpy as np
import streamlit as st

from dtree_core.analysis.evaluation.pick_tables import (
    SPARSE_CLASSES,
    cases_table,
    matrix_lights,
    matrix_table,
)
from dtree_core.base.i18n import _, listed
from dtree_core.text import escape
from dtree_core.text.document import Paragraph, to_html
from pages.common import style, url
from pages.common.pick_table import page_of, pick_table
from pages.evaluate.focus import Focus


def show(focus: Focus) -> None:
    cell, scores = focus.cell, focus.evaluation.scores

    def pick(actual: int, predicted: int) -> None:
        """A second click goes back to all the mistakes."""
        url.put(cell=None if (actual, predicted) == cell else f"{actual}-{predicted}", row=None)

    pick_table(matrix_table(scores), key="matrix", label=_("Confusion matrix"), on_pick=pick)
    if len(scores.classes) > SPARSE_CLASSES and (worst := scores.commonest_mistakes(3)):
        cells = [f"{actual} → {predicted} ({count:,})" for actual, predicted, count in worst]
        sentence = _("Commonest mistakes: {cells}.").format(cells=listed(cells))
        st.html(to_html([Paragraph(sentence, "note")]))  # most of the matrix is scrolled away
    _rows(focus)
    style.add(matrix_lights(focus.of if focus.panel == "scores" else None, focus.metric, cell))


def _rows(focus: Focus) -> None:
    evaluation, names = focus.evaluation, np.array(focus.evaluation.classes)
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
        st.html(f'<p class="listing">{_title(focus)}</p>')
        places = focus.listed[page_of(len(focus.listed), about=(focus.key, focus.cell))]
    if not len(places):
        return
    rows = evaluation.rows[places]
    leading = {
        _("Actual"): names[evaluation.actual[places]],
        _("Predicted"): names[evaluation.predicted[places]],
    }
    on_show = np.flatnonzero((places == focus.place) & (focus.panel == "path"))
    pick_table(
        cases_table(evaluation.frame, rows, leading, without=[evaluation.model.target]),
        key="cases",
        label=_("Rows"),
        on_pick=lambda line, _column: url.put(row=rows[min(line, len(rows) - 1)] + 1, panel="path"),
        chosen=(int(on_show[0]), None) if len(on_show) else None,
    )


def _title(focus: Focus) -> str:
    count, classes = len(focus.listed), focus.evaluation.classes
    if focus.cell:
        title = _("Really {actual}, called {predicted}: {count:,}").format(
            actual=classes[focus.cell[0]], predicted=classes[focus.cell[1]], count=count
        )
        hint = _("Click a row for its path.") if count else ""
    else:
        title = _("Mistakes: {count:,}").format(count=count)
        hint = _("Click a cell for its rows, or a row for its path.")
    return f"<b>{escape.html(title)}</b> <small>{hint}</small>"
