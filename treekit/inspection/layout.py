"""Where the table is in a file: its cells as they were typed, its header and its rows."""

import csv
import re
from collections import Counter
from io import StringIO
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from treekit.columns.footers import last_footer
from treekit.columns.numbers import read_number
from treekit.columns.refusal import examples
from treekit.columns.spelling import means_missing, tidy

UNNAMED = re.compile(r"(Unnamed: \d+(\.\d+)?)?")  # an empty header cell, and pandas' name for one
SAMPLE = 200  # the lines that show the separator and the header
AS_TYPED: dict[str, Any] = {"header": None, "dtype": object, "na_filter": False}
STORED = r"-?\d{1,3}\.\d{3}"


def read_cells(path: Any, encoding: str, sheet: str | None) -> tuple[pd.DataFrame, str | None]:
    """Every cell as text, and the separator, which a workbook does not have."""
    if str(path).lower().endswith(".xlsx"):
        sheets = pd.read_excel(path, [sheet] if sheet else None, engine="openpyxl", **AS_TYPED)
        if len(ways := [f"add sheet={n!r}" for n, cells in sheets.items() if cells.size]) > 1:
            raise ValueError(f"It has several sheets. To choose one, {' or '.join(ways)}.")
        stored = max(sheets.values(), key=len).fillna("")
        # A stored 2.864 is written 2.8640, which has one reading.
        return stored.map(lambda v: f"{v}{'0' * bool(re.fullmatch(STORED, repr(v)))}"), None
    text = path.read() if hasattr(path, "read") else Path(path).read_text(encoding)
    text = text.removeprefix("\ufeff")
    lines = [line for line in text.split("\n", SAMPLE)[:SAMPLE] if line.strip()]
    widths = {
        sep: [len(row) for row in csv.reader(lines, delimiter=sep, skipinitialspace=True)] or [1]
        for sep in "\t;|, "  # a comma loses a tie, since it may be a decimal mark
    }
    usual = {sep: Counter(counts).most_common(1)[0] for sep, counts in widths.items()}
    sep = max(usual, key=lambda sep: (usual[sep][0] > 1, sep != " ", usual[sep][1]))
    options = AS_TYPED | {"skip_blank_lines": False, "skipinitialspace": True}
    return pd.read_csv(StringIO(text), sep=sep, names=range(max(widths[sep])), **options), sep


def find_table(cells: pd.DataFrame, header_line: int | None, notes: list[str]) -> pd.DataFrame:
    """The rows under the header, named by it, and indexed by their line in the file."""
    cells = cells.set_axis(np.arange(1, len(cells) + 1))
    filled = pd.DataFrame(cells.to_numpy() != "", cells.index)
    lines, columns = filled.any(axis="columns"), filled.any()
    cells, top = cells.loc[lines, columns], filled.loc[lines, columns].iloc[:SAMPLE, 1:]
    if len(cells) < 2 or header_line not in (None, 0, *cells.index[:-1][:SAMPLE]):
        raise ValueError("The file has no rows of data under a header.")
    if not lines.all():
        notes.append(f"Left out empty line {examples(lines.index[~lines].tolist())}.")
    if header_line == 0:
        return cells.set_axis([f"column {j + 1}" for j in range(cells.shape[1])], axis="columns")
    # The header is the first line that names nearly all the columns that are mostly filled.
    line = header_line or int(top.loc[:, top.mean() > 0.5].mean(axis=1).gt(0.7).idxmax())
    if line > cells.index[0]:
        notes.append(f"Took the column names from line {line}, and left out what is above it.")
    rows = cells.loc[line + 1 :].rename(columns=lambda j: tidy(cells.loc[line, j], "NFC"))
    if (again := (rows.to_numpy() == cells.loc[line].to_numpy()).all(axis=1)).any():
        notes.append(f"Left out line {examples(rows.index[again].tolist())}: the header again.")
    nameless = (rows.columns == "") & (np.arange(rows.shape[1]) > 0)
    if len(strays := rows.index[rows.loc[:, nameless].ne("").any(axis="columns")]):
        raise ValueError(
            f"Line {strays[0]} has a cell in a column that has no name in line {line}. Name that "
            "column, or put quotes round a cell that holds the separator."
        )
    rows = rows.loc[~again, ~nameless]
    units = (
        [(a, b) for a, b in zip(*rows.to_numpy()[:2], strict=True) if a] if len(rows) > 2 else []
    )
    if len(units) > 1 and all(
        read_number(b) and not (read_number(a) or means_missing(a)) for a, b in units
    ):
        notes.append(f"Left out line {rows.index[0]}, which gives the units.")
        rows = rows.iloc[1:]
    if header_line is None and is_data(rows.head(SAMPLE)):
        raise ValueError(
            f"Line {line} ({examples(list(rows))}) looks like data, not like column names. If the "
            f"file has no names, add header_line=0. If these are the names, add header_line={line}."
        )
    if len(twice := rows.columns[rows.columns.duplicated()]):
        raise ValueError(f"Line {line} has {twice[0]!r} twice. Rename one, or add header_line=.")
    return rows


def is_data(rows: pd.DataFrame) -> bool:
    """Whether most of the names are numbers or come again below. Rising years are names."""
    like = [name for name, cells in rows.items() if read_number(str(name)) or name in set(cells)]
    years = like == sorted(like) and all(
        re.fullmatch(r"(1[5-9]|20)\d\d", str(name)) for name in like
    )
    return len(like) > rows.shape[1] / 2 and not years


def drop_footer(rows: pd.DataFrame, keep: list[Any], notes: list[str]) -> pd.DataFrame:
    """Leave out totals and footnotes at the end. Words in the columns to ``keep`` do not count."""
    while footer := last_footer(rows.astype(dict.fromkeys(keep, "category"))):
        notes.append(f"Left out line {rows.index[footer[0]]}, which is a footer: {footer[1]}.")
        rows = rows.drop(index=rows.index[footer[0]])
    return rows
