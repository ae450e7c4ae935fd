"""The first view: the two trees, and why they part."""

import streamlit as st

from dtree_core.analysis.comparison.causes import SIDES
from dtree_core.analysis.comparison.selection import shares
from dtree_core.text import escape
from pages.common.messages import plain_errors
from pages.compare import lessons
from pages.compare.matchup import Matchup, both_sides
from pages.compare.side_by_side import SideBySide


def show(matchup: Matchup) -> None:
    row, widths = st.container(), [0.5, 0.5]
    try:
        widths = shares(*matchup.comparison.models)
    finally:  # settings that fail must stay within reach
        with row:
            both_sides(matchup, widths)
    _stage(matchup, widths)


@st.fragment
@plain_errors()
def _stage(matchup: Matchup, widths: list[float]) -> None:
    both = SideBySide(matchup.source, matchup.comparison, matchup.names)
    with st.container(gap="xsmall"):
        for side, column in zip(SIDES, st.columns(widths, gap="small"), strict=True):
            with column:
                st.html(f'<b class="tree-name">{escape.html(matchup.names[side])}</b>')
                both.tree(side, share=widths[side])
        with both.panel():
            if matchup.comparison.is_same:
                lessons.suggestion()
