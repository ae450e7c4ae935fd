"""The product's name, what it does, and the way into the lesson."""

import streamlit as st

from dtree_core.base.i18n import N_, _

NAME = N_("Decision Tree Explorer")


def masthead() -> None:
    purpose = _("Grow a tree step by step, with the reason for every split.")
    with st.container(key="masthead", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.html(f"<h1>{_(NAME)}</h1>", width="content")
        st.html(f"<p>{purpose}</p>", width="content")
        st.page_link(
            "pages/lesson/page.py",
            label=_("50-minute lesson"),
            icon=":material/arrow_forward:",
            icon_position="right",
        )
