"""A cut-off in place of the majority vote: say one class as soon as it is likely enough."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dtree_core.engine.predict import likeliest

SLACK = 1e-10  # a probability that equals the cut-off but for rounding reaches it
_YES = {"yes", "y", "true", "t", "1", "+", "positive", "play", "pass", "good", "是", "好"}


class Cutoff(NamedTuple):
    positive: int  # a position in the classes
    probability: float

    @property
    def bar(self) -> float:
        """What a probability is compared with."""
        return self.probability - SLACK

    def decide(self, probabilities: np.ndarray, tolerance: float) -> np.ndarray:
        """[case]: the positive class where it reaches the cut-off, or the likeliest other one.

        >>> Cutoff(1, 0.2).decide(np.array([[0.9, 0.1], [0.8, 0.2]]), 1e-9).tolist()
        [0, 1]
        """
        others = np.ascontiguousarray(np.delete(probabilities, self.positive, axis=1))
        labels = likeliest(others, tolerance)
        labels += labels >= self.positive
        labels[probabilities[:, self.positive] >= self.bar] = self.positive
        return labels


def usual_positive(classes: Sequence[str], sizes: np.ndarray) -> int:
    """One that is named like Yes, as it would confuse to call No positive. Or else the rarest."""
    rarest = int(np.where(sizes > 0, sizes, np.inf).round(6).argmin())
    return next((at for at, name in enumerate(classes) if name.lower() in _YES), rarest)
