"""ID3 and C4.5 as estimators. docs/id3_c45.md gives their rules and limits."""

from dataclasses import dataclass, field
from typing import Any, Self

from treekit.algorithms.multiway.c45 import build_c45
from treekit.algorithms.multiway.id3 import build_id3
from treekit.algorithms.multiway.nodes import Training
from treekit.columns.parameters import check_choice, check_integer, check_number
from treekit.estimators.base import SingleTreeClassifier


@dataclass(eq=False, repr=False, kw_only=True)
class ID3Classifier(SingleTreeClassifier):
    """Quinlan's ID3: split by information gain, with one branch for each category.

    The tree grows until its leaves are pure or no feature tells their rows apart. It is pruned only
    by ``ccp_alpha`` and ``ccp_cost``, as in ``TreeClassifier``.

    Textbook ID3 takes only complete tables of categories. Here a number is cut in two at
    its best threshold, and "missing" is a value of its own. To give each value of a numeric column
    a branch, make it a ``category``, ordered or not. A column may have 1,000 categories.

    Attributes
    ----------
    tree_ : Tree
    classes_ : ndarray

    Examples
    --------
    >>> import treekit as tk
    >>> print(ID3Classifier().fit(*tk.load("weather")).tree_)
    outlook = overcast: yes (4 rows)
    outlook = rainy
    |   windy = False: yes (3 rows)
    |   windy = True: no (2 rows)
    outlook = sunny
    |   humidity = high: no (3 rows)
    |   humidity = normal: yes (2 rows)
    """

    ccp_alpha: float = 0.0
    ccp_cost: str = "impurity"

    def fit(self, X: Any, y: Any) -> Self:
        """Grow the tree on a table X with labels y."""
        self._keep(build_id3(Training.learn(X, y, keep_order=False)))
        return self


@dataclass(eq=False, repr=False, kw_only=True)
class C45Classifier(SingleTreeClassifier):
    """Quinlan's C4.5, as in Weka's J48: gain ratio, thresholds, divided rows and pruning.

    A row with a missing value or a new category goes down every branch, in proportion to their
    weights. C4.5 splits only on evidence, so a tiny table or XOR gives a single leaf, pruned or
    not. An ordered ``category`` is cut like a number. Any other may have 1,000 categories.

    Parameters
    ----------
    prune
        Whether to prune by pessimistic error estimates, with subtree raising.
    confidence
        The confidence of those estimates, above 0 and at most 0.5. Smaller prunes more.
    min_branch_size
        A split needs two branches that weigh at least this much.

    Attributes
    ----------
    tree_ : Tree
    classes_ : ndarray

    Examples
    --------
    >>> import treekit as tk
    >>> print(C45Classifier().fit(*tk.load("labor")).tree_)
    wage-increase-first-year <= 2.5: bad (weight 15.27, 2.27 wrong)
    wage-increase-first-year > 2.5
    |   statutory-holidays <= 10: bad (weight 10.77, 4.77 wrong)
    |   statutory-holidays > 10: good (weight 30.96, 1 wrong)
    """

    prune: bool = field(default=True, kw_only=False)
    confidence: float = 0.25
    min_branch_size: int = 2

    def fit(self, X: Any, y: Any) -> Self:
        """Grow and prune the tree on a table X with labels y."""
        check_choice("prune", self.prune, (True, False))
        check_number("confidence", self.confidence, 0, 0.5, above=True)
        check_integer("min_branch_size", self.min_branch_size, 1)
        confidence = self.confidence if self.prune else None
        self._keep(build_c45(Training.learn(X, y), self.min_branch_size, confidence))
        return self
