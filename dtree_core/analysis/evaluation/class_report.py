"""The words that an evaluation has when the target is classes."""

import numpy as np

from dtree_core.analysis.evaluation import cutoff_report, rare, scores, testing
from dtree_core.analysis.evaluation.chance import FEW_ROWS, meaning
from dtree_core.analysis.evaluation.metrics import METRICS, Roc
from dtree_core.analysis.evaluation.results import ClassEvaluation
from dtree_core.base.i18n import _
from dtree_core.model import Model
from dtree_core.text.document import Block, Grid, Heading, Paragraph
from dtree_core.text.numbers import DIGITS, number, percent, weight
from dtree_core.text.phrases import cutoff_rule, rows_text, some_of, together

MOST_MISTAKES = 15
MOST_MATRIX_CLASSES = 30


def verdict(evaluation: ClassEvaluation) -> Paragraph:
    tree, baseline = evaluation.scores, evaluation.baseline
    result = _("{method}: {right:,} of {total:,} right, an accuracy of {accuracy}.").format(
        method=testing.method_title(evaluation),
        right=round(tree.right, 2),
        total=round(tree.total, 2),
        accuracy=percent(tree.accuracy),
    )
    label = evaluation.classes[evaluation.majority]
    training = _("Training accuracy is {accuracy}.")
    return Paragraph(
        together(
            result,
            _against_baseline(evaluation).format(baseline=percent(baseline.accuracy), label=label),
            training.format(accuracy=percent(evaluation.training_accuracy))
            if evaluation.method != "training"
            else "",
            _on_the_rare_class(evaluation),
            testing.on_counts(evaluation),
        ),
        "verdict",
    )


def _sought(model: Model) -> int | None:
    """A tree that is set to find a class gives up accuracy for it, and should be judged by both."""
    if model.tree.cutoff:
        return model.class_position()
    return rare.rarest(model) if model.options.class_weights and rare.rare_classes(model) else None


def _on_the_rare_class(evaluation: ClassEvaluation) -> str:
    if (label := _sought(evaluation.model)) is None:
        return ""
    return cutoff_report.found(evaluation.scores.counts[label], evaluation.model.classes[label])


def _against_baseline(evaluation: ClassEvaluation) -> str:
    """It is beaten only on unseen rows, and only if chance is an unlikely cause."""
    lead, actual = evaluation.scores.right - evaluation.baseline.right, evaluation.actual
    if abs(lead) < 1e-9:
        return _("That is no better than the baseline, {baseline} for always saying {label}.")
    found = meaning(
        evaluation.predicted == actual, actual == evaluation.majority, evaluation.weights
    )
    if found == "clear" and lead < 0:
        if _sought(evaluation.model) not in (None, evaluation.majority):
            return _("Always saying {label} would get {baseline}, but find nothing else.")
        return _("That is worse than the baseline, {baseline} for always saying {label}.")
    if found == "clear" and testing.is_unseen(evaluation):
        return _("That beats the baseline, {baseline} for always saying {label}.")
    by_chance = _("Chance alone could give that difference (McNemar's test, 5%).")
    baseline = _("The baseline is {baseline}, for always saying {label}.")
    return together(baseline, testing.doubt(evaluation, found, by_chance))


def cautions(evaluation: ClassEvaluation) -> list[str]:
    sentences, total = [], len(evaluation.rows)
    if new := evaluation.classes[len(evaluation.model.classes) :]:
        sentence = _("The tree has never seen {classes}, so those rows all count as mistakes.")
        sentences.append(sentence.format(classes=some_of([*new])))
    if evaluation.folds:
        counts = np.bincount(evaluation.folds.labels[evaluation.folds.labels >= 0])
        if lone := [evaluation.classes[label] for label in np.flatnonzero(counts == 1)]:
            sentence = _("A class with one row cannot be both learnt and tested: {classes}.")
            sentences.append(sentence.format(classes=some_of(lone)))
    if total < FEW_ROWS and (evaluation.weights == 1).all() and evaluation.method != "training":
        sentence = _("With only {rows} tested, one mistake moves the accuracy by {points} points.")
        sentences.append(sentence.format(rows=rows_text(total), points=number(100 / total, 1)))
    return sentences


def procedure(evaluation: ClassEvaluation) -> list[Block]:
    k_fold = _(
        "The rows were shuffled with seed {seed} and dealt into {count:,} folds, each class as "
        "evenly as it goes. Each fold tested a tree grown on the others."
    )
    holdout = _(
        "With seed {seed}, {tested:,} rows were held out, each class in proportion. "
        "The other {kept:,} made the tree."
    )
    blocks: list[Block] = [Paragraph(testing.division(evaluation, k_fold, holdout))]
    accuracies = evaluation.fold_accuracies
    if evaluation.method == "k_fold":
        spread = _(
            "The scores pool all the rows. The mean of the folds' accuracies is {mean}, with a "
            "standard deviation of {deviation} points."
        )
        deviation = number(100 * accuracies.std(ddof=1), 1)
        blocks += [Paragraph(spread.format(mean=percent(accuracies.mean()), deviation=deviation))]
    return [*blocks, testing.folds_grid(evaluation, _("Accuracy"), map(percent, accuracies))]


def roc_meaning(label: str, curve: Roc | None, digits: int = DIGITS) -> list[Block]:
    if curve is None:
        sentence = _(
            "The curve is undefined: it needs tested rows of {label} and of other classes."
        )
        return [Paragraph(sentence.format(label=label))]
    area = _(
        "The area under the curve (AUC) is {area}: the chance that a row of {label} gets a higher "
        "P({label}) than another row does, with a tie counting half. Guessing gives 0.5."
    )
    points = _(
        "Each point calls a row {label} when P({label}) reaches some threshold. Pure leaves give "
        "only 0 and 1, so an unpruned tree has few points."
    )
    return [
        Paragraph(area.format(area=number(curve.area, digits), label=label)),
        Paragraph(points.format(label=label), "note"),
    ]


def areas(evaluation: ClassEvaluation, digits: int = DIGITS) -> Grid:
    curves = {name: evaluation.roc(name) for name in evaluation.classes}
    rows = [[name, number(c.area, digits) if c else _("undefined")] for name, c in curves.items()]
    return Grid([_("Class"), "AUC"], rows)


def results(evaluation: ClassEvaluation, digits: int, working: bool) -> list[Block]:
    tree, baseline = evaluation.scores, evaluation.baseline
    said = rare.advice(evaluation.model), cutoff_rule(evaluation.model.tree)
    blocks: list[Block] = [Paragraph(sentence) for sentence in said if sentence]
    if len(tree.classes) <= MOST_MATRIX_CLASSES:
        blocks += [Heading(_("Confusion matrix")), scores.matrix_grid(tree)]
    else:
        header = [_("Actual"), _("Predicted"), _("Rows")]
        rows = [[*cell, weight(count)] for *cell, count in tree.commonest_mistakes(MOST_MISTAKES)]
        blocks += [Heading(_("Commonest mistakes")), Grid(header, rows, text_columns=(0, 1))]
    blocks += [Heading(_("Scores")), *scores.scores_grid(tree, digits)]
    for of, name in scores.subjects(tree).items() if working else ():
        blocks += [Heading(name), *scores.counts_sentence(tree, of)]
        blocks += [scores.formula(tree, of, metric, digits) for metric in METRICS]
    blocks += [Heading(_("Baseline")), *scores.scores_grid(baseline, digits)]
    return [*blocks, Heading(_("ROC curve")), areas(evaluation, digits)]
