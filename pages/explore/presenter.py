"""Presenter mode: large type, no menu, and nothing that needs scrolling."""

from pathlib import Path

import streamlit as st

from pages.common import style

_SCRIPT = Path(__file__).with_name("presenter.js").read_text("utf-8")


def present() -> None:
    style.add(Path(__file__).with_name("presenter.css"))
    with st.container(key="presenter"):
        st.html(f"<script>{_SCRIPT}</script>", unsafe_allow_javascript=True)
