"""The app's entry point: navigation, language and style. Start it with `dtree`."""

from functools import cache

import streamlit as st

from dtree_core.base import i18n
from dtree_core.base.i18n import LANGUAGES, N_, _
from pages.common import address_bar, head_start
from pages.common.starlette_internals import keep_uploads_in_memory, naming_browsers
from pages.common.streamlit_internals import in_session, is_running

PAGES = {  # in the order in which one would learn them
    "lesson": N_("Lesson"),
    "entropy": N_("Entropy lab"),
    "explore": N_("Explore"),
    "practice": N_("Practice"),
    "compare": N_("Compare"),
    "prune": N_("Prune"),
    "evaluate": N_("Evaluate"),
    "ensembles": N_("Ensembles"),
    "predict": N_("Predict"),
    "data": N_("Data"),
}


def show_page() -> None:
    head_start.importing().join()
    from pages.common import masthead, messages, state, style, url
    from pages.common.visitor import browser

    is_new = "spoken" not in st.session_state
    spoken = st.session_state.setdefault("spoken", browser.language())
    st.set_page_config(layout="wide", page_icon=style.ICON)
    st.logo(style.ICON)
    pages = {
        name: st.Page(
            f"pages/{name}/page.py", title=_(title), url_path=name, default=name == "explore"
        )
        for name, title in PAGES.items()
    }
    page = st.navigation(list(pages.values()), position="top")
    here = page.url_path or "explore"
    url.arrive(here, page.url_path)
    with browser.keeping(), messages.plain_errors():
        if is_new and spoken != "en" and not url.was_linked("lang"):
            url.put(lang=spoken)
        if (destination := state.destination()) in pages.keys() - {here}:
            url.switch_page(pages[str(destination)], str(destination))
        style.add(style.BASE)
        choose_language()
        state.complete_link()
        st.set_page_config(page_title=f"{page.title} · {_(masthead.NAME)}")
        page.run()


def choose_language() -> None:
    from pages.common import url, widgets

    language = url.get("lang", "en", LANGUAGES)
    if language != i18n.current_language():
        st.session_state["spoken"] = language
        st.rerun()  # the menu is already drawn, in the other language
    with st.container(key="language"):
        widgets.tabs("Language · 语言", "lang", LANGUAGES, size="small")


def main() -> None:
    show_page()
    start_compiling()


@cache
def start_compiling() -> None:
    """Once, and only when the first screen is out."""
    from dtree_core.warm_up import warm_up

    warm_up()


def visitors_language() -> str:
    return st.session_state.get("spoken", "en") if in_session() else "en"


head_start.importing()
keep_uploads_in_memory()
i18n.follow(visitors_language)
app = st.App(main, routes=[address_bar.route()], middleware=[naming_browsers()])

if __name__ == "__main__":
    if is_running():  # run as a script, as Streamlit's AppTest does
        show_page()
    else:
        app.run()
