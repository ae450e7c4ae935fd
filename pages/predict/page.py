"""Why does the tree say that? One case followed down it, or a whole file of cases."""

from pathlib import Path

import streamlit as st

from dtree_core.base.i18n import _
from dtree_core.text import document
from pages.common import pick_table, rare_class, state, style
from pages.common.controls import controls_bar
from pages.common.messages import plain_errors
from pages.common.widgets import tabs
from pages.predict import many, one


@st.fragment
@plain_errors()
def stage(view: state.View) -> None:
    titles = {"case": _("One case"), "file": _("A file of cases")}
    bar = st.container(key="cases-bar", horizontal=True, vertical_alignment="center", gap="xsmall")
    mode = tabs(_("Cases"), "mode", titles, place=bar)
    (one if mode == "case" else many).show(view, bar)


style.add(document.STYLESHEET)
style.add(pick_table.STYLESHEET)
style.add(Path(__file__).with_name("predict.css"))
view = controls_bar()
rare_class.offer_remedy(view)
stage(view)
