"""Dates that are held as text. ISO 8601 has one reading. Other forms get a line to convert them."""

import re
from datetime import UTC, datetime
from functools import partial
from itertools import product

import numpy as np
import pandas as pd

from treekit.columns.refusal import FEW, Place, Refusal, examples
from treekit.columns.spelling import means_missing, tidy

ISO = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d.*)?")
PART, YEAR = r"[0-3]?\d", r"(1[5-9]|2[01])\d\d"
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
DATE = re.compile(
    rf"({YEAR}[-/.年]{PART}[-/.月]{PART}日?|{PART}[-/.]{PART}[-/.]{YEAR}|{PART}/{PART}/\d\d"
    rf"|{PART}[- ]?{MONTH}[- ]?(\d\d|{YEAR})|{MONTH} {PART},? {YEAR})(,?[T ]\d\d?:\d\d.*)?",
    re.IGNORECASE,
)
# A few of these may be versions, seasons or time slots. Many are dates or times.
SHORT = re.compile(
    rf"[0-3]\d[-.][0-3]\d[-.]\d\d|{YEAR}-(0\d|1[012])|{PART}/{YEAR}|{MONTH}[- ](\d\d|{YEAR})"
    rf"|{YEAR}[- ]?(Q[1-4]|{MONTH})"
    r"|(-?\d+ days? \+?)?\d\d?:[0-5]\d(:\d\d(\.\d+)?)?( ?[ap]m)?",
    re.IGNORECASE,
)
DAYS = (
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y年%m月%d日", "%Y-%m", "%m/%Y", "%b-%y", "%b %Y"),
    *("%d.%m.%Y", "%d.%m.%y", "%d-%m-%Y", "%m-%d-%Y", "%d-%m-%y", "%m-%d-%y"),
    *("%d/%m/%Y", "%m/%d/%Y", "%d/%m/%y", "%m/%d/%y", "%d%b%y", "%d%b%Y"),
    *("%d-%b-%y", "%d-%b-%Y", "%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%B %Y"),
    *("%Y %b", ""),
)
TIMES = ("", "%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p", "%H:%M:%S %Z")
FORMS = ("ISO8601", *(f"{day} {time}".strip() for day, time in product(DAYS, TIMES) if day or time))


def read_iso(cell: str) -> datetime | None:
    """The moment that an ISO 8601 text names, or None if it is some other text."""
    try:
        return datetime.fromisoformat(text) if ISO.fullmatch(text := tidy(cell)) else None
    except ValueError:
        return None


def iso_dates(cells: pd.Series) -> pd.Series | None:
    """A column of text as dates, or None unless all of it is blank or ISO 8601."""
    positions, texts = pd.factorize(cells)
    if any(tidy(text) and not read_iso(text) for text in texts):
        return None
    moments = [read_iso(text) for text in texts]
    naive = {moment.tzinfo is None for moment in moments if moment}
    if len(naive) > 1:
        raise some_time_zones(Place(cells.name))
    clock = np.array([m and m.replace(tzinfo=None) for m in [*moments, None]], "datetime64[us]")
    offset = np.array([(m and m.utcoffset()) or 0 for m in [*moments, None]], "timedelta64[us]")
    dates = pd.Series((clock - offset)[positions])  # a missing value has position -1
    return dates.dt.tz_localize(UTC) if naive == {False} else dates


def some_time_zones(place: Place) -> Refusal:
    return Refusal(
        f"{place} has dates both with and without a time zone.",
        {"To read the others as UTC": place.line("pd.to_datetime(@, format='ISO8601', utc=True)")},
    )


def check_dates(place: Place, cells: list[str]) -> None:
    """Refuse different cells of which one is a whole date, or more than a few are partly one."""
    texts = [tidy(cell) for cell in cells]
    dated = any(DATE.fullmatch(text) or read_iso(text) for text in texts)
    if dated or sum(bool(SHORT.fullmatch(text)) for text in texts) > FEW:
        raise dates_as_text(place, cells, place.keep_or_drop())


def looks_dated(cell: str) -> bool:
    return bool(DATE.fullmatch(tidy(cell)) or SHORT.fullmatch(tidy(cell)))


def dates_as_text(place: Place, cells: list[str], other_fixes: dict[str, str]) -> Refusal:
    """The error for these different cells. It gives code only where that reads every one."""
    missing = [cell for cell in cells if means_missing(cell) or cell == place.label]
    texts = pd.Series([cell.strip() for cell in cells if cell not in missing], dtype=object)
    source = f"@.replace({missing}, '')" if missing else "@"
    source += ".str.strip()" * (not texts.isin(cells).all())
    calls: dict[str | None, str] = {}
    for form in filter(partial(reads_all, texts), FORMS):
        when = {"%d": "If the day comes first", "%m": "If the month comes first"}.get(form[:2])
        utc = ", utc=True" * bool(texts.str.contains(r":\d\d\S*? ?[Z+-]").any())
        clock = ".dt.time" * form.startswith(("%H", "%I"))
        calls.setdefault(when, f"pd.to_datetime({source}, format={form!r}{utc}){clock}")
    if not calls and pd.to_timedelta(texts, errors="coerce").notna().all():
        calls = {None: f"pd.to_timedelta({source})"}
    fixes = {(len(calls) > 1 and w) or "To fix it": place.line(call) for w, call in calls.items()}
    dated = set(filter(looks_dated, cells))
    odd = [cell for cell in cells if cell not in dated]
    shown = examples([cell for cell in cells if cell in dated] or cells)
    return Refusal(
        f"{place} holds dates or times as text ({shown}), which has no order."
        + f" It also holds {examples(odd)}." * (0 < len(odd) < len(cells)),
        (fixes or {"To fix it, write every one like 2024-12-31 or 2024-12-31 23:59": ""})
        | other_fixes,
    )


def reads_all(texts: pd.Series, form: str) -> bool:
    """Whether pandas reads every text in this form. The first text rules most forms out cheaply."""
    if not set(re.sub("%.|ISO8601", "", form)) <= set(texts[0]):
        return False
    parts = (pd.to_datetime(p, format=form, errors="coerce", utc=True) for p in (texts[:1], texts))
    return all(part.notna().all() for part in parts)
