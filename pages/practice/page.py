"""Grow a tree by hand and have each step checked, or make worksheets for a class."""

from pathlib import Path

import streamlit as st

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import N_, _
from dtree_core.text import escape
from dtree_core.text.document import STYLESHEET
from pages.common import style, url
from pages.practice import setup
from pages.practice.growing import grow_by_hand
from pages.practice.homework import homework

VIEWS = {"hand": N_("Grow a tree by hand"), "worksheets": N_("Worksheets")}

style.add(STYLESHEET)
style.add(style.STAGE)
style.add(Path(__file__).with_name("practice.css"))
with st.container(horizontal=True, gap="small"):
    view = st.segmented_control(
        _("Activity"),
        VIEWS,
        format_func=lambda view: _(VIEWS[view]),
        required=True,
        label_visibility="collapsed",
        **url.bind("view", "hand", VIEWS),
    )
    setup.table_switch()
try:
    (homework if view == "worksheets" else grow_by_hand)(setup.setup_bar())
except DataError as error:
    st.info(escape.markdown(error))
    st.button(_("Try a fresh table"), type="primary", on_click=setup.another_table)
