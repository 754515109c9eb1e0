"""Running CP-SAT so that Ctrl-C reaches it and a time-out is never taken for an answer."""

from __future__ import annotations

import math
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from ortools.sat.python import cp_model

from gotfive_solver._engines.time_limit import OutOfTime, seconds_left
from gotfive_solver._errors import TooLarge
from gotfive_solver._text.message import tr
from gotfive_solver._text.words import option

SECONDS = 60.0


@dataclass(frozen=True)
class SolveResult:
    """Whether the solver found a solution, and whether it finished its search."""

    found: bool
    finished: bool
    """False where time ran out: then nothing is proved, not even that nothing was found."""


def out_of_time() -> TooLarge:
    if seconds_left() < math.inf:
        return OutOfTime()
    counter = option("engine", "count")
    return TooLarge(tr("CP-SAT ran out of time, with no answer; try {option}", option=counter))


def new_solver(seconds: float | None = None) -> cp_model.CpSolver:
    """A solver keeps its last response, so each call gets its own.

    By default it has what is left of the `time_limit`, or `SECONDS` where there is none.
    """
    if seconds is None:
        seconds = left if (left := seconds_left()) < math.inf else SECONDS
    solver = cp_model.CpSolver()
    # Several workers lose solutions when enumerating, and make results vary from run to run.
    solver.parameters.num_workers = 1
    # With its own handler, Ctrl-C would later kill Python with no KeyboardInterrupt.
    solver.parameters.catch_sigint_signal = False
    solver.parameters.max_time_in_seconds = max(seconds, 0)
    return solver


def solve(
    solver: cp_model.CpSolver,
    model: cp_model.CpModel,
    callback: cp_model.CpSolverSolutionCallback | None = None,
) -> SolveResult:
    """Solves in a thread, since only a main thread that is free can take a Ctrl-C."""
    # A bare lock: a Ctrl-C inside `futures.wait` can leave a lock held, and hang both threads.
    (busy := threading.Lock()).acquire()

    def search() -> cp_model.CpSolverStatus:
        try:
            return solver.solve(model, callback)
        finally:
            busy.release()

    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(search)
        try:
            while not busy.acquire(timeout=0.1):
                pass  # Windows delivers a Ctrl-C only between waits.
        except BaseException:
            while not running.done():
                solver.stop_search()
                time.sleep(0.01)
            raise
    status = running.result()
    if status == cp_model.MODEL_INVALID:
        raise RuntimeError(model.validate())
    # A search that was stopped has been known to report OPTIMAL, so the clock decides too.
    in_time = solver.wall_time < solver.parameters.max_time_in_seconds
    return SolveResult(
        found=status in (cp_model.OPTIMAL, cp_model.FEASIBLE),
        finished=in_time and status in (cp_model.OPTIMAL, cp_model.INFEASIBLE),
    )
