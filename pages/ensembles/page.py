"""Many trees: bagging, forests and boosting, a tree at a time."""

from pathlib import Path

import streamlit as st

from dtree_core.base.i18n import _
from dtree_core.ensemble.shown import sketch
from dtree_core.ensemble.spec import METHODS, methods_for
from dtree_core.text.document import STYLESHEET
from pages.common import pick_table, stage, state, style
from pages.common.controls import controls_bar
from pages.common.widgets import tabs
from pages.ensembles import examples, rounds, scores, settings, why

for sheet in (STYLESHEET, stage.STYLESHEET, pick_table.STYLESHEET, sketch.STYLESHEET):
    style.add(sheet)
style.add(Path(__file__).with_name("ensembles.css"))
state.leave_member()
view = controls_bar(algorithm=False, tools=examples.buttons, notes=settings.note_class_weights)
titles = {"why": _("Why many?"), **{name: _(title) for name, title in METHODS.items()}}
with st.container(key="methods", horizontal=True, vertical_alignment="center", gap="xsmall"):
    method = tabs(_("Method"), "method", titles | {"scores": _("Scoreboard")})
    suits = method not in METHODS or method in methods_for(view.settings.is_regression)
    if suits:
        choice = settings.chosen(view, method)
        settings.show(view, method, choice)
with st.container(key="body", gap="xsmall"):
    if suits:
        {"why": why, "scores": scores}.get(method, rounds).show(view, choice)
    else:
        examples.point_elsewhere(view, method)
