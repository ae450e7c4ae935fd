"""Shows pictures, which `st.html` would strip of their SVG, and hears clicks on their parts."""

from collections.abc import Callable
from typing import Any

import streamlit as st

_SCRIPT = """
export default function ({ parentElement, data, setTriggerValue }) {
  const box = parentElement.querySelector("[data-canvas]");
  const [answer, kept] = [ANSWER, structuredClone(data)];
  box.innerHTML = data.markup;
  box.onclick = ({ target }) => {
    const value = answer(target, kept);
    if (value) setTriggerValue("click", value);
  };
}
"""


def canvas(
    kind: str,
    markup: str,
    key: str,
    answer: str,
    on_click: Callable[[Any], object],
    css: str | None = None,
    **data: Any,
) -> None:
    """`answer` is a JS function of the clicked element and `data`; `on_click` gets its value.

    `kind` is the class of the box. Without `css` of its own, it has the page's styles.
    """

    def hear() -> None:
        if value := st.session_state[key]["click"]:
            on_click(value)

    box, script = f'<div class="{kind}" data-canvas></div>', _SCRIPT.replace("ANSWER", answer)
    mount = st.components.v2.component(kind, html=box, css=css, js=script, isolate_styles=bool(css))
    mount(key=key, data={"markup": markup, **data}, on_click_change=hear)
