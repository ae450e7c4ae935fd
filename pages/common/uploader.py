"""The one drop zone for files. Streamlit's own words in it are always English, so ours show."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

from dtree_core.base.i18n import _
from dtree_core.base.limits import MAX_FILE_MB
from dtree_core.data.source import Origin
from pages.common import streamlit_internals, style


def drop_zone(
    label: str, key: str, receive: Callable[[Origin], None], lessons: bool = True, **looks: Any
) -> None:
    """Takes a table or, with `lessons`, a lesson file. Give it a new `key` after each."""

    def hand_over() -> None:
        for file in _still_there([st.session_state[key]]):
            streamlit_internals.drop_upload(file.file_id)
            receive(Origin(file.name, file.getvalue()))

    if lessons:
        hint = _("or drop it here: CSV, Excel, ARFF, text or a lesson file")
    else:
        hint = _("or drop it here: CSV, Excel, ARFF or text")
    _reword(key, _("Choose a file"), hint)
    # Any ending is let in: the reader goes by the contents, and says in words what is wrong.
    st.file_uploader(label, key=key, on_change=hand_over, max_upload_size=MAX_FILE_MB, **looks)


def drop_zone_for_many(
    label: str, key: str, receive: Callable[[list[Origin]], None], hint: str, most_mb: int
) -> None:
    def hand_over() -> None:
        if files := _still_there(st.session_state[key] or []):
            for file in files:
                streamlit_internals.drop_upload(file.file_id)
            receive([Origin(file.name, file.getvalue()) for file in files])

    _reword(key, _("Choose files"), hint)
    limits: dict[str, Any] = {"accept_multiple_files": True, "max_upload_size": most_mb}
    st.file_uploader(label, key=key, on_change=hand_over, **limits)


def _still_there(files: list[Any]) -> list[Any]:
    """A click during the long run after an upload sends the file again, though it is dropped."""
    return [file for file in files if hasattr(file, "getvalue")]


def _reword(key: str, action: str, hint: str) -> None:
    style.add(Path(__file__).with_suffix(".css"))
    style.add(f'.st-key-{key} {{ --action: "{action}"; --hint: "{hint}"; }}')
