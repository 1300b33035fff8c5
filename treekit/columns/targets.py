"""Labels, numeric targets and row weights, checked and turned into arrays."""

from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype
from sklearn.utils import column_or_1d

from treekit.columns.alignment import check_aligned
from treekit.columns.categories import is_declared
from treekit.columns.column import Column, is_text, kind_of
from treekit.columns.footers import check_footer
from treekit.columns.numbers import numbers_as_text, read_number
from treekit.columns.refusal import AS_CATEGORY, FEW, examples, where
from treekit.columns.spelling import MISSING_SIGN, check_spelling, fold, usual_spellings
from treekit.warning import warn

LARGEST_ALPHABET = 26  # more numbered classes than this may well be a quantity
SPARSE = 5  # numbers that are this far apart on average do not count classes
USE_A_REGRESSOR = (
    "a classifier needs classes. Use TreeRegressor or ForestRegressor, or y.astype('category') if "
    "these numbers are classes."
)


def as_series(cells: Any, n_rows: int | None = None, name: str = "y") -> pd.Series:
    """One value per row, none of them missing."""
    if cells is None:
        raise ValueError(f"This requires {name} to be passed, but the target {name} is None.")
    if isinstance(cells, str | dict | set):
        raise ValueError(
            f"{name} must hold one value per row, as a list or df['name'] does, and it is a "
            f"{type(cells).__name__}."
        )
    if not isinstance(cells, pd.Series | pd.Categorical):
        is_list = isinstance(cells, list | tuple)  # NumPy would turn [1, "a"] or ["a", nan] to text
        array = np.asarray(cells, dtype=object if is_list else None)
        cells = array if array.ndim == 1 else column_or_1d(array, warn=True)
    series = pd.Series(cells).infer_objects()
    if len(series) == 0:
        raise ValueError(f"{name} is empty: it has 0 rows, and at least 1 is required.")
    if n_rows is not None and len(series) != n_rows:
        raise ValueError(f"Unequal lengths: {name} has {len(series)} values for {n_rows} rows.")
    missing = series.isna().to_numpy()
    if missing.any():
        raise ValueError(
            f"{where(series.name, name)} is missing (NaN) in {missing.sum()} of {len(series)} "
            f"rows, first at position {missing.argmax()}. If those cells say None or NA, read the "
            "file with tk.read_table, since pd.read_csv erases these words. Otherwise fill them "
            "in, or drop those rows"
            + ("." if series.name is None else f": df = df.dropna(subset=[{series.name!r}])")
        )
    return series


def encode_labels(y: Any, n_rows: int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """Return the sorted classes in their own type, and each row's position among them."""
    labels = as_series(y, n_rows)
    codes, found = pd.factorize(labels)
    classes = np.asarray(pd.Series(np.asarray(found)).infer_objects())
    if infer_dtype(classes).startswith("mixed") or classes.dtype.kind == "c":
        raise ValueError(
            f"Unknown label type: y holds {classes[:4].tolist()}. "
            "Make the labels all text, all integers or all booleans."
        )
    order = np.argsort(classes)
    return classes[order], np.argsort(order)[codes]


def encode_classes(
    X: Any, y: Any, n_rows: int, *, strict: bool = True
) -> tuple[np.ndarray, np.ndarray]:
    """``encode_labels`` for the labels of X's rows, from which a model is to learn.

    Fractions are not classes. Unless ``strict``, no other label is doubted.
    """
    labels = as_series(y, n_rows)
    classes, codes = encode_labels(labels)
    check_aligned(X, y)
    if is_declared(labels):
        return classes, codes
    if classes.dtype.kind == "f":
        if np.isinf(classes).any():
            raise ValueError("y holds infinity, which is not a class label.")
        if len(fractions := classes[classes % 1 != 0]):
            raise ValueError(
                f"Unknown label type: y is continuous (it holds {fractions[0]}), and "
                + USE_A_REGRESSOR
            )
    if strict and is_text(labels):
        check_text_labels(labels)
        check_footer(X, classes, codes)
    if strict and classes.dtype.kind in "iuf" and len(classes) > max(LARGEST_ALPHABET, n_rows / 2):
        doubt = f"y looks continuous: it holds {len(classes)} different numbers in {n_rows} rows"
        # Numbered classes lie close together, and a small fold may hold each only once.
        if np.ptp(classes.astype(float)) > SPARSE * len(classes):
            raise ValueError(f"{doubt}, and {USE_A_REGRESSOR}")
        warn(f"{doubt}, and {USE_A_REGRESSOR}")
    return classes, codes


def check_text_labels(labels: pd.Series) -> None:
    """Refuse labels that stand for a missing value, are measurements, or are typed in two ways."""
    place, texts = where(labels.name, "y"), labels.value_counts().index.tolist()
    if signs := [text for text in texts if MISSING_SIGN.fullmatch(text)]:
        raise ValueError(
            f"{place} holds {examples(signs)}, which would count as a class, not as a missing "
            f"label. Fill those labels in, or drop their rows. {AS_CATEGORY}"
        )
    digits = [number[0] for text in texts if (number := read_number(text))]
    if sum("." in number or "," in number for number in digits) > FEW:
        raise numbers_as_text(place, texts)
    check_spelling(place, texts, usual_spellings(texts), same=str)


def check_same_labels(known: list[Any], given: list[Any], source: str) -> None:
    """Refuse true labels that match none of a model's, only because they are written otherwise."""
    if set(known) & set(given):
        return
    mixed = isinstance(known[0], str) != isinstance(given[0], str)
    if mixed or {fold(str(label)) for label in known} & {fold(str(label)) for label in given}:
        raise ValueError(
            f"y holds {given[:4]}, but {source} holds {known[:4]}. "
            "Write the labels in the same way in both."
        )


def encode_numbers(cells: Any, n_rows: int | None = None, name: str = "y") -> np.ndarray:
    """Return one finite float64 per row: a regression target, a weight or a single feature."""
    series = as_series(cells, n_rows, name)
    if infer_dtype(series) == "boolean":
        return series.to_numpy(dtype=np.float64)
    if kind_of(name, series) != "number":
        raise ValueError(
            f"{where(series.name, name)} must hold numbers, but it holds {series.tolist()[0]!r} "
            f"({series.dtype}). If these are classes, predict them with a classifier. If they are "
            "numbers, read the file with tk.read_table."
        )
    return Column(name).encode(series)


def encode_weights(sample_weight: Any, n_rows: int) -> np.ndarray:
    """Return one weight per row, 1 if none are given."""
    if sample_weight is None:
        return np.ones(n_rows)
    if np.ndim(np.asarray(sample_weight)) != 1:
        raise ValueError("sample_weight must be one-dimensional, with one weight per row.")
    weights = encode_numbers(sample_weight, n_rows, "sample_weight")
    if (weights < 0).any():
        raise ValueError(
            f"sample_weight is negative ({weights.min()}) at position {weights.argmin()}. "
            "Weights must be 0 or more."
        )
    if not weights.any():
        raise ValueError("Every sample_weight is zero. At least one weight must be above zero.")
    return weights
