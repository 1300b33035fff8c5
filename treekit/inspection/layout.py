"""Are the table's columns the ones that the file meant? If not, nothing else can be checked."""

import re
from collections.abc import Hashable
from difflib import get_close_matches

import pandas as pd

from treekit.columns.numbers import read_number
from treekit.columns.refusal import Refusal, examples, read_with
from treekit.columns.schema import find_shift
from treekit.columns.spelling import fold, tidy

UNNAMED = re.compile(r"Unnamed: \d+")  # what pandas calls a column with an empty header cell
TITLE_ROWS = 20  # how far down to look for the real header


def find_target(df: pd.DataFrame, target: Hashable) -> Hashable:
    """The target's column. Where its name turns up instead shows how the file was misread."""
    found = [target] if target in df else [name for name in df if tidy(str(name)) == target]
    if (
        not found
        or df.shape[1] == 1
        or any(UNNAMED.fullmatch(str(name)) for name in df.columns[1:2])
    ):
        check_title(df, str(target))
    if df.shape[1] == 1 or not found:
        check_separator(df, str(target))
    check_header(df, bool(found))
    if not found:
        names = {fold(str(name)): name for name in df}
        close = get_close_matches(fold(str(target)), names, n=1)
        hint = f"Did you mean {names[close[0]]!r}?" if close else f"It has {list(df)}."
        raise Refusal(f"The table has no column {target!r}. {hint}")
    if shift := find_shift(df):
        raise shift
    return found[0]


def fields(line: object, separator: str) -> list[str]:
    return [fold(field).strip('"') for field in re.split(separator, str(line))]


def check_title(df: pd.DataFrame, target: str) -> None:
    """Refuse a table whose real header, with the target's name, is among its first rows."""
    for position, (index, *cells) in enumerate(df.head(TITLE_ROWS).itertuples(name=None)):
        # Under a short title, pandas makes an index of the columns that have no header cell.
        row = [
            cell
            for cell in (index if isinstance(index, tuple) else [index])
            if isinstance(cell, str)
        ]
        row += [cell for cell in cells if pd.notna(cell)]
        names = fields(";".join(map(str, row)), "[;\t|,]")
        if len(names) > 1 and fold(target) in names + [fold(str(cell)) for cell in row]:
            raise Refusal(
                f"The columns are called {examples(list(df))}, and the real names seem to be in a "
                f"row below: {examples(row)}. The file has a title above its header.",
                {"To fix it, delete the lines above the header from the file": ""}
                | read_with("Or", header=(index if isinstance(index, int) else position) + 1),
            )


def check_separator(df: pd.DataFrame, target: str) -> None:
    """Refuse a header that is still one piece of text."""
    header = ",".join(map(str, df.columns))  # a name may hold a comma, as 'mass, g' does
    for separator in (";", "\t", "|", *[",", " "] * (df.shape[1] == 1)):
        names = fields(header, re.escape(separator))
        if len(names) > 1 and (fold(target) in names or df.shape[1] == 1):
            raise Refusal(
                f"The columns are called {examples(list(df))}, so the file was read with the wrong "
                "separator.",
                read_with(sep=r"\s+" if separator == " " else separator),
            )


def check_header(df: pd.DataFrame, has_target: bool) -> None:
    """Refuse names that are a row of data: numbers above numbers, and a word above itself."""
    numeric = df.select_dtypes("number").dropna(axis="columns", how="all").columns
    if len(numeric) and all(isinstance(name, str) and read_number(name) for name in numeric):
        words = [name for name in df if name not in numeric]
        if any(df[name].isin([name]).any() for name in words) or not (has_target or words):
            raise Refusal(
                f"The columns are called {examples(list(df))}, which looks like a row of data. "
                "The file has no header.",
                {"To fix it, add a first line to the file with a name for each column": ""}
                | read_with("Or, to number the columns from 0", header=None),
            )
