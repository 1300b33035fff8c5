"""Dates that are held as text. ISO 8601 has one reading. Other forms are refused."""

import re
from datetime import UTC, datetime

import numpy as np
import pandas as pd

from treekit.columns.refusal import FEW, where
from treekit.columns.spelling import tidy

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
        raise some_time_zones(cells)
    clock = np.array([m and m.replace(tzinfo=None) for m in [*moments, None]], "datetime64[us]")
    offset = np.array([(m and m.utcoffset()) or 0 for m in [*moments, None]], "timedelta64[us]")
    dates = pd.Series((clock - offset)[positions])  # a missing value has position -1
    return dates.dt.tz_localize(UTC) if naive == {False} else dates


def some_time_zones(cells: pd.Series) -> ValueError:
    return ValueError(
        f"{where(cells.name)} has dates both with and without a time zone. To read the others as "
        "UTC, convert it with pd.to_datetime(..., format='ISO8601', utc=True)."
    )


def has_dates(cells: list[str]) -> bool:
    """Whether one of these different cells is a whole date, or more than a few are partly one."""
    texts = [tidy(cell) for cell in cells]
    dated = any(DATE.fullmatch(text) or read_iso(text) for text in texts)
    return dated or sum(bool(SHORT.fullmatch(text)) for text in texts) > FEW


def looks_dated(cell: str) -> bool:
    return bool(DATE.fullmatch(tidy(cell)) or SHORT.fullmatch(tidy(cell)))
