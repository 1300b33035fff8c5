"""Choose how far to prune a tree by cross-validation."""

from dataclasses import dataclass, field
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.model_selection import GroupKFold, check_cv
from sklearn.pipeline import Pipeline
from sklearn.utils.class_weight import compute_sample_weight

from treekit.algorithms.pruning import alphas_as_leaf, prune, pruning_path
from treekit.algorithms.unwrap import tree_of, unwrap
from treekit.columns.alignment import check_aligned
from treekit.columns.parameters import check_choice, make_rng
from treekit.columns.schema import as_frame, has_names
from treekit.columns.targets import as_series, encode_labels, encode_numbers, encode_weights
from treekit.tree.table import Tree


@dataclass(frozen=True, eq=False)
class Pruned:
    """What ``prune_by_cv`` chose.

    Attributes
    ----------
    model
        A fitted copy of the estimator that holds the pruned tree, or for a function that tree.
    tree : Tree
        The pruned tree, grown on all the rows.
    alpha : float
        The lowest alpha that gives this tree.
    table : DataFrame
        ``pruning_path`` of the full tree, with each candidate's cross-validated ``error``, its
        ``standard_error``, and whether it was ``chosen``.
    """

    model: Any = field(repr=False)
    tree: Tree = field(repr=False)
    alpha: float
    table: pd.DataFrame = field(repr=False)


def prune_by_cv(
    model: Any,
    X: Any,
    y: Any,
    *,
    cv: Any = 10,
    groups: Any = None,
    rule: str = "1se",
    cost: str = "impurity",
    sample_weight: Any = None,
    random_state: Any = 0,
) -> Pruned:
    """Grow a tree, and prune it as far as cross-validation supports.

    The error is the share of held-out rows that are wrong, or in regression their mean squared
    error. Rows count by ``sample_weight`` and the estimator's ``class_weight``.

    Parameters
    ----------
    model
        What grows the tree: an estimator such as ``TreeClassifier()``, a Pipeline that ends in one,
        or a function of ``(X, y)`` such as ``build_tree``. It is not changed.
    cv
        A number of folds, which are shuffled and keep the classes' shares. Or one of scikit-learn's
        splitters, or a list of (training rows, held-out rows).
    groups
        Each row's group, such as its patient. A number of folds then keeps each group in one fold.
    rule
        "1se": the smallest tree whose error is within one standard error of the lowest.
        "min": the smallest tree with the lowest error.
    cost
        As in ``prune``. The returned estimator has it as ``ccp_cost``, and alpha as ``ccp_alpha``.
    random_state
        Shuffles the folds.

    Examples
    --------
    >>> import treekit as tk
    >>> X, y = tk.load("iris")
    >>> pruned = prune_by_cv(tk.TreeClassifier(), X, y)
    >>> int(pruned.table["n_leaves"][0]), pruned.tree.n_leaves < 6
    (9, True)
    """
    check_choice("rule", rule, ("1se", "min"))
    check_aligned(X, groups, ("X", "groups"))
    fitted = grow(model, X, y, sample_weight)
    full, last = tree_of(fitted), unwrap(fitted).model
    if full.divides_rows:
        raise TypeError("C4.5 prunes itself, by its confidence setting. Use TreeClassifier here.")
    if getattr(last, "ccp_alpha", 0) and last.ccp_cost != cost:
        raise ValueError(f"The model already prunes by {last.ccp_cost}. Set its ccp_alpha to 0.")
    table = pruning_path(full, cost)
    # Each candidate is the best tree over a range of alphas. The geometric middle stands for it.
    roots = np.sqrt(table["alpha"].to_numpy())
    middles = np.append(roots[:-1] * roots[1:], np.inf)

    X = as_frame(X) if has_names(X) else as_frame(X).to_numpy()
    y = as_series(y)
    target = encode_numbers(y) if full.classes is None else encode_labels(y)[1]
    given = weight = encode_weights(sample_weight, len(y))
    if getattr(last, "class_weight", None) is not None:
        weight = given * compute_sample_weight(last.class_weight, y)
    weight = weight / weight.max()

    totals, judged = np.zeros((2, len(middles))), []
    for train, test in folds(cv, X, target, groups, full.classes is not None, random_state):
        own = None if sample_weight is None else given[train]
        grown = grow(model, X.take(train, axis=0), y.take(train), own)
        tree = tree_of(grown)
        leaves = tree.apply(unwrap(grown).transform(X.take(test, axis=0)))
        truth = target[test] if full.classes is None else full.classes[target[test]]
        totals += held_out_losses(tree, cost, middles, leaves, truth, weight[test])
        judged.append(weight[test])

    weight = np.concatenate(judged)
    error, mean_square = totals / weight.sum()
    n_rows = weight.sum() ** 2 / np.sum(weight**2)  # the number of rows, if weights are equal
    standard_error = np.sqrt((mean_square - error**2).clip(min=0) / n_rows)
    best = last_within(error, error.min())
    chosen = last_within(error, error[best] + standard_error[best]) if rule == "1se" else best
    table = table.assign(error=error, standard_error=standard_error, chosen=table.index == chosen)

    alpha = float(table["alpha"][chosen])
    tree = prune(full, alpha, cost)
    if isinstance(fitted, Tree):
        return Pruned(tree, tree, alpha, table)
    last.tree_ = prune(last.tree_, alpha, cost)
    last.ccp_alpha, last.ccp_cost = max(alpha, last.ccp_alpha), cost  # a new fit gives this tree
    return Pruned(fitted, tree, alpha, table)


def grow(model: Any, X: Any, y: Any, sample_weight: Any) -> Any:
    """A fitted copy of an estimator, or the Tree that a function returns."""
    name = f"{model.steps[-1][0]}__" if isinstance(model, Pipeline) else ""
    weights = {} if sample_weight is None else {f"{name}sample_weight": sample_weight}
    if isinstance(model, BaseEstimator):
        return clone(model).fit(X, y, **weights)
    if isinstance(model, type) or not callable(model):
        raise TypeError(
            "Cross-validation grows a new tree for each fold, so it needs a way to grow one. "
            "Pass tk.TreeClassifier() or tk.TreeRegressor(), with the brackets, or tk.build_tree."
        )
    return model(X, y, **weights)


def folds(
    cv: Any, X: Any, target: np.ndarray, groups: Any, stratify: bool, random_state: Any
) -> list[Any]:
    """(training rows, held-out rows) for each fold. A class may have fewer rows than folds."""
    if isinstance(cv, Integral) and groups is not None:
        cv = GroupKFold(cv)
    if not isinstance(cv, Integral):
        return list(check_cv(cv).split(X, target, groups))
    n_folds, n_rows = int(cv), len(target)
    if not 2 <= n_folds <= n_rows:
        raise ValueError(f"cv must be from 2 to the number of rows ({n_rows}), not {cv!r}.")
    order = make_rng(random_state).permutation(n_rows)
    if stratify:
        order = order[target[order].argsort(kind="stable")]
    fold = order.argsort() % n_folds
    return [(np.flatnonzero(fold != f), np.flatnonzero(fold == f)) for f in range(n_folds)]


def held_out_losses(
    tree: Tree, cost: str, alphas: np.ndarray, node: np.ndarray, y: np.ndarray, weight: np.ndarray
) -> np.ndarray:
    """Weighted totals of the rows' losses and squared losses at each alpha, shape (2, alphas).

    ``node`` holds the rows' leaves in the full tree. As alpha grows a row's leaf moves up its path,
    so one climb to the root gives its loss in every pruned tree.
    """
    first = alphas.searchsorted(alphas_as_leaf(tree, cost))
    stop = np.append(len(alphas), first[tree.parent[1:]])
    predicted = tree.labels(tree.prediction)
    changes = np.zeros((len(alphas) + 1, 2))
    while len(node):
        loss = (predicted[node] - y) ** 2 if tree.classes is None else 1.0 * (predicted[node] != y)
        terms = np.column_stack([weight * loss, weight * loss**2])
        np.add.at(changes, first[node], terms)
        np.subtract.at(changes, stop[node], terms)
        below_root = node > 0
        node, y, weight = tree.parent[node[below_root]], y[below_root], weight[below_root]
    return changes.cumsum(axis=0)[:-1].T.clip(min=0)


def last_within(errors: np.ndarray, limit: float) -> int:
    """The last candidate, and so the smallest tree, whose error is at most the limit."""
    return int(np.flatnonzero(errors <= limit + 1e-12 * errors.max())[-1])
