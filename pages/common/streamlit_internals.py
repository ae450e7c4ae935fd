"""Every use of Streamlit's private parts. Check these before raising its upper bound."""

from pathlib import Path

from streamlit import file_util, runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx


def is_running() -> bool:
    """Has a server, or a test that stands in for one, already started?"""
    return runtime.exists()


def in_session() -> bool:
    """Is this thread drawing a page for a visitor?"""
    return get_script_run_ctx(suppress_warning=True) is not None


def empty_page() -> str:
    """The HTML into which every page is drawn."""
    return Path(file_util.get_static_dir(), "index.html").read_text("utf-8")


def went_back() -> bool:
    """Did the browser's Back or Forward button cause this run?"""
    context = get_script_run_ctx()
    return context is not None and context.is_history_navigation
