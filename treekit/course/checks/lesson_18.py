"""Checks for lesson 18: your own data."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from treekit.course.checks.kinds import Example, Function, Value
from treekit.course.datasets import load
from treekit.estimators.tree import TreeClassifier

BIRDS = {
    "island": ["Anvers", "Dream", "Anvers"],
    "body_mass_g": [3500, np.nan, 5000],
}
PARCELS = pd.DataFrame(
    {
        "mass_kg": [2.5, 0.75, np.nan, 12.0, 3.2, 1.1],
        "distance_km": [1200, 35, 860, 2450, 410, 1005],
        "late": ["yes", "no", "no", "yes", "no", "yes"],
    }
)
CHANGED = "X was changed"


def species_of_birds() -> list[str]:
    X, y = load("penguins")
    return TreeClassifier(max_depth=2).fit(X[list(BIRDS)], y).predict(BIRDS).tolist()


def judge_parcels(df: Any) -> str | None:
    if not isinstance(df, pd.DataFrame):
        return f"The answer should be a DataFrame, and yours is a {type(df).__name__}."
    if not set(PARCELS) <= set(df.columns):
        if missing := set(PARCELS) & set(df.columns) and set(PARCELS) - set(df.columns):
            return f"There is no column {min(missing)!r}."
        cause = "separator" if df.shape[1] == 1 else "line above the header"
        return f"The columns are {list(df.columns)}. Look at the file's {cause}."
    if extra := [label for label in df.columns if label not in PARCELS]:
        return f"Column {extra[0]!r} is not one of the three that are asked for."
    for name in ("mass_kg", "distance_km"):
        if not is_numeric_dtype(df[name]):
            return (
                f"Column {name!r} still holds text. How are its numbers and missing values written?"
            )
    if df["late"].isna().any() or "?" in df["late"].tolist():
        return "One row has no label, so there is nothing to learn from it."
    if len(df) != len(PARCELS):
        advice = " A missing value in a feature is fine." * bool(df["mass_kg"].notna().all())
        return f"There are {len(df)} rows, and {len(PARCELS)} of the file's have a label.{advice}"
    for name in ("mass_kg", "distance_km"):
        got = df[name].to_numpy(dtype=float, na_value=np.nan)
        if wrong := np.flatnonzero(~np.isclose(got, PARCELS[name], equal_nan=True)).tolist():
            is_filled = np.isnan(PARCELS[name][wrong[0]])
            advice = (
                "A missing value should stay missing."
                if is_filled
                else ("Compare that with the file, and with how the file writes its numbers.")
            )
            return f"Column {name!r} holds {got[wrong[0]]:g} at position {wrong[0]}. {advice}"
    for label in df["late"].tolist():
        if isinstance(label, str) and label != label.strip().lower():
            fault = "a space in it" if label != label.strip() else "a capital letter"
            return f"The label {label!r} has {fault}, so it would count as a class of its own."
    if df["late"].tolist() != PARCELS["late"].tolist():
        return f"The labels are {df['late'].tolist()}. Each should be the file's 'yes' or 'no'."
    return None


def predict_from_a(X: pd.DataFrame) -> np.ndarray:
    return np.where(X["a"] > 4, "high", "low")


def shuffles(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    """A model that uses only column a, and a table with a shuffled index, as test rows have."""
    for n in (3, 3, 4, 4, 5, 8, 12, 20, 30):
        X = pd.DataFrame(rng.integers(10, size=(n, 2)), rng.permutation(n), ["a", "b"])
        y = predict_from_a(X)
        y[0] = "mid"  # so that accuracy before the shuffle is not simply 1
        for column in X:
            yield predict_from_a, X, y, column, rng.permutation(n)
    # By chance, a shuffle can make the predictions better.
    X = pd.DataFrame({"a": [1, 9], "b": [0, 0]})
    yield predict_from_a, X, predict_from_a(X)[::-1], "a", np.array([1, 0])


def accuracy_fall(
    predict: Callable[..., Any], X: pd.DataFrame, y: np.ndarray, column: str, order: np.ndarray
) -> float:
    shuffled = X.assign(**{column: X[column].to_numpy()[order]})
    return float(np.mean(predict(X) == y) - np.mean(predict(shuffled) == y))


def unless_changed(function: Callable[..., Any], predict: Any, X: pd.DataFrame, *rest: Any) -> Any:
    before = X.copy()
    result = function(predict, X, *rest)
    return result if X.equals(before) else CHANGED


def in_place(predict: Any, X: pd.DataFrame, y: Any, column: str, order: np.ndarray) -> float:
    fall = accuracy_fall(predict, X, y, column, order)
    X[column] = X[column].to_numpy()[order]
    return fall


def filled_with_order(predict: Any, X: pd.DataFrame, y: Any, column: str, order: Any) -> float:
    return np.mean(predict(X) == y) - np.mean(predict(X.assign(**{column: order})) == y)


@cache
def leak_accuracy(drop: bool) -> float:
    """Accuracy on every third bird, numbered as newcomers, of a tree fitted to the others."""
    X, y = load("penguins")
    new = X.index % 3 == 0
    if not drop:
        X["sample"] = X.index + 1000 * new
    return float(TreeClassifier(max_depth=3).fit(X[~new], y[~new]).score(X[new], y[new]))


CHECKS = {
    "follow_gaps_and_new_categories": Value(
        species_of_birds,
        mistakes={
            "A new category takes the heavier branch, which need not be the first.": (
                ["Adelie", "Chinstrap", "Adelie"]
            ),
        },
        relations={
            "The tree names one of the three species for every bird, "
            "even with a missing or new value.": (
                lambda got, wanted: not set(got) <= {"adelie", "chinstrap", "gentoo"}
            ),
            "Bird B has no mass, so it takes the branch that the tree marks for missing values.": (
                lambda got, wanted: got[::2] == wanted[::2]
            ),
            "The tree has never met Anvers. A new category takes the heavier branch, "
            "and the bird then goes on down by its mass.": (
                lambda got, wanted: got[::2] != wanted[::2]
            ),
        },
        hint="Follow that bird from the root, and write down each branch that it takes and why.",
    ),
    "mend_the_parcels": Example(judge_parcels),
    "shuffled_column_importance": Function(
        accuracy_fall,
        shuffles,
        observe=unless_changed,
        mistakes={
            "The results are 0, as if the column had not been shuffled. "
            "One possible cause is assigning a Series, which pandas lines up by its index.": (
                lambda *arguments: 0
            ),
            "Your function changes the caller's X. Shuffle a copy.": in_place,
            "The sign is reversed. A useful feature should get a positive number.": (
                lambda *arguments: -accuracy_fall(*arguments)
            ),
            "That is the accuracy after the shuffle. Return how far it fell.": (
                lambda predict, X, y, *rest: (
                    np.mean(predict(X) == y) - accuracy_fall(predict, X, y, *rest)
                )
            ),
            "That is the result if every column is shuffled. "
            "The others must stay where they are.": (
                lambda predict, X, y, column, order: accuracy_fall(predict, X, y, "a", order)
            ),
            "That is the result if the shuffle runs backwards. "
            "Position i should get the value from position order[i].": (
                lambda predict, X, y, column, order: accuracy_fall(
                    predict, X, y, column, order.argsort()
                )
            ),
            "That is the result if `order` is used as labels of the index. It holds positions.": (
                lambda predict, X, y, column, order: accuracy_fall(
                    predict, X, y, column, X.index.get_indexer(order)
                )
            ),
            "That is a number of rows. An accuracy is a share.": (
                lambda predict, X, *rest: len(X) * accuracy_fall(predict, X, *rest)
            ),
            "That is the result if the accuracy before the shuffle is taken to be 1. Measure it.": (
                lambda predict, X, y, *rest: (
                    accuracy_fall(predict, X, y, *rest) + np.mean(predict(X) != y)
                )
            ),
            "That is the share of predictions that change. Compare each set with y.": (
                lambda predict, X, y, *rest: accuracy_fall(predict, X, predict(X), *rest)
            ),
            "That is the result if the column is filled with `order` itself, not with its own "
            "values in that order.": filled_with_order,
        },
        hint="Print X before and after the shuffle, and both accuracies. predict_from_a is a model "
        "that says 'high' when a > 4.",
    ),
    "find_the_leak": Value(
        lambda: {"leak": "sample", "with": leak_accuracy(False), "without": leak_accuracy(True)},
        tolerance=0.0051,
        mistakes={
            "The two accuracies are swapped.": lambda: {
                "leak": "sample",
                "with": leak_accuracy(True),
                "without": leak_accuracy(False),
            }
        },
        relations={
            "That feature is not the leak. Which column says nothing about the bird itself?": (
                lambda got, wanted: got["leak"] != wanted["leak"]
            ),
            "The two accuracies are the same, and they should differ. "
            "Print each tree, and how many new birds it gets right.": (
                lambda got, wanted: got["with"] == got["without"]
            ),
            "With the leak, that accuracy is too high for the new birds. "
            "Print the rows that the tree is fitted and tested on.": (
                lambda got, wanted: 0.95 < got["with"] <= 1
            ),
        },
        hint="Print each tree, and the shapes of the rows that it is fitted and tested on.",
    ),
}
