"""Your tree: someone else's tree beside the algorithm's, and why they differ."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import streamlit as st

from dtree_core.analysis.checking.learners import changed
from dtree_core.analysis.checking.report import CheckReport, check
from dtree_core.analysis.checking.submissions import Submissions, class_table
from dtree_core.analysis.checking.words import as_controls
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _, current_language
from dtree_core.lesson import Lesson
from dtree_core.options import TASKS, nearest_preset
from dtree_core.text import escape
from dtree_core.text.document import to_html
from dtree_core.text.page import as_document
from pages.common import downloads, state, url
from pages.common.cache import cached
from pages.common.settings import AlgorithmChoice
from pages.common.widgets import dropdown
from pages.compare.matchup import Matchup, side_controls, sides
from pages.compare.yours import intake
from pages.compare.yours.findings import stage


@dataclass(frozen=True)
class Checked:
    view: state.View
    handed: intake.Handed
    against: AlgorithmChoice

    @property
    def key(self) -> tuple[object, ...]:
        settings = self.against.algorithm, self.against.options, url.get("task", "")
        return self.handed.key, self.view.source.key, *settings

    @cached_property
    def submissions(self) -> Submissions:
        def check_all() -> Submissions:
            return {name: self._report(text) for name, text in self.handed.texts.items()}

        key, is_own = ("check", *self.key, current_language()), not self.handed.is_example
        return cached(self.view.source, key, check_all, _("Checking…"), is_own=is_own)

    def _report(self, text: str | bytes) -> CheckReport | str:
        source, against = self.view.source, self.against
        # Where the target could be either and nothing has been chosen, the tree's leaves tell.
        is_open = source.could_be_either and not against.changes and not url.get("task", "")
        options: dict[str, Any] = against.changes | {"task": None if is_open else against.task}
        options |= {"ignore": source.ignore, "keep_identifiers": True, "weights": source.weights}
        if against.options.needs_validation and source.validation is not None:
            options["validation"] = source.validation
        try:
            return check(text, source.frame, source.target, against.algorithm, **options)
        except DataError as error:
            return str(error)


def toolbar(view: state.View) -> None:
    if (checked := checked_in(view)) is None:
        return
    submissions, digits = checked.submissions, state.digits()

    def page() -> str:
        first = next(iter(submissions.values()))
        if len(submissions) == 1 and isinstance(first, CheckReport):
            return first.to_document("html", digits)
        return as_document(class_table(submissions), "html", view.source.target)

    name = downloads.file_name(view.source, "-check.html")
    downloads.download(_("Report"), page, name, icon=":material/download:", mime="text/html")


def checked_in(view: state.View) -> Checked | None:
    handed = intake.handed_in(view)
    return handed and Checked(view, handed, sides()[0])


def show(matchup: Matchup) -> None:
    if (checked := checked_in(matchup.view)) is None:
        return _welcome()
    name = _chosen_file(checked)
    report = checked.submissions[name]
    if isinstance(report, str):
        st.error(escape.markdown(f"{name}: {report}" if name else report))
        st.caption(_("The table chosen above must be the one that the tree was grown on."))
        side_controls(checked.against)  # settings that fail must stay within reach
        with st.container(width=760):
            return intake.form(checked.handed)
    with st.container(gap="xsmall", key="yours"):
        _headline(checked, report)
        left, right = st.columns(2, gap="small")
        with left:
            side_controls(checked.against)
        with right, st.container(horizontal=True, vertical_alignment="center", gap="small"):
            st.html(f'<b class="whose">{escape.html(name or _("Your tree"))}</b>', width="content")
            intake.menu(checked.handed)
            label, icon = _("Open in Explore"), ":material/account_tree:"
            st.button(
                label, "explore", icon=icon, type="tertiary", on_click=_open, args=(checked, report)
            )
        stage(report, (checked.key, name), lambda options: _apply(checked, report, options))


def _welcome() -> None:
    with st.container(width=760):
        st.markdown(
            _(
                "Why does your tree differ? Choose its table above, and give the tree here. Each "
                "difference is named as a tie, a convention or a slip."
            )
        )
        intake.form(None)


def _chosen_file(checked: Checked) -> str:
    """The link has the file's place in the list, as its name may be a student's."""
    if len(names := [*checked.submissions]) == 1:
        return names[0]
    st.html(f'<div class="class-table">{to_html(class_table(checked.submissions))}</div>')
    tie = url.bind("file", 0, range(len(names)), about=checked.handed.key)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption(_("Look at"), width="content")
        return names[dropdown(_("Look at"), dict(enumerate(names)), 300, **tie)]


def _headline(checked: Checked, report: CheckReport) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="small", key="headline"):
        st.html(to_html(report.summary(with_options=False)), width="content")
        if report.options:
            st.button(
                _("Use its options"),
                key="apply-all",
                help=escape.markdown(as_controls(report.options)),
                icon=":material/tune:",
                size="small",
                on_click=_apply,
                args=(checked, report, report.options),
            )


def _apply(checked: Checked, report: CheckReport, changes: dict) -> None:
    changes, source = dict(changes), checked.view.source
    if ignore := changes.pop("ignore", None):
        state.use(source.with_ignore(ignore))
    if report.yours.is_regression != checked.against.is_regression:
        checked.against.choose_task(TASKS[report.yours.is_regression])
    options = changed(report.recipe.options, changes)
    algorithm = nearest_preset(options)
    sides()[0].choose(algorithm, **options.in_use)


def _open(checked: Checked, report: CheckReport) -> None:
    """A visitor's tree gets its own copy of a built-in table, and so stays out of every link."""
    lesson, source = Lesson.of(report.yours, checked.view.source.name), checked.view.source
    if lesson.source.frame.equals(source.frame):
        dataset = source.dataset if checked.handed.is_example else None
        same = replace(source, dataset=dataset, is_settled=True).with_ignore(lesson.source.ignore)
        lesson = replace(lesson, source=same)
    if report.diagnosis.is_whole:  # a text does not tell its criterion, but the check has found it
        criterion = report.options.get("criterion", report.recipe.options.criterion)
        lesson = replace(lesson, options=changed(lesson.options, {"criterion": criterion}))
    state.open_lesson(lesson)
