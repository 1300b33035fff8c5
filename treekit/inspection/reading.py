"""From a file, as a person saved it, to a clean table."""

import csv
from collections.abc import Collection
from pathlib import Path
from typing import IO, Any
from zipfile import BadZipFile

import pandas as pd

from treekit.columns.parameters import check_choice, check_integer
from treekit.columns.refusal import FEW, examples
from treekit.inspection.cells import ORDERS, Typed
from treekit.inspection.layout import UNNAMED, drop_footer, find_table, read_cells
from treekit.inspection.report import TableError, find_column


def read_table(
    path: str | Path | IO[str],
    *,
    decimal: str | None = None,
    dates: str | None = None,
    missing: Collection[str] = (),
    categories: Collection[str] = (),
    ignore_case: Collection[str] = (),
    header_line: int | None = None,
    encoding: str = "utf-8",
    sheet: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV or .xlsx file, and print a line for each thing that was tidied.

    Give only the path at first. If a cell has two readings, the error names the option to add.
    docs/tables.md describes them all.

    Examples
    --------
    >>> from io import StringIO
    >>> read_table(StringIO("price;area\\n99,5;775\\n240;2.864\\n"))
    Read numbers like '99,5' as 99.5 in 'price'.
    Read numbers like '2.864' as 2864 in 'area'.
       price  area
    0   99.5   775
    1  240.0  2864
    """
    check_choice("decimal", decimal, (None, ".", ","))
    check_choice("dates", dates, (None, *ORDERS.values()))
    check_integer("header_line", header_line, 0, optional=True)
    notes: list[str] = []
    try:
        cells, sep = read_cells(path, encoding, sheet)
        rows = find_table(cells, header_line, notes)
    except UnicodeError:
        raise TableError(
            f"The file is not {encoding} text. Save it as 'CSV UTF-8' or .xlsx, or add its "
            "encoding, such as encoding='cp1252', 'gb18030' or 'utf-16'."
        ) from None
    except (ValueError, OSError, BadZipFile, csv.Error) as error:
        raise TableError(f"Cannot read the table. {error}".strip()) from None
    keep, blind = (
        [find_column(rows, name) for name in listed(v)] for v in (categories, ignore_case)
    )
    rows = drop_footer(rows, keep, notes)
    typed = {name: Typed(column, set(listed(missing))) for name, column in rows.items()}
    # A workbook stores its numbers, so they do not show how its text cells were typed.
    shown = {min(c.marks) for n, c in typed.items() if sep and len(c.marks) == 1 and n not in keep}
    columns, problems, done = {}, [], dict[str, list[Any]]()
    for name, texts in typed.items():
        try:
            if name in keep:
                words = list(filter(None, texts.texts))
                columns[name] = texts.spread(words, words).astype("category")
            elif texts.digits:
                columns[name] = texts.as_numbers(decimal, shown, sep)
            else:
                columns[name] = texts.as_text(dates, name in blind)
        except ValueError as error:
            problems.append(str(error))
        for note in texts.notes[:FEW]:
            done.setdefault(note, []).append(name)
    if problems:
        raise TableError("\n".join(problems))
    notes += [f"{note} in {examples(names)}." for note, names in done.items()]
    table = drop_footer(pd.DataFrame(columns), keep, notes).reset_index(drop=True)
    while table.shape[1] > 1 and UNNAMED.fullmatch(table.columns[0]):
        notes.append("Made the first column the index, since it has no name.")
        table = table.set_index(table.columns[0]).rename_axis("row")
    print(*notes, sep="\n", end="\n" * bool(notes))
    return table


def listed(values: Collection[str]) -> list[str]:
    return [values] if isinstance(values, str) else list(map(str, values))
