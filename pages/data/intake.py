"""The ways a table comes in: uploaded, pasted or typed. And the way out."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from dtree_core.base.i18n import _
from dtree_core.data.editing import blank_table
from dtree_core.data.source import Origin, Source
from dtree_core.lesson import is_lesson, read_lesson
from pages.common import downloads, state, url
from pages.common.uploader import drop_zone
from pages.data import changes, reading


def ways_in(source: Source) -> None:
    # New keys empty the widgets and close their menus once a table has come in.
    turn = st.session_state.setdefault("intake_turn", 0)
    with st.container(key="intake", horizontal=True, vertical_alignment="center", gap="xsmall"):
        drop_zone(
            _("Upload a table"),
            label_visibility="collapsed",
            key=f"table-file-{turn}",
            receive=partial(_take, _open),
        )
        with st.popover(_("Paste"), icon=":material/content_paste:", key=f"paste-menu-{turn}"):
            label = _("Copy the cells from a spreadsheet, with their column names, and paste here.")
            _text_form(f"pasted-{turn}", label, _("Use this table"), _paste, lines=True)
        with st.popover(_("New table"), icon=":material/add:", key=f"new-menu-{turn}"):
            label = _("Column names, with commas between them and the class last")
            _text_form(f"names-{turn}", label, _("Start typing"), _start_typing, lines=False)
        changes.undo_button()
        downloads.save_table(source)


def _take(receive: Callable[[Any], None], given: Origin | str | None) -> None:
    if given:
        st.session_state["intake_turn"] += 1
        url.put(part=None)
        receive(given)


def _text_form(key: str, label: str, action: str, receive: Callable, lines: bool) -> None:
    with st.form(f"{key}-form", border=False, width=460):
        if lines:
            st.text_area(label, key=key, height=220)
        else:
            st.text_input(label, key=key, placeholder=_("Outlook, Wind, Play"))
        st.form_submit_button(
            action, type="primary", on_click=lambda: _take(receive, st.session_state.get(key))
        )


def _open(file: Origin) -> None:
    if not is_lesson(file.name):
        return reading.try_reading(file)
    with changes.attempt(), changes.undoable():
        state.open_lesson(read_lesson(file.file))


def _paste(text: str) -> None:
    data = text.encode(errors="replace")
    reading.try_reading(Origin(_("pasted"), data, {"encoding": "utf-8"}), is_typed=True)


def _start_typing(text: str) -> None:
    names = [name for name in re.split(r"[,，、;；\t]", text) if name.strip()]
    with changes.attempt():
        table = blank_table(names if len(names) > 1 else text.split(), _("typed"))
        changes.add(table, is_typed=True)
