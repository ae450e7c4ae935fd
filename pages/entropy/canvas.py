"""Shows the lab's pictures, which `st.html` would strip of their SVG, and hears clicks on balls."""

from collections.abc import Callable, Sequence

import streamlit as st

from dtree_core.analysis.entropy.scenes import STYLESHEET

_SCRIPT = """
export default function ({ parentElement, data, setTriggerValue }) {
  const stage = parentElement.querySelector(".lab");
  const left = [...data.left];  // kept here, so that quick clicks add up before Python answers
  stage.innerHTML = data.markup;
  stage.onclick = ({ target }) => {
    if (!target.dataset.move) return;
    left[target.dataset.class] += Number(target.dataset.move);
    target.style.visibility = "hidden";
    setTriggerValue("move", left);
  };
}
"""


def canvas(
    markup: str,
    key: str,
    left: Sequence[float] = (),
    on_move: Callable[[list[float]], object] = lambda left: None,
) -> None:
    """`left` counts the balls in the left branch, and `on_move` is told what they have become."""

    def hear() -> None:
        if moved := st.session_state[key]["move"]:
            on_move(moved)

    mount = st.components.v2.component(
        "lab", html='<div class="lab"></div>', css=STYLESHEET, js=_SCRIPT
    )
    mount(key=key, data={"markup": markup, "left": left}, on_move_change=hear)
