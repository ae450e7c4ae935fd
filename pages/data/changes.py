"""Every change of table goes through here, so that it can fail safely and be undone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.source import Source
from dtree_core.text import escape
from pages.common import state

MOST_STEPS = 30
MOST_CELLS_KEPT = 5_000_000  # beyond the last step, which can always be undone


@contextmanager
def attempt() -> Iterator[None]:
    """If the block fails, the table stays as it was and `show_problem` says why."""
    try:
        with st.spinner(_("Reading the table…"), show_time=True):
            yield
    except DataError as error:
        st.session_state["data_problem"] = str(error)


def apply(change: Callable[[], Source]) -> None:
    with attempt():
        use(change())


def use(source: Source) -> None:
    remember()
    state.use(source)


def remember() -> None:
    history = _history()
    history.append((state.own(), state.current().source))
    while len(history) > MOST_STEPS or (len(history) > 1 and _cells(history) > MOST_CELLS_KEPT):
        del history[0]


def show_problem() -> None:
    if problem := st.session_state.pop("data_problem", None):
        st.error(escape.markdown(problem))


def undo_button() -> None:
    st.button(
        _("Undo"), icon=":material/undo:", key="undo", disabled=not _history(), on_click=_undo
    )


def _undo() -> None:
    if _history():
        # Editing a built-in table takes the place of the visitor's own, so both come back.
        for source in filter(None, _history().pop()):
            state.use(source)


def _history() -> list[tuple[Source | None, Source]]:
    return st.session_state.setdefault("data_history", [])


def _cells(history: list[tuple[Source | None, Source]]) -> int:
    sizes = {id(s.frame): s.frame.size for step in history for s in step if s}
    return sum(sizes.values())
