"""How well two models do on the same folds, and the rows on which they disagree."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from dtree_core.analysis.comparison.partings import rounding
from dtree_core.analysis.evaluation.chance import Meaning, meaning, meaning_of_errors
from dtree_core.analysis.evaluation.folds import Folds, Predictions, Progress, out_of_fold
from dtree_core.model import Model


@dataclass(frozen=True, eq=False)
class Score:
    """A model's cross-validated accuracy."""

    folds: Folds
    predictions: Predictions

    @staticmethod
    def of(model: Model, folds: Folds, progress: Progress | None = None) -> "Score":
        kind = RegressionScore if model.is_regression else Score
        return kind(folds, out_of_fold(model, folds, progress))

    @property
    def right(self) -> np.ndarray:
        return self.predictions.predicted == self.predictions.actual

    @property
    def accuracy(self) -> float:
        return self.predictions.accuracy

    @property
    def by_fold(self) -> np.ndarray:
        return self.predictions.fold_means(self.right)

    @property
    def spread(self) -> float:
        """The standard deviation among the folds."""
        return float(self.by_fold.std(ddof=1))

    def against(self, other: "Score") -> Meaning:
        return meaning(self.right, other.right, self.predictions.weights)

    def to_dict(self) -> dict[str, Any]:
        return {"accuracy": self.accuracy, "spread": self.spread, "folds": self.by_fold.tolist()}


class RegressionScore(Score):
    """A model's cross-validated root mean squared error."""

    @property
    def rmse(self) -> float:
        return float(np.sqrt(self.predictions.mean(self.predictions.squared_errors)))

    @property
    def by_fold(self) -> np.ndarray:
        return np.sqrt(self.predictions.fold_means(self.predictions.squared_errors))

    def against(self, other: Score) -> Meaning:
        ours, theirs = self.predictions, other.predictions
        return meaning_of_errors(ours.squared_errors, theirs.squared_errors, ours.weights)

    def to_dict(self) -> dict[str, Any]:
        return {"rmse": self.rmse, "spread": self.spread, "folds": self.by_fold.tolist()}


def only_guesses(model: Model, score: Score) -> bool:
    """Does the root give each row its own branch, so that every new row got the majority class?"""
    branches, folds = model.tree.root.children, score.folds
    if model.is_regression or len(branches) <= 2 or any(branch.weight > 1 for branch in branches):
        return False
    majorities = [np.bincount(folds.labels[folds.training(i)]).argmax() for i in range(len(folds))]
    return np.array_equal(score.predictions.predicted, np.take(majorities, score.predictions.fold))


def disagreements(left: Model, right: Model) -> pd.DataFrame:
    """The two predictions for each row on which the fitted trees differ, by position."""
    frame = left.recipe.frame
    return _differing(left, np.arange(len(frame)), *(m.predict_codes(frame) for m in (left, right)))


def tested_disagreements(model: Model, left: Score, right: Score) -> pd.DataFrame:
    """The same, according to the trees that had not seen the row."""
    ours, theirs = left.predictions, right.predictions
    return _differing(model, ours.rows, ours.predicted, theirs.predicted)


def _differing(model: Model, rows: np.ndarray, left: np.ndarray, right: np.ndarray) -> pd.DataFrame:
    if model.is_regression:  # nearly all may differ a little, so the widest gaps come first
        gaps = abs(left - right)
        order = np.argsort(-gaps, kind="stable")[: (gaps > rounding(model)).sum()]
        return pd.DataFrame({"left": left[order], "right": right[order]}, rows[order])
    names, differ = np.array(model.classes, dtype=object), left != right
    return pd.DataFrame({"left": names[left[differ]], "right": names[right[differ]]}, rows[differ])
