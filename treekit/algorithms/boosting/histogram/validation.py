"""Rows that boosting does not train on, whose loss says when to stop."""

import numpy as np

from treekit.algorithms.boosting.histogram.quantile import QuantileLoss
from treekit.algorithms.boosting.histogram.stages import Booster, Stage
from treekit.algorithms.boosting.losses import LogLoss
from treekit.algorithms.ensemble import vote_matrix


class Validation:
    """Encoded rows (rows, features), their target (rows, outputs) and their weights (rows,)."""

    def __init__(self, values: np.ndarray, target: np.ndarray, weight: np.ndarray) -> None:
        self.values, self.target, self.weight = values, target, weight
        self.steps = np.zeros(target.shape)

    def loss_after(self, stage: Stage, booster: Booster) -> float:
        """Add the next stage, and return the mean loss."""
        self.steps += vote_matrix(stage.trees, self.values).T
        scores = booster.start + booster.learning_rate * self.steps
        loss, residuals = booster.loss, (self.target - scores)[:, 0]
        if isinstance(loss, LogLoss):
            return loss.mean(self.target, scores, self.weight)
        losses = loss.of_rows(residuals) if isinstance(loss, QuantileLoss) else residuals**2
        return float(np.average(losses, weights=self.weight))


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
