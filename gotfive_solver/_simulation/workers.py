"""Work spread over processes by joblib, or over whatever backend the caller has configured."""

from __future__ import annotations

import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager, suppress
from typing import TypeVar

import joblib

from gotfive_solver._errors import TooLarge
from gotfive_solver._text.message import tr

Task = TypeVar("Task")
Result = TypeVar("Result")

all_cores: Callable[[], int] = joblib.cpu_count


class WorkerLost(TooLarge):
    def __init__(self) -> None:
        super().__init__(
            tr("A worker process was stopped, perhaps for lack of memory. Try fewer jobs.")
        )


def in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int
) -> Generator[Result, None, None]:
    """Each task's result, as soon as those before it are in. Closing it stops the workers."""
    run = joblib.Parallel(jobs, return_as="generator", batch_size=1, initializer=_follow_parent)
    # joblib warns of the tasks that Ctrl-C cancels.
    warnings.filterwarnings("ignore", r"\d+ tasks ", UserWarning, "joblib")
    try:
        with _ignoring_ctrl_c():
            results = run(map(joblib.delayed(work), tasks))
        yield from results
    except BrokenExecutor:
        raise WorkerLost from None


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Workers inherit this. Otherwise one that is still starting would print a traceback."""
    with ExitStack() as restore:
        with suppress(ValueError):  # Only the main thread has signals.
            before = signal.signal(signal.SIGINT, signal.SIG_IGN)
            restore.callback(signal.signal, signal.SIGINT, before)
        yield


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and doesn't outlive a parent that is killed."""

    def watch(parent: int) -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, args=(os.getppid(),), daemon=True).start()
