"""The words that an evaluation has when the target is a number."""

import numpy as np

from dtree_core.analysis.evaluation import residual_scores, testing
from dtree_core.analysis.evaluation.chance import FEW_ROWS, meaning_of_errors
from dtree_core.analysis.evaluation.residuals import ERROR_METRICS, Residuals
from dtree_core.analysis.evaluation.results import RegressionEvaluation
from dtree_core.base.i18n import _
from dtree_core.text.document import Block, Grid, Heading, Paragraph
from dtree_core.text.numbers import DIGITS, any_size, percent, unit_like
from dtree_core.text.phrases import together

MOST_ERRORS = 15


def verdict(evaluation: RegressionEvaluation) -> Paragraph:
    result = _("{method}: an RMSE of {rmse} and an MAE of {mae}; R² is {r2}.").format(
        method=testing.method_title(evaluation),
        **{name: residual_scores.shown(evaluation.scores, name) for name in ERROR_METRICS},
    )
    sentences = [
        result,
        _against_baseline(evaluation).format(rmse=any_size(evaluation.baseline.rmse)),
    ]
    if evaluation.method != "training":
        training = any_size(evaluation.training_scores.rmse)
        sentences.append(_("The training RMSE is {rmse}.").format(rmse=training))
    return Paragraph(together(*sentences, testing.on_counts(evaluation)), "verdict")


def _against_baseline(evaluation: RegressionEvaluation) -> str:
    """It is beaten only on unseen rows, and only if chance is an unlikely cause."""
    tree, baseline = evaluation.scores, evaluation.baseline
    if abs(tree.rmse - baseline.rmse) <= 1e-9 * baseline.rmse:
        return _("That is no better than always predicting the mean, whose RMSE is {rmse}.")
    found = meaning_of_errors(tree.errors**2, baseline.errors**2, evaluation.weights)
    if found == "clear" and tree.rmse > baseline.rmse:
        return _("That is worse than always predicting the mean, whose RMSE is {rmse}.")
    if found == "clear" and testing.is_unseen(evaluation):
        return _("That beats always predicting the mean, whose RMSE is {rmse}.")
    by_chance = _("Chance alone could give that difference (paired t-test, 5%).")
    sentence = _("Always predicting the mean has an RMSE of {rmse}.")
    return together(sentence, testing.doubt(evaluation, found, by_chance))


def cautions(evaluation: RegressionEvaluation) -> list[str]:
    scores = evaluation.scores
    if not testing.is_unseen(evaluation) or not scores.squared:
        return []
    worst = evaluation.worst_first[0]
    share = scores.weights[worst] * scores.errors[worst] ** 2 / scores.squared
    if len(scores.errors) == 1 or (len(scores.errors) >= FEW_ROWS and share < 0.25):
        return []
    sentence = _("Row {number:,} alone gives {share} of the squared error.")
    return [sentence.format(number=evaluation.rows[worst] + 1, share=percent(share))]


def procedure(evaluation: RegressionEvaluation) -> list[Block]:
    k_fold = _(
        "The rows were shuffled with seed {seed} and dealt into {count:,} folds. "
        "Each fold tested a tree grown on the others."
    )
    holdout = _(
        "With seed {seed}, {tested:,} rows were held out. The other {kept:,} made the tree."
    )
    blocks: list[Block] = [Paragraph(testing.division(evaluation, k_fold, holdout))]
    rmses = evaluation.fold_rmses
    if evaluation.method == "k_fold":
        spread = _(
            "The scores pool all the rows. The mean of the folds' RMSEs is {mean}, with a "
            "standard deviation of {deviation}."
        )
        mean, deviation = any_size(rmses.mean()), any_size(rmses.std(ddof=1))
        blocks += [Paragraph(spread.format(mean=mean, deviation=deviation))]
    return [*blocks, testing.folds_grid(evaluation, "RMSE", map(any_size, rmses))]


def rivals(evaluation: RegressionEvaluation) -> dict[str, Residuals]:
    return {_("Tree"): evaluation.scores, _("Always the mean"): evaluation.baseline}


def baseline_note(evaluation: RegressionEvaluation) -> Paragraph:
    if len(evaluation.runs) > 1:
        sentence = _(
            "In each fold, the baseline predicts the mean of the rows that grew the tree. That is "
            "not quite the tested rows' mean, so its R² can be below 0."
        )
    else:
        sentence = _("The baseline predicts {mean}, the mean of the rows that grew the tree.")
    mean = evaluation.model.tree.contents.text(evaluation.means[0])
    return Paragraph(sentence.format(mean=mean), "note")


def error_columns(evaluation: RegressionEvaluation, some: np.ndarray) -> dict[str, list[str]]:
    """For some places among the tested rows."""
    show = unit_like(evaluation.baseline.rmse or evaluation.rmse)
    columns = {_("Actual"): evaluation.actual, _("Predicted"): evaluation.predicted}
    columns["y − ŷ"] = evaluation.scores.errors
    return {name: [show(x, DIGITS) for x in column[some]] for name, column in columns.items()}


def results(evaluation: RegressionEvaluation, digits: int, working: bool) -> list[Block]:
    scores, target = evaluation.scores, evaluation.model.target
    blocks: list[Block] = [
        Heading(_("Scores")),
        residual_scores.scores_grid(rivals(evaluation), digits),
        baseline_note(evaluation),
    ]
    for metric in ERROR_METRICS if working else ():
        blocks += [residual_scores.formula(scores, metric, digits)]
        blocks += [Paragraph(residual_scores.meaning(scores, metric, target))]
    blocks += residual_scores.sums(scores, digits) if working else []
    worst = evaluation.worst_first[:MOST_ERRORS]
    columns = {_("Row"): [str(row + 1) for row in evaluation.rows[worst]]}
    columns |= error_columns(evaluation, worst)
    rows = list(zip(*columns.values(), strict=True))
    return [*blocks, Heading(_("Largest errors")), Grid([*columns], rows)]
