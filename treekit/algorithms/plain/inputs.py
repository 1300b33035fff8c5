"""Check a user's options, and turn them into the functions of the core.

The core gets each label as its position among the classes, which is quicker to count than text.
A user's own function gets the labels themselves.
"""

import inspect
from collections.abc import Callable
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from treekit.algorithms.plain import core
from treekit.columns.parameters import check_choice, check_integer, count_features, make_rng
from treekit.tree.impurity import CRITERIA, TOLERANCE, entropy, gini

RULE_NAMES = ("naive", "cumulative", "random")


def name_of(function: Any) -> str:
    """What to call an option that is a name or a function."""
    return str(getattr(function, "__name__", function))


def criterion_name(criterion: Any) -> str | None:
    """The name of one of our criteria, or None for a function that the user wrote."""
    if callable(criterion):
        return criterion.__name__ if criterion in (gini, entropy, core.gini) else None
    check_choice("criterion", criterion, CRITERIA)
    return str(criterion)


def make_criterion(criterion: Any, classes: np.ndarray) -> Callable:
    """The impurity of some encoded labels."""
    if name := criterion_name(criterion):
        return lambda y: CRITERIA[name](np.bincount(y))
    check_arguments("criterion", criterion, "labels")

    def checked(y: np.ndarray) -> float:
        impurity = criterion(classes[y])
        if not is_finite(impurity) or impurity < -TOLERANCE:
            raise ValueError(
                f"The criterion {name_of(criterion)} must return one number of at least 0. "
                f"It returned {impurity!r} for {len(y)} labels, first {classes[y[:5]].tolist()}."
            )
        return float(impurity)

    return checked


def make_rule(
    splitrule: Any,
    criterion: Any,
    min_samples_leaf: int,
    classes: np.ndarray,
    rng: np.random.Generator | None = None,
) -> Callable:
    """A function of (x, encoded labels) that returns (threshold, impurity) or None."""
    check_integer("min_samples_leaf", min_samples_leaf, 1)
    options: dict[str, Any] = {"min_samples_leaf": min_samples_leaf}
    impurity = make_criterion(criterion, classes)
    if callable(splitrule):
        return checked_rule(splitrule, min_samples_leaf, classes)
    check_choice("splitrule", splitrule, RULE_NAMES)
    if splitrule == "random":
        return partial(core.splitrule_random, rng=make_rng(rng), criterion=impurity, **options)
    if splitrule == "cumulative" and (name := criterion_name(criterion)):
        return partial(core.splitrule_cumulative, from_counts=CRITERIA[name], **options)
    # A function of labels cannot use running counts. The naive rule finds the same cut.
    return partial(core.splitrule_naive, criterion=impurity, **options)


def checked_rule(splitrule: Callable, min_samples_leaf: int, classes: np.ndarray) -> Callable:
    """A user's rule, with each answer checked: a cut with an empty side would repeat for ever."""
    check_arguments("splitrule", splitrule, "x", "y")

    def checked(x: np.ndarray, y: np.ndarray) -> core.Split | None:
        if x.min() == x.max():
            return None
        cut = splitrule(x.copy(), classes[y])
        if cut is None:
            return None
        is_pair = isinstance(cut, tuple | list | np.ndarray) and len(cut) == 2
        if not is_pair or not all(map(is_finite, cut)):
            raise ValueError(
                f"The splitrule {name_of(splitrule)} must return two numbers, "
                f"(threshold, impurity), or None. It returned {cut!r}."
            )
        smaller_side = min((x <= cut[0]).sum(), (x > cut[0]).sum())
        if smaller_side == 0:
            raise ValueError(
                f"The splitrule {name_of(splitrule)} cut at {cut[0]}, which leaves one side empty: "
                f"x runs from {x.min()} to {x.max()}, and x <= threshold goes left."
            )
        return core.Split(*map(float, cut)) if smaller_side >= min_samples_leaf else None

    return checked


def make_chooser(
    rule: Callable, max_features: Any, k: int, rng: np.random.Generator, *, shuffle: bool = False
) -> Callable:
    """The core's ``choose``. With ``shuffle``, it draws an order even if all k features compete."""
    choose, m = partial(core.choose_split, splitrule=rule), count_features(max_features, k)
    return core.random_chooser(choose, m, rng) if shuffle or m < k else choose


def check_arguments(option: str, function: Callable, *names: str) -> None:
    """Require a function that can be called with just these arguments."""
    try:
        inspect.signature(function).bind(*names)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{option} is called as {option}({', '.join(names)}), and {name_of(function)} cannot "
            f"be called like that: {error}."
        ) from None


def is_finite(value: Any) -> bool:
    """Whether this is one finite number."""
    return isinstance(value, Real) and bool(np.isfinite(float(value)))
