"""From ID3 to C4.5, one rule at a time: each tree beside the one before it."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtree_core.analysis.comparison import summary as words
from dtree_core.analysis.comparison.causes import LEFT, RIGHT
from dtree_core.analysis.comparison.ladder import LadderEntry, ladder, no_ladder
from dtree_core.analysis.comparison.mechanisms import in_sentence
from dtree_core.analysis.evaluation.chance import FEW_ROWS
from dtree_core.base.i18n import _, listed
from dtree_core.options import PRESETS
from dtree_core.text import escape
from dtree_core.text.document import Block, Grid, Heading, Paragraph, to_html
from dtree_core.text.numbers import percent
from dtree_core.text.phrases import together
from pages.common import state
from pages.common.cache import cached
from pages.common.messages import plain_errors
from pages.common.stepper import Stepper
from pages.compare import lessons, scores
from pages.compare.matchup import Matchup
from pages.compare.side_by_side import SideBySide, on_own_rows, show_tree


@st.fragment
@plain_errors()
def show(matchup: Matchup) -> None:
    if matchup.view.options.is_regression:
        return lessons.only_for_classes(no_ladder(), "ladder")
    source = matchup.source
    entries = cached(
        source,
        "ladder",
        lambda: ladder(state.fitted(source, PRESETS["id3"])),
        _("Growing a tree for each rule…"),
    )
    stepper = Stepper(len(entries), about=matchup.view.dataset)
    with st.container(key="ladder", gap="xsmall"):
        with st.container(key="rungs", horizontal=True, gap="xsmall"):
            blanks = [_card(matchup, entry, at, stepper) for at, entry in enumerate(entries)]
        _step(matchup, entries, stepper)
        # Last, so that the trees do not wait for it. On a few rows it would only be noise.
        if len(source.frame) >= FEW_ROWS and scores.is_wanted(matchup):
            for entry, blank in zip(entries, blanks, strict=True):
                score = scores.score(matchup, entry.model)
                blank.caption(_("{accuracy} on new rows").format(accuracy=percent(score.accuracy)))


def _card(matchup: Matchup, entry: LadderEntry, at: int, stepper: Stepper) -> DeltaGenerator:
    """Returns the blank for its cross-validated accuracy."""
    size = f"{words.leaves(entry.model)} · {on_own_rows(matchup.source, entry.model)}"
    lines = [f"{at + 1}. {words.rule_title(entry.step)}", size, words.step_effect(entry)]
    title, size, effect = map(escape.markdown, lines)
    kind = "busy" if entry.changed else "idle" if at else "first"
    with st.container(key=f"rung-{at}-{kind}", gap=None):
        st.button(
            f"**{title}**  \n{size}  \n*{effect}*",
            key=f"step-{at}",
            type="primary" if at == stepper.step else "secondary",
            width="stretch",
            wrap=True,
            on_click=stepper.go,
            args=(at,),
        )
        return st.empty()


def _step(matchup: Matchup, entries: list[LadderEntry], stepper: Stepper) -> None:
    at, entry = stepper.step, entries[stepper.step]
    before, after = (_("Tree {number}").format(number=number) for number in (at, at + 1))
    both = entry.change and SideBySide(matchup.source, entry.change, (before, after))
    left, right = st.columns(2, gap="small")
    with left, st.container(gap=None):
        if both:
            title = _("{left} (left) to {right} (right).").format(left=before, right=after)
            st.html(f'<p class="lead"><b>{escape.html(title)}</b> {_about(entry, entries)}</p>')
            with st.container(key="before"):
                both.tree(LEFT, levels=3)
        else:
            _introduction(entries)
    with right:
        if both:
            both.tree(RIGHT, levels=3, stepper=stepper)
        else:
            show_tree(matchup.source, entry.model, RIGHT, levels=5, stepper=stepper)
    if both:
        both.panel()


def _about(entry: LadderEntry, entries: list[LadderEntry]) -> str:
    end = _("With that, it is C4.5.") if entry is entries[-1] else ""
    return escape.html(together(words.step_help(entry.step), end))


def _introduction(entries: list[LadderEntry]) -> None:
    changing = [in_sentence(words.rule_title(entry.step)) for entry in entries if entry.changed]
    if changing:
        summary = _("On this table, the tree is changed by: {rules}.").format(
            rules=listed(changing)
        )
    else:
        summary = _("On this table, none of them changes the tree.")
    rules = [(words.rule_title(entry.step), words.step_help(entry.step)) for entry in entries]
    blocks: list[Block] = [
        Heading(_("From ID3 to C4.5")),
        Paragraph(_("Each step turns on one more rule, and the last is exactly C4.5.")),
        Paragraph(summary, "verdict"),
        Grid((_("Step"), _("What it does")), rules, text_columns=(0, 1)),
        Paragraph(
            _("Each card gives the leaves and the training accuracy after its step."), "note"
        ),
    ]
    st.html(to_html(blocks))
    if not changing:
        lessons.suggestion()
