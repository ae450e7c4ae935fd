"""The go-between for the server and the browser's own storage. It takes no room on the page.

with browser.keeping():  # may stop the run first, to hear from the browser
    page.run()
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import streamlit as st

from dtree_core.base.i18n import LANGUAGES, _, current_language
from dtree_core.data.notices import quoted, some
from pages.common import messages, style, visitor
from pages.common.cache import forget_own
from pages.common.visitor import notes
from pages.common.visitor.store import HOURS_KEPT

LANGUAGE_COOKIE = "language"
STAY_COOKIE = "stay"  # there only if the browser has a copy: which stay on the server it is from
_SCRIPT = "\n".join(
    path.read_text("utf-8")
    for path in (
        Path(__file__).parent.with_name("downloads.js"),
        Path(__file__).parent.with_name("chart_pictures.js"),
        Path(__file__).with_suffix(".js"),
    )
)


def language() -> str:
    """The one in which this browser last saw the app."""
    remembered = visitor.cookie(LANGUAGE_COOKIE)
    return remembered if remembered in LANGUAGES else "en"


@contextmanager
def keeping() -> Iterator[None]:
    style.add(Path(__file__).with_suffix(".css"))
    place = st.container(key="go-between")
    with place:
        _stop_until_ready()
    yield
    owner = visitor.current()
    with place:
        _mount(
            notes=notes.written(owner),
            stay=owner.stay,
            heard=owner.has_heard,
            language=current_language(),
            saveChart=_("Save as a picture"),
            caughtUp=st.session_state.get("caught up"),
        )


def _stop_until_ready() -> None:
    """No page is drawn while the browser has things that the server lacks, or is to forget."""
    if "forgotten" in st.session_state:
        _mount(forget=True)
        st.stop()
    owner = visitor.current()
    stay = st.session_state.get("stay") or visitor.cookie(STAY_COOKIE) or owner.stay
    if stay != owner.stay and not owner.has_heard:
        st.session_state["asked"] = st.session_state.get("asked", 0) + 1
        _mount(ask=st.session_state["asked"])
        st.stop()
    st.session_state["stay"] = owner.stay


def has_anything() -> bool:
    owner = visitor.current()
    return bool(owner.held or owner.attempts or owner.trees)


def forget_button(key: str = "forget", **looks: Any) -> None:
    with st.popover(_("Forget my data"), icon=":material/delete:", key=f"{key}-menu", **looks):
        st.caption(
            _(
                "Your tables, files and practice attempts are removed from the server and from "
                "this browser, in all its tabs. This cannot be undone."
            ),
            width=300,
        )
        st.button(_("Forget everything"), key=key, type="primary", on_click=_forget)


def _forget() -> None:
    visitor.forget()
    forget_own()
    st.session_state["forgotten"] = True


def _mount(**data: Any) -> None:
    def note_catching_up() -> None:
        st.session_state["caught up"] = st.session_state["browser"]["catchUp"]

    cookies = {kind: visitor.named(kind) for kind in (LANGUAGE_COOKIE, STAY_COOKIE)}
    st.components.v2.component("browser", js=_SCRIPT)(
        key="browser",
        data=data | {"cookies": cookies},
        on_copy_change=_hear,
        on_full_change=_warn_of_no_room,
        on_catchUp_change=note_catching_up,
    )


def _hear() -> None:
    owner, copy = visitor.current(), st.session_state["browser"]["copy"]
    if owner.has_heard or not isinstance(copy, dict):
        return
    gone = notes.restore(owner, copy["notes"]) if copy.get("notes") else []
    owner.has_heard = True
    if gone is None:
        messages.warn(_("Some of the work that this browser kept is damaged, and was left out."))
    elif gone:
        message = _(
            "The server no longer has {names}. It lets uploads go after {hours} hours, when it "
            "is full and when it restarts. Upload again to carry on."
        )
        messages.warn(message.format(names=some(map(quoted, gone)), hours=HOURS_KEPT))


def _warn_of_no_room() -> None:
    messages.warn(_("This browser cannot keep a copy of your work. Download what you need."))
