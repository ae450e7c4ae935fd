"""Whose browser this is, and what is kept for it between sessions.

    visitor.current().attempts  # the same after a reload, and in another tab

`store` is the server's memory, `notes` the browser's own copy, and `browser` the go-between.
"""

import secrets
import threading
import time
from functools import cache

import streamlit as st

from pages.common import streamlit_internals
from pages.common.starlette_internals import NAME_COOKIE, cookie_name
from pages.common.visitor.store import Store, Visitor

SECONDS_TO_RECONNECT = 100  # before Streamlit drops a session, which it does without emptying it
SECONDS_IF_HEAVY = 2  # a session holds its trees; the tables stay in the store

_store = Store()
_sessions: dict[str, tuple[str, float]] = {}  # whose each is, and when it was last connected
_has_grown = threading.Event()


def current() -> Visitor:
    _start_tidying()
    _sessions[streamlit_internals.session_id()] = _name(), time.monotonic()
    return _store.visitor(_name())


def has_grown() -> None:
    """Have the store brought back within its bounds, without making the visitor wait."""
    _has_grown.set()


def forget() -> None:
    """Empty the store of this visitor, and end the sessions of all their tabs."""
    this = streamlit_internals.session_id()
    _store.forget(_name())
    for session, (name, _connected) in _sessions.copy().items():
        if name == _name() and session != this:
            streamlit_internals.end_session(session)
    streamlit_internals.end_session(this, seconds=3)  # it has yet to tell the browser
    st.session_state.clear()


def cookie(kind: str) -> str:
    """As it was when this tab connected."""
    return st.context.cookies.to_dict().get(named(kind), "")


def named(kind: str) -> str:
    return cookie_name(kind, st.context.headers.get("host", ""))


def _name() -> str:
    """A browser that refuses cookies is remembered for as long as its session lasts."""
    if "visitor" not in st.session_state:
        st.session_state["visitor"] = cookie(NAME_COOKIE) or secrets.token_urlsafe(32)
    return st.session_state["visitor"]


@cache
def _start_tidying() -> None:
    def tidy() -> None:
        while True:
            _has_grown.wait(timeout=SECONDS_IF_HEAVY)
            _has_grown.clear()
            _store.tidy()
            _end_left_sessions()

    threading.Thread(target=tidy, name="tidy visitors", daemon=True).start()


def _end_left_sessions() -> None:
    now = time.monotonic()
    for session, (name, connected) in _sessions.copy().items():
        if streamlit_internals.is_connected(session):
            _sessions[session] = name, now
        elif now - connected > (
            SECONDS_IF_HEAVY if _store.is_heavy(name) else SECONDS_TO_RECONNECT
        ):
            streamlit_internals.end_session(session)
            del _sessions[session]
