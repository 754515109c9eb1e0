"""Who wins. The fitting script's seeds are of another form, so none of these deals tuned it."""

from __future__ import annotations

from collections.abc import Iterator

from benchmarks.matches import SEED, Match, Outcome, outcomes
from benchmarks.measure import Row
from gotfive_solver import Simulation, simulate
from gotfive_solver._simulation.workers import all_cores

GAMES = 4_000
FEWER_GAMES = 1_000
_RELEASED = (("released",),)
MATCHES = [
    ("`expert` v the expert of release 1.0", Match(_RELEASED), GAMES, 0.52),
    ("`expert` v `cautious`", Match((("cautious",),)), GAMES, 0.68),
    ("`expert` v three `cautious`", Match((("cautious",) * 3,)), GAMES, 0.42),
    ("`expert` v `greedy`", Match((("greedy",),)), FEWER_GAMES, 0.58),
    ("`expert` v `casual`", Match((("casual",),)), FEWER_GAMES, 0),
    ("reading no tells, v release 1.0", Match(_RELEASED, without="tells"), FEWER_GAMES, 0),
    ("drawing as `greedy`, v release 1.0", Match(_RELEASED, without="draw"), FEWER_GAMES, 0),
    ("asking as `greedy`, v release 1.0", Match(_RELEASED, without="ask"), FEWER_GAMES, 0),
    ("never gambling, v release 1.0", Match(_RELEASED, without="guess"), FEWER_GAMES, 0),
]


def _simulated(*strategies: str) -> Simulation:
    return simulate(strategies, GAMES, seed=SEED, jobs=all_cores())


def _rate(wins: int, games: int) -> str:
    low, high = Simulation((), (wins, games - wins), (), {}).interval(wins)
    return f"{wins / games:.1%} ({low:.1%} to {high:.1%})"


def _rounds(result: Simulation) -> str:
    return f"{result.mean_rounds:.2f} ± {result.rounds_margin:.2f} rounds"


def row_of(measure: str, games: list[Outcome], target: float) -> Row:
    wins = sum(game.is_won for game in games)
    result = f"{_rate(wins, len(games))} of {len(games):,}"
    return Row(measure, result, f"{target:.0%}" if target else "", wins / len(games) >= target)


def rows() -> Iterator[Row]:
    for name in ("random", "casual", "cautious"):
        yield Row(f"`{name}` v `{name}`", _rounds(_simulated(name, name)))
    for players in (2, 3, 4):
        result = _simulated(*["greedy"] * players)
        first = _rate(result.seat_wins[0], GAMES)
        yield Row(f"{players} `greedy`", f"{_rounds(result)}; the first seat wins {first}")
    for name in ("casual", "greedy"):
        yield Row(f"`{name}` v `cautious`", _rate(_simulated(name, "cautious").wins[0], GAMES))
    for measure, match, games, target in MATCHES:
        yield row_of(measure, outcomes(match, games), target)
