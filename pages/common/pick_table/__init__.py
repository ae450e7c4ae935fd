"""A table in which a click, or the arrow keys and Enter, picks a cell.

    pick_table(html, key="matrix", label=_("Confusion matrix"), on_pick=lambda row, column: ...)

`html` must be escaped already. Rows are counted below the header, and columns among the `<td>`s.
"""

from collections.abc import Callable, Hashable
from pathlib import Path

import streamlit as st

from dtree_core.base.i18n import _
from pages.common import url

PAGE_ROWS = 100
_SCRIPT = Path(__file__).with_name("pick_table.js").read_text("utf-8")
STYLESHEET = Path(__file__).with_name("pick_table.css")  # for `style.add`, once on the page


def pick_table(
    html: str,
    *,
    key: str,
    label: str,
    on_pick: Callable[[int, int], object],
    chosen: tuple[int, int | None] | None = None,
) -> None:
    """`chosen` is a cell to mark, or with no column a whole row."""

    def hear() -> None:
        if pick := st.session_state[key]["pick"]:
            on_pick(int(pick[0]), int(pick[1]))

    mount = st.components.v2.component(
        "pick_table", html='<div class="picks"></div>', js=_SCRIPT, isolate_styles=False
    )
    mount(key=key, data={"html": html, "label": label, "chosen": chosen}, on_pick_change=hear)


def page_of(count: int, about: Hashable) -> slice:
    """The part of a long list that is on show, with a widget to turn its pages."""
    pages = -(-count // PAGE_ROWS)
    if pages < 2:
        return slice(None)
    tie = url.bind("sheet", 1, url.whole_number(1, pages), about=about)
    with st.container(key="inline-sheet", width="content"):
        page = st.number_input(_("Page (of {count:,})").format(count=pages), 1, pages, **tie)
    return slice((page - 1) * PAGE_ROWS, page * PAGE_ROWS)
