"""The core's choice of a feature as a public function, which checks its input."""

from collections.abc import Callable, Hashable
from typing import Any

from numpy.typing import ArrayLike

from treekit.algorithms.plain import core
from treekit.algorithms.plain.inputs import make_chooser, make_criterion, make_rule
from treekit.algorithms.plain.splits import Split, by_name
from treekit.algorithms.plain.training import Training
from treekit.columns.parameters import make_rng


def choose_split(
    X: Any,
    y: ArrayLike,
    *,
    criterion: str | Callable = "gini",
    min_samples_leaf: int = 1,
    max_features: int | float | str | None = None,
    splitrule: Any = "cumulative",
    random_state: Any = None,
) -> tuple[Hashable, Split] | None:
    """Find the feature whose cut leaves the lowest impurity. The first feature wins a tie.

    The parameters are those of :func:`build_tree`.

    Returns
    -------
    (feature, Split) or None
        The feature is a DataFrame's column name, or an array's column position.
        None if no feature has a cut.

    Examples
    --------
    >>> import treekit as tk
    >>> feature, split = choose_split(*tk.load("kyphosis"))
    >>> feature, split.threshold, round(split.impurity, 4)
    ('Start', 8.5, 0.2482)
    """
    data, rng = Training.encode(X, y, "choose_split"), make_rng(random_state)
    rule = make_rule(by_name(splitrule), criterion, min_samples_leaf, data.classes, rng)
    found = make_chooser(rule, max_features, len(data.columns), rng)(data.X, data.y)
    if found is None:
        return None
    feature, t = found
    score = core.cut_score(data.X[:, feature], data.y, t, make_criterion(criterion, data.classes))
    name = data.columns.labels[feature] if data.columns.labels else feature
    return name, Split(float(t), float(score))
