"""Print on any console, also one whose encoding is cp1252 or GBK."""

import sys


def printable(text: str, errors: str = "backslashreplace") -> str:
    """The text in the characters that stdout has. ``errors`` is as in ``str.encode``."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, errors).decode(encoding)


def say(text: str) -> None:
    print(printable(text), flush=True)
