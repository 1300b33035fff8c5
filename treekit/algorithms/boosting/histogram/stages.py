"""Add tree after tree, each grown on the gradients and hessians that the earlier ones leave."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from treekit.algorithms.boosting.friedman import LONGEST_MOVE
from treekit.algorithms.boosting.histogram.grow import Node, grow, split_arrays
from treekit.algorithms.boosting.histogram.quantile import QuantileLoss
from treekit.algorithms.boosting.histogram.search import Search
from treekit.algorithms.boosting.losses import LogLoss, SquaredError
from treekit.tree.table import Tree

Loss = SquaredError | LogLoss | QuantileLoss

LEAST_HESSIAN = 1e-3  # so that -G/H means something


class Stage(NamedTuple):
    """One tree for each output, and for each tree the gain at each node (0 at a leaf)."""

    trees: list[Tree]
    gains: list[np.ndarray]


@dataclass
class Booster:
    """``target`` has shape (rows, outputs), and ``weight`` (rows,) is above 0 in every row."""

    search: Search
    loss: Loss
    target: np.ndarray
    weight: np.ndarray
    learning_rate: float
    subsample: float

    @cached_property
    def start(self) -> np.ndarray:
        """The raw scores before the first stage, shape (outputs,)."""
        return self.loss.start(self.target, self.weight)

    def stages(self) -> Iterator[Stage]:
        """Yield stage after stage, without end."""
        scores = np.tile(self.start, (len(self.target), 1))
        pairs = np.empty(len(scores), dtype=complex)
        while True:
            downhill, curvature = self.loss.residuals(self.target, scores)
            residuals = self.target - scores if isinstance(self.loss, QuantileLoss) else downhill
            rows, left_out = self._draw_rows()
            stage = Stage([], [])
            for output in range(scores.shape[1]):
                pairs.real = -self.weight * downhill[:, output]
                pairs.imag = self.weight * (1 if curvature is None else curvature[:, output])
                self.search.min_hessian = self._min_hessian(pairs)
                nodes = grow(self.search, rows, pairs)
                tree = self._as_tree(nodes, np.ascontiguousarray(residuals[:, output]), pairs)
                steps = np.empty(len(scores))
                for leaf in tree.leaf.nonzero()[0].tolist():
                    steps[nodes[leaf].rows] = tree.value[leaf]
                if len(left_out):
                    steps[left_out] = tree.predict_encoded(self.search.table.values[left_out])
                scores[:, output] += self.learning_rate * steps
                stage.trees.append(tree)
                stage.gains.append(np.array([n.split.gain if n.split else 0.0 for n in nodes]))
            yield stage

    def _draw_rows(self) -> tuple[np.ndarray, np.ndarray]:
        """The rows that one stage uses, and those that it leaves out."""
        n_rows = len(self.target)
        is_drawn = np.ones(n_rows, dtype=bool)
        if self.subsample < 1:
            is_drawn = self.search.rng.permutation(n_rows) < max(1, int(self.subsample * n_rows))
        return is_drawn.nonzero()[0], (~is_drawn).nonzero()[0]

    def _min_hessian(self, pairs: np.ndarray) -> float:
        """The least H of a leaf.

        With the log loss, rows that the model is sure of have almost no hessian, and one surprise
        among them would get a huge step. So ``min_samples_leaf`` also asks for the H of that many
        average rows, less one so that 1 asks for nothing.
        """
        least, total_weight = LEAST_HESSIAN, self.weight.sum()
        if isinstance(self.loss, LogLoss):
            n_rows = self.search.settings.min_samples_leaf - 1
            least = max(least, n_rows * pairs.imag.sum() / total_weight)
        return float(least * min(1, total_weight / len(pairs)))  # small weights lower it to match

    def _as_tree(self, nodes: list[Node], residuals: np.ndarray, pairs: np.ndarray) -> Tree:
        """Fill in the tree table. A node's impurity is the variance of its residuals (rows,)."""
        arrays = split_arrays(nodes, self.search.table)
        left = arrays["left"]
        leaves = [node.rows for node in nodes if not node.children]
        sizes = np.array([len(rows) for rows in leaves])
        rows, starts = np.concatenate(leaves), sizes.cumsum() - sizes
        w, r = self.weight.take(rows), residuals.take(rows)
        weight, first, second = (
            add_upward(np.add.reduceat(terms, starts), left) for terms in (w, w * r, w * r * r)
        )
        if isinstance(self.loss, QuantileLoss):
            steps = [self.loss.best_step(residuals[rows], self.weight[rows]) for rows in leaves]
            value = add_upward(weight[left < 0] * steps, left) / weight
            value[left < 0] = steps
        else:
            H = add_upward(np.add.reduceat(pairs.imag[rows], starts), left)
            value = self._newton_steps(first, H)
        return Tree(
            columns=self.search.table.columns,
            classes=None,
            criterion="squared_error",
            size=add_upward(sizes, left),
            weight=weight,
            impurity=np.maximum(second / weight - (first / weight) ** 2, 0),
            value=value,
            **arrays,
        )

    def _newton_steps(self, minus_G: np.ndarray, H: np.ndarray) -> np.ndarray:
        """-G / (H + λ) for each node."""
        lam = self.search.settings.l2_regularization
        steps = minus_G / (np.maximum(H, self.search.min_hessian) + lam)
        longest = LONGEST_MOVE / self.learning_rate if isinstance(self.loss, LogLoss) else np.inf
        return steps.clip(-longest, longest)


def add_upward(at_leaves: np.ndarray, left: np.ndarray) -> np.ndarray:
    """Give each node (nodes,) the total of the leaves (leaves,) below it."""
    from_leaves, children = at_leaves.tolist(), left.tolist()
    totals = [0] * len(children)
    for node in reversed(range(len(children))):
        child = children[node]
        totals[node] = from_leaves.pop() if child < 0 else totals[child] + totals[child + 1]
    return np.array(totals)
