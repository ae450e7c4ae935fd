"""Is the tree any good? Its mistakes on rows that it has not seen, and every score."""

from pathlib import Path

import streamlit as st

from dtree_core.analysis.evaluation.report import cautions, verdict
from dtree_core.analysis.evaluation.results import ClassEvaluation, Evaluation, RegressionEvaluation
from dtree_core.text import document
from pages.common import pick_table, rare_class, state, style
from pages.common.controls import controls_bar
from pages.common.messages import plain_errors
from pages.evaluate import matrix, panels, scatter, testing
from pages.evaluate.focus import ClassFocus, RegressionFocus


@st.fragment
@plain_errors()
def stage(view: state.View, evaluation: Evaluation, key: object) -> None:
    if state.current().options != view.options:  # a panel has changed the tree
        st.rerun()
    focus: ClassFocus | RegressionFocus
    match evaluation:
        case ClassEvaluation():
            focus = ClassFocus(view, evaluation, key)
        case RegressionEvaluation():
            focus = RegressionFocus(view, evaluation, key)
    if focus.panel == "segments":  # its rules need the whole width
        with st.container(gap="xsmall"):
            return panels.show(focus)
    left, right = st.columns([42, 58], gap="medium")
    with left, st.container(key="left", gap="xsmall"):
        if isinstance(focus, ClassFocus):
            matrix.show(focus)
        else:
            scatter.show(focus)
        st.html(document.to_html(cautions(evaluation)))
    with right, st.container(gap="xsmall"):
        panels.show(focus)


style.add(document.STYLESHEET)
style.add(pick_table.STYLESHEET)
style.add(Path(__file__).with_name("evaluate.css"))
view = controls_bar()
if result := testing.choose_and_run(view):
    st.html(document.to_html([verdict(result[0])]))
    rare_class.offer_remedy(view)
    stage(view, *result)
