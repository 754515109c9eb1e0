"""Plays the expert bot against chosen opponents, and records its forecasts and whether it won.

The benchmarks' seeds differ from those of the games that the expert was fitted to.
"""

from __future__ import annotations

from functools import cache
from random import Random
from typing import NamedTuple, cast

from joblib import Parallel, delayed

from benchmarks.styles import STYLES
from gotfive_solver._advice.chances import best_chance
from gotfive_solver._bots.baselines import Strategy
from gotfive_solver._bots.dealer import Bot
from gotfive_solver._bots.expert.race_model import PEOPLE, fitted_model
from gotfive_solver._bots.expert.strategy import Expert
from gotfive_solver._bots.named import StrategyBot, named_bot
from gotfive_solver._bots.position import Position
from gotfive_solver._bots.referee import play_game
from gotfive_solver._rules.deck import BOXED, Hand

SEED = 546_372
STYLE_GAMES = 400


class Match(NamedTuple):
    """The expert's opponents. `against` is the kind of opponent that the expert assumes."""

    opponent: str
    """A strategy, or one of `STYLES`."""
    seats: int
    """How many of them there are."""
    against: str = PEOPLE


class Outcome(NamedTuple):
    """Whether the expert won one game, and the chances that it gave itself on the way."""

    is_won: bool
    forecasts: list[float]
    """Advice's chance to win: before each draw, before each clue and after it, while in doubt."""
    gamble: float | None
    """The chance that it gave its guess, if it guessed with several hands left."""


@cache
def outcomes(match: Match, games: int) -> list[Outcome]:
    return list(Parallel(-1)(delayed(play)(match, number) for number in range(games)))


def play(match: Match, number: int, series: object = SEED) -> Outcome:
    """The deal and the seat follow from the opponents, the number and the series alone."""
    seed = f"{series} {match.opponent} {match.seats} {number}"
    choices = Random(f"choices {seed}")
    bots = [_opponent(match.opponent, choices) for _ in range(match.seats)]
    seat = number % (match.seats + 1)
    watched = _Watched(match.against)
    bots.insert(seat, watched)
    is_won = play_game(BOXED, bots, Random(f"deal {seed}")).winning_seats[0] == seat
    return Outcome(is_won, watched.forecasts, watched.gamble)


def _opponent(name: str, choices: Random) -> Bot:
    # A style takes only a seat's view, and not any game. That is all that a dealer gives it.
    return cast(Bot, STYLES[name](choices)) if name in STYLES else named_bot(name, choices)


class _Watched(StrategyBot):
    """The expert bot, recording its chance to win as it plays."""

    def __init__(self, against: str) -> None:
        self.expert = Expert(fitted_model(against))
        self.forecasts: list[float] = []
        self.gamble: float | None = None
        super().__init__(Strategy(self._draw, self.expert.ask, self._guess))

    def _draw(self, position: Position) -> str:
        self._note(position)
        return self.expert.draw(position)

    def _guess(self, position: Position) -> Hand | None:
        if position.view.events[-1].player == position.view.me:
            self._note(position)
        hand = self.expert.guess(position)
        if hand and position.hands > 1 and (race := self.expert.race(position)):
            self.gamble = best_chance(race)
        return hand

    def _note(self, position: Position) -> None:
        if position.hands > 1 and (race := self.expert.race(position)):
            self.forecasts.append(best_chance(race))
