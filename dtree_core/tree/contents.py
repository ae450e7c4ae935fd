"""What the nodes of a tree hold, and what they predict. Each array is indexed by node."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from dtree_core.data.columns import Column
from dtree_core.engine import predict
from dtree_core.engine.flat_tree import FlatTree
from dtree_core.engine.impurity import total_impurities
from dtree_core.engine.kernel_options import KernelOptions


@dataclass(frozen=True, eq=False)
class Contents(ABC):
    flat: FlatTree
    options: KernelOptions
    target: Column

    @property
    def counts(self) -> np.ndarray:
        """[node, class]. In regression, every row is of one class."""
        return self.flat.weights

    @cached_property
    def sizes(self) -> np.ndarray:
        return self.counts.sum(axis=1)

    @cached_property
    def costs(self) -> np.ndarray:
        """R(t): the impurity of the node as a leaf, times its share of the table's rows."""
        return self.impurities / self.sizes[0]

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
    def score(self, loss: float, n_rows: int) -> float:
        """The figure by which held-out rows judge a tree."""

    @abstractmethod
    def text(self, prediction: float) -> str: ...

    @abstractmethod
    def label(self, node: int) -> str:
        """The node's prediction, as text."""

    @abstractmethod
    def to_dict(self, node: int) -> dict[str, Any]: ...


class ClassCounts(Contents):
    """A node holds the weight of each class, and predicts the heaviest. The score is accuracy."""

    @cached_property
    def impurities(self) -> np.ndarray:
        return np.maximum(total_impurities(self.options.impurity, self.counts), 0)

    @cached_property
    def errors(self) -> np.ndarray:
        return np.maximum(self.sizes - self.counts[np.arange(len(self.sizes)), self.flat.label], 0)

    @cached_property
    def answers(self) -> np.ndarray:
        source = np.arange(len(self.sizes))
        while (empty := self.sizes[source] < self.options.tolerance).any():
            source[empty] = self.flat.parent[source[empty]]
        return self.counts[source] / self.sizes[source, None]

    def predictions(self, answers: np.ndarray) -> np.ndarray:
        return predict.likeliest(answers, self.options.tolerance)

    def values(self, predictions: np.ndarray) -> Any:
        return self.target.levels.take(predictions)

    def losses(self, predictions: np.ndarray, actual: np.ndarray) -> np.ndarray:
        return (predictions != actual).astype(float)

    def score(self, loss: float, n_rows: int) -> float:
        return (n_rows - loss) / n_rows

    def text(self, prediction: float) -> str:
        return self.target.names[int(prediction)]

    def label(self, node: int) -> str:
        return self.text(self.flat.label[node])

    def to_dict(self, node: int) -> dict[str, Any]:
        weights = dict(zip(self.target.names, self.counts[node].tolist(), strict=True))
        return {"weights": weights, "label": self.label(node)}


class Means(Contents):
    """A node holds the mean of its rows, and predicts it. The score is mean squared error."""

    @property
    def impurities(self) -> np.ndarray:
        return self.flat.squared_error

    @property
    def errors(self) -> np.ndarray:
        return self.flat.squared_error

    @cached_property
    def answers(self) -> np.ndarray:
        return self.flat.mean[:, None].copy()

    def predictions(self, answers: np.ndarray) -> np.ndarray:
        return answers[:, 0]

    def values(self, predictions: np.ndarray) -> Any:
        return predictions

    def losses(self, predictions: np.ndarray, actual: np.ndarray) -> np.ndarray:
        return (predictions - actual) ** 2

    def score(self, loss: float, n_rows: int) -> float:
        return loss / n_rows

    def label(self, node: int) -> str:
        return self.text(self.flat.mean[node])

    def text(self, prediction: float) -> str:
        """To four figures of the table's spread, whatever its unit and origin."""
        mean = float(prediction)
        spread = math.sqrt(self.costs[0]) or abs(mean) / 1e6 or 1
        return f"{round(mean, max(3 - math.floor(math.log10(spread)), 0)) + 0.0:.15g}"

    def to_dict(self, node: int) -> dict[str, Any]:
        held = {"weight": self.sizes, "mean": self.flat.mean, "squared_error": self.errors}
        return {name: float(numbers[node]) for name, numbers in held.items()}
