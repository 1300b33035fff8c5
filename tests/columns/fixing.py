"""Follow an error message as a student would: by doing just what it says."""

import io
import re

import pandas as pd
import pytest

import treekit as tk


def refusal(call, *arguments, **options):
    with pytest.raises(ValueError) as caught:
        call(*arguments, **options)
    return str(caught.value)


def options_in(message):
    """Each option that the message says to add, in order."""
    found = re.findall(r"add (\w+=(?:\[.*?\]|'.*?'|\d+))", message)
    return [eval(f"dict({option})") for option in found]


def read(text, **options):
    return pd.read_csv(io.StringIO(text), **options)


def table(text, **options):
    return tk.read_table(io.StringIO(text), **options)


def column(cells, sep=",", **options):
    """What read_table makes of these cells, in a file with one more column."""
    text = pd.DataFrame({"a": cells, "b": 1}, dtype=object).to_csv(index=False, sep=sep)
    return table(text, **options)["a"]
