"""A line for each leaf of the tree in use, on its training rows and on rows that it never saw."""

from functools import partial

import streamlit as st

from dtree_core.analysis.evaluation.results import evaluation_of
from dtree_core.analysis.segments import report
from dtree_core.analysis.segments.counts import Segments
from dtree_core.analysis.segments.table import in_order, segments_table
from dtree_core.base.i18n import _, current_language
from dtree_core.export.tables import why_no_workbook
from dtree_core.text.document import Paragraph, to_html
from dtree_core.text.numbers import percent
from dtree_core.text.phrases import together
from pages.common import downloads, url
from pages.common.cache import cached
from pages.common.pick_table import page_of, pick_table
from pages.evaluate.focus import ClassFocus, Focus

USUAL_SHARE = 0.3


def show(focus: Focus) -> None:
    view = focus.view
    bar = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    positive = None
    if isinstance(focus, ClassFocus):
        with bar.container(key="inline-positive", width="content"):
            positive = view.model.classes[focus.choose_positive()]

    def work() -> tuple[Segments, list[report.Field], str]:
        segments = _segments(focus, positive)
        return segments, report.fields(segments), why_no_workbook(report.as_frame(segments))

    key = "segments", focus.key, positive, current_language()
    is_own = focus.evaluation.method == "test"
    segments, fields, too_large = cached(view.source, key, work, _("Testing the tree…"), is_own)
    with bar:
        if segments.held_out is None:
            _offer_hold_out(focus)
        page = page_of(view.model.tree.n_leaves, about=view.key)
        st.space("stretch")
        makers = partial(report.as_xlsx, segments), partial(report.as_csv, segments)
        stem = downloads.file_name(view.source, "-segments")
        downloads.table_downloads(_("Download"), stem, *makers, too_large)
    st.html(to_html([Paragraph(report.which_rows(segments))]))
    _table(fields, page)
    hint = _("Click a heading to sort. Predict gives each case's leaf by the same number.")
    st.html(to_html([Paragraph(together(*report.notes(segments), hint), "note")]))


def _segments(focus: Focus, positive: str | None) -> Segments:
    """Folds are of no use here: every one of their rows helped to grow the tree in use."""
    model, given = focus.view.model, focus.view.source.validation
    if focus.evaluation.method == "test":
        return Segments(model, focus.evaluation, positive)
    if model.test_rows is None and given is not None and model.validation is None:
        return Segments(model, evaluation_of(model, given), positive)
    return report.segments_on(model, None, positive)


def _offer_hold_out(focus: Focus) -> None:
    def hold_out() -> None:
        focus.view.settings.change("test_share", USUAL_SHARE)
        url.put(method="holdout", percent=None)

    label = _("Hold out {share}").format(share=percent(USUAL_SHARE, 0))
    st.button(label, key="hold-out", type="primary", on_click=hold_out)
    st.caption(_("Grows the tree again, for every page and download."), width="content")


def _table(fields: list[report.Field], page: slice) -> None:
    """At first, by the last training figure: to sort by a held-out one would be to choose by it."""
    usual = max(at for at, field in enumerate(fields) if field.rows == fields[3].rows)
    by = url.get("sort", usual, url.whole_number(0, len(fields) - 1), about=len(fields))
    descending = not url.get("rising", False)

    def sort(_row: int, column: int) -> None:
        rising = descending if column == by else not fields[column].rows
        url.put(sort=column, rising=rising or None, sheet=None)

    html = segments_table(fields, in_order(fields[by], descending)[page], by, descending)
    pick_table(html, key="segments", label=_("Segments"), on_pick=sort)
