"""What a tree from elsewhere says at a node, beyond its test."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Given:
    """Plain values only, as it is part of an `Edit`."""

    prediction: str | float | None = None  # of a leaf: a class or a number. None: as its parent
    probabilities: tuple[tuple[str, float], ...] | None = None  # None: as its rows have them
    shares: tuple[float, ...] | None = None  # of a missing value, for each branch of a test
    unseen_is_other: bool = False  # an unseen value is not missing: it takes the second branch
