"""Choosing the rows to test, and testing them."""

import time
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from dtree_core.analysis.evaluation.folds import MAX_FOLDS, Plan
from dtree_core.analysis.evaluation.report import report
from dtree_core.analysis.evaluation.results import ClassEvaluation, Evaluation, evaluation_of
from dtree_core.base.i18n import _
from dtree_core.model import Model
from dtree_core.text.page import as_document
from pages.common import downloads, second_file, state, url
from pages.common.cache import cached
from pages.common.widgets import tabs

SECONDS_BETWEEN_UPDATES = 0.25


def choose_and_run(view: state.View) -> tuple[Evaluation, Hashable] | None:
    """The evaluation, and a key that changes when it does. None while a file is awaited."""
    titles = {
        "k_fold": _("Cross-validation"),
        "holdout": _("Hold-out"),
        "leave_one_out": _("Leave-one-out"),
        "test": _("Test file"),
        "training": _("Training rows"),
    }
    bar = st.container(key="method", horizontal=True, vertical_alignment="center", gap="xsmall")
    method = tabs(_("Rows to test"), "method", titles, place=bar, wrap=True)
    if method == "test":
        result = _on_test_file(view, bar)
    elif method == "holdout" and view.options.test_share:  # a second hold-out would only confuse
        result = _on_rows(view, view.model.test_rows, "held out")
    else:
        with bar:
            plan = None if method == "training" else _plan(method)
        key = ("evaluation", view.key, plan)
        result = (
            cached(view.source, key, lambda: _with_cutoff(view, plan), _("Testing the tree…")),
            key,
        )
    if result:
        with bar:
            _report_button(view, result[0])
    return result


def _plan(method: str) -> Plan:
    if method == "leave_one_out":
        return Plan(method)
    if method == "k_fold":
        details: dict[str, Any] = {"folds": _number(_("Folds"), "folds", 10, 2, MAX_FOLDS)}
    else:
        details = {"share": _number(_("Per cent held out"), "percent", 30, 1, 99) / 100}
    return Plan(method, seed=_number(_("Seed"), "shuffle", 0, 0, 2**32 - 1), **details)


def _number(label: str, name: str, default: int, lowest: int, highest: int) -> int:
    tie = url.bind(name, default, url.whole_number(lowest, highest))
    with st.container(key=f"inline-{name}", width="content"):
        return st.number_input(label, lowest, highest, **tie)


def _with_cutoff(view: state.View, plan: Plan | None) -> Evaluation:
    """The folds' trees are the same at every cut-off, so they are grown once."""
    voting = replace(view.options, cutoff=None, positive=None)
    key = "folds", voting, view.edits, plan
    evaluation = cached(view.source, key, lambda: _run(view.model, plan))
    if isinstance(evaluation, ClassEvaluation) and evaluation.model.options != view.model.options:
        return evaluation.with_cutoff_of(view.model)
    return evaluation


def _run(model: Model, plan: Plan | None) -> Evaluation:
    place = st.empty()
    try:
        return evaluation_of(model, plan, _progress_bar(place))
    finally:
        place.empty()


def _progress_bar(place: Any) -> Callable[[int, int], None]:
    """It appears only once the run has taken a moment."""
    last = time.monotonic()

    def update(done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() - last > SECONDS_BETWEEN_UPDATES:
            last, text = time.monotonic(), _("Tested {done:,} of {total:,} trees")
            place.progress(done / total, text.format(done=done, total=total))

    return update


def _on_test_file(view: state.View, bar: Any) -> tuple[Evaluation, Hashable] | None:
    file, rows = second_file.kept("test"), view.source.validation
    label = _("Other rows with the same columns, the target among them.")
    with bar if file or rows is not None else st.container():
        second_file.uploader("test", label, None if rows is None else _("Its validation rows"))
    if file:
        key = ("test", view.key, file.key)
        if (reading := file.reading(view.source, bar)) is None:
            return None
        second_file.show_notices(reading)
        return file.cached(key, lambda: evaluation_of(view.model, reading.frame)), key
    return None if rows is None else _on_rows(view, rows, "validation")


def _on_rows(view: state.View, rows: pd.DataFrame | None, name: str) -> tuple[Evaluation, Hashable]:
    key = (name, view.key)
    return cached(view.source, key, lambda: evaluation_of(view.model, rows)), key


def _report_button(view: state.View, evaluation: Evaluation) -> None:
    digits, name = state.digits(), view.source.name
    st.space("stretch")
    downloads.download(
        _("Report"),
        lambda: as_document(report(evaluation, digits, working=True), "html", name),
        downloads.file_name(view.source, "-evaluation.html"),
        icon=":material/download:",
        help=_("Every score with its working, as a page to print."),
    )
