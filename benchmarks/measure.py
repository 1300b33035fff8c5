"""Measure time, error and memory, and lay the figures out as Markdown."""

import multiprocessing
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import numpy as np
import psutil

SHORTEST_TIMING = 0.1


def seconds(
    call: Callable[..., Any], *arguments: Any, clock: Callable[[], float] = time.process_time
) -> float:
    """The CPU time of a call. One that is too short to time well is repeated."""
    start, calls = clock(), 0
    while clock() - start < SHORTEST_TIMING:
        call(*arguments)
        calls += 1
    return (clock() - start) / calls


class Race:
    """Fit and test each round's models in turn. A ratio is treekit's time over another's."""

    def __init__(self, rounds: list[dict[str, Any]], *data: np.ndarray) -> None:
        X, y, X_test, y_test = data
        self.libraries = list(rounds[0])
        results = []
        while rounds:  # a finished round's models are let go
            results.append(
                [
                    (seconds(m.fit, X, y), seconds(m.predict, X_test), error(m, X_test, y_test))
                    for m in rounds.pop().values()
                ]
            )
        fit, predict, errors = np.moveaxis(results, -1, 0)  # each is (rounds, libraries)
        self.fit_seconds = np.median(fit[:, 0])
        self.fit_ratios = np.median(fit[:, :1] / fit[:, 1:], axis=0)
        self.predict_ratios = np.median(predict[:, :1] / predict[:, 1:], axis=0)
        self.errors = " / ".join(f"{mean:.3f}" for mean in errors.mean(axis=0))


def line(*cells: Any) -> str:
    return "| " + " | ".join(map(str, cells)) + " |"


def table(*names: str) -> str:
    """The head of a table with these columns."""
    return f"{line(*names)}\n{line(*['---'] * len(names))}"


def error(model: Any, X: np.ndarray, y: np.ndarray) -> float:
    """The share of wrong labels, or in regression the mean squared error."""
    predicted = model.predict(X)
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
