"""Keep a cell's result out of sight until the reader asks for it."""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from html import escape
from io import TextIOBase
from itertools import groupby
from typing import Any

import matplotlib.pyplot as plt
import mistune
from IPython import get_ipython
from IPython.display import display
from IPython.utils.capture import capture_output

from treekit.words import _

PAGE = """<details class="treekit-fold">
<summary style="font-weight: bold; cursor: pointer; font-size: 15px">{summary}</summary>
{body}
</details>"""
NO_FORMULAS = '<div class="tex2jax_ignore mathjax_ignore">\n{}\n</div>'  # a $ stays a $


@contextmanager
def folded(summary: str | None = None) -> Iterator[None]:
    """In a notebook, fold all that the block prints, displays and draws under one line to click.

    The fold is part of the saved output, so it needs no kernel. Outside a notebook it does nothing.
    ``summary`` is the line to click, by default "Show the result".

    Examples
    --------
    >>> with folded():
    ...     print(2 + 2)
    4
    """
    if not hasattr(get_ipython(), "kernel"):
        yield
        return
    outputs: list[Any] = []
    try:
        with capture_output(stdout=False, stderr=False), redirect_stdout(Printer(outputs)):
            get_ipython().display_pub.outputs = outputs  # one list keeps the two kinds in order
            try:
                yield
            finally:
                plt.show()
    finally:
        if outputs:
            summary = summary or _("Show the result")
            page = PAGE.format(summary=escape(summary), body="\n".join(in_order(outputs)))
            display({"text/html": page, "text/plain": summary}, raw=True)


class Printer(TextIOBase):
    """A stream that adds what is printed to a list."""

    def __init__(self, outputs: list[Any]) -> None:
        self.outputs = outputs

    def write(self, text: str) -> int:
        self.outputs.append(text)
        return len(text)


def in_order(outputs: list[Any]) -> Iterator[str]:
    """The HTML of each run of printed text, and of each of IPython's displays."""
    for is_text, run in groupby(outputs, lambda output: isinstance(output, str)):
        shown = list(run)
        yield from map(as_html, [{"data": {"text/plain": "".join(shown)}}] if is_text else shown)


def as_html(shown: dict[str, Any]) -> str:
    """A display in the richest form that it has, in JupyterLab's order of preference."""
    data = shown["data"]
    if "text/html" in data:
        return NO_FORMULAS.format(data["text/html"])
    if "text/markdown" in data:
        markdown = mistune.create_markdown(escape=False, plugins=["math", "strikethrough", "table"])
        return str(markdown(data["text/markdown"]))
    if "text/latex" in data:
        return f"<p>{escape(data['text/latex'])}</p>"
    for kind in "image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp":
        if image := data.get(kind):
            image = image.encode() if kind == "image/svg+xml" else image
            encoded = b64encode(image).decode() if isinstance(image, bytes) else image.strip()
            width = (shown["metadata"] or {}).get(kind, {}).get("width")
            size = f' width="{escape(str(width))}"' if width else ""
            return f'<img src="data:{kind};base64,{encoded}" alt="{escape(_("The result"))}"{size}>'
    text = escape(data.get("text/plain", "").rstrip(), quote=False)
    return NO_FORMULAS.format(f"<pre>{text}</pre>")
