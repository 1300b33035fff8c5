"""Rows that boosting does not train on, whose loss says when to stop."""

import numpy as np

from treekit.algorithms.boosting.histogram.quantile import QuantileLoss
from treekit.algorithms.boosting.histogram.stages import Booster, Loss, Stage
from treekit.algorithms.boosting.losses import LogLoss
from treekit.algorithms.ensemble import vote_matrix


class Validation:
    """Encoded rows (rows, features), their target (rows, outputs) and their weights, if any."""

    def __init__(self, values: np.ndarray, target: np.ndarray, weight: np.ndarray | None) -> None:
        self.values, self.target, self.weight = values, target, weight
        self.steps = np.zeros(target.shape)

    def loss_after(self, stage: Stage, booster: Booster) -> float:
        """Add the next stage, and return the mean loss."""
        self.steps += vote_matrix(stage.trees, self.values).T
        scores = booster.start + booster.learning_rate * self.steps
        return float(np.average(row_losses(booster.loss, self.target, scores), weights=self.weight))


def row_losses(loss: Loss, target: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The loss of each row's raw scores (rows, outputs). Shape (rows,)."""
    if isinstance(loss, LogLoss):
        # Two classes share one score, and the first class's is 0.
        every_class = np.hstack([0 * scores, scores]) if loss.n_classes == 2 else scores
        return np.logaddexp.reduce(every_class, axis=1) - (target * scores).sum(axis=1)
    residuals = (target - scores)[:, 0]
    if isinstance(loss, QuantileLoss):
        return np.maximum(loss.quantile * residuals, (loss.quantile - 1) * residuals)
    return residuals**2


def hold_out(
    rows: np.ndarray, groups: np.ndarray, fraction: float, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Divide rows at random into training and validation, taking the same share of each group."""
    shuffled = rng.permutation(rows)
    lined_up = shuffled[groups[shuffled].argsort(kind="stable")]
    is_held = np.diff(np.floor(np.arange(len(rows) + 1) * fraction + 1e-9)) > 0
    is_held[np.unique(groups[lined_up], return_index=True)[1]] = False  # each keeps a training row
    if not is_held.any() or fraction == 1:
        raise ValueError(
            f"validation_fraction={fraction} of {len(rows)} rows leaves none to "
            f"{'train' if fraction == 1 else 'validate'} on. Change it, or set "
            "early_stopping=False."
        )
    return np.sort(lined_up[~is_held]), np.sort(lined_up[is_held])
