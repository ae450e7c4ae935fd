"""Writing for readers who may not see the table: words and pictures then spell out no row."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import numpy as np

MASK = "•••"

_row_weights: ContextVar[tuple[float, float] | None] = ContextVar("withheld", default=None)


@contextmanager
def rows_withheld(weights: np.ndarray) -> Iterator[None]:
    """`weights` are those of the table's rows."""
    counted = weights[weights > 0]
    token = _row_weights.set((float(counted.min()), float(counted.max())))
    try:
        yield
    finally:
        _row_weights.reset(token)


def is_withholding() -> bool:
    return _row_weights.get() is not None


def is_mean_withheld(weight: float, squared_error: float) -> bool:
    """The mean of one row is its value, and with the spread, that of two gives both."""
    if (limits := _row_weights.get()) is None:
        return False
    lightest, heaviest = limits
    return 0 < weight <= 2.000001 * (lightest if squared_error else heaviest)
