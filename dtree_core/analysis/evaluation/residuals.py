"""How far predicted numbers fall from the actual ones, and the scores that sum that up."""

from math import isnan, nan, sqrt

import numpy as np

ERROR_METRICS = ("rmse", "mae", "r2")


class Residuals:
    """
    >>> residuals = Residuals(np.array([1.0, 3.0, 5.0, 7.0]), np.array([2.0, 2.0, 6.0, 6.0]))
    >>> residuals.rmse, residuals.mae, residuals.r2
    (1.0, 1.0, 0.8)
    """

    def __init__(
        self, actual: np.ndarray, predicted: np.ndarray, weights: np.ndarray | None = None
    ) -> None:
        self.weights = weights = np.ones(len(actual)) if weights is None else weights
        self.total, self.errors = float(weights.sum()), actual - predicted
        shifted = actual - actual[0]  # so that a large origin costs no digits
        self.deviations = shifted - np.average(shifted, weights=weights)
        self.squared = float((weights * self.errors) @ self.errors)
        self.absolute = float((weights * np.abs(self.errors)).sum())
        self.about_mean = float((weights * self.deviations) @ self.deviations)

        self.mse = self.squared / self.total
        self.rmse = sqrt(self.mse)
        self.mae = self.absolute / self.total
        self.r2 = 1 - self.squared / self.about_mean if self.about_mean else nan

    def to_dict(self) -> dict[str, float | None]:
        scores = {name: getattr(self, name) for name in ("mse", *ERROR_METRICS)}
        return {name: None if isnan(score) else score for name, score in scores.items()}
