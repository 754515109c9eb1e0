"""Many games between strategies."""

from __future__ import annotations

import math
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

from gotfive_solver._errors import InvalidInput
from gotfive_solver._record.game import Game
from gotfive_solver._record.legality import PLAYER_COUNTS
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._strategy.baselines import CAUTIOUS, GREEDY, Strategy, random_strategy
from gotfive_solver._strategy.expert import Expert
from gotfive_solver._strategy.race_model import fitted_model
from gotfive_solver._strategy.referee import play_game
from gotfive_solver._strategy.workers import in_order
from gotfive_solver._text.message import quoted, tr
from gotfive_solver._text.words import unknown_word

STRATEGIES: dict[str, Callable[[Random], Strategy]] = {
    "random": random_strategy,
    "cautious": lambda _: CAUTIOUS,
    "greedy": lambda _: GREEDY,
    "expert": lambda _: Expert(fitted_model()).strategy,
}
_Z_95 = 1.96
_TILES_PER_BATCH = 500


class Played(NamedTuple):
    winner: int
    winning_seat: int
    rounds: int
    record: Game | None


@dataclass(frozen=True)
class Simulation:
    """`wins` is in the order of `strategies`. `rounds` maps a game's length to how many had it."""

    strategies: tuple[str, ...]
    wins: tuple[int, ...]
    seat_wins: tuple[int, ...]
    rounds: dict[int, int]

    @property
    def games(self) -> int:
        return sum(self.wins)

    @property
    def mean_rounds(self) -> float:
        return sum(length * games for length, games in self.rounds.items()) / max(self.games, 1)

    @property
    def rounds_margin(self) -> float:
        """Half the width of the 95% interval of `mean_rounds`."""
        squares = sum((n - self.mean_rounds) ** 2 * games for n, games in self.rounds.items())
        return _Z_95 * math.sqrt(squares / max(self.games * (self.games - 1), 1))

    def interval(self, wins: int) -> tuple[float, float]:
        """Wilson's 95% interval for the rate of so many wins."""
        games, square = self.games, _Z_95**2
        middle = (wins + square / 2) / (games + square)
        spread = math.sqrt(wins * (games - wins) / max(games, 1) + square / 4)
        margin = _Z_95 * spread / (games + square)
        return (middle - margin if wins else 0.0), (middle + margin if wins < games else 1.0)

    def to_dict(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "wins": list(self.wins),
            "seat_wins": list(self.seat_wins),
            "mean_rounds": self.mean_rounds,
            "win_intervals": [list(self.interval(wins)) for wins in self.wins],
            "seat_intervals": [list(self.interval(wins)) for wins in self.seat_wins],
            "rounds": [{"rounds": n, "games": games} for n, games in self.rounds.items()],
        }


def no_games(strategies: Sequence[str]) -> Simulation:
    zeros = (0,) * len(strategies)
    return Simulation(tuple(strategies), zeros, zeros, {})


def including(totals: Simulation, game: Played) -> Simulation:
    rounds = {**totals.rounds, game.rounds: totals.rounds.get(game.rounds, 0) + 1}
    return Simulation(
        totals.strategies,
        tuple(wins + (i == game.winner) for i, wins in enumerate(totals.wins)),
        tuple(wins + (i == game.winning_seat) for i, wins in enumerate(totals.seat_wins)),
        dict(sorted(rounds.items())),
    )


@dataclass(frozen=True)
class Match:
    strategies: tuple[str, ...]
    seed: int
    deck: Deck
    keep_records: bool = False

    def __post_init__(self) -> None:
        for name in self.strategies:
            if name not in STRATEGIES:
                complaint = tr("unknown strategy {name}", name=quoted(name))
                raise InvalidInput(unknown_word(complaint, name, STRATEGIES))
        players = len(self.strategies)
        if players not in PLAYER_COUNTS:
            raise InvalidInput(tr("a game has 2 to 4 players, not {n}", n=players))
        if min(tiles.bit_count() for tiles in self.deck.of_colour.values()) <= players:
            cause = tr("the racks and the centre need {n} tiles of each colour", n=players + 1)
            raise InvalidInput(cause, "/deck")

    def games(self, count: int, jobs: int) -> Generator[Played, None, None]:
        size = max(_TILES_PER_BATCH // len(self.deck.tiles), 1)
        batches = (range(start, min(start + size, count)) for start in range(0, count, size))
        jobs = max(min(jobs, count // size), 1)
        with closing(in_order(self._batch, batches, jobs)) as results:
            for batch in results:
                yield from batch

    def _batch(self, numbers: range) -> list[Played]:
        deck = BOXED if self.deck == BOXED else self.deck  # the one whose tables are cached
        return [self._game(number, deck) for number in numbers]

    def _game(self, number: int, deck: Deck) -> Played:
        """Each game has a deal of its own: replaying one would make the intervals too narrow."""
        players = len(self.strategies)
        shift = number % players
        names = [self.strategies[(seat + shift) % players] for seat in range(players)]
        choices = Random(f"choices {self.seed} {number}")
        seats = [STRATEGIES[name](choices) for name in names]
        game, seat, rounds = play_game(deck, seats, Random(f"deal {self.seed} {number}"))
        record = None
        if self.keep_records:
            noted = (replace(p, note=name) for p, name in zip(game.players, names, strict=True))
            record = replace(game, players=tuple(noted), me=game.names[seat])
        return Played((seat + shift) % players, seat, rounds, record)


def simulate(
    strategies: Sequence[str],
    games: int = 1000,
    *,
    seed: int = 0,
    deck: Deck = BOXED,
    jobs: int = 1,
    on_game: Callable[[Game], object] | None = None,
) -> Simulation:
    """Play `random`, `cautious`, `greedy` or `expert` against each other, one a player.

    `jobs` never changes the result. Above 1, a script needs the usual `__main__` guard.
    `on_game` is given each game as `--save` would write it.
    """
    totals = no_games(strategies)
    for game in Match(tuple(strategies), seed, deck, bool(on_game)).games(games, jobs):
        if on_game and game.record:
            on_game(game.record)
        totals = including(totals, game)
    return totals
