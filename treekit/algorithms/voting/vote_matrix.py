"""A vote matrix, checked once and encoded as class positions."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from treekit.algorithms.ensemble import count_votes
from treekit.columns.targets import check_same_labels, encode_labels


@dataclass(frozen=True)
class VoteMatrix:
    """Each voter's class position for each row, and whether that vote counts.

    ``codes`` and ``mask`` have shape (voters, rows). ``classes`` is sorted.
    """

    classes: np.ndarray
    codes: np.ndarray
    mask: np.ndarray

    @classmethod
    def read(cls, votes: Any, mask: Any = None) -> "VoteMatrix":
        """Encode labels of shape (voters, rows)."""
        # NumPy would turn a list that mixes numbers and text into text.
        cells = np.asarray(votes, dtype=object if isinstance(votes, list | tuple) else None)
        if cells.ndim != 2 or cells.size == 0:
            raise ValueError(
                "votes must be a table of labels with shape (voters, rows), such as "
                f"forest.votes(X), with at least one of each. Its shape is {cells.shape}."
            )
        positions, found = pd.factorize(cells.ravel())
        if (positions < 0).any():
            raise ValueError(
                "votes has a missing value. Put any label there, and make mask False for that vote."
            )
        classes, codes = sort_labels(pd.Series(found).infer_objects(), "votes")
        # Where y is whole numbers, so are a regression forest's votes. Only their type tells.
        if cells.dtype.kind == "f" or (classes.dtype.kind == "f" and (classes % 1 != 0).any()):
            raise ValueError(
                f"votes holds floats such as {classes[-1]}, and class labels are needed. A "
                "regression forest's trees are averaged: the prediction of the first n is "
                "votes[:n].mean(axis=0). If these numbers are classes, convert votes and y with "
                ".astype(int) or .astype(str)."
            )
        return cls(classes, codes[positions].reshape(cells.shape), read_mask(mask, cells.shape))

    def with_truth(self, y: Any) -> tuple["VoteMatrix", np.ndarray]:
        """Add the classes that got no vote, and encode the true labels, shape (rows,)."""
        true_classes, truth = encode_labels(y)
        if len(truth) != self.codes.shape[1]:
            raise ValueError(
                f"Unequal lengths: y has {len(truth)} labels, and votes has shape "
                f"{self.codes.shape}. It must be (voters, rows), so one column for each label."
            )
        both = pd.concat([pd.Series(self.classes), pd.Series(true_classes)])
        classes, codes = sort_labels(both, "votes and y")
        check_same_labels(self.classes.tolist(), true_classes.tolist(), "votes")
        matrix = VoteMatrix(classes, codes[self.codes], self.mask)
        return matrix, codes[len(self.classes) + truth]

    def count(self, weights: np.ndarray | None = None) -> np.ndarray:
        """The votes, or the voters' total weight, for each class. Shape (rows, classes)."""
        worth = self.mask if weights is None else self.mask * weights[:, None]
        return count_votes(self.codes, len(self.classes), worth)


def sort_labels(labels: pd.Series, name: str) -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes, and each label's position among them."""
    if infer_dtype(labels).startswith("mixed"):
        examples = {type(label): label for label in labels.tolist()}
        raise ValueError(
            f"The labels in {name} are of different types: {list(examples.values())}. "
            "Make them all text, all integers or all booleans."
        )
    return np.unique(np.asarray(labels), return_inverse=True)


def read_mask(mask: Any, shape: tuple[int, ...]) -> np.ndarray:
    """Which votes count: all of them, unless a mask says otherwise."""
    counted = np.ones(shape, dtype=bool) if mask is None else np.asarray(mask)
    if counted.dtype != bool or counted.shape != shape:
        raise ValueError(
            f"mask must be boolean with the shape of votes, {shape}, not {counted.dtype} with "
            f"shape {counted.shape}. forest.out_of_bag() goes with the votes on the training rows."
        )
    if not counted.any():
        raise ValueError(
            "mask is False everywhere, so no vote counts. Out-of-bag votes need bootstrap=True."
        )
    return counted
