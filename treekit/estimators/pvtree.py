"""A classification tree grown by workers that each hold some of the rows."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from joblib import Parallel
from joblib.parallel import get_active_backend
from sklearn.utils import Tags

from treekit.algorithms.binning import Bins
from treekit.algorithms.pvtree.growth import as_tree, grow, make_workers
from treekit.algorithms.pvtree.server import Server
from treekit.columns.parameters import check_choice, check_integer, make_rng
from treekit.columns.schema import Columns
from treekit.columns.targets import encode_classes
from treekit.estimators.base import SingleTreeClassifier
from treekit.tree.impurity import CRITERIA


@dataclass(eq=False, repr=False, kw_only=True)
class PVTreeClassifier(SingleTreeClassifier):
    """The parallel voting tree of Meng et al. (2016), for complete numeric columns.

    The rows are dealt to workers. At each node every worker votes for its ``top_k`` best features.
    The ``2 * top_k`` with the most votes are kept, their histograms are merged, and the best cut in
    those splits the node.

    Parameters
    ----------
    n_workers : int
        The number of shards. It shapes the tree, whereas ``n_jobs`` changes only the time.
    top_k : int or None
        The votes of each worker. None holds no vote and merges every feature's histogram.
    max_bins : int
        The most bins for one feature. Cuts fall only between bins.
    criterion : "gini" or "entropy"
    max_depth : int, optional
        The most splits on any path.
    min_samples_leaf : int
        The fewest rows in each child, over all workers.
    max_leaf_nodes : int, optional
        Grow leaf-wise, best split first, up to this many leaves. By default growth is level-wise.
    ccp_alpha, ccp_cost
        Pruning, as in ``TreeClassifier``.
    shuffle : bool
        Deal the rows at random. If False, each worker takes one run of neighbouring rows.
    n_jobs : int, optional
        How many workers joblib runs at a time. -1 uses every core.
    random_state : int or numpy.random.Generator, optional
        Decides the deal.

    Attributes
    ----------
    tree_ : Tree
    classes_ : ndarray
    traffic_ : Series
        The numbers sent between server and workers: "setup" (the bins and the root's class
        counts), "votes", "histograms" and "instructions" (nodes, candidates and splits).
    n_searched_ : int
        The nodes for which histograms were merged.

    Examples
    --------
    >>> import treekit as tk
    >>> X, y = tk.load("letter")
    >>> voting = tk.PVTreeClassifier(top_k=2, max_depth=1, random_state=0).fit(X, y)
    >>> merging = tk.PVTreeClassifier(top_k=None, max_depth=1).fit(X, y)
    >>> int(voting.traffic_["histograms"]), int(merging.traffic_["histograms"])
    (6656, 26624)
    """

    n_workers: int = 4
    top_k: int | None = 5
    max_bins: int = 64
    criterion: str = "gini"
    max_depth: int | None = None
    min_samples_leaf: int = 1
    max_leaf_nodes: int | None = None
    ccp_alpha: float = 0.0
    ccp_cost: str = "impurity"
    shuffle: bool = True
    n_jobs: int | None = None
    random_state: Any = None

    def fit(self, X: Any, y: Any) -> Self:
        """Agree on bins, deal the rows and grow the tree."""
        self._check_parameters()
        columns, values = Columns.learn(X)
        columns.require_numbers(values, type(self).__name__)
        n_rows = len(values)
        classes, labels = encode_classes(X, y, n_rows)
        if self.n_workers > n_rows:
            raise ValueError(
                f"There are more workers than rows (n_workers={self.n_workers}, "
                f"n_samples={n_rows}). Each needs a row, so set n_workers to at most {n_rows}."
            )

        bins = [Bins.learn(x, self.max_bins) for x in values.T]
        rng = make_rng(self.random_state)
        rows = rng.permutation(n_rows) if self.shuffle else np.arange(n_rows)
        workers = make_workers(values, labels, bins, np.array_split(rows, self.n_workers))
        # A generator holds few histograms at once, but the multiprocessing backend cannot give one.
        return_as = "generator" if get_active_backend()[0].supports_return_generator else "list"
        with Parallel(self.n_jobs, prefer="threads", return_as=return_as) as parallel:
            server = Server(workers, parallel, self.top_k, self.criterion, self.min_samples_leaf)
            server.broadcast("setup", sum(len(feature.cuts) for feature in bins))
            nodes = grow(server, self.max_depth, self.max_leaf_nodes)

        self._keep(as_tree(nodes, bins, columns, classes, self.criterion))
        self.traffic_ = pd.Series(server.sent, name="numbers sent")
        self.n_searched_ = server.n_searched
        return self

    def _check_parameters(self) -> None:
        check_integer("n_workers", self.n_workers, 1)
        check_integer("top_k", self.top_k, 1, optional=True)
        check_integer("max_bins", self.max_bins, 2)
        check_choice("criterion", self.criterion, CRITERIA)
        check_integer("max_depth", self.max_depth, 1, optional=True)
        check_integer("min_samples_leaf", self.min_samples_leaf, 1)
        check_integer("max_leaf_nodes", self.max_leaf_nodes, 2, optional=True)
        check_choice("shuffle", self.shuffle, (True, False))

    def _encode(self, X: Any) -> np.ndarray:
        values = super()._encode(X)
        self.columns_.require_numbers(values, type(self).__name__)
        return values

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = False
        return tags
