"""Numbers that are held as text."""

import re
from collections import Counter

from treekit.columns.refusal import AS_CATEGORY, FEW, READ_TABLE, examples
from treekit.columns.spelling import tidy

# A word after a number is its unit, but '007', '12A', 'store 12' and '648 Oak Rd' are not numbers.
CELL = re.compile(
    r"(?!0\d+$|\d+[A-Z]+$)"
    r"(?:(?P<sign>-?)(?P<before>[A-Z]{0,3}[$€£¥₹]|USD|EUR|GBP|CHF|CNY|Rs\.?|kr\.?|') ?)?"
    r"(?P<digits>(?>[+-]?[.,]?\d(?:[\d.,'’ ]*\d)?(?:[eE][+-]?\d\d?\d?)?))"
    r" ?(?![A-Z]\S* )(?P<after>(?:[^\W\d_]|[%°$€£¥₹])[^\d ]*(?: [^\d ]+)?[23]?)?"
)
# India writes 1,45,000.
DIGITS = r"[+-]?([iI]nf|(?=[.,]?\d)(\d*|[1-9]\d?\d?({0}\d\d)*({0}\d\d\d)+)({1}\d+)?([eE][+-]?\d+)?)"
STYLES = {  # by decimal mark
    ".": re.compile(DIGITS.format("[,'’ ]", r"\."), re.ASCII),
    ",": re.compile(DIGITS.format("[.'’ ]", ","), re.ASCII),
}


def read_number(cell: str) -> tuple[str, str] | None:
    """The digits and the unit of a text such as '1,200 kg', or None if it is not a number."""
    found = CELL.fullmatch(tidy(cell).replace("\N{MINUS SIGN}", "-"))
    if not found or not any(style.fullmatch(found["digits"]) for style in STYLES.values()):
        return None
    unit = "…".join(filter(None, [found["before"], found["after"]]))  # '$3M' is in '$…M'
    return (found["sign"] or "") + found["digits"], unit


def many_numbers(cells: list[str]) -> bool:
    """Whether more than a few of these different cells are numbers, bare or with the same unit."""
    units = Counter(number[1] for cell in cells if (number := read_number(cell)))
    return units.pop("", 0) + max(units.values(), default=0) > FEW


def numbers_as_text(place: str, cells: list[str]) -> ValueError:
    """The error for these different cells."""
    words = [cell for cell in cells if not read_number(cell)]
    return ValueError(
        f"{place} holds numbers as text ({examples(list(filter(read_number, cells)))}). "
        + f"It also holds {examples(words)}. " * bool(words)
        + f"{READ_TABLE} {AS_CATEGORY}"
    )
