"""Timing helpers, and the two yardsticks: importing `cp_model`, and listing hands with CP-SAT."""

from __future__ import annotations

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

EXAMPLES = Path(__file__).parent.parent / "examples"
PROGRAM = [sys.executable, "-m", "gotfive_solver"]
WIDEST_HANDS = 4368

Work = Callable[[], object]


class Row(NamedTuple):
    """One line of results: what was measured, the figure, its target, and whether that is met."""

    measure: str
    result: str
    target: str = ""
    met: bool = True


def seconds(work: Work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(work: Work, yardstick: Work, runs: int = 9) -> tuple[float, float]:
    """Medians of runs taken in turn, after a warm-up, so that a busy moment slows both."""
    pairs = [(seconds(work), seconds(yardstick)) for _ in range(runs + 1)][1:]
    return median(pair[0] for pair in pairs), median(pair[1] for pair in pairs)


def at_most(measure: str, taken: float, yardstick: float, most: float) -> Row:
    ratio = taken / yardstick
    result = f"{ratio:.2f} ({taken * 1000:,.0f} ms / {yardstick * 1000:,.0f} ms)"
    return Row(measure, result, f"at most {most:g}", ratio <= most)


def command(*arguments: object, status: int = 0) -> Work:
    def run() -> None:
        done = subprocess.run([*PROGRAM, *map(str, arguments)], capture_output=True)
        if done.returncode != status:
            raise RuntimeError(done.stderr.decode())

    return run


def bare_import() -> None:
    subprocess.run([sys.executable, "-c", "from ortools.sat.python import cp_model"], check=True)


def import_seconds() -> float:
    return median(seconds(bare_import) for _ in range(7))


def default_enumeration() -> None:
    """Lists the hands of the colour order that has the most, with CP-SAT's default parameters."""
    from ortools.sat.python import cp_model

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self) -> None:
            hands.append([self.value(slot) for slot in slots])

    model = cp_model.CpModel()
    domains = (cp_model.Domain.from_values(range(first, 61, 5)) for first in range(1, 6))
    slots = [model.new_int_var_from_domain(domain, "") for domain in domains]
    hands: list[list[int]] = []
    for index in range(4):
        model.add(slots[index] < slots[index + 1])
    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.catch_sigint_signal = False
    solver.solve(model, Collector())
    if len(hands) != WIDEST_HANDS:
        raise RuntimeError(f"CP-SAT listed {len(hands)} hands")
