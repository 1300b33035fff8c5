"""Keep a cell's result out of sight until the reader asks for it."""

from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from html import escape
from io import TextIOBase
from itertools import groupby
from typing import Any

import matplotlib.pyplot as plt
from IPython import get_ipython
from IPython.display import display
from IPython.utils.capture import capture_output

PAGE = """<details class="treekit-fold">
<summary style="font-weight: bold; cursor: pointer; font-size: 15px">{summary}</summary>
<div class="tex2jax_ignore mathjax_ignore">
{body}
</div>
</details>"""


@contextmanager
def folded(summary: str = "Show the result") -> Iterator[None]:
    """In a notebook, fold all that the block prints, displays and draws under one line to click.

    The fold is part of the saved output, so it needs no kernel. Outside a notebook it does nothing.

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
            page = PAGE.format(summary=escape(summary), body="\n".join(as_html(outputs)))
            display({"text/html": page, "text/plain": summary}, raw=True)


class Printer(TextIOBase):
    """A stream that adds what is printed to a list."""

    def __init__(self, outputs: list[Any]) -> None:
        self.outputs = outputs

    def write(self, text: str) -> int:
        self.outputs.append(text)
        return len(text)


def as_html(outputs: list[Any]) -> Iterator[str]:
    """Printed text and IPython's displays, each in the richest form that it has."""
    for is_text, run in groupby(outputs, lambda output: isinstance(output, str)):
        for data in [{"text/plain": "".join(run)}] if is_text else [shown["data"] for shown in run]:
            if "text/html" in data:
                yield data["text/html"]
            elif "image/png" in data:
                source = f"data:image/png;base64,{data['image/png'].strip()}"
                yield f'<img src="{source}" alt="The result" style="max-width: 100%">'
            else:
                yield f"<pre>{escape(data.get('text/plain', '').rstrip(), quote=False)}</pre>"
