"""An evaluation in words: the verdict, how the rows were tested, and the whole report."""

from types import ModuleType

import pandas as pd

from dtree_core.analysis.evaluation import class_report, regression_report, testing
from dtree_core.analysis.evaluation.folds import Plan, Progress
from dtree_core.analysis.evaluation.results import ClassEvaluation, Evaluation, RegressionEvaluation
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _, ngettext
from dtree_core.model import Model, require_model
from dtree_core.text.document import Bar, Bars, Block, Heading, Paragraph, Shown
from dtree_core.text.numbers import DIGITS, percent
from dtree_core.text.phrases import together

MOST_BARS = 15


def _words(evaluation: Evaluation) -> ModuleType:
    return regression_report if evaluation.model.is_regression else class_report


def verdict(evaluation: Evaluation) -> Paragraph:
    return _words(evaluation).verdict(evaluation)


def cautions(evaluation: Evaluation) -> list[Block]:
    """What a reader must know so as not to misread the scores."""
    sentences = testing.about_the_trees(evaluation) + testing.about_the_rows(evaluation)
    sentences += _words(evaluation).cautions(evaluation)
    return [Paragraph(sentence, "note") for sentence in sentences if sentence]


def procedure(evaluation: Evaluation) -> list[Block]:
    """How the rows were divided, and what each fold's tree was like."""
    return _words(evaluation).procedure(evaluation) if evaluation.folds else []


def importance(evaluation: Evaluation) -> list[Block]:
    shares = evaluation.importances
    if not shares.any():
        return [Paragraph(_("The tree has no test that gains anything, so no column matters."))]
    bars = [Bar(str(name), share, percent(share)) for name, share in shares.head(MOST_BARS).items()]
    if rest := len(shares) - len(bars):
        name = ngettext("{count} other column", "{count} other columns", rest).format(count=rest)
        bars.append(Bar(name, None, percent(shares.iloc[MOST_BARS:].sum())))
    if evaluation.model.is_regression:
        title = _("Share of the squared error removed, on the training rows")
        earns = _("Each test of the drawn tree earns the squared error that it removes.")
    else:
        title = _("Share of the impurity removed, on the training rows")
        earns = _(
            "Each test of the drawn tree earns its fall in impurity, times the rows that reach it."
        )
    bias = _(
        "This favours columns with many values, and one that scores 0 may only have been "
        "hidden by a similar one."
    )
    note = Paragraph(together(earns, bias), "note")
    return [Bars((_("Column"), title, ""), bars, shares.iloc[0]), note]


def report(evaluation: Evaluation, digits: int = DIGITS, working: bool = False) -> list[Block]:
    """With `working`, every score's formula too."""
    blocks: list[Block] = [verdict(evaluation), *cautions(evaluation)]
    blocks += _words(evaluation).results(evaluation, digits, working)
    blocks += [Heading(_("Column importance")), *importance(evaluation)]
    return blocks + (
        [Heading(_("Fold by fold")), *procedure(evaluation)] if evaluation.folds else []
    )


class ShownClassEvaluation(Shown, ClassEvaluation):
    def blocks(self) -> list[Block]:
        return report(self)


class ShownRegressionEvaluation(Shown, RegressionEvaluation):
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
) -> Evaluation:
    """Score a model in one of five ways. By default, by 10-fold cross-validation.

    `test` is a table of other rows. `folds`, `holdout` (the share of rows to test) and
    `leave_one_out` grow the model again without the tested rows. `training` scores the rows that
    grew it. `progress(done, total)` is called after each fold.
    """
    require_model(model)
    if sum([test is not None, folds is not None, holdout is not None, leave_one_out, training]) > 1:
        raise DataError(_("Choose one of test, folds, holdout, leave_one_out and training."))
    kind = ShownRegressionEvaluation if model.is_regression else ShownClassEvaluation
    if test is not None or training:
        columns = *model.table.columns, model.table.target
        return kind(model, None if test is None else model.understand(test, *columns))
    if holdout is not None:
        plan = Plan("holdout", share=holdout, seed=seed)
    elif leave_one_out:
        plan = Plan("leave_one_out")
    else:
        plan = Plan(folds=Plan.folds if folds is None else folds, seed=seed)
    return kind(model, plan, progress)
