"""Follow an error message as a student would: by doing just what it says."""

import io
import re

import numpy as np
import pandas as pd
import pytest


def refusal(call, *arguments, **options):
    with pytest.raises(ValueError) as caught:
        call(*arguments, **options)
    return str(caught.value)


def code_in(message):
    """Each line of code in the message, after the sentence that introduces it."""
    return re.findall(r"^(.*):\n    (.*(?:\n        .*)?)$", message, re.MULTILINE)


def paste(message, when="", **names):
    """Run the first line of code whose sentence contains ``when``, and return the variables."""
    names |= {"pd": pd, "np": np}
    exec(next(code for say, code in code_in(message) if when in say), names)
    return names


def options_in(message):
    """The first options that the message gives for read_csv."""
    found = re.search(r"read the file again with (.*) in pd\.read_csv", message)
    return eval(f"dict({found[1]})") if found else {}


def read(text, **options):
    return pd.read_csv(io.StringIO(text), **options)
