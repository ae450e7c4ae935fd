"""What the nodes of a tree hold, and what they predict. Each array is indexed by node."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtree_core.engine import predict
from dtree_core.engine.flat_tree import FlatTree
from dtree_core.engine.impurity import total_impurities
from dtree_core.engine.kernel_options import KernelOptions


@dataclass(frozen=True, eq=False)
class ClassCounts:
    """A node holds the weight of each class, and predicts the heaviest."""

    flat: FlatTree
    options: KernelOptions

    @property
    def counts(self) -> np.ndarray:
        """[node, class]"""
        return self.flat.weights

    @property
    def labels(self) -> np.ndarray:
        return self.flat.label

    @cached_property
    def sizes(self) -> np.ndarray:
        return self.counts.sum(axis=1)

    @cached_property
    def errors(self) -> np.ndarray:
        """The weight of the rows that are not of the node's class."""
        return np.maximum(self.sizes - self.counts[np.arange(len(self.labels)), self.labels], 0)

    @cached_property
    def costs(self) -> np.ndarray:
        """R(t): the impurity of the node as a leaf, times its share of the table's rows."""
        return np.maximum(total_impurities(self.options.impurity, self.counts), 0) / self.sizes[0]

    @cached_property
    def answers(self) -> np.ndarray:
        """[node, class]: the class shares, or the parent's where no row arrived."""
        source = np.arange(len(self.sizes))
        while (empty := self.sizes[source] < self.options.tolerance).any():
            source[empty] = self.flat.parent[source[empty]]
        return self.counts[source] / self.sizes[source, None]

    def predictions(self, answers: np.ndarray) -> np.ndarray:
        """[case]: the likeliest class, from the answers that each case has gathered."""
        return predict.likeliest(answers, self.options.tolerance)
