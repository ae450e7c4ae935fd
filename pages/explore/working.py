"""The arithmetic of the current step."""

from dataclasses import replace

import streamlit as st

from dtree_core.base.i18n import _
from dtree_core.explanation import arithmetic
from dtree_core.explanation.explain import Explanation
from dtree_core.explanation.remarks import leaf_counts_sentence
from dtree_core.explanation.verdicts import figure_name
from dtree_core.explanation.working import candidate_working, node_working, ranking, verdict_working
from dtree_core.text import phrases
from dtree_core.text.document import Block, Heading, Paragraph, to_html
from pages.common import state, url
from pages.common.widgets import dropdown
from pages.explore import what_if
from pages.explore.position import Position


def panel(position: Position) -> list[Block]:
    step, explanation, digits = position.step, position.explanation, state.digits()
    blocks = [Heading(_title(position)), *node_working(explanation, digits)]
    if step.is_question:
        blocks = blocks[: 2 if step.stage == "rows" else None] + _question(position, digits)
    elif step.stage == "candidate":
        candidate = explanation.candidate(step.features[-1])
        blocks += [Heading(candidate.title), *candidate_working(candidate, digits)]
        blocks.append(ranking(explanation, digits, step.features, candidate.feature))
    elif step.stage == "verdict":
        blocks += verdict_working(explanation, digits)
    st.html(to_html(blocks))
    if position.shows_verdict and explanation.ranking:
        blocks += _any_candidate(position, explanation, digits)
    return blocks


def _title(position: Position) -> str:
    """A leaf is named as Weka prints it, where the working goes on to explain that."""
    node, place = position.node, phrases.place(position.node)
    if position.shows_verdict and node.is_leaf and leaf_counts_sentence(node):
        return f"{place}: {node.label} {phrases.leaf_counts(node)}"
    return place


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


def _question(position: Position, digits: int) -> list[Block]:
    step, explanation = position.step, position.explanation
    if step.stage == "rows":
        impurity = _(explanation.criterion.impurity_name)
        question = _("What is the {impurity} of the rows at this node?").format(impurity=impurity)
        return [] if explanation.node.is_empty else [Paragraph(question, "verdict")]
    if step.stage == "verdict":
        scores = [ranking(explanation, digits, step.features)] if step.features else []
        return [Paragraph(_("Which test wins here, or is this a leaf?"), "verdict"), *scores]
    candidate = explanation.candidate(step.features[-1])
    question = _("What is the {score} of {test}?").format(
        score=figure_name(explanation), test=candidate.title
    )
    blocks: list[Block] = [Heading(candidate.title)]
    if candidate.split:  # the counts, without the impurities in the last column
        grid = arithmetic.branch_table(candidate, digits)
        blocks.append(replace(grid, header=grid.header[:-1], rows=[row[:-1] for row in grid.rows]))
    return [*blocks, Paragraph(question, "verdict")]
