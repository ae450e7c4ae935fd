"""Is the tree any good? Its predictions for rows whose target is known, and their scores."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from copy import copy
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from dtree_core.analysis.evaluation.costs import Costs, Suggestion, cheapest
from dtree_core.analysis.evaluation.folds import (
    Folds,
    Plan,
    Predictions,
    Progress,
    each_fold,
    make_folds,
)
from dtree_core.analysis.evaluation.importance import importances
from dtree_core.analysis.evaluation.metrics import Roc, Scores, roc
from dtree_core.analysis.evaluation.residuals import Residuals
from dtree_core.analysis.prediction.cases import PROBABILITIES_AT_A_TIME, in_batches, unseen_values
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.base.limits import MAX_CLASSES
from dtree_core.data.editing import grouped_like
from dtree_core.data.table import encode_target, require_columns, with_text_names
from dtree_core.data.weights import require_some_weight
from dtree_core.model import Model

# Nearly all probabilities are 0 when there are many classes, so only the others are kept.
_CHANCE = np.dtype([("row", np.int32), ("label", np.int16), ("probability", np.float64)])


class Run(NamedTuple):
    """One tree, tested on some rows. The tree itself is not kept, as there can be thousands."""

    rows: np.ndarray
    predicted: np.ndarray
    chances: np.ndarray  # of classes only
    root_answer: np.ndarray  # what it would answer with no test at all
    n_leaves: int
    first_test: str | None
    n_edits: int


class Evaluation(ABC):
    """`on` is a plan for dividing the model's table, a table of test rows, or None for training.

    Rows are positions in `frame`. `evaluation_of` makes the kind that suits the model.
    """

    method: str  # one of the plan's methods, "test" or "training"
    folds: Folds | None = None
    asked: Plan | None = None  # `folds.plan` is what the table allowed

    def __init__(
        self, model: Model, on: Plan | pd.DataFrame | None, progress: Progress | None = None
    ) -> None:
        self.model = model
        if isinstance(on, Plan):
            self.asked = on
            folds = self.folds = make_folds(model, on)
            self.method, self.frame = folds.plan.method, folds.frame
            targets, weights = folds.actual, folds.weights
            runs = each_fold(
                model, folds, lambda tree, fold: _run(tree, self.frame, folds.tests[fold]), progress
            )
            self.runs = tuple(runs)
        else:
            self.method = "training" if on is None else "test"
            self.frame = with_text_names(model.table.frame if on is None else on)
            self.frame = grouped_like(self.frame, model.table.frame, model.target)
            require_columns([*(x.name for x in model.tested), model.target], self.frame.columns)
            targets = self._read_targets(cells := self.frame[model.target])
            weights = model.table.row_weights(self.frame) * cells.notna().to_numpy()
            require_some_weight(weights.sum())
            self.runs = (_run(model, self.frame, np.flatnonzero(weights)),)

        self._truth = targets, weights
        self._gather()

    def _gather(self) -> None:
        self.tested = Predictions.gather(
            *self._truth, [run.rows for run in self.runs], [run.predicted for run in self.runs]
        )
        self.rows, self.fold, self.actual, self.predicted, self.weights = self.tested

    @abstractmethod
    def _read_targets(self, cells: pd.Series) -> np.ndarray:
        """[row]: what `Model.predict_codes` should give."""

    @abstractmethod
    def values(self, codes: np.ndarray) -> np.ndarray:
        """Some of `actual` or `predicted`, as class names or numbers."""

    @abstractmethod
    def _scores_dict(self) -> dict[str, Any]: ...

    @property
    def predictions(self) -> pd.DataFrame:
        """One line for each tested row, on the table's index. Folds are counted from 1."""
        columns = {"fold": self.fold + 1, "actual": self.values(self.actual)}
        columns["predicted"] = self.values(self.predicted)
        return pd.DataFrame(columns, self.frame.index[self.rows])

    @cached_property
    def importances(self) -> pd.Series:
        return importances(self.model.tree)

    def model_of(self, fold: int) -> Model:
        """The tree that judged a fold's rows, grown again."""
        return self.folds.refit(self.model, fold) if self.folds else self.model

    @cached_property
    def unseen(self) -> dict[str, list[str]]:
        return unseen_values(self.model, self.frame) if self.method == "test" else {}

    @cached_property
    def is_own_test_share(self) -> bool:
        """Are these the rows that `test_share` kept from the tree?"""
        own = self.model.test_rows if self.method == "test" else None
        if own is None or len(own) != len(self.frame) or {*own} != {*self.frame}:
            return False
        return np.array_equal(_fingerprints(self.model, own), _fingerprints(self.model, self.frame))

    @cached_property
    def overlap(self) -> tuple[int, str | None]:
        """How many tested rows equal one that grew or pruned the tree, and whether they are just
        the "training" or the "validation" table over again. Folds can meet only the latter."""
        model, tables = self.model, {}
        if self.method == "test":
            tables["training"] = model.recipe.counted()[0]
        if model.validation is not None and model.recipe.validation is not None:
            tables["validation"] = model.validation
        if self.method == "training" or self.is_own_test_share or not tables:
            return 0, None
        if any({*model.features} - {*rows} for rows in (self.frame, *tables.values())):
            return 0, None  # rows that agree on a few columns need not be the same rows
        tested = _fingerprints(model, self.frame.take(self.rows))
        known = {name: _fingerprints(model, rows) for name, rows in tables.items()}
        same = next((name for name in known if np.array_equal(known[name], tested)), None)
        return int(np.isin(tested, np.concatenate([*known.values()])).sum()), same

    def to_dict(self) -> dict[str, Any]:
        """Plain values for JSON, with None for undefined."""
        return {
            "method": self.method,
            "seed": self.folds.plan.seed if self.folds else None,
            "rows": len(self.rows),
            **self._scores_dict(),
            "training_importances": self.importances.to_dict(),
        }


class ClassEvaluation(Evaluation):
    """Classes are positions in `classes`: the model's, then any that only the test rows have."""

    def __init__(
        self, model: Model, on: Plan | pd.DataFrame | None, progress: Progress | None = None
    ) -> None:
        self.classes = model.classes
        super().__init__(model, on, progress)
        self.scores = Scores(self.classes, self.actual, self.predicted, self.weights)
        # Of the whole table: a fold's own majority leans away from the rows taken out of it,
        # which on a balanced table would let any tree beat the baseline.
        self.majority = _commonest_class(model)
        always = np.full(len(self.rows), self.majority)
        self.baseline = Scores(self.classes, self.actual, always, self.weights)

    def with_cutoff_of(self, model: Model) -> Self:
        """For a model that differs from this one only in its cut-off, so no tree is grown again."""
        moved = copy(self)
        for name in ("training_accuracy", "fold_accuracies"):
            vars(moved).pop(name, None)
        moved.model, moved.runs = model, tuple(_decided_by(model, run) for run in self.runs)
        moved._gather()
        moved.scores = Scores(self.classes, self.actual, moved.predicted, self.weights)
        return moved

    def suggest_cutoff(
        self, miss: float = 1, false_alarm: float = 1, positive: Hashable = None
    ) -> Suggestion:
        """The cut-off at which the tested rows' mistakes cost least, given the cost of each."""
        costs, position = Costs(miss, false_alarm).checked(), self.model.class_position(positive)
        if self.method == "training" or self.overlap[1]:
            raise DataError(_("To have a cut-off suggested, test rows that the tree has not seen."))
        if (curve := self.roc(label := self.classes[position])) is None:
            problem = _("A cut-off needs tested rows of {label} and of other classes.")
            raise DataError(problem.format(label=label))
        rows = float(self.scores.support[position])
        return Suggestion(label, *cheapest(curve, rows, self.scores.total - rows, costs), costs)

    def _read_targets(self, cells: pd.Series) -> np.ndarray:
        self.classes, labels = _classes_in(cells, self.model)
        return labels

    def values(self, codes: np.ndarray) -> np.ndarray:
        return np.array(self.classes, dtype=object)[codes]

    @property
    def accuracy(self) -> float:
        return self.scores.accuracy

    @cached_property
    def training_accuracy(self) -> float:
        return self.model.accuracy()

    @property
    def matrix(self) -> pd.DataFrame:
        actual, predicted = (pd.Index(self.classes, name=name) for name in ("actual", "predicted"))
        return pd.DataFrame(self.scores.matrix, actual, predicted)

    @cached_property
    def fold_accuracies(self) -> np.ndarray:
        return self.tested.fold_means(self.actual == self.predicted)

    def roc(self, label: Hashable) -> Roc | None:
        """The class of this name against the others, with all the folds pooled."""
        if str(label) not in self.classes:
            raise DataError(_("There is no class {name}.").format(name=label))
        position, probabilities = self.classes.index(str(label)), np.zeros(len(self.frame))
        for run in self.runs:
            chances = run.chances[run.chances["label"] == position]
            probabilities[chances["row"]] = chances["probability"]
        return roc(self.actual == position, probabilities[self.rows], self.weights)

    def _scores_dict(self) -> dict[str, Any]:
        def plain(scores: Scores) -> dict[str, Any]:
            tables = {"by_class": scores.by_class, "averages": scores.averages}
            return {"accuracy": scores.accuracy, "matrix": scores.matrix.tolist()} | {
                name: table.astype(object).where(table.notna(), None).to_dict("index")
                for name, table in tables.items()
            }

        curves = {name: self.roc(name) for name in self.classes}
        return {
            "classes": list(self.classes),
            **plain(self.scores),
            "auc": {name: curve and curve.area for name, curve in curves.items()},
            "fold_accuracies": self.fold_accuracies.tolist(),
            "baseline": plain(self.baseline),
            "training_accuracy": self.training_accuracy,
        }


class RegressionEvaluation(Evaluation):
    @cached_property
    def scores(self) -> Residuals:
        return Residuals(self.actual, self.predicted, self.weights)

    @cached_property
    def means(self) -> np.ndarray:
        """[fold]: of the rows that grew its tree. The baseline may not see tested rows either."""
        return np.concatenate([run.root_answer for run in self.runs])

    @cached_property
    def baseline(self) -> Residuals:
        return Residuals(self.actual, self.means[self.fold], self.weights)

    @cached_property
    def training_scores(self) -> Residuals:
        return RegressionEvaluation(self.model, None).scores

    @property
    def rmse(self) -> float:
        return self.scores.rmse

    @property
    def mae(self) -> float:
        return self.scores.mae

    @property
    def r2(self) -> float:
        """NaN, for undefined, if the target is the same in every tested row."""
        return self.scores.r2

    @cached_property
    def fold_rmses(self) -> np.ndarray:
        return np.sqrt(self.tested.fold_means(self.scores.errors**2))

    @cached_property
    def worst_first(self) -> np.ndarray:
        """The places of the tested rows, from the largest error down."""
        return np.argsort(-np.abs(self.scores.errors), kind="stable")

    def _read_targets(self, cells: pd.Series) -> np.ndarray:
        return encode_target(cells, is_regression=True)[0].numbers(cells)

    def values(self, codes: np.ndarray) -> np.ndarray:
        return codes

    def _scores_dict(self) -> dict[str, Any]:
        return {
            **self.scores.to_dict(),
            "fold_rmses": self.fold_rmses.tolist(),
            "baseline": self.baseline.to_dict(),
            "training": self.training_scores.to_dict(),
        }


def evaluation_of(
    model: Model, on: Plan | pd.DataFrame | None, progress: Progress | None = None
) -> Evaluation:
    return (RegressionEvaluation if model.is_regression else ClassEvaluation)(model, on, progress)


def _run(model: Model, frame: pd.DataFrame, rows: np.ndarray) -> Run:
    predicted, chances = [], []
    for start, labels, probabilities in in_batches(model, frame.take(rows)):
        cases, classes = np.nonzero(probabilities[:, : len(model.classes)])
        entries = rows[start + cases], classes, probabilities[cases, classes]
        predicted.append(labels)
        chances.append(np.rec.fromarrays(entries, dtype=_CHANCE))
    root = model.tree.root
    return Run(
        rows,
        np.concatenate(predicted),
        np.concatenate(chances),
        root.probabilities.copy(),
        model.tree.n_leaves,
        root.test.title if root.test else None,
        len(model.edits),
    )


def _decided_by(model: Model, run: Run) -> Run:
    """In batches, as the probabilities of many classes are huge together."""
    size, predicted = PROBABILITIES_AT_A_TIME // len(model.classes), []
    places = np.searchsorted(run.rows, run.chances["row"])
    for start in range(0, len(run.rows), size):
        batch = slice(*np.searchsorted(places, [start, start + size]))
        chances = run.chances[batch]
        probabilities = np.zeros((len(run.rows[start : start + size]), len(model.classes)))
        probabilities[places[batch] - start, chances["label"]] = chances["probability"]
        predicted.append(model.tree.contents.predictions(probabilities))
    return run._replace(predicted=np.concatenate(predicted))


def _commonest_class(model: Model) -> int:
    frame = model.recipe.counted()[0].dropna(subset=[model.target])
    labels = model.table.target.numbers(frame[model.target]).astype(np.int64)
    return int(np.bincount(labels, model.table.row_weights(frame)).argmax())


def _classes_in(cells: pd.Series, model: Model) -> tuple[tuple[str, ...], np.ndarray]:
    """The model's classes, then any that only these rows have; and each row's, or -1."""
    if not cells.count():
        raise DataError(_("The target {name} is empty in every row.").format(name=model.target))
    labels = model.table.target.numbers(cells)
    is_new = np.isnan(labels) & cells.notna().to_numpy()
    codes, new = cells[is_new].astype(str).factorize()
    if len(new) > MAX_CLASSES:
        problem = _("The test rows have {count:,} classes that the tree has never seen.")
        raise DataError(problem.format(count=len(new)))
    labels[is_new] = len(model.classes) + codes
    return (*model.classes, *new), np.nan_to_num(labels, nan=-1).astype(np.int64)


def _fingerprints(model: Model, frame: pd.DataFrame) -> np.ndarray:
    """One number for each row with a target, equal for rows that the tree cannot tell apart."""
    frame = with_text_names(frame).dropna(subset=[model.target])
    columns = [*model.table.columns, model.table.target]
    numbers = pd.DataFrame({column.name: column.numbers(frame[column.name]) for column in columns})
    return np.sort(pd.util.hash_pandas_object(numbers, index=False).to_numpy())
