"""Shows charts, which `st.html` would strip of their SVG, and hears clicks on their rows."""

from collections.abc import Callable

import streamlit as st

_SCRIPT = """
export default function ({ parentElement, data, setTriggerValue }) {
  const box = parentElement.querySelector(".sketches");
  box.innerHTML = data.markup;
  box.onclick = ({ target }) => target.dataset.row && setTriggerValue("row", +target.dataset.row);
}
"""


def canvas(markup: str, key: str, on_row: Callable[[int], object] = lambda row: None) -> None:
    def hear() -> None:
        if row := st.session_state[key]["row"]:
            on_row(int(row))

    mount = st.components.v2.component(
        "sketches", html='<div class="sketches"></div>', js=_SCRIPT, isolate_styles=False
    )
    mount(key=key, data={"markup": markup}, on_row_change=hear)
