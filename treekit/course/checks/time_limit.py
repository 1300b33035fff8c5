"""Stop a student's endless loop. A thread keeps the time, because Windows has no alarm signal.

A browser has no threads. There the page ends the whole of Python if a check takes too long.
"""

import ctypes
import threading
import time
from collections.abc import Callable
from typing import Any

SECONDS = 10.0  # of processor time, so that a busy computer does not fail a right answer
WAITING = 6  # code that only waits, as in time.sleep, gets this many times as long


class OutOfTime(BaseException):
    """Raised inside code that has run too long. ``except Exception`` does not catch it."""


def call_with_time_limit(function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
    """Call a function, and raise OutOfTime inside it if it runs for more than SECONDS."""
    caller = ctypes.c_ulong(threading.get_ident())
    cpu_end, clock_end = time.process_time() + SECONDS, time.monotonic() + WAITING * SECONDS
    running, finished = True, threading.Event()

    def watch() -> None:
        # Raise it again and again, because a bare `except:` inside the loop may catch it.
        while not finished.wait(0.05) and running:
            if time.process_time() > cpu_end or time.monotonic() > clock_end:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(caller, ctypes.py_object(OutOfTime))

    watcher = threading.Thread(target=watch, daemon=True)
    try:
        watcher.start()
    except RuntimeError:
        return function(*arguments, **options)
    try:
        return function(*arguments, **options)
    finally:
        running = False  # first, because OutOfTime can interrupt a call but not an assignment
        finished.set()
        watcher.join()
