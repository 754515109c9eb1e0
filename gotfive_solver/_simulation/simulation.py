"""Many games between strategies."""

from __future__ import annotations

import math
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

from gotfive_solver._bots.dealer import Bot, check_seats
from gotfive_solver._bots.named import bot_name, check_bot, named_bot
from gotfive_solver._bots.referee import play_game
from gotfive_solver._game.game import Game
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._simulation.workers import in_order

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
    deck: Deck = BOXED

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
            "strategies": list(self.strategies),
            "deck": {"colours": list(self.deck.colours), "tiles": len(self.deck.tiles)},
            "wins": list(self.wins),
            "seat_wins": list(self.seat_wins),
            "mean_rounds": self.mean_rounds,
            "win_intervals": [list(self.interval(wins)) for wins in self.wins],
            "seat_intervals": [list(self.interval(wins)) for wins in self.seat_wins],
            "rounds": [{"rounds": n, "games": games} for n, games in self.rounds.items()],
        }


def including(totals: Simulation, game: Played) -> Simulation:
    rounds = {**totals.rounds, game.rounds: totals.rounds.get(game.rounds, 0) + 1}
    return Simulation(
        totals.strategies,
        tuple(wins + (i == game.winner) for i, wins in enumerate(totals.wins)),
        tuple(wins + (i == game.winning_seat) for i, wins in enumerate(totals.seat_wins)),
        dict(sorted(rounds.items())),
        totals.deck,
    )


@dataclass(frozen=True)
class Match:
    strategies: tuple[str | Bot, ...]
    seed: int
    deck: Deck
    keep_records: bool = False

    def __post_init__(self) -> None:
        for bot in self.strategies:
            check_bot(bot)
        check_seats(self.deck, len(self.strategies))

    def no_games(self) -> Simulation:
        zeros = (0,) * len(self.strategies)
        return Simulation(tuple(map(bot_name, self.strategies)), zeros, zeros, {}, self.deck)

    def games(self, count: int, jobs: int) -> Generator[Played, None, None]:
        size = max(_TILES_PER_BATCH // len(self.deck.tiles), 1)
        batches = (range(start, min(start + size, count)) for start in range(0, count, size))
        jobs = max(min(jobs, count // size), 1)
        if not all(isinstance(bot, str) for bot in self.strategies):
            jobs = 1  # A copy of a bot would forget what it learns, and a notebook's can't be made.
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
        seated = [self.strategies[(seat + shift) % players] for seat in range(players)]
        choices = Random(f"choices {self.seed} {number}")
        bots = [named_bot(bot, choices) if isinstance(bot, str) else bot for bot in seated]
        game, seat, rounds = play_game(deck, bots, Random(f"deal {self.seed} {number}"))
        record = None
        if self.keep_records:
            noted = (
                replace(p, note=bot_name(bot)) for p, bot in zip(game.players, seated, strict=True)
            )
            record = replace(game, players=tuple(noted), me=game.names[seat])
        return Played((seat + shift) % players, seat, rounds, record)


def simulate(
    strategies: Sequence[str | Bot],
    games: int = 1000,
    *,
    seed: int = 0,
    deck: Deck = BOXED,
    jobs: int = 1,
    on_game: Callable[[Game], object] | None = None,
) -> Simulation:
    """Play bots against each other, one a player: your own, or the names of strategies.

    `jobs` never changes the result.
    A table with a bot of your own is always played in this process.
    `on_game` is given each game as `--save` would write it.
    """
    match = Match(tuple(strategies), seed, deck, bool(on_game))
    totals = match.no_games()
    for game in match.games(games, jobs):
        if on_game and game.record:
            on_game(game.record)
        totals = including(totals, game)
    return totals
