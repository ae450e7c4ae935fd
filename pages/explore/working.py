"""The arithmetic of the current step."""

from dataclasses import replace

import streamlit as st

from dtree_core.base.i18n import _
from dtree_core.explanation.explain import Explanation
from dtree_core.explanation.questions import answer, question
from dtree_core.explanation.remarks import leaf_counts_sentence
from dtree_core.explanation.verdicts import obstacle
from dtree_core.explanation.working import (
    MAX_BARS,
    candidate_working,
    formulas_of,
    grounds,
    node_working,
    ranking,
)
from dtree_core.text import phrases
from dtree_core.text.document import Block, Heading, Paragraph, to_html
from pages.common import state, url
from pages.common.widgets import dropdown
from pages.explore import what_if
from pages.explore.position import Position

MOST_BARS_ON_A_SLIDE = 6


def panel(position: Position) -> list[Block]:
    explanation, digits = position.explanation, state.digits()
    blocks = (_givens if position.step.is_question else _arithmetic)(position, digits)
    st.html(f'<div class="working">{lead(position)}{to_html(blocks)}</div>')
    if position.shows_verdict and explanation.ranking:
        blocks += _any_candidate(position, explanation, digits)
    return blocks


def lead(position: Position) -> str:
    """The step's question and answer. They come first, so as to be in view whatever follows."""
    step, explanation = position.step, position.explanation
    blocks: list[Block] = [Heading(_title(position))]
    if step.is_question:
        blocks.append(Paragraph(question(step, explanation), "verdict"))
    else:
        blocks += [Paragraph(question(step, explanation))] * position.asking
        blocks.append(Paragraph(answer(step, explanation, state.digits()), "verdict"))
    return f'<div class="lead">{to_html(blocks)}</div>'


def _arithmetic(position: Position, digits: int) -> list[Block]:
    step, explanation = position.step, position.explanation
    blocks = node_working(explanation, digits)
    if step.stage == "verdict":
        blocks += grounds(explanation, digits, _most_bars(position))
    elif step.stage == "candidate":
        candidate = explanation.candidate(step.features[-1])
        # A slide has no room for both a long calculation and what merely accompanies it.
        is_brief = position.presenting and (
            len(step.features) > MOST_BARS_ON_A_SLIDE
            or len(candidate.branch_weights) > 3
            or candidate.missing_weights.any()
        )
        if candidate.split and candidate.known_weights.any():
            is_long = is_brief or (position.presenting and candidate.criterion.is_regression)
            working = candidate_working(candidate, digits, each_branch=not is_long)
            # What rules a column out, the last block, is already in the answer.
            blocks += working[:-1] if obstacle(candidate, digits) else working
        if not is_brief:
            blocks.append(ranking(explanation, digits, step.features, candidate.feature))
    return blocks


def _givens(position: Position, digits: int) -> list[Block]:
    """What it takes to answer the question, and no more."""
    step, explanation = position.step, position.explanation
    blocks = node_working(explanation, digits)
    if step.stage == "rows":
        return blocks[:1]
    if step.stage == "candidate" and (candidate := explanation.candidate(step.features[-1])).split:
        grid = formulas_of(candidate).branch_table(candidate, digits)  # the impurities come last
        blocks.append(replace(grid, header=grid.header[:-1], rows=[row[:-1] for row in grid.rows]))
    elif step.stage == "verdict" and step.features:
        scores = ranking(explanation, digits, step.features, most=_most_bars(position))
        places = {explanation.candidate(name).title: at for at, name in enumerate(step.features)}
        in_table_order = sorted(scores.bars, key=lambda bar: places.get(bar.label, len(places)))
        blocks.append(replace(scores, bars=in_table_order))
    return blocks


def _most_bars(position: Position) -> int:
    return MOST_BARS_ON_A_SLIDE if position.presenting else MAX_BARS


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
