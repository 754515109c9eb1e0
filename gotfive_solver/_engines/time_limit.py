"""One deadline for all the engines' work: `time_limit` sets it, and loops call `check_time`."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic

from gotfive_solver._errors import TooLarge
from gotfive_solver._text.message import tr

GRACE = 3.0
"""The seconds that `check` gets on top of those for its proofs, so that 0 still gives a verdict."""

_deadline = ContextVar("deadline", default=math.inf)


class OutOfTime(TooLarge):
    def __init__(self) -> None:
        super().__init__(tr("time ran out before there was an answer; allow more seconds"))


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Sets the deadline for a block. Inside another `time_limit`, the earlier deadline holds."""
    before = _deadline.set(min(_deadline.get(), monotonic() + seconds))
    try:
        yield
    finally:
        _deadline.reset(before)


def countdown(seconds: float) -> Callable[[], float]:
    """A function that tells how many of these seconds are left. It stops nothing."""
    end = monotonic() + seconds
    return lambda: max(end - monotonic(), 0)


def seconds_left() -> float:
    return _deadline.get() - monotonic()


def check_time() -> None:
    if seconds_left() <= 0:
        raise OutOfTime
