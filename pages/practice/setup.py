"""What to work on: the table that the other pages show, or a fresh one from a seed."""

import hashlib
import secrets
from dataclasses import dataclass
from functools import lru_cache

import streamlit as st

from dtree_core.base.i18n import _, current_language
from dtree_core.data.editing import as_text
from dtree_core.teach.exercise import (
    MOST_COLUMNS,
    Exercise,
    make_exercise,
    own_exercise,
    require_hand_sized,
)
from dtree_core.teach.spec import ROWS, SEEDS, ExerciseSpec
from dtree_core.teach.stories import STORIES
from dtree_core.teach.worksheet import secret_seed
from dtree_core.text.phrases import rows_text
from dtree_core.text.titles import ALGORITHM_TITLES
from pages.common import state, url, visitor
from pages.common.cache import cached
from pages.common.controls import controls_bar
from pages.common.settings import AlgorithmChoice
from pages.common.state import View
from pages.common.widgets import dropdown, switch


@dataclass(frozen=True)
class Fresh:
    spec: ExerciseSpec
    seed: int

    @property
    def key(self) -> str:
        return _digest(self, self.spec.task)

    def exercise(self, most_rows: int) -> Exercise:
        return _made(self, current_language())


@dataclass(frozen=True)
class Chosen:
    view: View

    @property
    def key(self) -> str:
        """By the cells as they read, so that it is the same for a table that the browser kept."""
        source = self.view.source
        rows = source.frame[[*source.features, source.target]]
        small = len(rows) <= 1000 and rows.shape[1] <= MOST_COLUMNS + 1  # others are refused
        return _digest(
            as_text(rows).to_csv(index=False) if small else source.key, self.view.options
        )

    def exercise(self, most_rows: int) -> Exercise:
        source = self.view.source
        require_hand_sized(source.frame[source.target].count(), len(source.features), most_rows)
        key = "exercise", self.view.algorithm, self.view.options, current_language()
        return cached(source, key, lambda: own_exercise(self.view.model, source.title))


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


@lru_cache(maxsize=128)
def _made(fresh: Fresh, language: str) -> Exercise:
    return make_exercise(fresh.spec, fresh.seed)


def seed_in_link() -> int | None:
    """A link with `exercise=SEED` asks for a fresh table."""
    return url.get("exercise", None, url.whole_number(SEEDS[0], SEEDS[-1]))


def another_table() -> None:
    _open_fresh(secrets.randbelow(100_000))


def _open_fresh(seed: int) -> None:
    if seed_in_link() is None and state.current().settings.is_regression:
        url.put(regression=True)
    url.put(exercise=seed)


def _last_fresh_table() -> None:
    seeds = [
        each["seed"] for each in visitor.current().attempts.values() if each["seed"] is not None
    ]
    if seeds:
        _open_fresh(seeds[-1])
    else:
        another_table()


def table_switch() -> None:
    titles = {False: _("A table I choose"), True: _("A fresh table")}

    def choose(fresh: bool) -> None:
        return _last_fresh_table() if fresh else url.put(exercise=None)

    switch(_("Table"), titles, **url.tie("fresh", seed_in_link() is not None, choose))


def setup_bar(is_homework: bool = False) -> Fresh | Chosen:
    if (seed := seed_in_link()) is None:
        return Chosen(controls_bar(advice=False))
    stories = {"any": _("Any story")} | {key: _(story.title) for key, story in STORIES.items()}
    sizes = {count: rows_text(count) for count in ROWS}
    with st.container(key="fresh", horizontal=True, vertical_alignment="center", gap="small"):
        algorithm, task = _learner()
        story = dropdown(_("Story"), stories, 190, **url.bind("story", "any", stories))
        rows = dropdown(_("Rows"), sizes, 120, **url.bind("rows", ExerciseSpec.rows, ROWS))
        numeric = st.toggle(_("Numeric column"), **url.bind("numeric", False))
        missing = st.toggle(_("Missing values"), **url.bind("missing", False))
        with st.container(
            horizontal=True, vertical_alignment="center", gap="xsmall", width="content"
        ):
            seed = _homework_seed() if is_homework else _practice_seed(seed)
    spec = ExerciseSpec(algorithm, rows, numeric, missing, None if story == "any" else story, task)
    return Fresh(spec, seed)


def _practice_seed(seed: int) -> int:
    st.text(_("Seed"))
    tie = url.tie("exercise", seed, lambda typed: url.put(exercise=typed))
    st.number_input(_("Seed"), SEEDS[0], SEEDS[-1], label_visibility="collapsed", width=110, **tie)
    st.button(_("Another"), icon=":material/casino:", on_click=another_table)
    return seed


def _homework_seed() -> int:
    """Not the link's, or any link to the page would give the key. Nor does a projector show it."""
    owner = visitor.current()

    def choose(seed: int | None = None) -> None:
        owner.homework_seed = secret_seed() if seed is None else seed

    if owner.homework_seed is None:
        choose()
    seed = owner.homework_seed or 0
    with st.popover(_("Seed"), icon=":material/key:", key="homework-seed"):
        label = _("To make the same sheets again, type their key's seed")
        st.number_input(label, SEEDS[0], SEEDS[-1], **url.tie("homework_seed", seed, choose))
    st.button(_("Another"), icon=":material/casino:", on_click=choose)
    return seed


def _learner() -> tuple[str, str]:
    """The algorithm and the task. Regression is a fourth choice, as only CART does it."""
    settings = AlgorithmChoice(None, default="id3")
    titles = ALGORITHM_TITLES | {"regression": _("Regression")}

    def choose(choice: str) -> None:
        url.put(regression=choice == "regression" or None)
        if choice != "regression":
            settings.choose(choice)

    choice = "regression" if url.get("regression", False) else settings.algorithm
    switch(_("Algorithm"), titles, **url.tie("algorithm", choice, choose))
    return ("cart", choice) if choice == "regression" else (choice, "classification")
