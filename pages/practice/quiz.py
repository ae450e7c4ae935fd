"""The question in hand: its box, the mark, a hint and the worked answer."""

from collections.abc import Callable

import streamlit as st

from dtree_core.base.i18n import _
from dtree_core.teach import prompts
from dtree_core.text import escape, phrases
from dtree_core.text.document import Block, to_html
from pages.practice.attempts import TYPED, Attempt

_SIGNS = {"right": "✓", "wrong": "✗", "close": "≈", "unreadable": "?"}


def quiz(attempt: Attempt) -> None:
    practice, question = attempt.practice, attempt.practice.question
    st.html(
        f'<p class="place">{escape.html(phrases.place(question.explanation.node))}</p>'
        f'<h2 class="prompt">{escape.html(prompts.prompt(question))}</h2>'
    )
    _answer_form(attempt)
    mark = practice.mark
    said = f"<b>{_SIGNS[mark.result]}</b><span>{escape.html(mark.message)}</span>" if mark else ""
    st.html(f'<div class="mark {mark.result if mark else ""}" role="status">{said}</div>')
    _help_buttons(attempt)
    blocks: list[Block] = []
    if practice.is_shown:
        blocks = prompts.worked_answer(question)
    elif practice.is_hinted:
        blocks = prompts.hint(question)
    notes = [*prompts.not_asked(question), *prompts.on_room(question)]
    if not (practice.is_shown and question.asked == "winner"):
        blocks = [*blocks, *prompts.found_so_far(practice.done)]
    st.html(to_html([*blocks, *notes]))


def _answer_form(attempt: Attempt) -> None:
    practice = attempt.practice
    question, is_choice = practice.question, practice.question.is_choice
    key = f"choice-{id(practice)}-{practice.place}-{question.asked}" if is_choice else TYPED
    choices = question.choices if is_choice else []

    def answer() -> None:
        if (given := st.session_state[key]) is not None:
            practice.answer(choices[given] if is_choice else given)

    def submit() -> None:
        (practice.move_on if practice.is_settled else answer)()

    def keep_choice() -> None:
        answer()
        practice.move_on(insist=True)

    if is_choice and practice.mark and key not in st.session_state:
        st.session_state[key] = choices.index(practice.given)
    with st.form("answer", border=False), st.container(horizontal=not is_choice, gap="xsmall"):
        label = _("Your answer")
        if is_choice:
            names = [_("None: make a leaf") if c is None else escape.markdown(c) for c in choices]
            st.radio(
                label,
                range(len(names)),
                None,
                names.__getitem__,
                key=key,
                horizontal=True,
                label_visibility="collapsed",
            )
        else:
            st.text_input(
                label,
                key=key,
                max_chars=60,
                placeholder=label,
                autocomplete="off",
                label_visibility="collapsed",
            )
        action = _("Next question") if practice.is_settled else _("Check")
        st.form_submit_button(
            action, type="primary", key="submit", on_click=_once(attempt, submit), width=150
        )
        if question.asked == "winner" and practice.mistakes and not practice.is_right:
            st.form_submit_button(  # in the form, so that it gets the choice that is on show
                _("Keep my choice and see what happens"),
                icon=":material/alt_route:",
                type="tertiary",
                on_click=_once(attempt, keep_choice),
            )


def _once(attempt: Attempt, action: Callable[[], object]) -> Callable[[], None]:
    """For a click on the present question, which a double click must not pass on to the next."""
    practice, question = attempt.practice, attempt.practice.question

    def act() -> None:
        if question in practice.waiting and attempt.is_latest:
            action()
            attempt.save()
            if question not in practice.waiting:
                st.session_state[TYPED] = ""

    return act


def _help_buttons(attempt: Attempt) -> None:
    practice = attempt.practice

    def button(label: str, icon: str, action: Callable[[], object]) -> None:
        act = _once(attempt, action)
        st.button(label, icon=f":material/{icon}:", type="tertiary", on_click=act)

    with st.container(horizontal=True, gap="small"):
        if not (practice.is_hinted or practice.is_settled):
            button(_("Hint"), "lightbulb", practice.hint)
        elif not practice.is_shown:
            button(_("Show the working"), "visibility", practice.show_working)
        if not practice.question.is_decision:
            button(_("Skip the arithmetic here"), "fast_forward", practice.skip_to_winner)
