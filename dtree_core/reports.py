"""`evaluate`, `trace` and `with_predictions`: is a tree any good, and why does it say that?"""

import pandas as pd

from dtree_core.analysis.evaluation import Evaluation
from dtree_core.analysis.folds import Plan, Progress
from dtree_core.analysis.tracing import Case, Trace, one_row
from dtree_core.errors import DataError
from dtree_core.fitted import Fitted
from dtree_core.i18n import _
from dtree_core.render import document
from dtree_core.render.document import Block
from dtree_core.render.evaluate.evaluation import report
from dtree_core.render.evaluate.journey import journey
from dtree_core.render.evaluate.predictions import answers


class _Shown:
    """Prints its working, and shows its formulas in a notebook."""

    def blocks(self) -> list[Block]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return document.to_text(self.blocks())

    def _repr_html_(self) -> str:
        return f"<style>{document.STYLESHEET}</style>{document.to_html(self.blocks())}"


class ShownEvaluation(_Shown, Evaluation):
    def blocks(self) -> list[Block]:
        return report(self)


class ShownTrace(_Shown, Trace):
    def blocks(self) -> list[Block]:
        return journey(self)


def evaluate(
    model: Fitted,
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
    _require_model(model)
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


def trace(model: Fitted, case: Case) -> ShownTrace:
    """Follow one case down the tree: a row, or a mapping in which an absent column is unknown."""
    _require_model(model)
    return ShownTrace(model, model.understand(one_row(model, case)))


def with_predictions(model: Fitted, cases: pd.DataFrame) -> pd.DataFrame:
    """A copy of the cases, with the predicted class and the probabilities as further columns."""
    _require_model(model)
    read = model.understand(cases)
    return pd.concat([cases, answers(model, read, read.columns)], axis="columns")


def _require_model(model: object) -> None:
    if not isinstance(model, Fitted):
        problem = _("A model made by fit is needed, not {kind}.")
        raise DataError(problem.format(kind=type(model).__name__))
