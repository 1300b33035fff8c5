"""What a column of typed text means: numbers, dates or categories."""

import re
from collections import Counter
from contextlib import suppress
from itertools import product, takewhile
from typing import Any

import numpy as np
import pandas as pd

from treekit.columns.dates import has_dates, iso_dates, looks_dated
from treekit.columns.numbers import STYLES, many_numbers, read_number
from treekit.columns.refusal import examples
from treekit.columns.spelling import MISSING_SIGN, fold, means_missing, tidy

NO_VALUE = {"NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>"}  # even among words
DAYS = (
    *("%d.%m.%Y", "%d.%m.%y", "%d-%m-%Y", "%m-%d-%Y", "%d-%m-%y", "%m-%d-%y", "%y-%m-%d"),
    *("%d/%m/%Y", "%m/%d/%Y", "%d/%m/%y", "%m/%d/%y", "%y/%m/%d", "%d%b%y", "%d%b%Y", "%Y %b"),
    *("%d-%b-%y", "%d-%b-%Y", "%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%B %Y", ""),
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y年%m月%d日", "%Y-%m", "%m/%Y", "%b-%y", "%b %Y"),
)
TIMES = ("", "%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p", "%H:%M:%S %Z")
FORMS = [f"{day} {time}".strip() for day, time in product(DAYS, TIMES) if day or time]
ORDERS = {"%d": "day first", "%m": "month first", "%y": "year first"}


class Typed:
    """One column, indexed by line. Each different text is read once."""

    def __init__(self, cells: pd.Series, missing: set[str]) -> None:
        self.name, self.lines, self.notes = cells.name, cells.index, list[str]()
        self.positions, found = pd.factorize(cells.to_numpy())
        self.texts = ["" if text in missing else text for text in map(str.strip, found)]
        self.values = [
            text for text in self.texts if text[-1:].isdigit() or not means_missing(text)
        ]
        self.digits, self.unit = split_unit(self.values)
        self.marks = {m for m, style in STYLES.items() if all(map(style.fullmatch, self.digits))}

    def spread(self, texts: list[str], values: Any) -> pd.Series:
        """Give each row the value of its text. A text that is not listed is a missing value."""
        if len(texts) < len(self.texts):
            places = {text: i for i, text in enumerate(texts)}
            values = pd.Series(values).reindex([places.get(text, -1) for text in self.texts])
            if signs := [text for text in self.texts if text and text not in places]:
                self.notes.append(f"Read {examples(signs)} as a missing value")
        return pd.Series(values).take(self.positions).set_axis(self.lines)

    def refusal(self, text: str, rest: str) -> ValueError:
        line = self.lines[np.argmax(self.positions == self.texts.index(text))]
        return ValueError(
            f"Column {self.name!r} has {examples([text])} in line {line}, {rest} To keep the "
            f"column as it was typed, add categories={[self.name]}."
        )

    def as_numbers(self, decimal: str | None, shown: set[str], sep: str | None) -> pd.Series:
        """``shown`` holds the decimal marks of the file's columns that have only one reading."""
        marks, written = self.marks, "\n".join(self.digits)
        if len(marks) == 2 and (cell := next(filter(re.compile("[.,]").search, self.values), "")):
            is_point = self.unit in list("$£¥₹") if "," in written else sep == ","
            marks = {decimal} if decimal else shown | ({"."} if is_point else set())
            if len(marks) != 1:
                raise self.refusal(
                    cell,
                    "which may be a fraction or thousands. If the file writes a half as 0.5, add "
                    "decimal='.'. If it writes 0,5, add decimal=','.",
                )
        elif not marks:
            point, comma = (
                next(v for v, d in zip(self.values, self.digits, strict=True) if not s.fullmatch(d))
                for s in STYLES.values()
            )
            raise self.refusal(point, f"but also {comma!r}. Use one decimal mark in the file.")
        plain = written.translate({ord(c): "." if c == max(marks) else None for c in ".,'’ "})
        numbers = np.array(plain.split("\n"), object)
        if plain != written or self.unit:
            longest = int(np.argmax(list(map(len, self.values))))
            self.notes.append(f"Read numbers like {self.values[longest]!r} as {numbers[longest]}")
        with suppress(ValueError, OverflowError):
            return self.spread(self.values, numbers.astype(np.int64))
        return self.spread(self.values, numbers.astype(float))

    def as_text(self, order: str | None, ignore_case: bool) -> pd.Series:
        """Read a column that is not all numbers in one unit."""
        is_dated = has_dates(self.values)
        if is_dated and (readings := date_readings(self.values, order)):
            dates, *others = readings.values()
            if rows := [(dates != other).argmax() for other in others if not dates.equals(other)]:
                ways = (f"For {v[rows[0]]:%d %B %Y}, add dates={k!r}." for k, v in readings.items())
                raise self.refusal(self.values[rows[0]], f"which is not clear. {' '.join(ways)}")
            if not self.values[0].startswith(first := str(dates[0]).removesuffix(" 00:00:00")):
                self.notes.append(f"Read {self.values[0]!r} as {first}")
            return self.spread(self.values, dates)
        kinds = [looks_dated(text) or (read_number(text) or [None])[-1] for text in self.values]
        mixed = kinds.count(None) <= len(kinds) / 2 and not all(map(str.isdigit, self.values))
        if not is_dated and not many_numbers(self.values):  # so few may be a list of categories
            self.notes += [f"Kept {examples(self.values)} as text"] * mixed
            return self.as_words(ignore_case)
        if mixed:
            usual = Counter(kind for kind in kinds if kind is not None).most_common(1)[0][0]
            odd = [text for text, kind in zip(self.values, kinds, strict=True) if kind != usual]
            is_few_words = 0 < len(odd) <= 3 and not re.search(r"\d", "".join(odd))
            raise self.refusal(
                (odd or self.values[::-1])[0],
                f"among values like {self.values[kinds.index(usual)]!r}. In the file, write each "
                + ("like 2024-12-31 or 23:59." if is_dated else "number in the same way.")
                + f" If it means 'no value', add missing={odd}." * is_few_words,
            )
        return self.as_words(ignore_case).astype("category")  # codes, or mostly words

    def as_words(self, ignore_case: bool) -> pd.Series:
        """The column as text, with each word in its commonest spelling."""
        words = [t for t in self.texts if not MISSING_SIGN.fullmatch(t) and t not in NO_VALUE]
        if "NA" in self.texts and sum(map(str.isupper, words)) > len(words) / 2:
            raise self.refusal("NA", "which may be a code. For 'no value', add missing=['NA'].")
        rows = dict(zip(self.texts, -np.bincount(self.positions), strict=True))
        usual: dict[str, str] = {}
        meant = {w: usual.setdefault(fold(w), w) for w in sorted(words, key=rows.__getitem__)}
        for word, right in meant.items():
            if right != word and tidy(right) != tidy(word):
                if not ignore_case and not (is_word(word) and is_word(right)):
                    join = f"If they mean the same, add ignore_case={[self.name]}."
                    raise self.refusal(word, f"and also {right!r}. {join}")
                self.notes.append(f"Read {word!r} as {right!r}")
        if usual and set(usual) <= {"true", "false"}:
            return self.spread(words, [fold(word) == "true" for word in words])
        return self.spread(words, [tidy(meant[word], "NFC") for word in words])


def split_unit(texts: list[str]) -> tuple[list[str], str]:
    """The digits of each text and their unit, if they are all numbers in one unit."""
    if all(map(STYLES["."].fullmatch, texts)) and not re.search(r"(?m)^0\d+$", "\n".join(texts)):
        return texts, ""  # the usual case, and the quick one
    numbers = list(filter(None, takewhile(bool, map(read_number, texts))))
    is_one = len(numbers) == len(texts) and len({unit for _, unit in numbers}) == 1
    return ([digits for digits, _ in numbers], numbers[0][1]) if is_one else ([], "")


def is_word(text: str) -> bool:
    """Whether letter case is only style. In 'JoFi', 'M' and the genes 'Aabb' it has meaning."""
    plain = text in (text.upper(), text.title()) or re.search("[a-z]{3}", text) or text.islower()
    long = re.search(r"[^\W\d_]{3}|^(no|ok)$", fold(text))
    return bool(plain and long and not re.fullmatch(r"(?:(.)\1)+", fold(text)))


def date_readings(cells: list[str], order: str | None) -> dict[str, pd.Series]:
    """The dates or times, in each likely order of day, month and year that reads every cell."""
    texts, year = pd.Series(map(tidy, cells), dtype=object), pd.Timestamp.now().year
    if (dates := iso_dates(texts)) is not None:
        return {"": dates}
    texts = texts.str.replace(r"[- ]?Q([1-4])$", lambda q: f"-{3 * int(q[1]) - 2:02}", regex=True)
    readings: dict[str, pd.Series] = {}
    for form in (form for form in FORMS if set(re.sub("%.", "", form)) <= set(texts[0])):
        with suppress(ValueError):
            dates = pd.to_datetime(texts, format=form, utc="%Z" in form)
            if "%y" in form and dates.dt.year.max() > year + 10:  # born in 55 is not born in 2055
                dates = dates.mask(dates.dt.year > year, dates - pd.DateOffset(years=100))
            clock = dates - dates.dt.normalize()
            readings.setdefault(ORDERS.get(form[:2], ""), clock if form in TIMES else dates)
    if order in readings:
        return {order: readings[order]}
    # 31/12/24 is rarely in 2031. That reading counts only if it brings the dates closest together.
    if readings and min(readings, key=lambda k: np.ptp(readings[k].to_numpy())) != "year first":
        readings.pop("year first", None)
    if not readings and all(":" in text for text in texts):
        with suppress(ValueError):
            readings[""] = pd.to_timedelta(texts)
    return readings
