"""Messages for the visitor. They are plain text, and may quote users' data."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from dtree_core.base.errors import DataError
from dtree_core.text import escape
from pages.common import url


def warn(text: object) -> None:
    """Can be called from anywhere, callbacks included, as it takes no place on the page."""
    st.session_state.setdefault("warnings", []).append(str(text))


@contextmanager
def if_interrupted(text: str) -> Iterator[None]:
    """Around long work, which any click cuts short. The run that takes over then says so."""
    warn(text)
    yield
    st.session_state["warnings"] = [each for each in st.session_state["warnings"] if each != text]


def show_warnings() -> None:
    for text in dict.fromkeys([*st.session_state.pop("warnings", []), *url.refusals()]):
        st.toast(escape.markdown(text), icon=":material/info:", duration="infinite")


@contextmanager
def plain_errors() -> Iterator[None]:
    """Show bad input as one sentence, then carry on after the block.

    Every page runs inside one. Put `@plain_errors()` under each `@st.fragment`, as fragments
    rerun alone. The outermost one ends the run, and so writes the address.
    """
    with url.one_run():
        try:
            yield
        except DataError as error:
            st.error(escape.markdown(error))
        show_warnings()
