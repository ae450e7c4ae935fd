"""The ROC curve, a cut-off to move along it, and the two costs that suggest one."""

import streamlit as st

from dtree_core.analysis.evaluation import class_report, cutoff_report, testing
from dtree_core.analysis.evaluation.costs import MAX_COST, Costs, cutoff_at, stops
from dtree_core.analysis.evaluation.metrics import Roc
from dtree_core.base.i18n import _
from dtree_core.text import escape
from dtree_core.text.document import Paragraph, to_html
from dtree_core.text.numbers import setting
from pages.common import state, url
from pages.evaluate.focus import ClassFocus

MOST_CURVES = 6
MAJORITY = -1.0  # the slider's stop for no cut-off


def show(focus: ClassFocus) -> None:
    from dtree_core.analysis.evaluation.roc_chart import roc_chart
    from dtree_core.draw.charts import CONFIG

    evaluation, classes, digits = focus.evaluation, focus.evaluation.classes, state.digits()
    left, right = st.columns([52, 48], gap="small")
    with right.container(key="inline-positive"):
        chosen = focus.choose_positive()
    # With two classes, one curve is the other turned over.
    labels = range(len(classes)) if 2 < len(classes) <= MOST_CURVES else [chosen]
    curves = {label: curve for label in labels if (curve := evaluation.roc(classes[label]))}
    if curve := curves.get(chosen):

        def go_to_click() -> None:
            for point in st.session_state["roc"]["selection"]["points"]:
                if (place := point.get("customdata")) is not None:
                    _use(focus, chosen, cutoff_at(curve, min(place, len(curve.recall) - 1)))

        left.plotly_chart(
            roc_chart(curves, evaluation.scores, chosen, 300, digits),
            config=CONFIG,
            key="roc",
            on_select=go_to_click,
            selection_mode="points",
            alt=_("ROC curve"),
        )
        with right, st.container(gap="xsmall"):
            _slider(focus, chosen, curve)
            _costs(focus, chosen)
    left.html(to_html(class_report.roc_meaning(classes[chosen], curve, digits)))


def _use(focus: ClassFocus, positive: int, cutoff: float) -> None:
    focus.view.settings.set_cutoff(None if cutoff == MAJORITY else cutoff, focus.classes[positive])


def _slider(focus: ClassFocus, chosen: int, curve: Roc) -> None:
    label, cutoff = focus.classes[chosen], focus.view.options.cutoff
    now = MAJORITY if cutoff is None else cutoff
    choices = sorted({*stops(curve), MAJORITY, now}, key=lambda c: 0.5 if c == MAJORITY else c)
    st.select_slider(
        escape.markdown(_("Say {label} when its probability reaches").format(label=label)),
        choices,
        format_func=lambda stop: _("Majority vote") if stop == MAJORITY else setting(stop),
        **url.tie("cutoff-stop", now, lambda stop: _use(focus, chosen, stop)),
    )
    counts = focus.evaluation.scores.counts[chosen]
    st.html(to_html([Paragraph(cutoff_report.found(counts, label))]))


def _costs(focus: ClassFocus, chosen: int) -> None:
    evaluation = focus.evaluation
    if not testing.is_unseen(evaluation):
        sentence = _("To have a cut-off suggested, test rows that the tree has not seen.")
        st.html(to_html([Paragraph(sentence, "note")]))
        return
    titles = {"miss": _("Cost of a miss"), "false_alarm": _("Cost of a false alarm")}
    costs, row = {}, st.container(horizontal=True, wrap=False, gap="xsmall")
    for name, title in titles.items():
        tie = url.bind(name, 1.0, url.number(1e-6, MAX_COST))
        costs[name] = row.number_input(title, 1e-6, MAX_COST, step=1.0, format="%g", **tie)
    suggestion = evaluation.suggest_cutoff(*Costs(**costs), positive=focus.classes[chosen])
    finding, *working = cutoff_report.suggested(evaluation, suggestion)
    st.html(to_html([finding]))
    st.button(
        _("Use {cutoff}").format(cutoff=setting(suggestion.cutoff)),
        key="use-cutoff",
        help=_("Predict, the drawn tree and every download then use this cut-off."),
        disabled=suggestion.counts == evaluation.scores.counts[chosen],  # it would change nothing
        on_click=_use,
        args=(focus, chosen, suggestion.cutoff),
    )
    st.html(to_html(working))
