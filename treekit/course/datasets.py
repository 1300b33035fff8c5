"""The course's data sets. All of them load offline."""

from pathlib import Path

import pandas as pd
import sklearn.datasets

from treekit.columns.parameters import check_choice
from treekit.course.files import course_folder

TARGETS = {
    "environmental": "ozone",
    "flights": "arrival",
    "housevotes84": "Class",
    "iris": "class",
    "kyphosis": "Kyphosis",
    "labor": "class",
    "letter": "lettr",
    "mcycle": "accel",
    "penguins": "species",
    "weather": "play",
    "weather_numeric": "play",
}
DATES = {"flights": ["date"]}
FROM_SKLEARN = ("breast_cancer", "diabetes", "digits")


def load(name: str) -> tuple[pd.DataFrame, pd.Series]:
    """Load a data set as its features and its target.

    Parameters
    ----------
    name
        environmental, flights, housevotes84, iris, kyphosis, labor, letter, mcycle, penguins,
        weather or weather_numeric, or scikit-learn's breast_cancer, diabetes or digits.

    Examples
    --------
    >>> X, y = load("kyphosis")
    >>> X.shape, y.name
    ((81, 3), 'Kyphosis')
    """
    check_choice("The data set's name", name, sorted([*TARGETS, *FROM_SKLEARN]))
    if name in FROM_SKLEARN:
        return getattr(sklearn.datasets, f"load_{name}")(return_X_y=True, as_frame=True)
    X = pd.read_csv(dataset_path(name), parse_dates=DATES.get(name))
    return X, X.pop(TARGETS[name])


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
