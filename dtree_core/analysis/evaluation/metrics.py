"""The confusion matrix, and every score that can be read off it. NaN means undefined: 0/0."""

import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

METRICS = ("accuracy", "precision", "recall", "false_alarm_rate", "f1")
AVERAGES = ("macro", "weighted", "micro")


class Counts(NamedTuple):
    """One class against all the others: true and false positives, false and true negatives."""

    tp: float
    fp: float
    fn: float
    tn: float


class Scores:
    """`actual` and `predicted` are positions in `classes`. A row counts by its weight, if any.

    >>> scores = Scores(["Yes", "No"], np.array([0, 0, 0, 1]), np.array([0, 0, 1, 1]))
    >>> scores.accuracy, scores.counts[1], scores.value(1, "precision")
    (0.75, Counts(tp=1, fp=1, fn=0, tn=2), 0.5)
    """

    def __init__(
        self,
        classes: Sequence[str],
        actual: np.ndarray,
        predicted: np.ndarray,
        weights: np.ndarray | None = None,
    ) -> None:
        from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

        self.classes, labels = tuple(classes), np.arange(len(classes))
        if weights is not None and not (weights % 1).any():
            weights = weights.astype(np.int64)  # so that the counts are whole numbers
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", UserWarning)  # on one class, or on very many
            # [actual, predicted]
            self.matrix = confusion_matrix(actual, predicted, labels=labels, sample_weight=weights)
            precision, recall, f1, _support = precision_recall_fscore_support(
                actual, predicted, labels=labels, sample_weight=weights, zero_division=np.nan
            )
        self.total, self.right = self.matrix.sum().item(), self.matrix.trace().item()
        self.accuracy = self.right / self.total
        self.support = self.matrix.sum(axis=1)

        tp = self.matrix.diagonal()
        fp, fn = self.matrix.sum(axis=0) - tp, self.support - tp
        tn = np.round(self.total - tp - fp - fn, 9).clip(0)  # fractions can leave a trace
        counts = np.column_stack([tp, fp, fn, tn])
        self.counts = [Counts(*each) for each in counts.tolist()]
        # A class that neither occurs nor is predicted takes no part in an average.
        self.present = tp + fp + fn > 0
        self.pooled = Counts(*counts[self.present].sum(axis=0).tolist())

        values = [(tp + tn) / self.total, precision, recall, _ratio(fp, fp + tn), f1]
        self.by_class = pd.DataFrame(dict(zip(METRICS, values, strict=True)), index=self.classes)
        self.averages = pd.DataFrame(
            [[self._average(kind, metric) for metric in METRICS] for kind in AVERAGES],
            index=AVERAGES,
            columns=METRICS,
        )

    def value(self, of: int | str, metric: str) -> float:
        """`of` is a class's position, or one of AVERAGES."""
        if isinstance(of, str):
            return float(self.averages[metric][of])
        return float(self.by_class[metric].iloc[of])

    def weights(self, average: str, metric: str) -> np.ndarray:
        """[class]: its weight in the macro or weighted average. An undefined value has none."""
        weights = self.support if average == "weighted" else self.present
        return weights * self.by_class[metric].notna().to_numpy().astype(int)

    def left_out(self, average: str, metric: str) -> list[str]:
        """The classes that would count in this average, if their value were defined."""
        missed = self.weights(average, metric) < self.weights(average, "accuracy")
        return [] if average == "micro" else [self.classes[i] for i in np.flatnonzero(missed)]

    def commonest_mistakes(self, most: int) -> list[tuple[str, str, float]]:
        """The actual class, the predicted class and the count of the fullest wrong cells."""
        wrong = self.matrix - np.diag(self.matrix.diagonal())
        fullest = np.argsort(-wrong, axis=None, kind="stable")[: min(most, (wrong > 0).sum())]
        cells = zip(*np.unravel_index(fullest, wrong.shape), strict=True)
        return [(self.classes[a], self.classes[p], wrong[a, p].item()) for a, p in cells]

    def _average(self, average: str, metric: str) -> float:
        if average != "micro":
            weights, values = self.weights(average, metric), self.by_class[metric].fillna(0)
            return float(_ratio(weights @ values.to_numpy(), weights.sum()))
        if metric == "false_alarm_rate":
            return float(_ratio(self.pooled.fp, self.pooled.fp + self.pooled.tn))
        return self.accuracy  # each mistake is one FP and one FN, so the others all come to this


class Roc(NamedTuple):
    """Each point calls a row positive when the class's probability reaches the threshold."""

    false_alarm_rate: np.ndarray
    recall: np.ndarray
    thresholds: np.ndarray
    area: float


def roc(
    is_positive: np.ndarray, probabilities: np.ndarray, weights: np.ndarray | None = None
) -> Roc | None:
    """None, for undefined, unless there are rows of both sorts."""
    from sklearn.metrics import auc, roc_curve

    if is_positive.all() or not is_positive.any():
        return None
    # Rounded, as the same fraction reached in two ways must be a tie.
    x, y, thresholds = roc_curve(
        is_positive, probabilities.round(12), sample_weight=weights, drop_intermediate=False
    )
    return Roc(x, y, thresholds, float(auc(x, y)))


def _ratio(top: np.ndarray | float, bottom: np.ndarray | float) -> np.ndarray:
    with np.errstate(invalid="ignore"):
        return np.divide(top, bottom)
