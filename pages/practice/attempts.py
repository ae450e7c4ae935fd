"""An attempt at each exercise. What is kept is the student's moves, which are played again."""

from dataclasses import dataclass

import streamlit as st

from dtree_core.base import i18n
from dtree_core.explanation.rows_table import MOST_ROWS
from dtree_core.teach.exercise import Exercise
from dtree_core.teach.practice import Practice
from pages.common import visitor
from pages.common.visitor.store import without
from pages.practice.setup import Chosen, Fresh

MOST_MOVES = 2_000
TYPED = "typed answer"  # one box for all the questions, so that it keeps the cursor


@dataclass(frozen=True)
class Attempt:
    key: str
    seed: int | None
    language: str
    exercise: Exercise
    practice: Practice

    @property
    def is_latest(self) -> bool:
        """False once another tab has moved on, or the student has started over."""
        saved = visitor.current().attempts.get(self.key, {"moves": []})
        return saved["moves"] == self.practice.moves[:MOST_MOVES]

    def save(self) -> None:
        moves = self.practice.moves[:MOST_MOVES]
        saved = {"language": self.language, "seed": self.seed, "moves": moves}
        visitor.current().keep_attempt(self.key, saved)

    def start_over(self) -> None:
        owner = visitor.current()
        owner.attempts = without(owner.attempts, self.key)


def attempt_at(setup: Fresh | Chosen) -> Attempt:
    """Where the student left off, in this tab or another."""
    key = setup.key
    # A fresh table's words follow the language, but not at the cost of the work done on it.
    unbegun = {"language": i18n.current_language(), "moves": []}
    saved = visitor.current().attempts.get(key, unbegun)
    language, moves = saved["language"], saved["moves"]
    attempt: Attempt | None = st.session_state.get("attempt")
    if attempt and (attempt.key, attempt.language) == (key, language) and attempt.is_latest:
        return attempt
    with i18n.language(language):
        exercise = setup.exercise(MOST_ROWS)
    practice = Practice(exercise.model)
    practice.replay(moves[:MOST_MOVES])
    seed = setup.seed if isinstance(setup, Fresh) else None
    attempt = st.session_state["attempt"] = Attempt(key, seed, language, exercise, practice)
    if practice.moves != moves:
        attempt.save()
    is_typed = not practice.is_finished and not practice.question.is_choice
    st.session_state[TYPED] = (is_typed and practice.given) or ""
    return attempt
