"""Checks that `simulate` agrees with an independent simulation of two `greedy` players.

The independent figures come from 40,000 games for each set of rules.
"""

from __future__ import annotations

from collections.abc import Iterator

from benchmarks.measure import Row
from gotfive_solver import Rules, simulate
from gotfive_solver._simulation.workers import all_cores

GAMES = 25_000
_SHARE, _ROUNDS = 0.01, 0.1
"""How near is near enough."""
_INDEPENDENT = [
    ("boxed", Rules(), 0.609, 5.53, 0),
    ("`centre=0`", Rules(centre=0), 0.591, 6.61, 0),
    ("`opening=points`", Rules(opening="points"), 0.545, 5.64, 0),
    ("`equal_turns=yes`", Rules(equal_turns=True), 0.491, 5.53, 0.25),
]


def rows() -> Iterator[Row]:
    for name, rules, first_seat, rounds, shared in _INDEPENDENT:
        result = simulate(["greedy"] * 2, GAMES, rules=rules, jobs=all_cores())
        shares = [("first seat", result.seat_wins[0], first_seat)]
        for what, wins, target in shares + [("shared wins", result.shared, shared)] * bool(shared):
            share, (low, high) = wins / GAMES, result.interval(wins)
            found = f"{share:.1%} ({low:.1%} to {high:.1%})"
            yield Row(f"{name}: {what}", found, f"{target:.1%}", abs(share - target) <= _SHARE)
        found = f"{result.mean_rounds:.2f} ± {result.rounds_margin:.2f}"
        yield Row(
            f"{name}: rounds", found, f"{rounds}", abs(result.mean_rounds - rounds) <= _ROUNDS
        )
