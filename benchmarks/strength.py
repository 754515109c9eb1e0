"""Who wins. The fitting script's seeds are of another form, so none of these deals tuned it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from random import Random

from benchmarks.measure import Row
from gotfive_solver import Simulation, simulate
from gotfive_solver._rules.deck import BOXED
from gotfive_solver._strategy.baselines import CAUTIOUS, GREEDY
from gotfive_solver._strategy.expert import Expert
from gotfive_solver._strategy.race_model import fitted_model
from gotfive_solver._strategy.referee import play_game
from gotfive_solver._strategy.workers import all_cores, in_order

GAMES = 4_000
SEED = 918_273


def _match(*strategies: str) -> Simulation:
    return simulate(strategies, GAMES, seed=SEED, jobs=all_cores())


def _rate(result: Simulation, wins: int) -> str:
    low, high = result.interval(wins)
    return f"{wins / result.games:.1%} ({low:.1%} to {high:.1%})"


def _rounds(result: Simulation) -> str:
    return f"{result.mean_rounds:.2f} ± {result.rounds_margin:.2f} rounds"


def _wins_with(parts: tuple[str, ...], numbers: range) -> int:
    """`greedy`, with some of its three decisions made by the expert, against `cautious`."""
    expert = Expert(fitted_model()).strategy
    player = GREEDY._replace(**{part: getattr(expert, part) for part in parts})
    wins = 0
    for number in numbers:
        seats = [CAUTIOUS, player] if number % 2 else [player, CAUTIOUS]
        wins += play_game(BOXED, seats, Random(f"deal {SEED} {number}")).winning_seat == number % 2
    return wins


def rows() -> Iterator[Row]:
    yield Row("`random` v `random`", _rounds(_match("random", "random")))
    yield Row("`cautious` v `cautious`", _rounds(_match("cautious", "cautious")))
    for players in (2, 3, 4):
        result = _match(*["greedy"] * players)
        first = _rate(result, result.seat_wins[0])
        yield Row(f"{players} `greedy`", f"{_rounds(result)}; the first seat wins {first}")
    result = _match("greedy", "cautious")
    yield Row("`greedy` v `cautious`", _rate(result, result.wins[0]))
    for measure, opponents, target in [
        ("`expert` v `greedy`", ["greedy"], 0.58),
        ("`expert` v `cautious`", ["cautious"], 0.65),
        ("`expert` v three `cautious`", ["cautious"] * 3, 0.40),
    ]:
        match = _match("expert", *opponents)
        wins = match.wins[0]
        yield Row(measure, _rate(match, wins), f"{target:.0%}", wins / GAMES >= target)
    batches = [range(start, start + 20) for start in range(0, GAMES, 20)]
    for measure, parts in [
        ("only its gambles", ("guess",)),
        ("its gambles and questions", ("guess", "ask")),
        ("its draws and questions, with no gamble", ("draw", "ask")),
    ]:
        wins = sum(in_order(partial(_wins_with, parts), batches, all_cores()))
        yield Row(f"{measure}, v `cautious`", _rate(result, wins))
