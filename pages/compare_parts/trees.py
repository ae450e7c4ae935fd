"""The first view: the two trees, and why they part."""

import streamlit as st

from dtree_core.analysis.causes import SIDES
from dtree_core.render import escape
from pages.common.messages import plain_errors
from pages.compare_parts import lessons
from pages.compare_parts.scene import Scene, both_sides
from pages.compare_parts.stage import Stage, shares


def show(scene: Scene) -> None:
    row, widths = st.container(), [0.5, 0.5]
    try:
        widths = shares(*scene.comparison.models)
    finally:  # settings that fail must stay within reach
        with row:
            both_sides(scene, widths)
    _stage(scene, widths)


@st.fragment
@plain_errors()
def _stage(scene: Scene, widths: list[float]) -> None:
    stage = Stage(scene.source, scene.comparison, scene.names)
    with st.container(gap="xsmall"):
        for side, column in zip(SIDES, st.columns(widths, gap="small"), strict=True):
            with column:
                st.html(f'<b class="tree-name">{escape.html(scene.names[side])}</b>')
                stage.tree(side, share=widths[side])
        with stage.panel():
            if scene.comparison.is_same:
                lessons.suggestion()
