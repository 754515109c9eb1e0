"""Work spread over processes: in order, in bounded memory, with Ctrl-C left to the parent.

The standard library's executor can't stop a task that is running, and has at most 61 workers on
Windows. Here each worker has a pipe of its own, and takes the tasks in turn.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import cycle
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import TypeVar

from gotfive_solver._errors import TooLarge
from gotfive_solver._text.message import tr

Task = TypeVar("Task")
Result = TypeVar("Result")

_QUEUED_PER_WORKER = 8
_THREAD_LIMITS = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class WorkerLost(TooLarge):
    def __init__(self) -> None:
        super().__init__(
            tr("A worker process was stopped, perhaps for lack of memory. Try fewer jobs.")
        )


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int
) -> Generator[Result, None, None]:
    """A task must be small: it waits in a pipe."""
    if jobs == 1:
        yield from map(work, tasks)
        return
    queued: deque[Connection] = deque()
    with _workers(jobs) as pipes:
        for pipe in pipes:
            pipe.send(work)
        for task, pipe in zip(tasks, cycle(pipes)):
            pipe.send(task)
            queued.append(pipe)
            if len(queued) >= jobs * _QUEUED_PER_WORKER:
                yield queued.popleft().recv()
        while queued:
            yield queued.popleft().recv()


@contextmanager
def _workers(count: int) -> Iterator[list[Connection]]:
    # Forking would copy the locks of a progress bar's thread.
    context = multiprocessing.get_context("spawn")
    pipes: list[Connection] = []
    processes: list[BaseProcess] = []
    try:
        for _ in range(count):
            ours, theirs = context.Pipe()
            pipes.append(ours)
            process = context.Process(target=_serve, args=(theirs,), daemon=True)
            with theirs, _interrupts_held(), _one_blas_thread():
                process.start()
                processes.append(process)
        yield pipes
    except (EOFError, OSError):
        raise WorkerLost from None
    finally:
        for started in processes:
            started.kill()
        for started in processes:
            started.join()
        for pipe in pipes:
            pipe.close()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        work = pipe.recv()
        while True:
            pipe.send(work(pipe.recv()))


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker inherits the mask, which covers it until it can ignore Ctrl-C for itself."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # Starting it would lift the mask.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _one_blas_thread() -> Iterator[None]:
    """For a worker to inherit. Threads that spin for the same cores made it ten times slower."""
    unset = [name for name in _THREAD_LIMITS if name not in os.environ]
    os.environ.update(dict.fromkeys(unset, "1"))
    try:
        yield
    finally:
        for name in unset:
            del os.environ[name]
