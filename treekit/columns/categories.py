"""A column's categories: finding them in training, and recognising them in new rows."""

import re
from collections import Counter
from numbers import Number
from typing import Any

import numpy as np
import pandas as pd

from treekit.columns.dates import has_dates, looks_dated
from treekit.columns.numbers import many_numbers, numbers_as_text
from treekit.columns.refusal import AS_CATEGORY, READ_TABLE, examples, where
from treekit.columns.spelling import check_spelling, tidy, usual_spellings

NEW, MISSING = -2, -1
PLAIN_NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?")


def is_declared(cells: pd.Series) -> bool:
    """Whether the user has said that these are categories, which is never doubted."""
    return isinstance(cells.dtype, pd.CategoricalDtype)


def count_categories(cells: pd.Series) -> Counter[Any]:
    """The rows of each category, in sorted order or the dtype's. Blank text is not a category."""
    positions, found = pd.factorize(cells, sort=is_declared(cells))
    counts: Counter[Any] = Counter()
    spelling: dict[Any, Any] = {}
    for cell, rows in zip(found.tolist(), np.bincount(positions + 1)[1:].tolist(), strict=True):
        if (key := key_of(cell)) != "":
            written = tidy(cell, "NFC") if isinstance(cell, str) else cell
            spelling[key] = min(spelling[key], written) if key in spelling else written
            counts[key] += rows
    keys = list(counts) if is_declared(cells) else sorted(counts, key=spelling.__getitem__)
    return Counter({spelling[key]: counts[key] for key in keys})


def check_text(cells: pd.Series) -> None:
    """Refuse text that would lose its meaning as categories, whichever other rows are there."""
    place, texts = where(cells.name), cells.value_counts().index.tolist()
    if has_dates(texts):
        raise ValueError(
            f"{place} holds dates or times as text ({examples(list(filter(looks_dated, texts)))}), "
            f"which has no order. {READ_TABLE} {AS_CATEGORY}"
        )
    if many_numbers(texts):
        raise numbers_as_text(place, texts)
    check_spelling(place, texts, usual_spellings(texts))


def find_codes(cells: pd.Series, categories: tuple[Any, ...]) -> np.ndarray:
    """Each cell's position among the categories, or else NEW or MISSING, shape (rows,)."""
    positions, distinct = pd.factorize(cells)
    found, codes = distinct.tolist(), {category: i for i, category in enumerate(categories)}
    if others := [cell for cell in found if cell not in codes]:
        by_key = {key_of(category): i for i, category in enumerate(categories)} | {"": MISSING}
        codes |= {cell: by_key.get(key_of(cell), NEW) for cell in others}
    if new := [cell for cell in found if codes[cell] == NEW]:
        codes |= match_other_types(cells, new, categories)
        if not is_declared(cells):
            usual = usual_spellings([known for known in categories if isinstance(known, str)])
            check_spelling(where(cells.name), [c for c in new if isinstance(c, str)], usual)
    return np.array([*(codes[cell] for cell in found), MISSING])[positions]


def match_other_types(cells: pd.Series, new: list[Any], known: tuple[Any, ...]) -> dict[Any, int]:
    """Match 2 with '2', and True with 'TRUE': pandas gives each file's column its own type."""
    if {type(cell) for cell in new} <= {type(category) for category in known}:
        return {}
    readings = [as_read(category) for category in known]
    code_of = {reading: code for code, reading in enumerate(readings)}
    types, counts = set(map(type, readings)), Counter(readings)
    unclear = [cell for cell in new if counts[as_read(cell)] > 1]  # 1, where '1' and '01' are known
    foreign = [cell for cell in new if type(as_read(cell)) not in types and not is_declared(cells)]
    if wrong := unclear + foreign:
        raise ValueError(
            f"{where(cells.name)} held categories such as {examples(list(known))} in training, but "
            f"now holds another type: {examples(wrong)}. Write it as it was written in training."
        )
    return {cell: code_of.get(as_read(cell), NEW) for cell in new}


def key_of(cell: Any) -> Any:
    return tidy(cell) if isinstance(cell, str) else cell


def as_read(cell: Any) -> Any:
    """What ``pd.read_csv`` would make of the cell alone in a column, with every number a float."""
    if isinstance(cell, str):
        text = tidy(cell)
        truth = {"true": True, "false": False}
        return float(text) if PLAIN_NUMBER.fullmatch(text) else truth.get(text.lower(), text)
    return float(cell) if isinstance(cell, Number) and not isinstance(cell, bool) else cell  # type: ignore[arg-type]
