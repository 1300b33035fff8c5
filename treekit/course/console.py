"""Print on any console, also one whose encoding is cp1252 or GBK."""

import sys
from unicodedata import east_asian_width


def printable(text: str, errors: str = "backslashreplace") -> str:
    """The text in the characters that stdout has. ``errors`` is as in ``str.encode``."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, errors).decode(encoding)


def columns(text: str) -> int:
    """How wide a text prints. A Chinese character takes two columns."""
    return len(text) + sum(east_asian_width(letter) in "WF" for letter in text)


def padded(text: str, width: int) -> str:
    return text + " " * (width - columns(text))


def say(text: str) -> None:
    print(printable(text), flush=True)
