"""A list of tested rows, in which a click shows a row's path."""

from collections.abc import Callable, Hashable, Iterable, Mapping

import numpy as np
import streamlit as st

from dtree_core.analysis.evaluation.pick_tables import cases_table
from dtree_core.base.i18n import _
from dtree_core.text import escape
from pages.common import url
from pages.common.pick_table import page_of, pick_table
from pages.evaluate.focus import Focus

Leading = Callable[[np.ndarray], Mapping[str, Iterable[object]]]  # the first columns, for places


def show(focus: Focus, title: str, hint: str, leading: Leading, about: Hashable = None) -> None:
    evaluation = focus.evaluation
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
        st.html(f'<p class="listing"><b>{escape.html(title)}</b> <small>{hint}</small></p>')
        places = focus.listed[page_of(len(focus.listed), about=(focus.key, about))]
    if not len(places):
        return
    rows = evaluation.rows[places]
    on_show = np.flatnonzero((places == focus.place) & (focus.panel == "path"))
    pick_table(
        cases_table(evaluation.frame, rows, leading(places), without=[evaluation.model.target]),
        key="cases",
        label=_("Rows"),
        on_pick=lambda line, _column: url.put(row=rows[min(line, len(rows) - 1)] + 1, panel="path"),
        chosen=(int(on_show[0]), None) if len(on_show) else None,
    )
