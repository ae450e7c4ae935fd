"""Grow a tree by hand and have each step checked, or set and mark homework."""

from pathlib import Path

import streamlit as st

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.text import escape
from dtree_core.text.document import STYLESHEET
from pages.common import stage, style
from pages.common.widgets import tabs
from pages.practice import setup
from pages.practice.growing import grow_by_hand
from pages.practice.homework import homework
from pages.practice.marking import mark_homework

style.add(STYLESHEET)
style.add(stage.STYLESHEET)
style.add(Path(__file__).with_name("practice.css"))
with st.container(key="activity", horizontal=True, gap="small"):
    titles = {"hand": _("Grow a tree by hand"), "worksheets": _("Worksheets")}
    titles["mark"] = _("Mark homework")
    view = tabs(_("Activity"), "view", titles)
    if view != "mark":
        setup.table_switch()
try:
    if view == "mark":
        mark_homework()
    elif view == "worksheets":
        homework(setup.setup_bar(is_homework=True))
    else:
        grow_by_hand(setup.setup_bar())
except DataError as error:
    st.info(escape.markdown(error))
    st.button(_("Try a fresh table"), type="primary", on_click=setup.another_table)
