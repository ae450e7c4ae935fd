"""Many cases at once."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
import pandas as pd

from dtree_core.data import frames
from dtree_core.model import Model

if TYPE_CHECKING:
    from dtree_core.ensemble.members import Ensemble

Predictor: TypeAlias = "Model | Ensemble"
PROBABILITIES_AT_A_TIME = 2_000_000


def in_batches(
    model: Predictor, cases: pd.DataFrame
) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """Where each batch starts, its predictions, and its probabilities, which together are huge."""
    trees = model.tree if isinstance(model, Model) else model
    numbers = model.table.numbers(cases, trees.columns_used)
    size = PROBABILITIES_AT_A_TIME // (len(model.classes) or 1)
    for start in range(0, max(len(cases), 1), size):
        batch = np.ascontiguousarray(numbers[:, start : start + size])
        probabilities = trees.probabilities(batch)
        yield start, trees.contents.predictions(probabilities), probabilities


def unseen_values(model: Predictor, cases: pd.DataFrame) -> dict[str, list[str]]:
    """For each column that the tree tests, the values that its training table never had."""
    return frames.unseen_values(model.tested, cases)
