"""Renaming the classes changes the table, and so every page, and leaves the tree as it is."""

from collections.abc import Callable

import streamlit as st

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.class_names import new_names, options_renamed
from dtree_core.data.editing import with_class_names
from dtree_core.data.source import Source
from dtree_core.data.table import encode_target
from dtree_core.text import escape
from pages.common import messages, state, url
from pages.common.cache import cached
from pages.common.state import View

MOST_FIELDS = 30


def can_rename(view: View) -> bool:
    return not view.settings.is_regression and len(_classes(view.source)) <= MOST_FIELDS


def form(view: View, use: Callable[[Source], object] = state.use) -> None:
    source = view.source
    keys = {name: f"class-{source.key}-{at}" for at, name in enumerate(_classes(source))}

    def rename() -> None:
        typed = {name: st.session_state[key] for name, key in keys.items()}
        try:
            changed = new_names(source.frame, source.target, typed)
        except DataError as error:
            return messages.warn(error)
        if any(old != new for old, new in changed.items()):
            _keeping_the_tree(view, changed, use)

    with st.form("class-names", border=False):
        with st.container(horizontal=True, gap="xsmall"):
            for name, key in keys.items():
                st.text_input(
                    escape.markdown(f"{source.target} = {name}"), name, key=key, width=130
                )
        st.form_submit_button(_("Rename"), on_click=rename)


def _keeping_the_tree(view: View, changed: dict[str, str], use: Callable[[Source], object]) -> None:
    """A changed table would otherwise lose the edits and the options that were tuned for it."""
    edits, tuned = view.edits, url.get("tuned", None, str)
    use(with_class_names(view.source, changed))
    changes = options_renamed(view.options, changed).changes_from(view.settings.preset)
    url.put(class_weights=None)
    state.current().settings.choose(view.algorithm, **changes)
    url.put(tuned=tuned)
    state.set_edits(edit.with_class_names(changed) for edit in edits)


def _classes(source: Source) -> tuple[str, ...]:
    return cached(source, "classes", lambda: encode_target(source.frame[source.target])[0].names)
