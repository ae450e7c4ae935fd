"""Keeping rows away from a tree, so that they can test it: hold-out, k-fold and leave-one-out."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import NamedTuple, TypeVar

import numpy as np
import pandas as pd

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.base.threads import spread
from dtree_core.model import Model
from dtree_core.options import Options, require_one_of

METHODS = ("k_fold", "holdout", "leave_one_out")
MAX_FOLDS = 2_000  # each one is a whole tree

Progress = Callable[[int, int], object]  # is told how many folds are done, and out of how many
AnyModel = TypeVar("AnyModel", bound=Model)
Result = TypeVar("Result")


@dataclass(frozen=True)
class Plan:
    """How to divide the rows. `folds` is for "k_fold", and `share` is what "holdout" tests."""

    method: str = "k_fold"
    folds: int = 10
    share: float = 1 / 3
    seed: int = 0

    def __post_init__(self) -> None:
        require_one_of("method", self.method, METHODS)
        if not isinstance(self.folds, Integral) or self.folds < 2:
            problem = _("The number of folds must be a whole number, 2 or more, not {value}.")
            raise DataError(problem.format(value=repr(self.folds)))
        if not isinstance(self.share, float | np.floating) or not 0 < self.share < 1:
            problem = _("The share of rows to test must be between 0 and 1, not {value}.")
            raise DataError(problem.format(value=repr(self.share)))
        object.__setattr__(self, "seed", Options(seed=self.seed).seed)


@dataclass(frozen=True, eq=False)
class Folds:
    """Rows are named by their positions in `frame`. One with no target or weight is in no fold."""

    frame: pd.DataFrame  # with its categories declared, so that every fold has the same ones
    labels: np.ndarray  # [row]: a position in the model's classes, or -1. In regression, 0 or -1
    actual: np.ndarray  # [row]: what `Model.predict_codes` should give: the label, or the number
    weights: np.ndarray  # [row]: what it counts for in a score, where class weights have no say
    tests: tuple[np.ndarray, ...]  # [fold]: the rows that it tests, rising
    plan: Plan  # as carried out: with no more rows than folds, that is leave-one-out

    def __len__(self) -> int:
        return len(self.tests)

    def training(self, fold: int) -> np.ndarray:
        kept = self.labels >= 0
        kept[self.tests[fold]] = False
        return np.flatnonzero(kept)

    def refit(self, model: AnyModel, fold: int) -> AnyModel:
        """The model's recipe on the other rows alone: no test row can move a threshold."""
        rows, options = self.training(fold), replace(model.options, test_share=0)  # none are left
        if model.recipe.validation is None and np.bincount(self.labels[rows]).max() < 2:
            # No class can spare a row to judge pruning by.
            pruning = "none" if options.pruning == "reduced_error" else options.pruning
            options = replace(options, pruning=pruning, validation_pre_pruning=False)
        return model.refit(frame=self.frame.take(rows), options=options)

    def test_frame(self, fold: int) -> pd.DataFrame:
        return self.frame.take(self.tests[fold])


class Predictions(NamedTuple):
    """One entry for each tested row, in the table's order. Classes are positions in `classes`.

    In regression, `actual` and `predicted` are the numbers themselves.
    """

    rows: np.ndarray
    fold: np.ndarray
    actual: np.ndarray
    predicted: np.ndarray
    weights: np.ndarray

    @classmethod
    def gather(
        cls,
        actual: np.ndarray,
        weights: np.ndarray,
        tests: Sequence[np.ndarray],
        predicted: Sequence[np.ndarray],
    ) -> "Predictions":
        """From the rows that each fold tested, and its answers for them."""
        rows = np.concatenate(tests)
        fold = np.repeat(np.arange(len(tests)), [len(test) for test in tests])
        order = np.argsort(rows)
        rows, answers = rows[order], np.concatenate(predicted)[order]
        return cls(rows, fold[order], actual[rows], answers, weights[rows])

    @property
    def accuracy(self) -> float:
        return self.mean(self.actual == self.predicted)

    @property
    def squared_errors(self) -> np.ndarray:
        return (self.actual - self.predicted) ** 2

    def mean(self, amounts: np.ndarray) -> float:
        return float(np.average(amounts, weights=self.weights))

    def fold_means(self, amounts: np.ndarray) -> np.ndarray:
        return np.bincount(self.fold, amounts * self.weights) / np.bincount(self.fold, self.weights)


def make_folds(model: Model, plan: Plan | None = None) -> Folds:
    """Divide the model's table. The same folds serve any model of that table and target."""
    plan = plan or Plan()
    frame, labels = model.recipe.declared()
    rows = np.flatnonzero(labels >= 0)
    if len(rows) < 2:
        raise DataError(_("Testing needs at least two rows with a target, or a test file."))
    if plan.method == "leave_one_out" or (plan.method == "k_fold" and plan.folds >= len(rows)):
        plan = replace(plan, method="leave_one_out", folds=len(rows))
    if plan.method != "holdout" and plan.folds > MAX_FOLDS:
        problem = _("That would grow {count:,} trees, and the limit is {limit:,}. Use fewer folds.")
        raise DataError(problem.format(count=plan.folds, limit=MAX_FOLDS))
    if plan.method == "leave_one_out":
        parts = list(np.arange(len(rows))[:, None])
    elif model.is_regression:
        parts = _plain_parts(len(rows), plan)
    else:
        # Numbered in sorted order, as scikit-learn numbers them, so that it draws the same rows.
        classes = frame[model.target].take(rows).astype(object).factorize(sort=True)[0]
        parts = _stratified_parts(classes, plan)
    actual = model.table.target.numbers(frame[model.target]) if model.is_regression else labels
    tests = tuple(rows[np.sort(part)] for part in parts)
    return Folds(frame, labels, actual, model.table.row_weights(frame), tests, plan)


def _plain_parts(n_rows: int, plan: Plan) -> list[np.ndarray]:
    from sklearn.model_selection import KFold, train_test_split

    rows = np.arange(n_rows)
    if plan.method == "holdout":
        size = min(int(np.ceil(plan.share * n_rows)), n_rows - 1)
        return [train_test_split(rows, test_size=size, random_state=plan.seed)[1]]
    splitter = KFold(plan.folds, shuffle=True, random_state=plan.seed)
    return [test for _training, test in splitter.split(rows)]


def _stratified_parts(classes: np.ndarray, plan: Plan) -> list[np.ndarray]:
    from sklearn.model_selection import StratifiedKFold

    if plan.method == "holdout":
        return [_held_out(classes, plan)]
    if np.bincount(classes).max() < plan.folds:  # scikit-learn refuses, so deal them like cards
        shuffled = np.random.default_rng(plan.seed).permutation(len(classes))
        deck = shuffled[np.argsort(classes[shuffled], kind="stable")]
        return [deck[fold :: plan.folds] for fold in range(plan.folds)]
    splitter = StratifiedKFold(plan.folds, shuffle=True, random_state=plan.seed)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # a small class is simply not in every fold
        return [test for _training, test in splitter.split(classes, classes)]


def _held_out(classes: np.ndarray, plan: Plan) -> np.ndarray:
    """A class's only row stays for training, and each part has room for every other class.

    These are the rows that scikit-learn tests, so not those of `prune.validation.hold_out`.
    """
    from sklearn.model_selection import train_test_split

    counts = np.bincount(classes)
    rows, least = np.flatnonzero(counts[classes] > 1), int((counts > 1).sum())
    strata = classes[rows] if least else None
    if not least:
        rows, least = np.arange(len(classes)), 1
    size = int(np.clip(np.ceil(plan.share * len(classes)), least, len(rows) - least))
    return train_test_split(rows, test_size=size, stratify=strata, random_state=plan.seed)[1]


def each_fold(
    model: AnyModel,
    folds: Folds,
    work: Callable[[AnyModel, int], Result],
    progress: Progress | None = None,
) -> Iterator[Result]:
    """`work(the fold's model, the fold's number)` for every fold, in order.

    `work` may run in another thread. `progress` runs in this one, and may raise to stop the run.
    """

    def run(fold: int) -> Result:
        return work(folds.refit(model, fold), fold)

    for done, result in enumerate(spread(run, range(len(folds)), folds.frame.size), start=1):
        if progress:
            progress(done, len(folds))
        yield result


def out_of_fold(model: Model, folds: Folds, progress: Progress | None = None) -> Predictions:
    """Each tested row's class or number, according to a tree that never saw it."""

    def predict(fitted: Model, fold: int) -> np.ndarray:
        return fitted.predict_codes(folds.test_frame(fold))

    predicted = list(each_fold(model, folds, predict, progress))
    return Predictions.gather(folds.actual, folds.weights, folds.tests, predicted)
