"""Games of the expert, with what it forecast in each. No fitting game has a seed of this form."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.released import Released
from gotfive_solver._advice.chances import best_chance
from gotfive_solver._bots.baselines import GREEDY, Strategy
from gotfive_solver._bots.dealer import Bot
from gotfive_solver._bots.expert.race_model import OPPONENTS, fitted_model
from gotfive_solver._bots.expert.strategy import Expert
from gotfive_solver._bots.named import StrategyBot, named_bot
from gotfive_solver._bots.position import Position
from gotfive_solver._bots.referee import play_game
from gotfive_solver._rules.deck import BOXED, Hand
from gotfive_solver._simulation.workers import all_cores, in_order

SEED = 918_273
_GAMES_PER_TASK = 20


class Match(NamedTuple):
    tables: tuple[tuple[str, ...], ...]
    """The opponents, game after game. A `mix` is any of `OPPONENTS`, by lot."""
    against: str | None = None
    without: str | None = None
    """A part of the expert to leave out: `tells`, or a decision, which `greedy` then makes."""


class Outcome(NamedTuple):
    is_won: bool
    forecasts: list[float]
    """Advice's chance to win: before each draw, before each clue and after it, while in doubt."""
    gamble: float | None
    """The chance that it gave the gamble that it took."""


def outcomes(match: Match, games: int) -> list[Outcome]:
    tasks = [range(at, min(at + _GAMES_PER_TASK, games)) for at in range(0, games, _GAMES_PER_TASK)]
    return [game for task in in_order(partial(_games, match), tasks, all_cores()) for game in task]


def _games(match: Match, numbers: range) -> list[Outcome]:
    return [_game(match, number) for number in numbers]


def _game(match: Match, number: int) -> Outcome:
    choices = Random(f"choices {SEED} {number}")
    lap, place = divmod(number, len(match.tables))
    bots = [_opponent(name, choices) for name in match.tables[place]]
    seat, watched = lap % (len(bots) + 1), _Watched(match)
    bots.insert(seat, StrategyBot(watched.strategy))
    finished = play_game(BOXED, bots, Random(f"deal {SEED} {number}"))
    return Outcome(finished.winning_seat == seat, watched.forecasts, watched.gamble)


def _opponent(name: str, choices: Random) -> Bot:
    if name == "released":
        return Released()
    return named_bot(choices.choice(OPPONENTS) if name == "mix" else name, choices)


class _Watched:
    def __init__(self, match: Match) -> None:
        model = fitted_model()
        if match.without == "tells":
            model = replace(model, tells=np.zeros_like(model.tells))
        self.expert = Expert(model, match.against)
        self.forecasts: list[float] = []
        self.gamble: float | None = None
        self.strategy = Strategy(self._draw, self.expert.ask, self._guess)
        if match.without in Strategy._fields:
            self.strategy = self.strategy._replace(
                **{match.without: getattr(GREEDY, match.without)}
            )

    def _draw(self, position: Position) -> str:
        self._note(position)
        return self.expert.draw(position)

    def _guess(self, position: Position) -> Hand | None:
        if position.view.events[-1].player == position.view.me:
            self._note(position)
        hand = self.expert.guess(position)
        if hand and position.hands > 1 and (race := self.expert.race(position)):
            self.gamble = race.best_guess[1]
        return hand

    def _note(self, position: Position) -> None:
        if position.hands > 1 and (race := self.expert.race(position)):
            self.forecasts.append(best_chance(race))
