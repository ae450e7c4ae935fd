"""Every change of table goes through here, so that it can fail safely and be undone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import streamlit as st

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.source import Source
from dtree_core.text import escape
from pages.common import state
from pages.common.visitor import browser, tables
from pages.common.visitor.store import without

MOST_STEPS = 30
MOST_CELLS_KEPT = 5_000_000  # beyond the last step, which can always be undone


@dataclass(frozen=True)
class _Step:
    key: str  # the table before the change
    source: Source
    copies: tuple[str, ...]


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
    with undoable(copies=True):
        state.use(source)


def add(source: Source, *, is_typed: bool = False) -> None:
    with undoable():
        state.add(source, is_typed=is_typed)


@contextmanager
def undoable(copies: bool = False) -> Iterator[None]:
    """With `copies`, a table that the block adds is only a copy to change, and Undo removes it."""
    before, listed = state.current(), state.own_tables()
    yield
    added = state.own_tables().keys() - listed.keys()
    history = _history()
    history.append(_Step(before.dataset, before.source, tuple(added) if copies else ()))
    while len(history) > MOST_STEPS or (len(history) > 1 and _cells(history) > MOST_CELLS_KEPT):
        del history[0]


def removal_buttons(view: state.View) -> None:
    key = view.dataset

    def remove() -> None:
        with undoable():
            state.choose_dataset(["play_tennis", *without(state.own_tables(), key)][-1])
            tables.remove(key)

    if key != state.FILE and key in state.own_tables():
        label = _("Remove this table")
        st.button(label, icon=":material/close:", key="remove", type="tertiary", on_click=remove)
    browser.forget_button(type="tertiary")


def show_problem() -> None:
    if problem := st.session_state.pop("data_problem", None):
        st.error(escape.markdown(problem))


def undo_button() -> None:
    st.button(
        _("Undo"), icon=":material/undo:", key="undo", disabled=not _history(), on_click=_undo
    )


def _undo() -> None:
    if _history():
        step = _history().pop()
        state.use(step.source, step.key)
        for key in step.copies:
            tables.remove(key)


def _history() -> list[_Step]:
    return st.session_state.setdefault("data_history", [])


def _cells(history: list[_Step]) -> int:
    return sum({id(step.source.frame): step.source.frame.size for step in history}.values())
