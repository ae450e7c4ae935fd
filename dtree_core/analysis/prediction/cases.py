"""Many cases at once."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from dtree_core.data import frames
from dtree_core.model import Model

PROBABILITIES_AT_A_TIME = 2_000_000


def in_batches(model: Model, cases: pd.DataFrame) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """Where each batch starts, its predictions, and its probabilities, which together are huge."""
    numbers = model.table.numbers(cases, model.tree.columns_used)
    size = PROBABILITIES_AT_A_TIME // (len(model.classes) or 1)
    for start in range(0, max(len(cases), 1), size):
        batch = np.ascontiguousarray(numbers[:, start : start + size])
        probabilities = model.tree.probabilities(batch)
        yield start, model.tree.contents.predictions(probabilities), probabilities


def unseen_values(model: Model, cases: pd.DataFrame) -> dict[str, list[str]]:
    """For each column that the tree tests, the values that its training table never had."""
    return frames.unseen_values(model.tested, cases)
