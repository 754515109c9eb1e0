"""Ctrl-C during a solve."""

import itertools
import sys
import threading
from contextlib import suppress
from types import SimpleNamespace

import pytest

from gotfive_solver._engines.cp_sat.solving import solve


@pytest.mark.parametrize("calls_before", range(4))
def test_ctrl_c_stops_the_solver_wherever_it_lands(calls_before):
    """Python raises it as a built-in function returns, which may be one that took a lock."""
    waiting, stopped, calls = threading.Event(), threading.Event(), itertools.count()
    solver = SimpleNamespace(solve=lambda *_: stopped.wait(60), stop_search=stopped.set)

    def press(frame, event, function):
        if event == "c_return" and waiting.is_set() and next(calls) == calls_before:
            raise KeyboardInterrupt
        if event == "return" and frame.f_code.co_name == "submit":
            waiting.set()

    def run():
        sys.setprofile(press)
        with suppress(KeyboardInterrupt):
            solve(solver, None)

    (caller := threading.Thread(target=run, daemon=True)).start()
    caller.join(30)
    assert (caller.is_alive(), stopped.is_set()) == (False, True)
