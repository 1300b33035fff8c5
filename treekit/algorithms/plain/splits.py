"""The core's split rules as public functions, which check their input."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from treekit.algorithms.plain import core
from treekit.algorithms.plain.core import Split
from treekit.algorithms.plain.inputs import make_criterion, make_rule
from treekit.columns.parameters import make_rng
from treekit.tree.impurity import classes_and_codes


def split_impurity(left: ArrayLike, right: ArrayLike, criterion: str | Callable = "gini") -> float:
    """The impurity of two children, each weighted by its share of the rows.

    Parameters
    ----------
    left, right
        The labels on each side. One side may be empty.
    criterion
        "gini", "entropy" or your own function ``criterion(labels)``, which returns a number.

    Examples
    --------
    >>> split_impurity(["a", "a"], ["a", "b"])
    0.25
    """
    sides = [classes_and_codes(side) for side in (left, right) if np.size(side)]
    if not sides:
        raise ValueError("left and right are both empty, and at least 1 row is required.")
    classes, codes = classes_and_codes([label for names, y in sides for label in names[y].tolist()])
    impurity, n_left = make_criterion(criterion, classes), len(sides[0][1])
    if len(sides) == 1:
        return float(impurity(codes))
    return float(core.split_impurity(codes[:n_left], codes[n_left:], impurity))


def splitrule_naive(
    x: ArrayLike, y: ArrayLike, *, criterion: str | Callable = "gini", min_samples_leaf: int = 1
) -> Split | None:
    """Find the best cut by counting both sides afresh at every midpoint. Time grows as n squared.

    Parameters
    ----------
    x, y
        One numeric feature, and the labels.
    criterion
        "gini", "entropy" or your own function ``criterion(labels)``, which returns a number.
    min_samples_leaf
        The fewest rows that a cut may leave on either side.

    Returns
    -------
    Split or None
        The cut with the lowest impurity, the lowest threshold on a tie. None if there is no cut,
        as when ``x`` is constant.

    Examples
    --------
    >>> splitrule_naive([10, 20, 30, 40], ["a", "a", "b", "b"])
    Split(threshold=25.0, impurity=0.0)
    """
    return apply_rule("naive", x, y, criterion, min_samples_leaf)


def splitrule_cumulative(
    x: ArrayLike, y: ArrayLike, *, criterion: str | Callable = "gini", min_samples_leaf: int = 1
) -> Split | None:
    """Find the best cut from one sort and running class counts. Time grows as n log n.

    The parameters and the result are those of :func:`splitrule_naive`.

    Examples
    --------
    >>> splitrule_cumulative([10, 20, 30, 40], ["a", "a", "b", "b"])
    Split(threshold=25.0, impurity=0.0)
    """
    return apply_rule("cumulative", x, y, criterion, min_samples_leaf)


def splitrule_random(
    x: ArrayLike,
    y: ArrayLike,
    rng: Any = None,
    *,
    criterion: str | Callable = "gini",
    min_samples_leaf: int = 1,
) -> Split | None:
    """Cut at the value of one row, drawn from the rows below the maximum, and score that cut.

    ``rng`` is a NumPy Generator or a seed. The rest is as in :func:`splitrule_naive`.

    Examples
    --------
    >>> splitrule_random([10, 10, 30], ["a", "a", "b"], rng=0)
    Split(threshold=10.0, impurity=0.0)
    """
    return apply_rule("random", x, y, criterion, min_samples_leaf, make_rng(rng))


def apply_rule(
    name: str,
    x: ArrayLike,
    y: ArrayLike,
    criterion: Any,
    min_samples_leaf: int,
    rng: np.random.Generator | None = None,
) -> Split | None:
    """Check one feature and its labels, and ask the core's rule of this name."""
    from treekit.columns.targets import encode_classes, encode_numbers  # these load pandas

    values = encode_numbers(x, name="x")
    classes, codes = encode_classes(x, y, len(values), strict=False)
    return make_rule(name, criterion, min_samples_leaf, classes, rng)(values, codes)


def by_name(splitrule: Any) -> Any:
    """One of these rules as its name, so that it is told the options. Anything else as it is."""
    ours = {
        "naive": splitrule_naive,
        "cumulative": splitrule_cumulative,
        "random": splitrule_random,
    }
    return next((name for name, rule in ours.items() if rule is splitrule), splitrule)
