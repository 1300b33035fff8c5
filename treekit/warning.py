"""Warn at the user's own line, however deep the call that noticed something."""

import inspect
import warnings

# A pipeline, a search or a decorator may stand between the user's line and ours.
LIBRARIES = ("treekit", "sklearn", "joblib", "contextlib", "functools")


def warn(message: str) -> None:
    """Issue a UserWarning that points at the nearest line outside the libraries."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in LIBRARIES:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
