"""A cut-off's effect on the tested rows, and a suggested one, in words."""

from dtree_core.analysis.evaluation.costs import Costs, Suggestion
from dtree_core.analysis.evaluation.metrics import Counts
from dtree_core.analysis.evaluation.results import ClassEvaluation
from dtree_core.base.i18n import _
from dtree_core.text.document import Block, Formula, Paragraph
from dtree_core.text.formula import math, words
from dtree_core.text.numbers import percent, setting, trimmed, weight
from dtree_core.text.phrases import together


def found(counts: Counts, label: str) -> str:
    sentence = _(
        "It finds {found} of the {rows} that are {label} ({recall}). False alarms: {alarms}."
    )
    rows = counts.tp + counts.fn
    return sentence.format(
        found=weight(counts.tp),
        rows=weight(rows),
        label=label,
        recall=percent(counts.tp / rows) if rows else _("undefined"),
        alarms=weight(counts.fp),
    )


def suggested(evaluation: ClassEvaluation, suggestion: Suggestion) -> list[Block]:
    label, costs = suggestion.positive, suggestion.costs
    now = evaluation.scores.counts[evaluation.classes.index(label)]
    sentence = _("A cut-off of {cutoff} costs least on the tested rows.")
    best = sentence.format(cutoff=setting(suggestion.cutoff))
    return [
        Paragraph(together(best, found(suggestion.counts, label))),
        _cost(_("Cost there"), costs, suggestion.counts),
        _cost(_("Cost now"), costs, now),
        Paragraph(_("These rows chose it, so it may do a little worse on others."), "note"),
    ]


def _cost(name: str, costs: Costs, counts: Counts) -> Formula:
    terms = setting(costs.miss), weight(counts.fn), setting(costs.false_alarm), weight(counts.fp)
    return Formula(words(name), [math("{} × {} + {} × {}", *terms)], trimmed(costs.of(counts)))
