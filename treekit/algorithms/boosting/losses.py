"""What boosting minimises. Targets, scores and residuals all have shape (rows, outputs)."""

import numpy as np

# A class with no weight starts at this share, because the logarithm of 0 is not a number.
SMALLEST_SHARE = np.finfo(float).eps


class SquaredError:
    """Scores are the predictions themselves."""

    def start(self, target: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """The best constant score, shape (outputs,)."""
        return np.average(target, axis=0, weights=weights)

    def residuals(self, target: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, None]:
        """What is left to learn. A leaf's mean is already its best step, so no curvature."""
        return target - scores, None


class LogLoss:
    """Targets are 0 or 1. Two classes share one score, the log-odds. Others have one each."""

    def __init__(self, n_classes: int) -> None:
        self.n_classes = n_classes

    def target(self, codes: np.ndarray) -> np.ndarray:
        """Turn class positions into a column of 0 and 1 for each output."""
        scored = [1] if self.n_classes == 2 else np.arange(self.n_classes)
        return (codes[:, None] == scored).astype(float)

    def start(self, target: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """The constant scores that give each class its share, shape (outputs,)."""
        p = np.average(target, axis=0, weights=weights).clip(SMALLEST_SHARE, 1 - SMALLEST_SHARE)
        return np.log(p / (1 - p)) if self.n_classes == 2 else np.log(p) - np.log(p).mean()

    def residuals(self, target: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The loss's downhill slope and its curvature, for each row and output."""
        p = self.output_probabilities(scores)
        # Friedman shortens the steps by (C - 1) / C where all C classes move at once.
        caution = self.n_classes / (self.n_classes - 1) if self.n_classes > 2 else 1
        return target - p, caution * p * (1 - p)

    def mean(self, target: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> float:
        """The weighted mean of -log p, where p is the probability of each row's own class."""
        if self.n_classes == 2:
            losses = np.logaddexp(0, (1 - 2 * target) * scores)[:, 0]
        else:
            scores = scores - scores.max(axis=1, keepdims=True)
            losses = np.log(np.exp(scores).sum(axis=1)) - (target * scores).sum(axis=1)
        return float(np.average(losses, weights=weights))

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        """Every class's probability, shape (rows, classes)."""
        both_ways = np.hstack([-scores, scores]) if self.n_classes == 2 else scores
        return self.output_probabilities(both_ways)

    def output_probabilities(self, scores: np.ndarray) -> np.ndarray:
        """The sigmoid of each score for two classes, else the softmax of each row."""
        if self.n_classes == 2:
            return 1 / (1 + np.exp(-scores.clip(min=-700)))  # exp overflows beyond that
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)
