"""Cost-complexity pruning: cut a tree back at its weakest links."""

from heapq import heappop, heappush

import numpy as np
import pandas as pd

from treekit.columns.parameters import check_choice, check_number
from treekit.tree.impurity import TOLERANCE, misclassification_from_counts
from treekit.tree.table import Tree

JUST_ABOVE_ZERO = float(np.finfo(float).tiny)

# A branch that is cut in one piece: its node, the alpha at which it goes, the lowest alpha that
# equals that one up to rounding, the cost that the branch saves and the leaves that it adds.
LINK = np.dtype([("node", int), ("alpha", float), ("due", float), ("gain", float), ("leaves", int)])


def prune(tree: Tree, alpha: float, cost: str = "impurity") -> Tree:
    """The smallest subtree that minimises ``cost + alpha * leaves``.

    Parameters
    ----------
    tree
        Any fitted tree, such as an estimator's ``tree_``. It is not changed.
    alpha
        The price of a leaf, on the scale of scikit-learn's ``ccp_alpha``. 0 prunes nothing.
    cost
        "impurity": the leaves' impurities, each weighted by its share of the training weight, as in
        scikit-learn. "misclassification": the share of the training weight that the tree gets
        wrong, as in rpart, whose ``cp`` is ``alpha`` divided by the root's cost.

    Examples
    --------
    >>> import treekit as tk
    >>> tree = tk.TreeClassifier().fit(*tk.load("kyphosis")).tree_
    >>> print(prune(tree, 0.03, cost="misclassification"))
    Start <= 8.5: present (19 rows, 8 wrong)
    Start > 8.5: absent (62 rows, 6 wrong)
    """
    check_number("alpha", alpha, 0)
    costs = leaf_costs(tree, cost)
    if alpha == 0:
        return tree
    links = weakest_links(tree, costs)
    return tree.collapse(links["node"][links["due"] <= alpha])


def pruning_path(tree: Tree, cost: str = "impurity") -> pd.DataFrame:
    """Every tree that ``prune`` can return, from the full tree down to its root.

    Links that are equally weak go in one step. Splits that gain nothing go at any alpha above 0,
    so their step has the smallest positive float as its alpha.

    Parameters
    ----------
    tree, cost
        As in ``prune``.

    Returns
    -------
    DataFrame
        One row per tree: the lowest ``alpha`` that gives it, its ``n_leaves`` and its ``cost``.

    Examples
    --------
    >>> import treekit as tk
    >>> tree = tk.TreeClassifier().fit(*tk.load("kyphosis")).tree_
    >>> pruning_path(tree, cost="misclassification").n_leaves.tolist()
    [17, 11, 6, 3, 2, 1]
    """
    costs = leaf_costs(tree, cost)
    links = weakest_links(tree, costs)
    alphas, n_cut = [0.0], [0]
    due = np.ascontiguousarray(links["due"])
    while (weakest := n_cut[-1]) < len(links):
        alphas.append(links["alpha"][weakest] if due[weakest] > 0 else JUST_ABOVE_ZERO)
        n_cut.append(int(due.searchsorted(alphas[-1], side="right")))
    return pd.DataFrame(
        {
            "alpha": alphas,
            "n_leaves": tree.n_leaves - np.append(0, links["leaves"].cumsum())[n_cut],
            "cost": costs[tree.leaf].sum() + np.append(0, links["gain"].cumsum())[n_cut],
        }
    )


def alphas_as_leaf(tree: Tree, cost: str) -> np.ndarray:
    """The lowest alpha at which ``prune`` no longer splits each node, shape (nodes,)."""
    links = weakest_links(tree, leaf_costs(tree, cost))
    alphas = np.where(tree.leaf, 0.0, np.inf)
    alphas[links["node"]] = links["due"].clip(min=JUST_ABOVE_ZERO)
    for node, parent in enumerate(tree.parent[1:].tolist(), start=1):
        alphas[node] = min(alphas[node], alphas[parent])
    return alphas


def leaf_costs(tree: Tree, cost: str) -> np.ndarray:
    """What each node would cost as a leaf, shape (nodes,)."""
    if not isinstance(tree, Tree):
        raise TypeError(
            f"Pruning needs a Tree, not a {type(tree).__name__}. "
            "For a fitted estimator, pass model.tree_."
        )
    check_choice("cost", cost, ("impurity", "misclassification"))
    share = tree.weight / tree.weight[0]
    if cost == "impurity":
        return share * tree.impurity
    if tree.classes is None:
        raise ValueError("A regression tree has no classes to misclassify. Use cost='impurity'.")
    return share * misclassification_from_counts(tree.value)


def weakest_links(tree: Tree, costs: np.ndarray) -> np.ndarray:
    """The tree's links (see ``LINK``), weakest first.

    The textbook cuts the weakest link and scores the whole tree again. One pass from the leaves up
    gives the same order: a split takes in every link below it that would outlast it, strongest
    first, since those can only go when it goes.
    """
    # Rounding is measured node by node, so an outlier in y cannot make the small links all tie.
    scale = costs if tree.classes is None else tree.weight / tree.weight[0]
    rounding, cost = (TOLERANCE * scale).tolist(), costs.tolist()
    below: dict[int, list[tuple[float, int, float, int]]] = {}  # heaps, strongest link on top
    for node in np.flatnonzero(~tree.leaf)[::-1].tolist():
        children = tree.children(node)
        *smaller, heap = sorted((below.pop(child, []) for child in children), key=len)
        for links in smaller:
            for link in links:
                heappush(heap, link)
        gain = max(0.0, cost[node] - sum(cost[child] for child in children))
        leaves = len(children) - 1
        while heap and -heap[0][0] >= gain / leaves - rounding[node]:
            _, _, more_gain, more_leaves = heappop(heap)
            gain, leaves = gain + more_gain, leaves + more_leaves
        heappush(heap, (rounding[node] - gain / leaves, node, gain, leaves))
        below[node] = heap
    weakest_first = sorted(below.get(0, []), reverse=True)
    return np.array(
        [(node, gain / leaves, -key, gain, leaves) for key, node, gain, leaves in weakest_first],
        dtype=LINK,
    )
