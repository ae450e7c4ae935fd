"""The arithmetic of the current step."""

import streamlit as st

from dtree_core.base.i18n import _
from dtree_core.explanation.explain import Explanation
from dtree_core.explanation.working import (
    candidate_working,
)
from dtree_core.text.document import Block, to_html
from pages.common import state, url
from pages.common.widgets import dropdown
from pages.explore import what_if
from pages.explore.position import Position


def panel(position: Position) -> list[Block]:
    explanation, digits = position.explanation, state.digits()
    blocks = position.working.body
    st.html(f'<div class="working">{lead(position)}{to_html(blocks)}</div>')
    if position.shows_verdict and explanation.ranking:
        blocks += _any_candidate(position, explanation, digits)
    return blocks


def lead(position: Position) -> str:
    """The step's question and answer. They come first, so as to be in view whatever follows."""
    return f'<div class="lead">{to_html(position.working.lead)}</div>'


def _any_candidate(position: Position, explanation: Explanation, digits: int) -> list[Block]:
    titles = {candidate.feature: candidate.title for candidate in explanation.ranking}
    first = (explanation.chosen or explanation.ranking[0]).feature
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(f"**{_('The arithmetic for')}**", width="content")
        tie = url.bind("candidate", first, titles, about=(position.key, position.node.id))
        feature = dropdown(_("The arithmetic for"), titles, 220, **tie)
        what_if.tied_rivals(position)
    blocks = candidate_working(explanation.candidate(feature), digits)
    st.html(to_html(blocks))
    return blocks
