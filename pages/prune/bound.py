"""C4.5's upper confidence bound for any leaf, to check homework against."""

import streamlit as st

from dtree_core.analysis.pruning import bound
from dtree_core.analysis.pruning import words as prune_words
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.text.document import Block, Grid, Heading, Paragraph, to_html
from dtree_core.text.numbers import number, percent, weight
from dtree_core.text.titles import option_title
from pages.common import state, url
from pages.common.state import View

SIZES = (1, 2, 6, 9, 16, 50, 200)


def tools(view: View) -> None:
    """The numbers are typed in beside their working."""


def show(view: View) -> None:
    if view.options.is_regression:
        st.info(prune_words.only_for_classes())
        return
    with st.container(key="calculator"):
        st.html(to_html([Paragraph(prune_words.rule("error_based", view.options))]))
        with st.container(horizontal=True):
            errors = _field(_("Errors E"), "errors", 0.0, 0.0, 1e9, 1.0)
            rows = _field(_("Rows N"), "rows", 6.0, 0.01, 1e9, 1.0)
            level = _field(
                option_title("confidence"), "cf", view.options.confidence, 1e-6, 1 - 1e-6, 0.05
            )
        if errors > rows:
            raise DataError(_("A leaf cannot have more errors than rows."))
        digits = state.digits()
        limits = [number(bound.bound(size * errors / rows, size, level), digits) for size in SIZES]
        trend = _("The same error rate, {rate}, is trusted less in a smaller leaf")
        blocks: list[Block] = [
            *bound.bound_working(errors, rows, level, digits),
            Heading(trend.format(rate=percent(errors / rows))),
            Grid([_("Rows N"), *map(weight, SIZES)], [["U", *limits]]),
            Paragraph(
                _(
                    "These are the formulas of Weka's J48. Quinlan's own program reads z from a "
                    "table, so where there are errors its figures differ slightly."
                ),
                "note",
            ),
        ]
        st.html(to_html(blocks))


def _field(label: str, name: str, default: float, low: float, high: float, step: float) -> float:
    binding = url.bind(name, default, url.number(low, high))
    return st.number_input(label, low, high, step=step, format="%g", width=170, **binding)
