"""The quantile loss. With a quantile of 0.5 it is half the absolute error."""

import numpy as np


class QuantileLoss:
    """A residual r costs ``quantile * r`` above 0 and ``(quantile - 1) * r`` below.

    The loss is two straight lines, so no parabola gives its best step. Its slopes choose a tree's
    splits, and each leaf then takes the quantile of its rows' residuals.
    """

    def __init__(self, quantile: float) -> None:
        self.quantile = quantile

    def start(self, target: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """The best constant prediction, shape (1,)."""
        return np.array([self.best_step(target[:, 0], weights)])

    def residuals(self, target: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, None]:
        """The loss's downhill slope, shape (rows, 1). A row that is hit exactly pulls no way."""
        return self.quantile * (target > scores) - (1 - self.quantile) * (target < scores), None

    def best_step(self, residuals: np.ndarray, weights: np.ndarray) -> float:
        """The weighted quantile. Where a whole stretch is equally good, it is the middle of it."""
        order = residuals.argsort()
        running = weights.take(order).cumsum()
        wanted = self.quantile * running[-1]
        low, high = running[:-1].searchsorted([wanted * (1 - 1e-12), wanted * (1 + 1e-12)])
        return float(residuals[order[low]] + residuals[order[high]]) / 2

    def of_rows(self, residuals: np.ndarray) -> np.ndarray:
        """Each residual's loss."""
        return np.maximum(self.quantile * residuals, (self.quantile - 1) * residuals)
