"""What a student sees when a check fails."""

import io
import re
import reprlib
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any

import numpy as np

from treekit.course.checks.compare import is_pandas, leaves
from treekit.course.console import columns, padded
from treekit.course.language import _

LONGEST_VALUE = 500  # characters


class Advice(str):
    """Feedback as the student reads it. ``mistake`` is its English gist, with no values in it."""

    mistake: str

    def __new__(cls, text: str, mistake: str = "") -> "Advice":
        advice = super().__new__(cls, text)
        advice.mistake = mistake
        return advice

    @classmethod
    def filled(cls, template: str, *fields: str) -> "Advice":
        """What an f-string in a master's check gives. A field may itself be a sentence."""
        gist = re.sub(r"\{\d+\}", "...", template).replace("{{", "{").replace("}}", "}")
        return cls(_(template).format(*(_(f) if " " in f else f for f in fields)), gist)


def mistake_in(advice: str) -> str:
    return getattr(advice, "mistake", advice)


class CheckFailed(AssertionError):
    """An answer is wrong. The message is all that the student needs."""

    state = "wrong"

    def __init__(self, message: str, mistake: str = "") -> None:
        super().__init__(message)
        self.mistake = mistake_in(mistake)

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback."""
        return str(self).splitlines()


class NotAttempted(CheckFailed):
    """An answer is still the stub that came with the exercise."""

    state = "not attempted"


class HandedOver(CheckFailed):
    """An answer is right, but only because treekit does the exercise."""

    state = "handed over"


def require_attempt(answer: Any) -> None:
    if answer is None or any(leaf is ... for leaf in leaves(answer)):
        raise NotAttempted(
            _(
                "not attempted yet.\n"
                "Replace the ... with your answer, run its cell, then run this check again."
            )
        )


@contextmanager
def silence() -> Iterator[None]:
    """Hide what code prints, and its warnings."""
    with (
        warnings.catch_warnings(action="ignore"),
        redirect_stdout(io.StringIO()),
        redirect_stderr(io.StringIO()),
    ):
        yield


def report(headline: str, values: Mapping[str, str], advice: str = "") -> str:
    """Lay out a headline, a block of named values and a closing piece of advice."""
    width = max(map(columns, values), default=0)
    lines = [
        f"    {padded(name, width)} = " + text.replace("\n", "\n" + " " * (width + 7))
        for name, text in values.items()
    ]
    return "\n".join([headline, *lines, *advice.splitlines()])


def show(value: Any) -> str:
    """Write a value briefly, and where possible so that it can be pasted into a cell."""
    text = _literal(value)
    return text if len(text) <= LONGEST_VALUE else text[:LONGEST_VALUE] + " ..."


@reprlib.recursive_repr()
def _literal(value: Any) -> str:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        return repr(float(f"{value:.12g}"))
    if isinstance(value, np.ndarray):
        return f"np.array({_literal(value.tolist())})"
    if is_pandas(value, "Series"):
        default_index = value.index.tolist() == list(range(len(value)))
        index = "" if default_index else f", index={_literal(value.index.tolist())}"
        return f"pd.Series({_literal(value.tolist())}{index})"
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(_literal, value))}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_literal(k)}: {_literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, np.random.Generator):
        return _("a NumPy random generator")
    return getattr(value, "__name__", None) or repr(value)
