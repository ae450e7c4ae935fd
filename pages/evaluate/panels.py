"""The right-hand side: the scores, or one of the ways to look behind them."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from dtree_core.analysis.evaluation import regression_report, residual_scores, scores
from dtree_core.analysis.evaluation import report as words
from dtree_core.analysis.evaluation.metrics import METRICS
from dtree_core.analysis.evaluation.pick_tables import residuals_table, scores_table
from dtree_core.analysis.evaluation.residuals import ERROR_METRICS
from dtree_core.analysis.prediction.tracing import Trace
from dtree_core.base.i18n import _
from dtree_core.data.columns import cell_text
from dtree_core.text.document import Block, Paragraph, to_html
from dtree_core.text.phrases import together
from pages.common import case_path, state, style, url
from pages.common.cache import cached
from pages.common.pick_table import pick_table
from pages.common.widgets import switch
from pages.evaluate import cutoff, segments
from pages.evaluate.focus import ClassFocus, Focus, RegressionFocus


def show(focus: Focus) -> None:
    panels: dict[str, tuple[str, Callable[[Any], None]]] = {
        "scores": (_("Scores"), _scores if isinstance(focus, ClassFocus) else _errors),
        "path": (_("A row's path"), _path),
        "roc": (_("ROC and cut-off"), cutoff.show),
        "segments": (_("Segments"), segments.show),
        "importance": (_("Column importance"), _importance),
        "folds": (_("Fold by fold"), _folds),
    }
    titles = {name: panels[name][0] for name in focus.panels}
    name = switch(
        _("Panel"), titles, **url.tie("panel", focus.panel, lambda name: url.put(panel=name))
    )
    with st.container(key="panel", gap="xsmall"):
        panels[name][1](focus)


def _scores(focus: ClassFocus) -> None:
    tree, baseline, digits = focus.evaluation.scores, focus.evaluation.baseline, state.digits()
    of, metric, subjects = focus.of, focus.metric, list(scores.subjects(tree))
    pick_table(
        scores_table(tree, baseline, digits),
        key="scores",
        label=_("Scores"),
        on_pick=lambda row, column: url.put(of=subjects[row], score=METRICS[column]),
        chosen=(subjects.index(of), METRICS.index(metric)),
    )
    blocks: list[Block] = [
        *scores.counts_sentence(tree, of),
        *(scores.formula(tree, of, each, digits) for each in METRICS),
        Paragraph(scores.meaning(tree, of, metric, digits)),
    ]
    hint = _("Click a score for its working. The baseline's score is in brackets.")
    st.html(to_html([Paragraph(together(hint, scores.footnote(tree, baseline)), "note")]))
    _formulas(blocks, METRICS.index(metric))


def _errors(focus: RegressionFocus) -> None:
    evaluation, metric, digits = focus.evaluation, focus.metric, state.digits()
    rivals, column = regression_report.rivals(evaluation), ERROR_METRICS.index(metric)
    pick_table(
        residuals_table(rivals, digits),
        key="scores",
        label=_("Scores"),
        on_pick=lambda row, column: url.put(of=row, score=ERROR_METRICS[column]),
        chosen=(focus.rival, column),
    )
    residuals = [*rivals.values()][focus.rival]
    meaning = Paragraph(residual_scores.meaning(residuals, metric, evaluation.model.target))
    blocks: list[Block] = [
        *(residual_scores.formula(residuals, each, digits) for each in ERROR_METRICS),
        regression_report.baseline_note(evaluation) if focus.rival else meaning,
        *residual_scores.sums(residuals, digits),
    ]
    _formulas(blocks, column)


def _formulas(blocks: list[Block], lit: int) -> None:
    st.html(f'<div class="formulas">{to_html(blocks)}</div>')
    style.add(f".formulas :nth-child({lit + 1} of .dt-formula) {{ --lit: ACCENT }}")


def _path(focus: Focus) -> None:
    evaluation, place = focus.evaluation, focus.place
    row, fold = int(evaluation.rows[place]), int(evaluation.fold[place])
    model, sentence = evaluation.model, _("Row {number:,} is really {label}.")
    if evaluation.folds:
        regrow, waiting = partial(evaluation.model_of, fold), _("Growing this row's tree again…")
        model = cached(focus.view.source, (focus.key, fold), regrow, waiting)
        sentence = together(sentence, _("This tree was grown without it."))
    trace = Trace(model, evaluation.frame.iloc[[row]])
    truth = sentence.format(
        number=row + 1, label=cell_text(evaluation.values(evaluation.actual[[place]])[0], 12)
    )
    left, right = st.columns([54, 46], gap="small")
    with left:
        case_path.lit_tree(trace, "calc(var(--stage) - 3rem)", width=400)
    with right, st.container(key="told"):
        case_path.told(trace, truth)


def _importance(focus: Focus) -> None:
    st.html(to_html(words.importance(focus.evaluation)))


def _folds(focus: Focus) -> None:
    st.html(to_html(words.procedure(focus.evaluation)))
