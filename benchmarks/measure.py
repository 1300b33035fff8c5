"""Measure time, error and memory, and lay the figures out as Markdown."""

import multiprocessing
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import numpy as np
import psutil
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


def time_and_memory(call: Callable[..., Any], *arguments: Any) -> tuple[float, float]:
    """A call's CPU time, and the most megabytes that it adds to a fresh process."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(watch_memory, call, *arguments).result()


def watch_memory(call: Callable[..., Any], *arguments: Any) -> tuple[float, float]:
    process, done = psutil.Process(), threading.Event()
    readings = [process.memory_info().rss]

    def watch() -> None:
        while not done.wait(0.001):
            readings.append(process.memory_info().rss)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        start = time.thread_time()
        call(*arguments)
        taken = time.thread_time() - start
        readings.append(process.memory_info().rss)
    finally:
        done.set()
        watcher.join()
    return taken, (max(readings) - readings[0]) / 1e6
