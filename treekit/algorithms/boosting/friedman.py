"""Gradient boosting (Friedman, 2001): each stage fits trees to what is still unexplained."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from treekit.algorithms.boosting.losses import LogLoss, SquaredError
from treekit.algorithms.engine import RankedTable, Settings, draw_seeds, grow_trees
from treekit.tree.impurity import TOLERANCE
from treekit.tree.table import Tree
from treekit.tree.walk import find_leaves

# A leaf that is certain has no curvature. It gets this much, so that its step is a number.
FLAT = 1e-150
# Newton's step treats the loss as a parabola. Where the model is sure and wrong, the loss is almost
# a straight line and the step is huge. So no tree moves a score further than this.
LONGEST_MOVE = 4.0
MOST_HALVINGS = 20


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
        weights, seeds = [drawn] * target.shape[1], draw_seeds(rng, target.shape[1])
        trees = grow_trees(table, residuals.T, None, weights, settings, seeds, keep_index=True)
        steps = [tree.value for tree in trees]
        if curvature is not None:
            steps = [
                newton_steps(tree, drawn, column, LONGEST_MOVE / learning_rate)
                for tree, column in zip(trees, curvature.T, strict=True)
            ]
        move = np.zeros_like(scores)
        for tree, step, column in zip(trees, steps, move.T, strict=True):
            column[tree.index] = learning_rate * step[leaves_along_index(tree)]
            column[left_out] = learning_rate * step[find_leaves(tree, table.values[left_out])]
        share = safe_share(loss, target, drawn, scores, move) if isinstance(loss, LogLoss) else 1.0
        scores += share * move
        # Each tree's index is as long as the table, so a fitted model does not keep it.
        yield [
            replace(tree, value=share * step, begin=None, end=None, index=None)
            for tree, step in zip(trees, steps, strict=True)
        ]


def safe_share(
    loss: LogLoss, target: np.ndarray, weight: np.ndarray, scores: np.ndarray, move: np.ndarray
) -> float:
    """The first of 1, 1/2, 1/4... of a move (rows, outputs) that does not raise the loss."""
    highest = loss.mean(target, scores, weight) * (1 + TOLERANCE)
    for halvings in range(MOST_HALVINGS):
        if loss.mean(target, scores + move / 2**halvings, weight) <= highest:
            return 1 / 2**halvings
    return 0.0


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


def newton_steps(
    tree: Tree, weight: np.ndarray, curvature: np.ndarray, longest: float
) -> np.ndarray:
    """Each node's mean residual over its mean curvature (rows,), up to a limit. Shape (nodes,)."""
    assert tree.begin is not None and tree.end is not None
    # With begin and end interleaved, every other sum is a node's. The 0 gives the last end a place.
    bounds = np.column_stack([tree.begin, tree.end]).ravel()
    total = np.add.reduceat(np.append((weight * curvature)[tree.index], 0), bounds)[::2]
    return (tree.value / np.maximum(total / tree.weight, FLAT)).clip(-longest, longest)
