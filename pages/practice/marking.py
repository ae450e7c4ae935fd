"""The key and the class's answers files go in; their marks and commonest slips come out."""

import pickle
from collections.abc import Iterator
from functools import partial

import streamlit as st

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _, current_language
from dtree_core.base.limits import MAX_FILE_MB
from dtree_core.data.source import Origin
from dtree_core.export import tables
from dtree_core.teach.homework.handed_in import Named, key_in, unpacked, within_limit
from dtree_core.teach.homework.marks import Marks, mark_files
from dtree_core.teach.homework.register import read_register
from dtree_core.text import escape
from dtree_core.text.document import to_html
from pages.common import second_file
from pages.common.downloads import download, table_downloads
from pages.common.uploader import drop_zone_for_many

KEY, ANSWERS = "homework-key", "homework-answers"


def mark_homework() -> None:
    key, answers = second_file.kept(KEY), second_file.kept(ANSWERS)
    label = _("The key (key.html) and the students' answers files")
    hint, drops = _("or drop them here, loose or in a zip"), st.session_state.setdefault("drops", 0)
    drop_zone_for_many(label, f"handed-in-{drops}", _receive, hint, MAX_FILE_MB)
    if problem := st.session_state.pop("too many files", None):
        st.error(escape.markdown(problem))
    if not key and not answers:
        st.caption(_("Make the sheets under “Worksheets”, from a class list."))
        return
    bar = st.container(horizontal=True, vertical_alignment="center")
    if not key:
        st.info(_("Now add the key that was made with these sheets."))
    elif not answers:
        st.info(_("The key is here. Now add the answers files."))
    else:
        try:
            register = key.cached("register", partial(read_register, key.data))
            work = partial(mark_files, register, _handed_in())
            _show(answers.cached((key.key, current_language()), work), bar)
        except DataError as error:
            st.error(escape.markdown(error))
    bar.button(_("Forget these files"), type="tertiary", on_click=_forget)


def _show(marks: Marks, bar: st.delta_generator.DeltaGenerator) -> None:
    table, stem = marks.table, f"marks-{marks.key.batch}"
    makers = partial(tables.to_xlsx, table), lambda: tables.for_excel(tables.to_csv(table))
    with bar:
        table_downloads(_("Marks"), stem, *makers, "", type="primary")
        details, icon = lambda: tables.to_xlsx(marks.answers), ":material/download:"
        download(_("Every answer"), details, f"{stem}-answers.xlsx", icon=icon)
    st.html(f'<div class="class-marks">{to_html(marks.blocks())}</div>')
    st.dataframe(table, hide_index=True, placeholder="")


def _handed_in() -> list[Named]:
    held = second_file.kept(ANSWERS)
    return pickle.loads(held.data) if held else []  # which only `_receive` wrote


def _receive(files: list[Origin]) -> None:
    """Answers are added to those already here, and a key replaces the last."""
    st.session_state["drops"] += 1  # a new key empties the drop zone
    try:
        new = [*within_limit(each for origin in files for each in _keep_key(origin))]
        handed_in = [*within_limit([*_handed_in(), *new])]
    except DataError as error:
        st.session_state["too many files"] = str(error)
        return
    if new:
        second_file.keep(ANSWERS, Origin(ANSWERS, pickle.dumps(handed_in)))


def _keep_key(origin: Origin) -> Iterator[Named]:
    """Keeps a key that is in this file, and gives whatever else is."""
    assert isinstance(origin.file, bytes)
    if key := key_in(origin.name, origin.file):
        second_file.keep(KEY, Origin(*key))
    return (each for each in unpacked(origin.name, origin.file) if not key or each[0] != key[0])


def _forget() -> None:
    for role in (KEY, ANSWERS):
        second_file.keep(role, None)
