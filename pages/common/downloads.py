"""Download buttons whose files are made only on a click, in the visitor's language."""

from collections.abc import Callable
from pathlib import PurePath
from typing import Any

import streamlit as st

from dtree_core import i18n
from dtree_core.data.source import Source


def download(label: str, make: Callable[[], str | bytes], file_name: str, **style: Any) -> None:
    """`make` runs outside the session, so it cannot use `st` or `pages.common`."""
    language = i18n.current_language()

    def contents() -> str | bytes:
        with i18n.language(language):
            return make()

    st.download_button(label, contents, file_name, on_click="ignore", **style)


def file_name(source: Source, ending: str) -> str:
    """For example `file_name(source, "-rules.txt")`."""
    return PurePath(source.name).stem + ending
