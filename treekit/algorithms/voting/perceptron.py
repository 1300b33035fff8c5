"""The perceptron's training run, and the vote of all the weight vectors that it visits."""

from collections.abc import Iterable

import numpy as np

SCORES_AT_ONCE = 2**20


def train_perceptron(
    rows: np.ndarray, signs: np.ndarray, passes: Iterable[np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """Visit rows (rows, features) with signs of -1 or 1, in the order that each pass gives.

    Returns every weight vector, shape (mistakes + 1, features), and its survival count: the row
    that made it, and each later row that it got right. The first vector is zero and counts 0.
    """
    signed = rows * signs[:, None]
    weights, survival = [np.zeros(rows.shape[1])], [0]
    for order in passes:
        for row in signed[order]:
            if row @ weights[-1] > 0:
                survival[-1] += 1
            else:
                weights.append(weights[-1] + row)
                survival.append(1)
    return np.array(weights), np.array(survival)


def survival_vote(rows: np.ndarray, weights: np.ndarray, survival: np.ndarray) -> np.ndarray:
    """The share of survival that votes for 1 less the share that votes for -1, shape (rows,)."""
    step = max(1, SCORES_AT_ONCE // len(weights))
    in_favour = [(rows[i : i + step] @ weights.T > 0) @ survival for i in range(0, len(rows), step)]
    return (2 * np.concatenate(in_favour) - survival.sum()) / survival.sum()
