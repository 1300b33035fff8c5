"""When two texts are the same category, and when they may be."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any, Literal

from treekit.columns.refusal import AS_CATEGORY, READ_TABLE

MISSING_SIGN = re.compile(r"\s*(\?+\s*|#(N/A|DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!)\s*)?")
MISSING_WORD = re.compile(r"[-–—*]*|n[./]?[ad]|nan|null|missing|unknown")


def tidy(text: str, form: Literal["NFC", "NFKC"] = "NFKC") -> str:
    """The text in one Unicode form, with single spaces between words and none round them."""
    visible = text.replace("\u200b", "").replace("\ufeff", "").replace("\0", "")
    return " ".join(unicodedata.normalize(form, visible).split())


def fold(text: str) -> str:
    """The tidy text without its case and a final full stop."""
    return tidy(text).lower().rstrip(".")


def means_missing(text: str) -> bool:
    """Whether a text would mean 'no value' among numbers. Among words it may be a category."""
    return bool(MISSING_SIGN.fullmatch(text) or MISSING_WORD.fullmatch(fold(text)))


def check_spelling(
    place: str, cells: Iterable[str], usual: dict[str, str], same: Any = tidy
) -> None:
    """Refuse a cell that, made the ``same``, is still not the ``usual`` spelling of its fold."""
    meant = {cell: usual[key] for cell in cells if (key := fold(cell)) and key in usual}
    strays = {cell: right for cell, right in meant.items() if same(cell) != same(right)}
    if strays:
        stray, right = next(iter(strays.items()))
        show = ascii if tidy(stray) == tidy(right) else repr  # or the two might look the same
        raise ValueError(
            f"{place} has both {show(right)} and {show(stray)}, which differ only by case or the "
            f"way they were typed. They would count as two categories. {READ_TABLE} Or join them "
            f"with .replace({show(strays)}). {AS_CATEGORY}"
        )


def usual_spellings(commonest_first: list[str]) -> dict[str, str]:
    """The commonest spelling of each fold."""
    return {fold(cell): cell for cell in reversed(commonest_first)}
