"""The words that errors about a table share."""

from collections.abc import Hashable
from typing import Any

# Up to this many different values are a plausible list of categories, whatever they look like.
FEW = 12
READ_TABLE = "To fix it, read the file with tk.read_table."
AS_CATEGORY = "If they really are different categories, say so with .astype('category')."


def where(label: Hashable, argument: str | None = None) -> str:
    """Name some cells: the column ``label``, an argument such as y, or both."""
    if argument is None:
        return f"Column {label!r}"
    return argument + ("" if label is None else f" (column {label!r})")


def examples(values: list[Any]) -> str:
    """The first three values, as a user would type them."""
    shown = (v[:50] + "…" if isinstance(v, str) and len(v) > 50 else v for v in values[:3])
    return ", ".join(map(repr, shown)) + f" and {len(values) - 3:,} more" * (len(values) > 3)
