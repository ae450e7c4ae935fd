"""Every use of Streamlit's private parts. Check these before raising its upper bound."""

from collections.abc import Callable
from pathlib import Path

from streamlit import file_util, runtime
from streamlit.runtime.scriptrunner import StopException, get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequestType


def is_running() -> bool:
    """Has a server, or a test that stands in for one, already started?"""
    return runtime.exists()


def in_session() -> bool:
    """Is this thread drawing a page for a visitor?"""
    return get_script_run_ctx(suppress_warning=True) is not None


def empty_page() -> str:
    """The HTML into which every page is drawn."""
    return Path(file_util.get_static_dir(), "index.html").read_text("utf-8")


def script_of(widget: str) -> str:
    """The address of the script that draws a kind of widget, from the empty page."""
    (path,) = Path(file_util.get_static_dir(), "static", "js").glob(f"{widget}.*.js")
    return f"./static/js/{path.name}"


def went_back() -> bool:
    """Did the browser's Back or Forward button cause this run?"""
    context = get_script_run_ctx()
    return context is not None and context.is_history_navigation


def stopper() -> Callable[[], None]:
    """A function for any thread, which ends this run if its tab has closed or moved on."""
    context = get_script_run_ctx()
    requests = context.script_requests if context else None

    def stop_if_abandoned() -> None:
        if requests and requests._state is ScriptRequestType.STOP:  # noqa: SLF001
            raise StopException

    return stop_if_abandoned


def session_id() -> str:
    context = get_script_run_ctx()
    assert context is not None
    return context.session_id


def is_connected(session: str) -> bool:
    return runtime.exists() and runtime.get_instance().is_active_session(session)


def count_tabs() -> int:
    """Those that are connected now."""
    server = runtime.get_instance() if runtime.exists() else None
    sessions = getattr(server, "_session_mgr", None)  # a test's stand-in has none
    return sessions.num_active_sessions() if sessions else 0


def end_session(session: str, seconds: float = 0) -> None:
    """Frees its state, uploads, downloads and caches. Can be called from any thread."""
    server = runtime.get_instance() if runtime.exists() else None
    if running := getattr(server, "_async_objs", None):  # a test's stand-in has no event loop
        loop = running.eventloop
        loop.call_soon_threadsafe(
            loop.call_later, seconds, server and server.close_session, session
        )


def drop_upload(file_id: str) -> None:
    """Streamlit would keep an uploaded file until the session ends, even with its widget gone."""
    context = get_script_run_ctx()
    assert context is not None
    context.uploaded_file_mgr.remove_file(context.session_id, file_id)  # type: ignore[attr-defined]
