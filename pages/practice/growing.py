"""Growing a tree by hand: the tree so far and its rows beside the question, and then the result."""

import streamlit as st

from dtree_core.base.i18n import _
from dtree_core.draw.window import Room
from dtree_core.explanation.rows_table import rows_table
from dtree_core.model import Model
from dtree_core.teach.exercise import Exercise
from dtree_core.teach.house_rules import house_rules, stopping_rules
from dtree_core.teach.practice import Practice
from dtree_core.teach.questions import shown
from dtree_core.teach.slips import SLIPS
from dtree_core.text import escape
from dtree_core.text.document import Block, Heading, Paragraph, to_html
from dtree_core.text.numbers import percent
from dtree_core.text.phrases import together, tree_size
from pages.common import stage
from pages.common.viewer import tree_viewer
from pages.common.visitor import browser
from pages.practice.attempts import Attempt, attempt_at
from pages.practice.quiz import quiz
from pages.practice.setup import Chosen, Fresh, another_table


def grow_by_hand(setup: Fresh | Chosen) -> None:
    attempt = attempt_at(setup)
    (_result if attempt.practice.is_finished else _exercise)(attempt)


def _exercise(attempt: Attempt) -> None:
    practice, exercise = attempt.practice, attempt.exercise
    question, tree = practice.question, practice.model.grown
    to_come = [node.id for node in tree.walk()][practice.place :]
    hidden = ("undecided", "unmeasured") if tree.is_regression else "undecided"
    feature = question.column.feature if question.column else None
    rows = rows_table(question.explanation, feature, exercise.identifiers)
    options = practice.model.options
    turns_on_limits = options.is_regression or options.max_leaves or options.min_split
    if lead := together(
        exercise.setting, stopping_rules(exercise.nodes) if turns_on_limits else ""
    ):
        st.caption(escape.markdown(lead))
    asking, material = st.container(key="stage").columns([40, 60], gap="medium")
    with asking, st.container(key="quiz", gap="xsmall"):
        quiz(attempt)
        with st.container(horizontal=True, vertical_alignment="center", gap="small"):
            with st.popover(_("The rules"), icon=":material/gavel:", type="tertiary"):
                st.html(to_html([Paragraph(house_rules(exercise.nodes))]))
            if practice.moves:
                st.button(
                    _("Start over"),
                    icon=":material/replay:",
                    type="tertiary",
                    on_click=attempt.start_over,
                )
            if browser.has_anything():
                browser.forget_button(type="tertiary")
    with material, st.container(key="material", gap="xsmall"):
        stage.show_rows(rows, rows.n_lines)
        tree_viewer(
            tree,
            key="so far",
            selected=to_come[0],
            marks=dict.fromkeys(to_come, hidden),
            height=stage.tree_height(f"min(100vh - 14rem - {rows.n_lines} * var(--row), 30rem)"),
            counts_only=True,
        )


def _result(attempt: Attempt) -> None:
    practice, exercise = attempt.practice, attempt.exercise
    st.html(to_html([Heading(_("Your tree is finished")), *_summary(practice, exercise)]))
    models = {_("Your tree"): practice.model, _("The algorithm's tree"): practice.algorithms}
    for at, (column, title) in enumerate(zip(st.columns(2), models, strict=True)):
        with column, st.container(gap="xxsmall"):
            st.html(to_html([Heading(title), Paragraph(_size(models[title]), "note")]))
            tree_viewer(models[title].grown, key=f"result-{at}", room=Room(700), height=340)
    with st.container(horizontal=True):
        st.button(_("Try a fresh table"), type="primary", on_click=another_table)
        st.button(_("Start over"), icon=":material/replay:", on_click=attempt.start_over)
        browser.forget_button()


def _summary(practice: Practice, exercise: Exercise) -> list[Block]:
    counts = practice.outcomes
    tally = _("Right first time: {first} of {asked}. Right after another try: {later}.").format(
        first=counts["first_try"], later=counts["later"], asked=counts.total() - counts["skipped"]
    )
    if not practice.model.edits:
        verdict = _("It is the same as the algorithm's.")
    elif counts["insisted"]:
        verdict = _("It parts from the algorithm's where you made your own choice.")
    else:
        verdict = _(
            "It differs from the algorithm's only where there was a tie, so both are right."
        )
    pruned = _("The algorithm would go on to prune its tree.") if exercise.pruned else ""
    blocks: list[Block] = [Paragraph(together(verdict, tally, pruned), "verdict")]
    if slips := [_(SLIPS[slip].name) for slip, _n in practice.slips.most_common(3)]:
        blocks.append(Paragraph(_("To watch for: {slip}").format(slip=together(*slips))))
    return blocks


def _size(model: Model) -> str:
    if model.is_regression:
        left = shown(model.explain(), model.score() * model.grown.root.weight)
        return f"{tree_size(model.grown)} · {_('squared error {error}').format(error=left)}"
    right = _("{share} of the rows right").format(share=percent(model.accuracy()))
    return f"{tree_size(model.grown)} · {right}"
