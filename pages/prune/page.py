"""Step through pruning, and see what overfitting looks like."""

from importlib import import_module
from pathlib import Path

import streamlit as st

from dtree_core.base.i18n import _
from dtree_core.text.document import STYLESHEET
from pages.common import stage, style
from pages.common.controls import controls_bar
from pages.common.downloads import download_menu, save_lesson, save_player
from pages.common.state import View
from pages.common.widgets import tabs
from pages.prune import examples


def downloads(view: View) -> None:
    if (menu := download_menu()).open:
        with menu:
            save_player(view, "pruning")
            st.caption(_("This view with its table, to upload again later"))
            save_lesson(view, "prune")


style.add(STYLESHEET)
style.add(stage.STYLESHEET)
style.add(Path(__file__).with_name("prune.css"))
examples.open_on_arrival()
view = controls_bar(tools=downloads)
panels = {"steps": _("Step by step"), "overfitting": _("Overfitting"), "bound": _("The bound U")}
with st.container(key="methods", horizontal=True, vertical_alignment="center", gap="small"):
    panel = tabs(_("Panel"), "panel", panels)
    # A panel is loaded when it is first opened, which keeps Plotly off the first screen.
    part = import_module(f"pages.prune.{panel}")
    part.tools(view)
    st.space("stretch")
    examples.menu()
part.show(view)
