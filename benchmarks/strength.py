"""Measures how often each bot wins, and how long games last.

The expert was fitted on other seeds, so none of these deals tuned it.
"""

from __future__ import annotations

import os
from collections.abc import Iterator

from benchmarks.matches import STYLE_GAMES, Match, outcomes
from benchmarks.measure import Row
from benchmarks.styles import FALLIBLE, FRESH
from gotfive_solver import Simulation, simulate
from gotfive_solver._simulation.simulation import wilson

GAMES, SEED = 4_000, 918_273
MATCHES = [
    ("`cautious`", Match("cautious", 1), 1_000, 0.80),
    ("three `cautious`", Match("cautious", 3), 1_000, 0.63),
    ("`greedy`", Match("greedy", 1), 400, 0),
    ("`casual`", Match("casual", 1), 400, 0),
]


def _simulated(*strategies: str) -> Simulation:
    return simulate(strategies, GAMES, seed=SEED, jobs=os.cpu_count() or 1)


def _rate(wins: float, games: int) -> str:
    low, high = wilson(wins, games)
    return f"{wins / games:.1%} ({low:.1%} to {high:.1%})"


def _rounds(result: Simulation) -> str:
    return f"{result.mean_rounds:.2f} ± {result.rounds_margin:.2f} rounds"


def _wins(match: Match, games: int) -> list[bool]:
    return [game.is_won for game in outcomes(match, games)]


def expert_rows() -> Iterator[Row]:
    for style in (*FALLIBLE, *FRESH):
        wins = sum(_wins(Match(style, 3), STYLE_GAMES))
        yield Row(f"`expert` v three {style}", _rate(wins, STYLE_GAMES))
    for name, match, games, target in MATCHES:
        wins = sum(_wins(match, games))
        result, least = f"{_rate(wins, games)} of {games:,}", f"{target:.0%}" if target else ""
        yield Row(f"`expert` v {name}", result, least, wins / games >= target)


def rows() -> Iterator[Row]:
    yield from expert_rows()
    for name in ("random", "casual", "cautious"):
        yield Row(f"`{name}` v `{name}`", _rounds(_simulated(name, name)))
    for players in (2, 3, 4):
        result = _simulated(*["greedy"] * players)
        first = _rate(result.seat_wins[0], GAMES)
        yield Row(f"{players} `greedy`", f"{_rounds(result)}; the first seat wins {first}")
    for name in ("casual", "greedy"):
        yield Row(f"`{name}` v `cautious`", _rate(_simulated(name, "cautious").wins[0], GAMES))
