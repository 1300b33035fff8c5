"""Gradient boosting (Friedman, 2001): each stage fits trees to what is still unexplained."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from treekit.algorithms.boosting.losses import LogLoss, SquaredError
from treekit.algorithms.engine import RankedTable, Settings, grow_trees
from treekit.tree.table import Tree

# A leaf with less curvature than this is already certain, and its step would overflow.
FLAT = 1e-150


def boost(
    table: RankedTable,
    target: np.ndarray,
    weight: np.ndarray,
    loss: SquaredError | LogLoss,
    settings: Settings,
    learning_rate: float,
    subsample: float,
    rng: np.random.Generator,
) -> Iterator[list[Tree]]:
    """Yield stage after stage, each with one tree per column of ``target`` (rows, outputs)."""
    scores = np.tile(loss.start(target, weight), (len(target), 1))
    while True:
        residuals, curvature = loss.residuals(target, scores)
        drawn, left_out = draw_rows(weight, subsample, rng)
        weights = [drawn] * target.shape[1]
        trees = grow_trees(table, residuals.T, None, weights, settings, rng, keep_index=True)
        for output, tree in enumerate(trees):
            steps = tree.value
            if curvature is not None:
                steps = newton_steps(tree, drawn * curvature[:, output])
            scores[tree.index, output] += learning_rate * steps[leaves_along_index(tree)]
            # Each tree's index is as long as the table, so a fitted model does not keep it.
            trees[output] = tree = replace(tree, value=steps, begin=None, end=None, index=None)
            if len(left_out):
                scores[left_out, output] += learning_rate * tree.predict_encoded(
                    table.values[left_out]
                )
        yield trees


def draw_rows(
    weight: np.ndarray, subsample: float, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """One stage's weights (rows,), and the positions of the rows that it leaves out."""
    if subsample == 1:
        return weight, np.empty(0, dtype=np.intp)
    rows = rng.permutation(np.flatnonzero(weight))
    left_out = rows[max(1, int(subsample * len(rows))) :]
    drawn = weight.copy()
    drawn[left_out] = 0
    return drawn, left_out


def leaves_along_index(tree: Tree) -> np.ndarray:
    """The leaf of each entry of ``tree.index``, read from the slices without walking the tree."""
    assert tree.begin is not None
    leaves = np.flatnonzero(tree.leaf)
    leaves = leaves[tree.begin[leaves].argsort()]
    return leaves.repeat(tree.size[leaves])


def newton_steps(tree: Tree, curvature: np.ndarray) -> np.ndarray:
    """Each node's total residual over its total weighted curvature (rows,). Shape (nodes,)."""
    assert tree.begin is not None and tree.end is not None
    # With begin and end interleaved, every other sum is a node's. The 0 gives the last end a place.
    bounds = np.column_stack([tree.begin, tree.end]).ravel()
    mean = np.add.reduceat(np.append(curvature[tree.index], 0), bounds)[::2] / tree.weight
    return tree.value / np.where(mean < FLAT, np.inf, mean)
