"""Measure time, error and memory, and lay the figures out as Markdown."""

import time
import tracemalloc
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from sklearn.metrics import mean_pinball_loss

SHORTEST_TIMING = 0.1
LAST_START = 3.0  # a row that has taken this many seconds starts no further round


def seconds(
    call: Callable[..., Any], *arguments: Any, clock: Callable[[], float] = time.process_time
) -> float:
    """The CPU time of a call. One that is too short to time well is repeated."""
    start, calls = clock(), 0
    while clock() - start < SHORTEST_TIMING:
        call(*arguments)
        calls += 1
    return (clock() - start) / calls


def rounds(repeats: int) -> Iterator[int]:
    """Each round's seed, until the rounds or the time are used up."""
    start = time.process_time()
    for seed in range(repeats):
        yield seed
        if time.process_time() - start > LAST_START:
            return


def ratios(times: np.ndarray) -> np.ndarray:
    """The median of treekit's time over each peer's, from times of shape (rounds, libraries)."""
    return np.median(times[:, :1] / times[:, 1:], axis=0)


def joined(figures: Iterable[float], digits: int = 2) -> str:
    return " / ".join(f"{figure:.{digits}f}" for figure in figures)


def line(*cells: Any) -> str:
    return "| " + " | ".join(map(str, cells)) + " |"


def table(*names: str) -> str:
    """The head of a table with these columns."""
    return f"{line(*names)}\n{line(*['---'] * len(names))}"


def error(model: Any, X: Any, y: np.ndarray, quantile: float | None) -> float:
    """The share of wrong labels, the mean squared error, or the mean loss of a quantile."""
    predicted = model.predict(X)
    if quantile:
        return float(mean_pinball_loss(y, predicted, alpha=quantile))
    return float(np.mean((predicted - y) ** 2 if y.dtype == float else predicted != y))


def megabytes(call: Callable[..., Any], *arguments: Any) -> float:
    """The most memory that Python and NumPy take for a call."""
    tracemalloc.start()
    call(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6
