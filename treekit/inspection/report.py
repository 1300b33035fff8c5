"""From a whole table to its features and its target."""

from collections.abc import Hashable
from difflib import get_close_matches
from typing import Any

import pandas as pd

from treekit.columns.column import is_text
from treekit.columns.footers import last_footer
from treekit.columns.numbers import numbers_as_text, read_number
from treekit.columns.parameters import check_choice
from treekit.columns.refusal import AS_CATEGORY, READ_TABLE, examples, where
from treekit.columns.schema import Columns, as_frame, has_names
from treekit.columns.spelling import fold, means_missing, tidy
from treekit.columns.targets import LARGEST_ALPHABET, as_series, check_text_labels, encode_numbers
from treekit.inspection.cells import split_unit
from treekit.inspection.layout import UNNAMED, is_data


class TableError(ValueError):
    """What is wrong with a table. A notebook shows only the message, since no code is at fault."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


def features_and_target(
    df: Any, target: Hashable, *, task: str | None = None
) -> tuple[pd.DataFrame, pd.Series]:
    """Check that a table was read well, and separate its features from its target.

    Call it on the whole table. It makes the checks that ``fit`` makes, and looks for a last row
    of totals. Empty rows, and columns with neither a name nor a value, are left out.

    Parameters
    ----------
    df
        The table, usually from ``read_table``. It is not changed.
    target
        The name of the column to predict.
    task
        ``"classification"`` or ``"regression"``, to check that the target suits it.

    Examples
    --------
    >>> df = pd.DataFrame({"mass": [3.5, None], "species": ["Adelie", "Gentoo"]})
    >>> X, y = features_and_target(df, "species")
    >>> list(X), y.name
    (['mass'], 'species')
    """
    check_choice("task", task, (None, "classification", "regression"))
    if not has_names(df):
        raise TableError(f"df must be a DataFrame from tk.read_table, not a {type(df).__name__}.")
    try:
        df = as_frame(df).dropna(how="all")
        target = find_column(df, target)
        if footer := last_footer(df, target):
            row, sign = footer
            raise ValueError(f"The row at position {row} is a footer: {sign}. {READ_TABLE}")
        padding = [name for name in df if UNNAMED.fullmatch(str(name)) and df[name].isna().all()]
        X, y = df.drop(columns=[*padding, target]), as_series(df[target])
        if target in set(y) and is_data(df):
            raise ValueError(f"The column names look like a row of data. {READ_TABLE}")
        for column, (name, cells) in zip(Columns.learn(X)[0], X.items(), strict=True):
            values = [c for c in column.categories if isinstance(c, str) and not means_missing(c)]
            digits, unit = split_unit(values)  # in a whole column, even a few numbers stand out
            if digits and is_text(cells) and not (unit and all(map(str.isdigit, digits))):
                raise numbers_as_text(where(name), list(column.categories))
        check_target(y, task)
    except (ValueError, TypeError) as error:
        raise TableError(str(error)) from None
    return X, y


def find_column(df: pd.DataFrame, name: Hashable) -> Hashable:
    """The column of this name, give or take spaces."""
    if found := [name] if name in df else [label for label in df if tidy(str(label)) == name]:
        return found[0]
    names = {fold(str(label)): label for label in df}
    close = get_close_matches(fold(str(name)), names, n=1)
    hint = f"Did you mean {names[close[0]]!r}?" if close else f"It has {list(df)}."
    misread = df.shape[1] == 1 or any(UNNAMED.fullmatch(str(label)) for label in df)
    raise TableError(f"The table has no column {name!r}. {hint}" + f" {READ_TABLE}" * misread)


def check_target(y: pd.Series, task: str | None) -> None:
    """Refuse a target that no model could learn, or that does not suit the task."""
    is_number = y.dtype.kind in "iuf"
    if task == "regression" or is_number:
        encode_numbers(y)
    elif is_text(y):
        check_text_labels(y)
        if len(numbers := list(filter(read_number, y.unique()))) > LARGEST_ALPHABET:  # '$300'
            raise numbers_as_text(where(y.name, "y"), numbers)
    if task == "classification" and is_number and (y.nunique() > LARGEST_ALPHABET or (y % 1).any()):
        raise ValueError(
            f"{where(y.name, 'y')} holds numbers such as {examples(y.unique().tolist())}, so it "
            f"looks like a quantity. To predict it, set the task to 'regression'. {AS_CATEGORY}"
        )
