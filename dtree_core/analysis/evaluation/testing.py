"""How the rows were tested, in words, and what a reader must know so as not to misread it."""

from collections.abc import Iterable

from dtree_core.analysis.evaluation.chance import Meaning
from dtree_core.analysis.evaluation.results import Evaluation
from dtree_core.analysis.prediction.predictions import unseen_sentence
from dtree_core.base.i18n import _
from dtree_core.text.document import Grid
from dtree_core.text.phrases import together

MOST_FOLDS = 30


def method_title(evaluation: Evaluation) -> str:
    """Scores from rows that the tree has seen are always named for what they are."""
    match evaluation.overlap[1] or evaluation.method:
        case "k_fold":
            return _("{count}-fold cross-validation").format(count=len(evaluation.runs))
        case "leave_one_out":
            return _("Leave-one-out")
        case "test" if evaluation.is_own_test_share:
            return _("Held-out rows")
        case "holdout":
            return _("Held-out rows")
        case "test":
            return _("Test rows")
        case "validation":
            return _("Training score (these rows pruned the tree)")
    return _("Training score (these rows grew the tree)")


def is_unseen(evaluation: Evaluation) -> bool:
    is_fixed = evaluation.model.is_imported and evaluation.method != "test"
    return evaluation.method != "training" and not is_fixed and not evaluation.overlap[1]


def doubt(evaluation: Evaluation, found: Meaning, by_chance: str) -> str:
    """Why a difference from the baseline is not called a win or a loss."""
    few = _("With so few rows, the difference means little.")
    return "" if not is_unseen(evaluation) else few if found == "few_rows" else by_chance


def on_counts(evaluation: Evaluation) -> str:
    """In a table of counts, a tested row leaves behind only its twins of the other classes."""
    weights = evaluation.weights
    if not evaluation.folds or weights.max() <= 1 or (weights % 1).any():
        return ""
    return _(
        "A row is held out with its whole weight. If the weights count cases, the tree can look "
        "far worse than it is: use a table with a row for each case."
    )


def about_the_trees(evaluation: Evaluation) -> list[str]:
    return [_other_trees(evaluation), _forced(evaluation)]


def _other_trees(evaluation: Evaluation) -> str:
    if evaluation.method == "training":
        return _("These scores flatter the tree: to judge it, test rows that it has not seen.")
    if evaluation.method == "test":
        return ""
    if evaluation.model.is_imported:
        return _(
            "Your tree is fixed, so it is not grown again without the tested rows. If it learnt "
            "from them, these are training scores: to judge it, test rows that it has not seen."
        )
    if evaluation.model.options.test_share:
        return _(
            "These figures come from other trees, each grown without the rows that tested it. "
            "The rows that are held out from the drawn tree take no part."
        )
    if evaluation.method == "holdout":
        return _(
            "The figures differ from those in the drawn tree, which learnt from the whole table. "
            "These come from another tree, grown without the held-out rows."
        )
    return _(
        "The figures differ from those in the drawn tree, which learnt from the whole table. "
        "These come from {count:,} other trees, each grown without the rows that tested it."
    ).format(count=len(evaluation.runs))


def _forced(evaluation: Evaluation) -> str:
    n_edits, runs = len(evaluation.model.edits), evaluation.runs
    if not n_edits or evaluation.model.is_imported:
        return ""
    if not evaluation.folds:
        return _("The tree that was tested has your edits in it.")
    return _(
        "Your edits are forced in each tree wherever the same columns lead to their node: all of "
        "them in {count:,} of {total:,}. You chose them with every row in view, so the scores "
        "may be too good."
    ).format(count=sum(run.n_edits >= n_edits for run in runs), total=len(runs))


def on_repeated_rows(evaluation: Evaluation) -> str:
    repeated = evaluation.overlap[0]
    sentence = _(
        "Test rows that equal a row that grew or pruned the tree: {count:,} of {total:,}. "
        "If they are the same cases, the scores are too good."
    )
    return sentence.format(count=repeated, total=len(evaluation.rows)) if repeated else ""


def about_the_rows(evaluation: Evaluation) -> list[str]:
    repeated, same_as = evaluation.overlap
    sentences = [on_repeated_rows(evaluation)] if repeated and not same_as else []
    sentences += [unseen_sentence(evaluation.unseen), *_about_weights(evaluation)]
    if untested := int(evaluation.frame[target := evaluation.model.target].isna().sum()):
        sentence = _("Rows that have no {target} and were not tested: {count:,}.")
        sentences.append(sentence.format(target=target, count=untested))
    if evaluation.asked and evaluation.asked.method != evaluation.method:
        sentences.append(_("With no more rows than folds, each row is a fold of its own."))
    return sentences


def _about_weights(evaluation: Evaluation) -> list[str]:
    table, sentences = evaluation.model.table, []
    if table.weight_column in evaluation.frame:
        sentence = _("Each row counts as many times as its weight in {column}.")
        sentences.append(sentence.format(column=table.weight_column))
    if table.class_weights is not None:
        sentences.append(_("Class weights shaped the tree, but have no say in these scores."))
    return sentences


def division(evaluation: Evaluation, k_fold: str, holdout: str) -> str:
    """How the rows were divided, given the sentences that depend on the kind of target."""
    assert evaluation.folds
    each = _("Each of the {count:,} rows tested a tree grown on all the others.")
    sentence = {"k_fold": k_fold, "holdout": holdout, "leave_one_out": each}[evaluation.method]
    fairness = _("No tested row has a say in its tree's tests, thresholds or pruning.")
    return together(sentence, fairness).format(
        seed=evaluation.folds.plan.seed,
        count=len(evaluation.runs),
        tested=len(evaluation.rows),
        kept=len(evaluation.folds.training(0)),
    )


def folds_grid(evaluation: Evaluation, title: str, scores: Iterable[str]) -> Grid:
    header, runs = [_("Fold"), _("Rows"), title, _("Leaves"), _("First test")], evaluation.runs
    rows = [
        [str(fold), str(len(run.rows)), score, str(run.n_leaves), run.first_test or "–"]
        for fold, run, score in zip(range(1, MOST_FOLDS + 1), runs, scores, strict=False)
    ]
    if len(runs) > MOST_FOLDS:
        rows.append(["…", "", "", "", ""])
    return Grid(header, rows, text_columns=(0, 4))
