"""Numbers that are held as text, and the line that converts them."""

import re
import unicodedata
from collections import Counter

from treekit.columns.refusal import FEW, Place, Refusal, examples, read_with
from treekit.columns.spelling import MISSING_SIGN, means_missing, tidy

MINUS = "\N{MINUS SIGN}"
# A word after a number is its unit, but '007', '12A' and 'store 12' are codes and names.
CELL = re.compile(
    r"(?!0\d+$|\d+[A-Z]+$)(?:-?(?P<before>[A-Z]{0,3}[$€£¥₹]|USD|EUR|GBP|CHF|CNY|Rs\.?|kr\.?|') ?)?"
    r"(?P<digits>(?>[+-]?[.,]?\d(?:[\d.,'’ ]*\d)?(?:[eE][+-]?\d\d?\d?)?))"
    r" ?(?P<after>(?:[^\W\d_]|[%°$€£¥₹])[^\d ]*(?: [^\d ]+)?[23]?)?"
)
# India writes 1,45,000.
DIGITS = r"[+-]?(\d*|[1-9]\d?\d?({0}\d\d)*({0}\d\d\d)+)({1}\d+)?([eE][+-]?\d+)?"
STYLES = {  # by decimal mark
    ".": re.compile(DIGITS.format("[,'’ ]", r"\."), re.ASCII),
    ",": re.compile(DIGITS.format("[.'’ ]", ","), re.ASCII),
}


def read_number(cell: str) -> tuple[str, str] | None:
    """The digits and the unit of a text such as '1,200 kg', or None if it is not a number."""
    found = CELL.fullmatch(tidy(cell).replace(MINUS, "-"))
    if not found or not any(style.fullmatch(found["digits"]) for style in STYLES.values()):
        return None
    if found["before"] and found["after"]:  # '$3M': only its writer knows the scale
        return found["digits"], f"{found['before']}…{found['after']}"
    return found["digits"], found["before"] or found["after"] or ""


def check_numbers(place: Place, cells: list[str]) -> None:
    """Refuse different cells of which more than a few are numbers, bare or with the same unit."""
    units = Counter(number[1] for cell in cells if (number := read_number(cell)))
    if units.pop("", 0) + max(units.values(), default=0) > FEW:
        raise numbers_as_text(place, cells, place.keep_or_drop())


def numbers_as_text(place: Place, cells: list[str], other_fixes: dict[str, str]) -> Refusal:
    """The error for these different cells. It gives code only where that loses no value."""
    numbers = {cell: number for cell in cells if (number := read_number(cell))}
    missing = [cell for cell in cells if means_missing(cell) or cell == place.label]
    words = [cell for cell in cells if cell not in numbers and cell not in missing]
    units = sorted({unit for _, unit in numbers.values()})
    fault = f"{place} holds numbers as text ({examples(list(numbers) or cells)})."
    if numbers and (words or missing):
        fault += f" It also holds {examples(words + missing)}."
    if words:
        fixes = {"If those are mistakes, correct them in the file": ""}
        if len(words) <= 3 and not re.search(r"\d", "".join(words)):
            fixes |= read_with("If they mean 'no value'", na_values={place.label: words + missing})
    elif len(units) > 1 or "…" in "".join(units):
        fixes = {f"Write them all in one unit, not in {examples(units)}": ""}
    else:
        fixes = conversions(place, numbers, missing)
    return Refusal(fault, fixes | other_fixes)


def conversions(
    place: Place, numbers: dict[str, tuple[str, str]], missing: list[str]
) -> dict[str, str]:
    """The line that converts the cells, or two lines if, like 1,200, they have two readings."""
    text, digits = "".join(numbers), [digits for digits, _ in numbers.values()]
    unit, written = next(iter(numbers.values()), ("", ""))[1], set("".join(digits))
    start = f"@.replace({missing}, '')" if missing else "@"
    start += ".str.normalize('NFKC')" * (not unicodedata.is_normalized("NFKC", text))
    start += f".replace({MINUS!r}, '-', regex=True)" * (MINUS in text)
    start += f".replace({re.escape(unit)!r}, '', regex=True)" * bool(unit)
    marks = [mark for mark, style in STYLES.items() if all(map(style.fullmatch, digits))]
    if not written & set(".,"):
        marks = ["."]
    fixes: dict[str, str] = {}
    for mark in marks:
        kept = f"[^0-9{mark}{'eE' * bool(written & set('eE'))}+-]"
        steps = f".replace({kept!r}, '', regex=True)" * bool(re.search(kept, text))
        steps += ".replace(',', '.', regex=True)" * (mark == "," and mark in written)
        when = "To fix it" if len(marks) == 1 else f"If the decimal mark is {mark!r}"
        if mark == "," and not re.search(r"[^\d,+-]", text, re.ASCII):
            # The option is better than the line: it also shows where 1.200 was read as 1.2.
            signs = [cell for cell in missing if MISSING_SIGN.fullmatch(cell)]
            if signs == missing:
                fixes |= read_with(when, decimal=",", **({"na_values": signs} if signs else {}))
                when = "Or, with no file to read again"
        fixes[when] = place.line(f"pd.to_numeric({start}{steps})")
    return fixes or {"Write them all with the same decimal mark": ""}
