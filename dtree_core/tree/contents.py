"""What the nodes of a tree hold, and what they predict. Each array is indexed by node."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from dtree_core.base.by_hand import rounded
from dtree_core.base.withholding import MASK, is_mean_withheld
from dtree_core.data.columns import Column
from dtree_core.engine import predict
from dtree_core.engine.flat_tree import FlatTree
from dtree_core.engine.impurity import total_impurities
from dtree_core.engine.kernel_options import KernelOptions, majority
from dtree_core.tree.cutoff import Cutoff
from dtree_core.tree.given import Given


@dataclass(frozen=True, eq=False)
class Contents(ABC):
    flat: FlatTree
    options: KernelOptions
    target: Column
    given: Mapping[int, Given]  # the leaves of an imported tree, which predict as they are told
    cutoff: Cutoff | None = None

    @property
    def counts(self) -> np.ndarray:
        """[node, class]. In regression, every row is of one class."""
        return self.flat.weights

    @cached_property
    def sizes(self) -> np.ndarray:
        return self.counts.sum(axis=1)

    @property
    def labels(self) -> np.ndarray:
        """The position of the node's class."""
        return self.flat.label

    @property
    def votes(self) -> np.ndarray:
        """The same, were there no cut-off."""
        return self.flat.label

    @cached_property
    def costs(self) -> np.ndarray:
        """R(t): the impurity of the node as a leaf, times its share of the table's rows."""
        return self.impurities / self.sizes[0]

    def is_withheld(self, node: int) -> bool:
        """Would its prediction show a row's value to a reader who may not see the rows?"""
        return False

    @property
    @abstractmethod
    def impurities(self) -> np.ndarray:
        """Summed over the node's rows."""

    @property
    @abstractmethod
    def errors(self) -> np.ndarray:
        """The `losses` of the node's own rows, summed."""

    @property
    @abstractmethod
    def answers(self) -> np.ndarray:
        """[node, …]: what a case gathers at a leaf. Where no row arrived, the parent's."""

    @abstractmethod
    def predictions(self, answers: np.ndarray) -> np.ndarray:
        """[case], in the target's `Column.numbers`."""

    @abstractmethod
    def values(self, predictions: np.ndarray) -> Any:
        """The same, as the table has them."""

    @abstractmethod
    def losses(self, predictions: np.ndarray, actual: np.ndarray) -> np.ndarray: ...

    @abstractmethod
    def score(self, loss: float, n_rows: float) -> float:
        """The figure by which held-out rows judge a tree."""

    @abstractmethod
    def text(self, prediction: float) -> str: ...

    @abstractmethod
    def label(self, node: int) -> str:
        """The node's prediction, as text."""

    @abstractmethod
    def to_dict(self, node: int) -> dict[str, Any]: ...


class ClassCounts(Contents):
    """A node holds the weight of each class, and predicts the heaviest, unless there is a cut-off.

    The score is accuracy.
    """

    @cached_property
    def impurities(self) -> np.ndarray:
        return np.maximum(total_impurities(self.options.impurity, self.counts), 0)

    @cached_property
    def errors(self) -> np.ndarray:
        return np.maximum(self.sizes - self.counts[np.arange(len(self.sizes)), self.labels], 0)

    @cached_property
    def answers(self) -> np.ndarray:
        source = np.arange(len(self.sizes))
        while (empty := self.sizes[source] < self.options.tolerance).any():
            source[empty] = self.flat.parent[source[empty]]
        answers = self.counts[source] / self.sizes[source, None]
        for leaf, given in self.given.items():
            answers[leaf] = self._answer(leaf, given, answers)
        return answers

    @cached_property
    def labels(self) -> np.ndarray:
        return self.predictions(self.answers) if self.cutoff else self.votes

    @cached_property
    def votes(self) -> np.ndarray:
        labels = self.flat.label.copy()
        for leaf, given in self.given.items():
            own = None if given.prediction is None else self.target.code(given.prediction)
            labels[leaf] = labels[self.flat.parent[leaf]] if own is None else own
        return labels

    def _answer(self, leaf: int, given: Given, counted: np.ndarray) -> np.ndarray:
        """Probabilities under which the leaf's own class wins, even against its rows."""
        if given.prediction is None:
            return counted[self.flat.parent[leaf]]
        answer, label, tolerance = counted[leaf].copy(), self.votes[leaf], self.options.tolerance
        if given.probabilities:
            answer[:] = 0
            for name, probability in given.probabilities:
                answer[self.target.code(name)] = probability
        if answer[label] < answer.max() - tolerance:
            return np.eye(1, len(answer), label)[0]
        if majority(answer, tolerance) != label:  # a tie, which the first class would take
            answer[label] += 4 * tolerance
        return answer / answer.sum() if answer.sum() > 1 + tolerance else answer

    def predictions(self, answers: np.ndarray) -> np.ndarray:
        if self.cutoff:
            return self.cutoff.decide(answers, self.options.tolerance)
        return predict.likeliest(answers, self.options.tolerance)

    def values(self, predictions: np.ndarray) -> Any:
        return self.target.levels.take(predictions)

    def losses(self, predictions: np.ndarray, actual: np.ndarray) -> np.ndarray:
        return (predictions != actual).astype(float)

    def score(self, loss: float, n_rows: float) -> float:
        return (n_rows - loss) / n_rows

    def text(self, prediction: float) -> str:
        return self.target.names[int(prediction)]

    def label(self, node: int) -> str:
        return self.text(self.labels[node])

    def to_dict(self, node: int) -> dict[str, Any]:
        weights = dict(zip(self.target.names, self.counts[node].tolist(), strict=True))
        return {"weights": weights, "label": self.label(node)}


class Means(Contents):
    """A node holds the mean of its rows, and predicts it. The score is mean squared error."""

    @property
    def impurities(self) -> np.ndarray:
        return self.flat.squared_error

    @cached_property
    def errors(self) -> np.ndarray:
        return self.flat.squared_error + self.sizes * (self.answers[:, 0] - self.flat.mean) ** 2

    @cached_property
    def answers(self) -> np.ndarray:
        answers = self.flat.mean[:, None].copy()
        for leaf, given in self.given.items():
            above = answers[self.flat.parent[leaf]]
            answers[leaf] = above if given.prediction is None else given.prediction
        return answers

    def predictions(self, answers: np.ndarray) -> np.ndarray:
        return answers[:, 0]

    def values(self, predictions: np.ndarray) -> Any:
        return predictions

    def losses(self, predictions: np.ndarray, actual: np.ndarray) -> np.ndarray:
        return (predictions - actual) ** 2

    def score(self, loss: float, n_rows: float) -> float:
        return loss / n_rows

    def label(self, node: int) -> str:
        return MASK if self.is_withheld(node) else self.text(self.answers[node, 0])

    def is_withheld(self, node: int) -> bool:
        if self.sizes[node] < self.options.tolerance:  # it predicts its parent's mean
            node = self.flat.parent[node]
        return is_mean_withheld(self.sizes[node], self.impurities[node])

    def text(self, prediction: float) -> str:
        """To four figures of the table's spread, whatever its unit and origin."""
        mean = float(prediction)
        spread = math.sqrt(self.costs[0]) or abs(mean) / 1e6 or 1
        digits = max(3 - math.floor(math.log10(spread)), 0)
        return f"{float(rounded(mean, digits, figures=15)) + 0.0:.15g}"

    def to_dict(self, node: int) -> dict[str, Any]:
        held = {"weight": self.sizes, "mean": self.flat.mean, "squared_error": self.impurities}
        return {name: float(numbers[node]) for name, numbers in held.items()}
