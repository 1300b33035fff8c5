"""When two texts are the same category, and when they may be."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

from treekit.columns.refusal import Place, Refusal

MISSING_SIGN = re.compile(r"\s*(\?+\s*|#(N/A|DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!)\s*)?")
MISSING_WORD = re.compile(r"[-–—*]*|n[./]?[ad]|nan|null|missing|unknown")


def tidy(text: str, form: Literal["NFC", "NFKC"] = "NFKC") -> str:
    """The text in one Unicode form, with single spaces between words and none round them."""
    visible = text.replace("\u200b", "").replace("\ufeff", "")
    return " ".join(unicodedata.normalize(form, visible).split())


def fold(text: str) -> str:
    """The tidy text without its case and a final full stop."""
    return tidy(text).lower().rstrip(".")


def means_missing(text: str) -> bool:
    """Whether a text would mean 'no value' among numbers. Among words it may be a category."""
    return bool(MISSING_SIGN.fullmatch(text) or MISSING_WORD.fullmatch(fold(text)))


def check_spelling(place: Place, cells: Iterable[str], usual: dict[str, str]) -> None:
    """Refuse a cell that is not the ``usual`` spelling of its fold. For a feature, tidy will do."""
    same = str if place.argument else tidy
    meant = {cell: usual[key] for cell in cells if (key := fold(cell)) and key in usual}
    strays = {cell: right for cell, right in meant.items() if same(cell) != same(right)}
    if strays:
        stray, right = next(iter(strays.items()))
        show = ascii if tidy(stray) == tidy(right) else repr  # or the two might look the same
        raise Refusal(
            f"{place} has both {show(right)} and {show(stray)}, which differ only by case or the "
            "way they were typed. They would count as two categories.",
            {"If they mean the same": place.line(f"@.replace({show(strays)})")}
            | place.as_category(),
        )


def usual_spellings(commonest_first: list[str]) -> dict[str, str]:
    """The commonest spelling of each fold."""
    return {fold(cell): cell for cell in reversed(commonest_first)}
