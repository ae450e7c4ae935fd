"""An evaluation in words: the verdict, how the rows were tested, and the whole report."""

import numpy as np
import pandas as pd

from dtree_core.analysis.evaluation import scores
from dtree_core.analysis.evaluation.chance import FEW_ROWS, meaning
from dtree_core.analysis.evaluation.folds import Plan, Progress
from dtree_core.analysis.evaluation.metrics import METRICS, Roc
from dtree_core.analysis.evaluation.results import Evaluation
from dtree_core.analysis.prediction.predictions import unseen_sentence
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _, ngettext
from dtree_core.model import Model, require_model
from dtree_core.text.document import Bar, Bars, Block, Grid, Heading, Paragraph, Shown
from dtree_core.text.numbers import DIGITS, number, percent
from dtree_core.text.phrases import rows_text, some_of, together

MOST_BARS = 15
MOST_FOLDS = 30
MOST_MATRIX_CLASSES = 30


def method_title(evaluation: Evaluation) -> str:
    """Scores from rows that the tree has seen are always named for what they are."""
    match evaluation.overlap[1] or evaluation.method:
        case "k_fold":
            return _("{count}-fold cross-validation").format(count=len(evaluation.runs))
        case "leave_one_out":
            return _("Leave-one-out")
        case "holdout":
            return _("Held-out rows")
        case "test":
            return _("Test rows")
        case "validation":
            return _("Training score (these rows pruned the tree)")
    return _("Training score (these rows grew the tree)")


def verdict(evaluation: Evaluation) -> Paragraph:
    tree, baseline = evaluation.scores, evaluation.baseline
    result = _("{method}: {right:,} of {total:,} right, an accuracy of {accuracy}.").format(
        method=method_title(evaluation),
        right=tree.right,
        total=tree.total,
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
        ),
        "verdict",
    )


def _against_baseline(evaluation: Evaluation) -> str:
    """It is beaten only on unseen rows, and only if chance is an unlikely cause."""
    lead, actual = evaluation.scores.right - evaluation.baseline.right, evaluation.actual
    if not lead:
        return _("That is no better than the baseline, {baseline} for always saying {label}.")
    found = meaning(evaluation.predicted == actual, actual == evaluation.majority)
    is_unseen = evaluation.method != "training" and not evaluation.overlap[1]
    if found == "clear" and lead < 0:
        return _("That is worse than the baseline, {baseline} for always saying {label}.")
    if found == "clear" and is_unseen:
        return _("That beats the baseline, {baseline} for always saying {label}.")
    doubts = {
        "few_rows": _("With so few rows, the difference means little."),
        "chance": _("Chance alone could give that difference (McNemar's test, 5%)."),
    }
    baseline = _("The baseline is {baseline}, for always saying {label}.")
    return together(baseline, doubts[found] if is_unseen else "")


def cautions(evaluation: Evaluation) -> list[Block]:
    """What a reader must know so as not to misread the scores."""
    sentences = [_other_trees(evaluation), _forced(evaluation), *_about_the_rows(evaluation)]
    return [Paragraph(sentence, "note") for sentence in sentences if sentence]


def _other_trees(evaluation: Evaluation) -> str:
    if evaluation.method == "training":
        return _("These scores flatter the tree: to judge it, test rows that it has not seen.")
    if evaluation.method == "test":
        return ""
    if evaluation.method == "holdout":
        return _(
            "The counts differ from those in the drawn tree, which learnt from the whole table. "
            "These come from another tree, grown without the held-out rows."
        )
    return _(
        "The counts differ from those in the drawn tree, which learnt from the whole table. "
        "These come from {count:,} other trees, each grown without the rows that tested it."
    ).format(count=len(evaluation.runs))


def _forced(evaluation: Evaluation) -> str:
    n_edits, runs = len(evaluation.model.edits), evaluation.runs
    if not n_edits:
        return ""
    if not evaluation.folds:
        return _("The tree that was tested has your edits in it.")
    return _(
        "Your edits are forced in each tree wherever the same columns lead to their node: all of "
        "them in {count:,} of {total:,}. You chose them with every row in view, so the scores "
        "may be too high."
    ).format(count=sum(run.n_edits >= n_edits for run in runs), total=len(runs))


def _about_the_rows(evaluation: Evaluation) -> list[str]:
    sentences, total = [], evaluation.scores.total
    repeated, same_as = evaluation.overlap
    if repeated and not same_as:
        sentence = _(
            "Test rows that equal a row that grew or pruned the tree: {count:,} of {total:,}. "
            "If they are the same cases, the scores are too high."
        )
        sentences.append(sentence.format(count=repeated, total=total))
    if new := evaluation.classes[len(evaluation.model.classes) :]:
        sentence = _("The tree has never seen {classes}, so those rows all count as mistakes.")
        sentences.append(sentence.format(classes=some_of([*new])))
    sentences.append(unseen_sentence(evaluation.unseen))
    if unlabelled := int((evaluation.labels < 0).sum()):
        sentence = _("Rows that have no class and were not tested: {count:,}.")
        sentences.append(sentence.format(count=unlabelled))
    if evaluation.asked:
        if evaluation.asked.method != evaluation.method:
            sentences.append(_("With no more rows than folds, each row is a fold of its own."))
        counts = np.bincount(evaluation.labels[evaluation.labels >= 0])
        if lone := [evaluation.classes[label] for label in np.flatnonzero(counts == 1)]:
            sentence = _("A class with one row cannot be both learnt and tested: {classes}.")
            sentences.append(sentence.format(classes=some_of(lone)))
    if total < FEW_ROWS and evaluation.method != "training":
        sentence = _("With only {rows} tested, one mistake moves the accuracy by {points} points.")
        sentences.append(sentence.format(rows=rows_text(total), points=number(100 / total, 1)))
    return sentences


def procedure(evaluation: Evaluation) -> list[Block]:
    """How the rows were divided, and what each fold's tree was like."""
    if not evaluation.folds:
        return []
    runs, accuracies = evaluation.runs, evaluation.fold_accuracies
    sentence = {
        "k_fold": _(
            "The rows were shuffled with seed {seed} and dealt into {count:,} folds, each class as "
            "evenly as it goes. Each fold tested a tree grown on the others."
        ),
        "leave_one_out": _("Each of the {count:,} rows tested a tree grown on all the others."),
        "holdout": _(
            "With seed {seed}, {tested:,} rows were held out, each class in proportion. "
            "The other {kept:,} made the tree."
        ),
    }[evaluation.method].format(
        seed=evaluation.folds.plan.seed,
        count=len(runs),
        tested=len(evaluation.rows),
        kept=len(evaluation.folds.training(0)),
    )
    fairness = _("No tested row has a say in its tree's tests, thresholds or pruning.")
    blocks: list[Block] = [Paragraph(together(sentence, fairness))]
    if evaluation.method == "k_fold":
        spread = _(
            "The scores pool all the rows. The mean of the folds' accuracies is {mean}, with a "
            "standard deviation of {deviation} points."
        )
        deviation = number(100 * accuracies.std(ddof=1), 1)
        blocks += [Paragraph(spread.format(mean=percent(accuracies.mean()), deviation=deviation))]
    header = [_("Fold"), _("Rows"), _("Accuracy"), _("Leaves"), _("First test")]
    rows = [
        [str(fold), str(len(run.rows)), percent(share), str(run.n_leaves), run.first_test or "–"]
        for fold, run, share in zip(range(1, MOST_FOLDS + 1), runs, accuracies, strict=False)
    ]
    if len(runs) > MOST_FOLDS:
        rows.append(["…", "", "", "", ""])
    return [*blocks, Grid(header, rows, text_columns=(0, 4))]


def importance(evaluation: Evaluation) -> list[Block]:
    shares = evaluation.importances
    if not shares.any():
        return [Paragraph(_("The tree has no test that gains anything, so no column matters."))]
    bars = [Bar(str(name), share, percent(share)) for name, share in shares.head(MOST_BARS).items()]
    if rest := len(shares) - len(bars):
        name = ngettext("{count} other column", "{count} other columns", rest).format(count=rest)
        bars.append(Bar(name, None, percent(shares.iloc[MOST_BARS:].sum())))
    header = (_("Column"), _("Share of the impurity removed, on the training rows"), "")
    note = _(
        "Each test of the drawn tree earns its fall in impurity, times the rows that reach it. "
        "This favours columns with many values, and one that scores 0 may only have been "
        "hidden by a similar one."
    )
    return [Bars(header, bars, shares.iloc[0]), Paragraph(note, "note")]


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


def areas(evaluation: Evaluation, digits: int = DIGITS) -> Grid:
    curves = {name: evaluation.roc(name) for name in evaluation.classes}
    rows = [[name, number(c.area, digits) if c else _("undefined")] for name, c in curves.items()]
    return Grid([_("Class"), "AUC"], rows)


def report(evaluation: Evaluation, digits: int = DIGITS, working: bool = False) -> list[Block]:
    """With `working`, every score's formula too."""
    tree, baseline = evaluation.scores, evaluation.baseline
    blocks: list[Block] = [verdict(evaluation), *cautions(evaluation)]
    if len(tree.classes) <= MOST_MATRIX_CLASSES:
        blocks += [Heading(_("Confusion matrix")), scores.matrix_grid(tree)]
    else:
        header = [_("Actual"), _("Predicted"), _("Rows")]
        rows = [[*map(str, cell)] for cell in tree.commonest_mistakes(MOST_BARS)]
        blocks += [Heading(_("Commonest mistakes")), Grid(header, rows, text_columns=(0, 1))]
    blocks += [Heading(_("Scores")), *scores.scores_grid(tree, digits)]
    for of, name in scores.subjects(tree).items() if working else ():
        blocks += [Heading(name), *scores.counts_sentence(tree, of)]
        blocks += [scores.formula(tree, of, metric, digits) for metric in METRICS]
    blocks += [Heading(_("Baseline")), *scores.scores_grid(baseline, digits)]
    blocks += [Heading(_("ROC curve")), areas(evaluation, digits)]
    blocks += [Heading(_("Column importance")), *importance(evaluation)]
    return blocks + (
        [Heading(_("Fold by fold")), *procedure(evaluation)] if evaluation.folds else []
    )


class ShownEvaluation(Shown, Evaluation):
    def blocks(self) -> list[Block]:
        return report(self)


def evaluate(
    model: Model,
    test: pd.DataFrame | None = None,
    *,
    folds: int | None = None,
    holdout: float | None = None,
    leave_one_out: bool = False,
    training: bool = False,
    seed: int = 0,
    progress: Progress | None = None,
) -> ShownEvaluation:
    """Score a model in one of five ways. By default, by stratified 10-fold cross-validation.

    `test` is a table of other rows. `folds`, `holdout` (the share of rows to test) and
    `leave_one_out` grow the model again without the tested rows. `training` scores the rows that
    grew it. `progress(done, total)` is called after each fold.
    """
    require_model(model)
    if sum([test is not None, folds is not None, holdout is not None, leave_one_out, training]) > 1:
        raise DataError(_("Choose one of test, folds, holdout, leave_one_out and training."))
    if test is not None or training:
        columns = *model.table.columns, model.table.target
        return ShownEvaluation(model, None if test is None else model.understand(test, *columns))
    if holdout is not None:
        plan = Plan("holdout", share=holdout, seed=seed)
    elif leave_one_out:
        plan = Plan("leave_one_out")
    else:
        plan = Plan(folds=Plan.folds if folds is None else folds, seed=seed)
    return ShownEvaluation(model, plan, progress)
