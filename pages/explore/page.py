"""Step through the growth of a tree, with the working behind every decision."""

import streamlit as st

from dtree_core.base.errors import DataError
from dtree_core.draw.window import Room
from dtree_core.explanation.rows_table import rows_table
from dtree_core.text import escape
from dtree_core.text.document import STYLESHEET
from dtree_core.text.phrases import tree_size
from dtree_core.tree.nodes import Tree
from pages.common import stage, state, style
from pages.common.controls import controls_bar, link_to_data_page
from pages.common.masthead import masthead
from pages.common.messages import plain_errors
from pages.common.viewer import tree_viewer
from pages.explore import panels, toolbar
from pages.explore.position import Position


@st.fragment
@plain_errors()
def show(view: state.View) -> None:
    position = Position(view)
    left, right = st.container(key="stage").columns([56, 44], gap="small")
    with left, st.container(gap="xsmall"):
        rows = rows_table(position.explanation, position.topic, view.source.identifiers)
        lines = rows.n_lines if rows.n_lines <= 11 else 6  # a long table scrolls anyway
        tree_viewer(
            position.tree,
            key="tree",
            selected=position.node.id,
            stepper=position.stepper,
            marks=position.marks,
            caption=size_of(position),
            room=Room(levels=levels_for(position.tree, lines)),
            height=stage.tree_height(f"var(--stage) - {lines} * var(--row) - 0.8rem"),
        )
        stage.show_rows(rows, lines)
    with right, st.container(key="side", gap="xsmall"):
        panels.show(position)


def levels_for(tree: Tree, lines: int) -> int:
    """One more where that shows the whole tree. A mean makes a node taller."""
    levels = 4 if tree.is_regression else 5
    return levels + (tree.depth == levels and lines == 6)


def size_of(position: Position) -> str:
    """Held back while stepping, as it would give the ending away."""
    if position.stepper.reach < len(position.steps) - 1:
        return ""
    return tree_size(position.tree)


style.add(STYLESHEET)
style.add(stage.STYLESHEET)
masthead()
try:
    show(controls_bar(extras=toolbar.show))
except DataError as error:  # the table gives no tree, as when its target holds dates
    st.error(escape.markdown(error))
    link_to_data_page()
