"""The one question about a new table: what to predict, and what to leave out."""

from collections.abc import Callable

import streamlit as st

from dtree_core.base.i18n import _
from dtree_core.data.source import Source
from pages.common import state, url


def choose_roles(source: Source, use: Callable[[Source], None] = state.use) -> None:
    """Framed, and with a button, until the file's owner has answered."""
    names = list(source.frame.columns)
    ignored = [name for name in source.ignore if name != source.weights]
    with st.container(
        key="roles", border=not source.is_settled, horizontal=True, vertical_alignment="bottom"
    ):
        st.selectbox(
            _("What should the tree predict?"),
            names,
            width=215,
            **url.tie("target", source.target, lambda name: use(source.with_target(name))),
        )
        st.multiselect(
            _("Columns to ignore"),
            [name for name in names if name not in (source.target, source.weights)],
            placeholder=_("Every column is used"),
            wrap=True,
            **url.tie("ignore", ignored, lambda new: use(source.with_ignore(new))),
        )
        if not source.is_settled:
            st.button(_("OK"), key="settle", type="primary", on_click=state.settle)
