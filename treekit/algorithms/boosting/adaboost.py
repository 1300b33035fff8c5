"""AdaBoost (SAMME): each tree is grown with more weight on the rows that the last one got wrong."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from treekit.tree.impurity import TOLERANCE
from treekit.tree.table import Tree


class Round(NamedTuple):
    """A tree, its share of the weight that is wrong, and its say in the vote."""

    tree: Tree
    error: float
    say: float


def adaboost(
    grow: Callable[[np.ndarray], Tree],
    values: np.ndarray,
    labels: np.ndarray,
    weight: np.ndarray,
    n_classes: int,
    learning_rate: float,
) -> Iterator[Round]:
    """Yield round after round, until a tree is perfect or no better than guessing.

    ``grow`` makes a tree from one weight per row. The weights keep the total that they began with.
    """
    total, counts = weight.sum(), weight > 0
    said, eps = 0.0, np.finfo(float).eps
    while True:
        # Each tree's index is as long as the table, so a fitted model does not keep it.
        tree = replace(grow(weight), begin=None, end=None, index=None)
        wrong = tree.predict_encoded(values) != labels
        error = float(weight[wrong].sum() / total)
        if error == 0:
            # The formula's say is infinite. This one outvotes all the others, up to rounding.
            yield Round(tree, error, said - float(np.log(eps)))
            return
        if error >= 1 - 1 / n_classes - TOLERANCE:
            if said == 0:  # a model needs a tree, even one with no say
                yield Round(tree, error, 0.0)
            return
        say = learning_rate * float(np.log((1 - error) / error) + np.log(n_classes - 1))
        yield Round(tree, error, say)
        # Lowering the right rows equals raising the wrong ones, and cannot overflow.
        shares = weight / total * np.where(wrong, 1, np.exp(-say))
        # A row whose weight rounded to 0 could never return.
        weight = np.maximum(shares / shares.sum(), eps * counts) * total
        said += say
