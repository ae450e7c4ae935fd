"""The lessons. A lesson only sets the controls, and is shown for as long as they stay so."""

import streamlit as st

from dtree_core.analysis.comparison.lessons import COMPARE_LESSONS, CompareLesson
from dtree_core.base.i18n import _
from dtree_core.data.catalogue import DATASETS
from dtree_core.data.source import from_dataset
from dtree_core.options import options_for
from dtree_core.text import escape
from pages.common import state, url
from pages.compare.matchup import Matchup, sides

FIRST = "id"


def open_lesson(name: str | None, view: str = "") -> None:
    if name is None:
        return
    lesson = COMPARE_LESSONS[name]
    if not _is_on_table(state.current(), lesson):  # or the edits made on it would go
        state.choose_dataset(lesson.dataset)
    url.set_page_values({})
    view = view or lesson.view
    url.put(view=None if view == "trees" else view, values=lesson.random_values)
    url.put(add=None if _noise(lesson) == "none" else _noise(lesson))
    for settings, wanted in zip(sides(), (lesson.left, lesson.right), strict=True):
        if wanted != {"algorithm": settings.algorithm}:  # keeps the link short
            settings.choose(**wanted)


def open_on_arrival() -> None:
    """A link may name a lesson. A visitor who has chosen nothing yet gets the first."""
    given = url.page_values()
    has_chosen = not url.is_first_visit() or url.was_linked("dataset") or given.keys() - {"view"}
    if name := url.get("lesson", None, COMPARE_LESSONS):
        open_lesson(name, given.get("view", ""))
        url.put(step=given.get("step"), node=given.get("node"))
    elif not has_chosen and _is_on_table(state.current(), COMPARE_LESSONS[FIRST]):
        open_lesson(FIRST, given.get("view", ""))


def current(matchup: Matchup) -> str | None:
    for name, lesson in COMPARE_LESSONS.items():
        options = [options_for(**side) for side in (lesson.left, lesson.right)]
        if (
            [side.options for side in matchup.sides] == options
            and matchup.noise == _noise(lesson)
            and lesson.random_values in (None, matchup.n_values)
            and _is_on_table(matchup.view, lesson)
        ):
            return name
    return None


def picker(matchup: Matchup) -> None:
    chosen = current(matchup)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
        credit = escape.markdown(DATASETS[matchup.view.dataset].credit) if chosen else None
        st.caption(_("Examples"), help=credit, width="content")
        st.pills(
            _("Examples"),
            COMPARE_LESSONS,
            format_func=lambda name: _(COMPARE_LESSONS[name].title),
            label_visibility="collapsed",
            size="small",
            **url.tie("lesson", chosen, open_lesson),
        )


def moral(matchup: Matchup) -> None:
    if name := current(matchup):
        words = COMPARE_LESSONS[name].moral(matchup.comparison, state.digits())
        st.html(f'<p class="moral">{escape.html(words)}</p>')


def suggestion() -> None:
    """For two trees that are the same."""
    label = _("See where two trees part: {lesson}").format(lesson=_(COMPARE_LESSONS[FIRST].title))
    if st.button(
        label, icon=":material/school:", key="suggestion", on_click=open_lesson, args=(FIRST,)
    ):
        st.rerun()  # the whole page, not just the fragment


def only_for_classes(why: str, view: str) -> None:
    """In place of a view that a regression tree has no use for."""
    st.info(why)
    label = _("See it on a table of classes")
    if st.button(label, icon=":material/school:", on_click=open_lesson, args=(FIRST, view)):
        st.rerun()


def _noise(lesson: CompareLesson) -> str:
    return "random" if lesson.random_values else "id" if lesson.with_id else "none"


def _is_on_table(view: state.View, lesson: CompareLesson) -> bool:
    return view.dataset == lesson.dataset and view.source.key == from_dataset(lesson.dataset).key
