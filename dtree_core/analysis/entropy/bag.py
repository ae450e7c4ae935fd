"""A bag of coloured balls, which is all that a node is to its entropy."""

from dataclasses import dataclass

import numpy as np

from dtree_core.base.i18n import _
from dtree_core.criteria import Criterion, Impurity
from dtree_core.engine import impurity

# From 0 to 1, closer together at the ends, where entropy is steep.
_STEPS = (1 - np.cos(np.linspace(0, np.pi, 81))) / 2


@dataclass(frozen=True, eq=False)
class Bag:
    """
    >>> bag = Bag(np.array([4, 2, 2]), ("Orange", "Blue", "Green"))
    >>> bag.surprises.tolist(), bag.entropy
    ([1.0, 2.0, 2.0], 1.5)
    """

    counts: np.ndarray  # [class]; missing values can make them fractional
    names: tuple[str, ...]

    @property
    def total(self) -> float:
        return float(self.counts.sum())

    @property
    def shares(self) -> np.ndarray:
        return self.counts / self.total

    @property
    def present(self) -> list[int]:
        return np.flatnonzero(self.counts).tolist()

    @property
    def surprises(self) -> np.ndarray:
        """[class]: −log₂p. A class with no balls is never drawn, so it is given 0."""
        return np.log2(self.total / np.where(self.counts > 0, self.counts, self.total))

    @property
    def entropy(self) -> float:
        return impurity.impurity(Impurity.ENTROPY, self.counts)


@dataclass(frozen=True, eq=False)
class Line:
    """The mixes on a straight way between two others, along which one class's share rises."""

    varied: int  # that class
    mixes: np.ndarray  # [point, class]

    @classmethod
    def between(cls, varied: int, start: np.ndarray, end: np.ndarray) -> "Line":
        return cls(varied, np.maximum(start + np.outer(_STEPS, end - start), 0))

    @property
    def shares(self) -> np.ndarray:
        return self.mixes[:, self.varied]

    def impurities(self, criterion: Criterion) -> np.ndarray:
        return np.array([impurity.impurity(criterion.impurity, mix) for mix in self.mixes])


def line_through(bag: Bag) -> Line:
    """From none of the first class to nothing else, the others keeping their proportions."""
    only_first = np.eye(len(bag.counts))[0]
    others = (bag.counts if bag.counts[1:].any() else 1) * (1 - only_first)
    return Line.between(0, others / others.sum(), only_first)


@dataclass(frozen=True, eq=False)
class Division:
    """A bag shared between two branches."""

    bag: Bag
    left: Bag

    @property
    def right(self) -> Bag:
        return Bag(self.bag.counts - self.left.counts, self.bag.names)

    @property
    def branches(self) -> tuple[Bag, Bag]:
        return self.left, self.right

    @property
    def gain(self) -> float:
        counts = np.array([branch.counts for branch in self.branches])
        return float(impurity.gain(Impurity.ENTROPY, self.bag.counts, counts, missing=0))

    @property
    def remainder(self) -> float:
        """The branches' entropies, weighted by their sizes."""
        return max(self.bag.entropy - self.gain, 0.0)

    @property
    def changes_mix(self) -> bool:
        if not (self.left.total and self.right.total):
            return False
        return bool(np.abs(self.left.shares - self.right.shares).max() > 1e-9)

    @property
    def line(self) -> Line:
        """Through both branches, and so through the bag, as far as it goes each way.

        Entropy arches over any such line, so the chord argument holds for any number of classes.
        """
        if not self.changes_mix:
            return line_through(self.bag)
        middle, step = self.bag.shares, (self.right.shares - self.left.shares).round(14)
        varied = int(np.abs(step).round(9).argmax())
        step = step * np.sign(step[varied])
        back = (middle[step > 0] / step[step > 0]).min()  # until some share would be negative
        forth = (middle[step < 0] / -step[step < 0]).min()
        return Line.between(varied, middle - back * step, middle + forth * step)


def first_split(bag: Bag) -> np.ndarray:
    """The balls on the left of a split that is some use, but leaves plenty to find."""
    rank = np.argsort(np.argsort(-bag.counts, kind="stable"))
    return np.floor(bag.counts * np.where(rank % 2, 0.8, 0.4))


def why_not_for_regression() -> str:
    return _(
        "Your tree predicts a number, so its nodes have no classes to put in a bag. Entropy "
        "measures a mix of classes; a regression tree uses squared error in its place."
    )
