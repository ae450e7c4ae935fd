"""The confusion matrix, and the rows in one of its cells."""

import numpy as np
import streamlit as st

from dtree_core.analysis.evaluation.pick_tables import (
    SPARSE_CLASSES,
    matrix_lights,
    matrix_table,
)
from dtree_core.base.i18n import _, listed
from dtree_core.text.document import Paragraph, to_html
from pages.common import style, url
from pages.common.pick_table import pick_table
from pages.evaluate import rows
from pages.evaluate.focus import ClassFocus


def show(focus: ClassFocus) -> None:
    cell, scores = focus.cell, focus.evaluation.scores

    def pick(actual: int, predicted: int) -> None:
        """A second click goes back to all the mistakes."""
        url.put(cell=None if (actual, predicted) == cell else f"{actual}-{predicted}", row=None)

    pick_table(matrix_table(scores), key="matrix", label=_("Confusion matrix"), on_pick=pick)
    if len(scores.classes) > SPARSE_CLASSES and (worst := scores.commonest_mistakes(3)):
        cells = [
            f"{actual} → {predicted} ({round(count, 2):,})" for actual, predicted, count in worst
        ]
        sentence = _("Commonest mistakes: {cells}.").format(cells=listed(cells))
        st.html(to_html([Paragraph(sentence, "note")]))  # most of the matrix is scrolled away
    _rows(focus)
    style.add(matrix_lights(focus.of if focus.panel == "scores" else None, focus.metric, cell))


def _rows(focus: ClassFocus) -> None:
    evaluation, classes = focus.evaluation, focus.evaluation.classes
    total = round(float(evaluation.weights[focus.listed].sum()), 2)  # as the matrix counts them
    count = int(total) if total.is_integer() else total

    def leading(places: np.ndarray) -> dict[str, np.ndarray]:
        return {
            _("Actual"): evaluation.values(evaluation.actual[places]),
            _("Predicted"): evaluation.values(evaluation.predicted[places]),
        }

    if focus.cell:
        title = _("Really {actual}, called {predicted}: {count:,}").format(
            actual=classes[focus.cell[0]], predicted=classes[focus.cell[1]], count=count
        )
        hint = _("Click a row for its path.") if count else ""
    else:
        title = _("Mistakes: {count:,}").format(count=count)
        hint = _("Click a cell for its rows, or a row for its path.")
    rows.show(focus, title, hint, leading, about=focus.cell)
