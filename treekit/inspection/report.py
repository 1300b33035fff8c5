"""From a table as it was read to features and a target, or one report of all its problems."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from treekit.columns.column import Column, is_text
from treekit.columns.numbers import numbers_as_text, read_number
from treekit.columns.parameters import check_choice
from treekit.columns.refusal import Place, Refusal, examples
from treekit.columns.schema import as_frame, check_saved_index, has_names
from treekit.columns.spelling import means_missing
from treekit.columns.targets import (
    LARGEST_ALPHABET,
    as_series,
    check_text_labels,
    encode_numbers,
)
from treekit.inspection.layout import UNNAMED, find_target
from treekit.inspection.rows import stray_rows


class TableError(ValueError):
    """What is wrong with a table. A notebook shows only the message, since no code is at fault."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


def features_and_target(
    df: Any, target: Hashable, *, task: str | None = None
) -> tuple[pd.DataFrame, pd.Series]:
    """Check that a table was read well, and separate its features from its target.

    Call it on the whole table, in the file's order. It makes the checks that ``fit`` makes, and
    also looks for a wrong separator, a title, a row of totals and the like. Empty rows, and
    columns with neither a name nor a value, are left out: spreadsheets add them.

    Parameters
    ----------
    df
        The table, usually from ``pd.read_csv``. It is not changed.
    target
        The name of the column to predict.
    task
        ``"classification"`` or ``"regression"``, to check that the target suits it.

    Raises
    ------
    ValueError
        If the table shows signs of being badly read. One message lists every problem and its fix.

    Examples
    --------
    >>> df = pd.DataFrame({"mass": ["3.5", "?"], "species": ["Adelie", "Gentoo"]})
    >>> features_and_target(df, "species")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    treekit.inspection.report.TableError: Column 'mass' holds numbers as text ('3.5'). It ...
    To fix it:
        df['mass'] = pd.to_numeric(df['mass'].replace(['?'], ''))
    If they really are different categories:
        df['mass'] = df['mass'].astype('category')
    If it is an ID, or not needed:
        df = df.drop(columns=['mass'])
    >>> X, y = features_and_target(df.assign(mass=[3.5, None]), "species")
    >>> list(X), y.name
    (['mass'], 'species')
    """
    check_choice("task", task, (None, "classification", "regression"))
    if not has_names(df):
        raise ValueError(f"df must be a DataFrame from pd.read_csv, not a {type(df).__name__}.")
    try:
        df = as_frame(df)
        target = find_target(df, target)
    except ValueError as error:
        raise TableError(str(error)) from None
    df = df.dropna(how="all")
    padding = [name for name in df if UNNAMED.fullmatch(str(name)) and df[name].isna().all()]
    df = df.drop(columns=[name for name in padding if name != target])
    X, y = df.drop(columns=[target]), df[target]
    if problems := find_problems(df, target, task):
        count = [f"The table has {len(problems)} problems."] * (len(problems) > 1)
        raise TableError("\n\n".join(count + problems))
    return X, as_series(y)


def find_problems(df: pd.DataFrame, target: Hashable, task: str | None) -> list[str]:
    """The message for each problem. Columns that need the same fix share one."""
    strays = list(stray_rows(df, target))
    y = df[target][~np.any([np.zeros(len(df)), *(mask for mask, _ in strays)], axis=0)]
    X = df.drop(columns=[target])
    errors = [error for _, error in strays] + caught(lambda: check_saved_index(as_frame(X)))
    errors += caught(partial(as_series, y))
    if y.notna().any():
        errors += caught(partial(check_target, y.dropna(), task))
    groups: dict[Any, list[tuple[Hashable, Refusal]]] = {}
    for name in X:
        for error in caught(partial(check_feature, X[name])):
            fixes = [(w, code.replace(f"[{name!r}]", "[name]")) for w, code in error.fixes.items()]
            groups.setdefault(tuple(fixes), []).append((name, error))
    for shared, group in groups.items():
        loop = f"for name in {[name for name, _ in group]}:\n        "
        fault = "\n".join(error.fault for _, error in group)
        merged = Refusal(fault, {when: code and loop + code for when, code in shared})
        errors.append(merged if len(group) > 1 else group[0][1])
    return [str(error) for error in errors]


def caught(check: Callable[[], object]) -> list[Refusal]:
    try:
        check()
    except (ValueError, TypeError) as error:
        return [error if isinstance(error, Refusal) else Refusal(str(error))]
    return []


def check_feature(cells: pd.Series) -> None:
    """Make ``fit``'s checks. In a whole column, even a few numbers as text stand out."""
    Column.learn(str(cells.name), cells).encode(cells)
    if is_text(cells):
        place, texts = Place(cells.name), cells.dropna().unique().tolist()
        values = [text for text in texts if not means_missing(text)]
        numbers = [number for text in values if (number := read_number(text))]
        whole = all(unit and digits.isdigit() for digits, unit in numbers)  # '36 months', '4th'
        one_unit = len({unit for _, unit in numbers}) == 1
        if len(numbers) == len(values) and one_unit and (len(values) < len(texts) or not whole):
            raise numbers_as_text(place, texts, place.keep_or_drop())


def check_target(y: pd.Series, task: str | None) -> None:
    """Refuse a target that no model could learn, or that does not suit the task."""
    place = Place(y.name, "y")
    if task == "regression":
        encode_numbers(y)
    elif is_text(y):
        check_text_labels(y)
        texts = y.unique().tolist()
        if sum(map(bool, map(read_number, texts))) > LARGEST_ALPHABET:  # such as '$300'
            raise numbers_as_text(place, texts, place.as_category())
    elif y.dtype.kind in "iuf":
        encode_numbers(y)
        if task and (y.nunique() > LARGEST_ALPHABET or (y % 1 != 0).any()):
            raise Refusal(
                f"{place} holds {y.nunique()} different numbers ({examples(y.unique().tolist())}), "
                "so it looks like a quantity and not like classes.",
                {"To predict a quantity, choose the task 'regression'": ""} | place.as_category(),
            )
