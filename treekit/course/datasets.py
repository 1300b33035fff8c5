"""The course's data sets. All of them load offline."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from treekit.columns.parameters import check_choice
from treekit.course.files import course_folder

TARGETS = {
    "boston": "medv",
    "carseats": "Sales",
    "environmental": "ozone",
    "flights": "arrival",
    "housevotes84": "Class",
    "iris": "class",
    "kyphosis": "Kyphosis",
    "labor": "class",
    "letter": "lettr",
    "loans": "类别",
    "mcycle": "accel",
    "penguins": "species",
    "watermelon": "好瓜",
    "watermelon_missing": "好瓜",
    "weather": "play",
    "weather_numeric": "play",
}
DATES = {"flights": ["date"]}
ALL_NUMBERS = ("boston", "environmental", "iris", "kyphosis", "letter", "mcycle")
FROM_SKLEARN = ("breast_cancer", "diabetes", "digits")


def load(name: str, *, as_frame: bool = True) -> tuple[Any, Any]:
    """Load a data set as its features and its target.

    Parameters
    ----------
    name
        boston, carseats, environmental, flights, housevotes84, iris, kyphosis, labor, letter,
        loans, mcycle, penguins, watermelon, watermelon_missing, weather or weather_numeric, or
        scikit-learn's breast_cancer, diabetes or digits.
    as_frame
        True gives a pandas DataFrame and Series, and False gives two NumPy arrays.

    Examples
    --------
    >>> X, y = load("kyphosis")
    >>> X.shape, y.name
    ((81, 3), 'Kyphosis')
    """
    check_choice("The data set's name", name, sorted([*TARGETS, *FROM_SKLEARN]))
    if name in FROM_SKLEARN:
        import sklearn.datasets

        return getattr(sklearn.datasets, f"load_{name}")(return_X_y=True, as_frame=as_frame)
    if name in ALL_NUMBERS and not as_frame:  # the exercises in a browser have no pandas
        cells = np.loadtxt(dataset_path(name), object, delimiter=",", quotechar='"')
        target = list(cells[0]).index(TARGETS[name])
        return as_numbers(np.delete(cells[1:], target, axis=1)), as_numbers(cells[1:, target])
    import pandas as pd

    X = pd.read_csv(dataset_path(name), parse_dates=DATES.get(name))
    y = X.pop(TARGETS[name])
    return (X, y) if as_frame else (X.to_numpy(), y.to_numpy())


def as_numbers(cells: np.ndarray) -> np.ndarray:
    """Cells of text as whole numbers, or else as decimals, or else as they are."""
    for kind in (np.int64, np.float64):
        with suppress(ValueError):
            return cells.astype(kind)
    return cells


def dataset_path(name: str) -> Path:
    """The CSV file of a data set, to read with ``pd.read_csv``.

    Examples
    --------
    >>> dataset_path("penguins").name
    'penguins.csv'
    """
    if name in FROM_SKLEARN:
        raise ValueError(
            f"{name!r} comes from scikit-learn and has no file. Use tk.load({name!r})."
        )
    check_choice("The data set's name", name, TARGETS)
    return course_folder("datasets") / f"{name}.csv"
