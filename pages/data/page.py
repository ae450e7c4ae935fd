"""Bring a table, check how it was read, choose its target, and change it."""

from pathlib import Path

import streamlit as st

from dtree_core.base.i18n import _
from pages.common import small_tree, state, style
from pages.common.controls import controls_bar
from pages.common.roles import choose_roles
from pages.common.widgets import tabs
from pages.data import changes, classes, columns, intake, reading, rows

style.add(Path(__file__).with_name("data.css"))
state.leave_member()
view = controls_bar(upload=False, tools=changes.removal_buttons)
source = view.source
intake.ways_in(source)
with st.container():  # always there: the editor loses its cursor if its place on the page changes
    changes.show_problem()
    reading.show_unread_file()

left, right = st.columns([6, 5], gap="medium")
with left, st.container(gap="xsmall"):
    about_the_file = st.container(gap="xsmall")
    titles = {"rows": _("Rows"), "columns": _("Columns")}
    with st.container(horizontal=True, vertical_alignment="center"):
        part = tabs(_("Part of the table"), "part", titles)
        columns.show_size(source)
    if part == "rows":
        rows.show_rows(source)
    else:
        columns.show_columns(source)
    # Notices about typed cells go below, so that the cells do not move under the cursor.
    with about_the_file if source.origin else st.container(gap="xsmall"):
        reading.show_notices(source)
        reading.how_it_was_read(source)

with right:
    choose_roles(source, changes.use)
    if not source.frame[source.target].count():
        st.info(_("The tree appears here as soon as a row has a value to predict."))
    elif view.settings.is_regression and classes.wants_bands(source):
        classes.offer_bins(source)
    else:
        (classes.show_spread if view.settings.is_regression else classes.show_balance)(source)
        with st.container(horizontal=True, vertical_alignment="center"):
            small_tree.offer(view)
            classes.offer_names(view)
        classes.show_tree(view)
