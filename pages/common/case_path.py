"""One case's way down a tree: lit in the picture, and told in words."""

import streamlit as st

from dtree_core.analysis.prediction.journey import journey
from dtree_core.analysis.prediction.tracing import Trace
from dtree_core.draw.window import Room
from dtree_core.text.document import Paragraph, to_html
from pages.common import state
from pages.common.viewer import tree_viewer

SMALL_TREE = 20  # nodes; in a larger one, all that is off the path is folded


def lit_tree(trace: Trace, height: str, width: float) -> None:
    on_the_way = {visit.node.id for visit in trace.visits}
    leaves = sorted(trace.leaves, key=lambda leaf: -leaf.share)
    tree_viewer(
        trace.tree,
        key="path-tree",
        marks=lambda node: "lit" if node.id in on_the_way else "muted",
        open_to=[leaf.node.id for leaf in leaves],
        room=Room(width) if trace.tree.n_nodes <= SMALL_TREE else Room(width, levels=2),
        height=height,
    )


def told(trace: Trace, remark: str = "") -> None:
    """`remark` says which case this is."""
    answer, *rest = journey(trace, state.digits())
    st.html(to_html([answer, *[Paragraph(remark)] * bool(remark), *rest]))
