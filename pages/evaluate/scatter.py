"""Predicted against actual, and the rows from the largest error down."""

from functools import partial

import streamlit as st

from dtree_core.analysis.evaluation.regression_report import error_columns
from dtree_core.base.i18n import _
from pages.common import url
from pages.evaluate import rows
from pages.evaluate.focus import RegressionFocus

HEIGHT = 280


def show(focus: RegressionFocus) -> None:
    from dtree_core.analysis.evaluation.scatter_chart import scatter_chart
    from dtree_core.draw.charts import CONFIG, MOST_POINTS

    evaluation = focus.evaluation
    st.plotly_chart(
        scatter_chart(evaluation, focus.place if focus.panel == "path" else None, HEIGHT),
        config=CONFIG,
        key="scatter",
        on_select=_go_to_click,
        selection_mode="points",
        alt=_("Each tested row's prediction against its actual value"),
    )
    if (count := len(evaluation.rows)) > MOST_POINTS:
        sentence = _("The chart shows {shown:,} of the {count:,} rows, drawn at random.")
        st.caption(sentence.format(shown=MOST_POINTS, count=count))
    hint = _("Click a point or a row for its path.")
    rows.show(focus, _("Largest errors"), hint, partial(error_columns, evaluation))


def _go_to_click() -> None:
    for point in st.session_state["scatter"]["selection"]["points"]:
        if (number := point.get("customdata")) is not None:
            url.put(row=number, panel="path")
