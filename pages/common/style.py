"""Style sheets. `style.add(Path(__file__).with_name("mine.css"))` adds a page's own."""

from pathlib import Path

import streamlit as st

from dtree_core.base.colours import ACCENT

BASE = Path(__file__).with_name("style.css")  # on every page
ICON = Path(__file__).with_name("icon.svg").read_text("utf-8")


def add(sheet: Path | str) -> None:
    """The word ACCENT in a sheet stands for that colour."""
    rules = sheet.read_text("utf-8") if isinstance(sheet, Path) else sheet
    st.html(f"<style>{rules.replace('ACCENT', ACCENT)}</style>")
