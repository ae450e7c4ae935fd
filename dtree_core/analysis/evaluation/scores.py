"""Each score as a formula filled in from the confusion matrix.

A score is `of` one class, given by its position, or of one of the averages, given by its name.
"""

from functools import partial
from math import isnan

from dtree_core.analysis.evaluation.metrics import AVERAGES, METRICS, Counts, Scores
from dtree_core.base.i18n import N_, _
from dtree_core.text.document import Block, Formula, Grid, Paragraph, equation
from dtree_core.text.formula import Math, joined, quotient, words
from dtree_core.text.numbers import DIGITS, number, weight
from dtree_core.text.phrases import some_of, together

# The counts above and below the line.
PARTS = {
    "accuracy": (("TP", "TN"), ("TP", "FP", "FN", "TN")),
    "precision": (("TP",), ("TP", "FP")),
    "recall": (("TP",), ("TP", "FN")),
    "false_alarm_rate": (("FP",), ("FP", "TN")),
    "f1": (("2·TP",), ("2·TP", "FP", "FN")),
}
_TITLES = {
    "accuracy": N_("Accuracy"),
    "precision": N_("Precision"),
    "recall": N_("Recall"),
    "false_alarm_rate": N_("False alarm rate"),
    "f1": N_("F1"),
    "macro": N_("Macro average"),
    "weighted": N_("Weighted average"),
    "micro": N_("All rows (micro)"),
}
_QUESTIONS = {
    "accuracy": N_("Accuracy: how often is the tree right about whether a row is {label}?"),
    "precision": N_("Precision: of the rows that the tree calls {label}, how many really are?"),
    "recall": N_("Recall: of the rows that really are {label}, how many does the tree find?"),
    "false_alarm_rate": N_(
        "False alarm rate: of the rows that are not {label}, how many does the tree call so?"
    ),
    "f1": N_("F1 for {label} is the harmonic mean of its precision P and its recall R."),
    "macro": N_("The macro average is the plain mean over the classes, however small they are."),
    "weighted": N_("The weighted average counts each class by its number of rows."),
    "micro": N_(
        "The micro average adds up the counts of all the classes first. Each mistake is one FP "
        "and one FN, so precision, recall and F1 all equal the accuracy."
    ),
}
_WHY_UNDEFINED = {
    "precision": N_("It is undefined, as no row was called {label}."),
    "recall": N_("It is undefined, as no tested row is {label}."),
    "false_alarm_rate": N_("It is undefined, as every tested row is {label}."),
    "f1": N_("It is undefined, as no row is {label} and none was called so."),
}


def title(name: str) -> str:
    """Of a metric or of an average."""
    return _(_TITLES[name])


def subjects(scores: Scores) -> dict[int | str, str]:
    """Everything that has scores, with its name: the classes, then the averages."""
    return {**dict(enumerate(scores.classes)), **{name: title(name) for name in AVERAGES}}


def shown(scores: Scores, of: int | str, metric: str, digits: int = DIGITS) -> str:
    """An average that leaves out an undefined value has a star."""
    if isnan(value := scores.value(of, metric)):
        return _("undefined")
    return number(value, digits) + "*" * bool(isinstance(of, str) and scores.left_out(of, metric))


def footnote(*scores: Scores) -> str:
    starred = any(each.left_out("macro", metric) for each in scores for metric in METRICS)
    return _("* Leaves out the classes for which it is undefined.") if starred else ""


def scores_grid(scores: Scores, digits: int = DIGITS) -> list[Block]:
    rows = [
        [
            name,
            *(shown(scores, of, metric, digits) for metric in METRICS),
            weight(support(scores, of)),
        ]
        for of, name in subjects(scores).items()
    ]
    grid, note = Grid([_("Class"), *map(title, METRICS), _("Rows")], rows), footnote(scores)
    return [grid, Paragraph(note, "note")] if note else [grid]


def support(scores: Scores, of: int | str) -> float:
    return scores.total if isinstance(of, str) else scores.support[of].item()


def matrix_grid(scores: Scores) -> Grid:
    lines = zip(scores.classes, scores.matrix.tolist(), strict=True)
    rows = [[name, *map(weight, counts)] for name, counts in lines]
    return Grid([_("Actual ↓ Predicted →"), *scores.classes], rows, range(len(scores.classes)))


def meaning(scores: Scores, of: int | str, metric: str, digits: int = DIGITS) -> str:
    """What the score asks, and why it has no answer where it has none."""
    if isinstance(of, int):
        undefined = _(_WHY_UNDEFINED[metric]) if isnan(scores.value(of, metric)) else ""
        return together(_(_QUESTIONS[metric]), undefined).format(label=scores.classes[of])
    sentences = [_(_QUESTIONS[of])]
    if names := scores.left_out(of, metric):
        sentence = _("It leaves out {classes}, for which the score is undefined.")
        sentences.append(sentence.format(classes=some_of(names)))
    precision, recall = scores.value(of, "precision"), scores.value(of, "recall")
    if (of, metric) == ("macro", "f1") and precision + recall > 0:
        sentence = _("Some books take the harmonic mean of macro precision and recall: {value}.")
        value = 2 * precision * recall / (precision + recall)
        sentences.append(sentence.format(value=number(value, digits)))
    return together(*sentences)


def counts_sentence(scores: Scores, of: int | str) -> list[Block]:
    if isinstance(of, int):
        sentence = _("With {label} as the positive class: {counts}.")
        label, counts = scores.classes[of], scores.counts[of]
    elif of == "micro":
        sentence, label, counts = _("Summed over the classes: {counts}."), "", scores.pooled
    else:
        return []
    named = (f"{name.upper()} = {weight(count)}" for name, count in counts._asdict().items())
    return [Paragraph(sentence.format(label=label, counts=_(", ").join(named)))]


def formula(scores: Scores, of: int | str, metric: str, digits: int = DIGITS) -> Formula:
    name, value = words(title(metric)), scores.value(of, metric)
    if isinstance(of, int):
        steps = _from_counts(metric, scores.counts[of], digits)
    elif of != "micro":
        if not isnan(value):
            return equation(name, partial(_mean, scores, of, metric), value, digits)
        steps = []
    elif metric == "accuracy":
        diagonal = [weight(count, digits + 2) for count in scores.matrix.diagonal()]
        steps = [
            quotient(words(_("rows right")), words(_("rows tested"))),
            _over(diagonal, [weight(scores.total, digits + 2)]),
        ]
    else:
        steps = _from_counts(metric, scores.pooled, digits)
    if isnan(value):
        return Formula(name, steps, "0/0", _("(undefined)"))
    return Formula(name, steps, number(value, digits))


def _from_counts(metric: str, counts: Counts, digits: int) -> list[Math]:
    def filled(terms: tuple[str, ...]) -> list[str]:
        return [
            term[:-2] + weight(getattr(counts, term[-2:].lower()), digits + 2) for term in terms
        ]

    top, bottom = PARTS[metric]
    harmonic_mean = [_over(["2·P·R"], ["P", "R"])] * (metric == "f1" and counts.tp > 0)
    return [*harmonic_mean, _over([*top], [*bottom]), _over(filled(top), filled(bottom))]


def _mean(scores: Scores, average: str, metric: str, digits: int) -> Math:
    weights = scores.weights(average, metric)
    terms = [
        (f"{weight(size, digits)}×" if average == "weighted" else "") + number(value, digits)
        for size, value in zip(weights, scores.by_class[metric], strict=True)
        if size
    ]
    return _over(terms, [weight(weights.sum(), digits)])


def _over(top: list[str], bottom: list[str]) -> Math:
    return quotient(joined("+", top), joined("+", bottom))
