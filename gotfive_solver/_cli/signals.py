"""Turning signals such as SIGTERM into an exception, so that a game can be saved before exit."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_ENDING = ("SIGTERM", "SIGHUP", "SIGBREAK")  # The last is Windows' Ctrl-Break.


class Terminated(BaseException):
    """A signal has asked the program to end. `status` is the exit code to use."""

    def __init__(self, number: int) -> None:
        self.status = 128 + number


def _terminate(number: int, _frame: object) -> None:
    # A terminal that closes may send a second one, which must not cut the rescue short.
    signal.signal(number, signal.SIG_IGN)
    raise Terminated(number)


@contextmanager
def on_termination(handle: Callable[[int, object], None] = _terminate) -> Iterator[None]:
    """Calls `handle` on a signal that would end the program. The default raises `Terminated`."""
    numbers = [getattr(signal, name) for name in _ENDING if hasattr(signal, name)]
    if threading.current_thread() is not threading.main_thread():
        numbers = []
    # Under `nohup` the signal is ignored, and stays so.
    before = {n: signal.signal(n, handle) for n in numbers if signal.getsignal(n) != signal.SIG_IGN}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
