"""Work on many begin/end slices of one array without a Python loop."""

import numpy as np


def ranges(begin: np.ndarray, size: np.ndarray) -> np.ndarray:
    """Join ``range(begin, begin + size)`` for every slice, shape (size.sum(),).

    Examples
    --------
    >>> ranges(np.array([2, 10]), np.array([3, 2]))
    array([ 2,  3,  4, 10, 11])
    """
    positions = (begin - (size.cumsum() - size)).repeat(size)
    positions += np.arange(len(positions))
    return positions


def sort_within(index: np.ndarray, begin: np.ndarray) -> np.ndarray:
    """Sort row numbers inside each of the slices that start at ``begin`` and tile ``index``."""
    offset = np.bincount(begin, minlength=len(index))[: len(index)].cumsum() * (
        int(index.max()) + 1
    )
    return np.sort(offset + index) - offset


def lengths(start: np.ndarray, total: int) -> np.ndarray:
    """The sizes of slices that begin at ``start`` and follow each other up to ``total``."""
    size = -start
    size[:-1] += start[1:]
    size[-1:] += total
    return size


def runs(values: np.ndarray, start: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Cut slices that begin at ``start`` into runs of equal values.

    Returns where each run begins, and the number of each slice's first run.

    Examples
    --------
    >>> runs(np.array([7, 7, 9, 9, 9]), np.array([0, 3]))
    (array([0, 2, 3]), array([0, 2]))
    """
    begins = np.empty(len(values), dtype=bool)
    np.not_equal(values[1:], values[:-1], out=begins[1:])
    begins[start] = True
    run_start = begins.nonzero()[0]
    is_first = np.zeros(len(values), dtype=bool)
    is_first[start] = True
    return run_start, is_first.take(run_start).nonzero()[0]
