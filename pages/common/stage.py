"""A tree, its rows and its working on one screen, be it a projector's or a phone's.

Make the columns in `st.container(key="stage")`, and the working in one whose key starts "sheet".
"""

from pathlib import Path

import streamlit as st

from dtree_core.base.i18n import _
from dtree_core.explanation import rows_table
from dtree_core.explanation.rows_table import RowsTable

STYLESHEET = rows_table.STYLESHEET + Path(__file__).with_name("stage.css").read_text("utf-8")


def tree_height(beside: str = "var(--stage)") -> str:
    """`beside` is the height next to the working. A phone stacks the two, and has its own."""
    return f"var(--stacked-tree, max(17rem, {beside}))"


def show_rows(rows: RowsTable, lines: int) -> None:
    """In view on a wide screen. On a phone it is a sheet that the browser opens at a tap."""
    show, hide = _("Show the table"), _("Hide the table")
    st.html(
        f'<button class="to-rows" popovertarget="rows">{show}</button>'
        f'<div id="rows" popover style="--lines: {lines}">{rows.html}'
        f'<button class="to-rows" popovertarget="rows">{hide}</button></div>'
    )
