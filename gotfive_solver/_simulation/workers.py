"""Running tasks in parallel with joblib: in worker processes, or on the caller's own backend."""

from __future__ import annotations

import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import islice
from typing import TypeVar

import joblib
import psutil
from joblib.parallel import LokyBackend, MultiprocessingBackend, get_active_backend

from gotfive_solver._errors import TooLarge
from gotfive_solver._rules.own_kinds import LOADED
from gotfive_solver._text.message import tr

Task = TypeVar("Task")
Result = TypeVar("Result")

all_cores: Callable[[], int] = joblib.cpu_count
_TASKS_PER_JOB = 8


class WorkerLost(TooLarge):
    def __init__(self) -> None:
        super().__init__(
            tr("A worker process was stopped, perhaps for lack of memory. Try fewer jobs.")
        )


def jobs_for(asked: int | None) -> int:
    """How many workers to use. By default, the number in `joblib.parallel_config`, or else one."""
    return int(joblib.effective_n_jobs(joblib.Parallel(asked or None).n_jobs))


def in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int
) -> Generator[Result, None, None]:
    """Each task's result, as soon as those before it are in. Closing it stops the workers."""
    backend, calls = get_active_backend()[0], map(joblib.delayed(work), tasks)
    # Another backend's workers may be on other machines, where this process can't be seen.
    is_local = type(backend) in (LokyBackend, MultiprocessingBackend)
    setup = (os.getpid(), LOADED.load_again)
    watched = {"initializer": _follow, "initargs": setup} if is_local else {}
    # joblib warns of the tasks that Ctrl-C cancels.
    warnings.filterwarnings("ignore", r"\d+ tasks ", UserWarning, "joblib")
    try:
        if backend.supports_return_generator:
            with _ignoring_ctrl_c():
                results = joblib.Parallel(jobs, return_as="generator", batch_size=1, **watched)(
                    calls
                )
            yield from results
        else:  # It returns only whole lists, so it gets a few tasks at a time.
            with joblib.Parallel(jobs, batch_size=1, **watched) as run:
                while some := list(islice(calls, _TASKS_PER_JOB * jobs)):
                    yield from run(some)
    except BrokenExecutor:
        raise WorkerLost from None


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Workers inherit this. Otherwise one that is still starting would print a traceback."""
    with ExitStack() as restore:
        with suppress(ValueError):  # Only the main thread has signals.
            before = signal.signal(signal.SIGINT, signal.SIG_IGN)
            restore.callback(signal.signal, signal.SIGINT, before)
        if sys.platform == "win32":  # There a child inherits only the console's own setting.
            import ctypes

            ignore = partial(ctypes.windll.kernel32.SetConsoleCtrlHandler, None)
            ignore(True)
            restore.callback(ignore, False)
        yield


def _follow(parent: int, load_clues: Callable[[], object] | None = None) -> None:
    """A worker leaves Ctrl-C to its parent, and doesn't outlive a parent that is killed."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
    if load_clues:
        load_clues()
