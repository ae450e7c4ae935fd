"""Grow a tree by hand and have each step checked, or make worksheets for a class."""

from pathlib import Path

import streamlit as st

from dtree_core.errors import DataError
from dtree_core.i18n import N_, _
from dtree_core.render import escape
from dtree_core.render.document import STYLESHEET
from pages.common import style, url
from pages.practice_parts import setup
from pages.practice_parts.growing import grow_by_hand
from pages.practice_parts.homework import homework

VIEWS = {"hand": N_("Grow a tree by hand"), "worksheets": N_("Worksheets")}

style.add(STYLESHEET)
style.add(style.STAGE)
style.add(Path(__file__).parent / "practice_parts" / "practice.css")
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
