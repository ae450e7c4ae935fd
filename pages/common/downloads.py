"""Download buttons whose files are made only on a click, in the visitor's language.

The click waits for any field that was just typed in: see downloads.js.
"""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath
from typing import Any

import streamlit as st

from dtree_core.base import i18n
from dtree_core.base.files import LESSON_ENDING
from dtree_core.base.i18n import _
from dtree_core.data.editing import with_unread_cells
from dtree_core.data.source import Source
from dtree_core.export import tables
from dtree_core.export.formats import PLAYERS
from dtree_core.lesson import Lesson
from pages.common import url
from pages.common.cache import cached
from pages.common.state import View, digits


def download(label: str, make: Callable[[], str | bytes], file_name: str, **style: Any) -> None:
    """`make` runs outside the session, so it cannot use `st` or `pages.common`."""
    language = i18n.current_language()

    def contents() -> str | bytes:
        with i18n.language(language):
            return make()

    st.download_button(label, contents, file_name, on_click="ignore", **style)


def download_menu() -> Any:
    """For the right-hand end of the controls bar. Opening it reruns the page, so that its files
    have the step that the viewer has reached."""
    return st.popover(_("Download"), icon=":material/download:", key="downloads", on_change="rerun")


def table_downloads(
    label: str,
    stem: str,
    xlsx: Callable[[], bytes],
    csv: Callable[[], bytes],
    why_no_workbook: str,
    **style: Any,
) -> None:
    """A workbook, with CSV beside it. CSV takes its place where a sheet cannot hold the table."""
    style["icon"] = ":material/download:"
    if why_no_workbook:
        download(f"{label} (CSV)", csv, f"{stem}.csv", help=why_no_workbook, **style)
    else:
        download(f"{label} (Excel)", xlsx, f"{stem}.xlsx", **style)
        download(_("As CSV"), csv, f"{stem}.csv", icon=style["icon"])


def save_table(source: Source) -> None:
    frame = cached(source, ("as typed", source.typed), lambda: with_unread_cells(source))
    makers = partial(tables.table_xlsx, frame), partial(tables.table_csv, frame)
    problem = cached(
        source, ("workbook", i18n.current_language()), partial(tables.why_no_workbook, frame)
    )
    table_downloads(_("Download"), file_name(source, ""), *makers, problem)


def file_name(source: Source, ending: str) -> str:
    """For example `file_name(source, "-rules.txt")`."""
    return PurePath(source.name).stem + ending


def save_lesson(view: View, page: str) -> None:
    saved = Lesson(view.source, view.algorithm, view.options, view.edits, page, url.page_values())
    download(_("Lesson file"), saved.to_json, file_name(view.source, LESSON_ENDING))


def wants_rows(source: Source) -> bool:
    """In a player. Only an own table is asked about."""
    return bool(source.dataset) or st.checkbox(_("With the table's rows"), key="with-rows")


def save_player(view: View, format: str, **details: Any) -> None:
    model, source = view.model, view.source
    st.caption(_("One file that steps through it in any browser, with no network"))
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        place = st.container(width="content")
        has_rows = wants_rows(source)
    details |= {"title": source.title, "rows": has_rows, "digits": digits()}
    title, ending, mime, _writer = PLAYERS[format]
    with place:
        make = partial(model.export, format, **details)
        download(_(title), make, file_name(source, ending), mime=mime)
