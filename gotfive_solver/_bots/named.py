"""The built-in bots by name, and the checks on a bot that a user supplies."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from random import Random
from typing import TypeGuard

from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._bots.baselines import (
    CAUTIOUS,
    GREEDY,
    Strategy,
    casual_strategy,
    random_strategy,
)
from gotfive_solver._bots.dealer import Bot, SeatView
from gotfive_solver._bots.expert.race_model import fitted_model
from gotfive_solver._bots.expert.strategy import Expert
from gotfive_solver._bots.position import Position
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._game.view import View
from gotfive_solver._rules.deck import Hand
from gotfive_solver._rules.questions import Question
from gotfive_solver._text.message import labelled, quoted, tr
from gotfive_solver._text.words import unknown_word, wrong_value

STRATEGIES: dict[str, Callable[[Random], Strategy]] = {
    "random": random_strategy,
    "casual": casual_strategy,
    "cautious": lambda _: CAUTIOUS,
    "greedy": lambda _: GREEDY,
    "expert": lambda _: Expert(fitted_model()).strategy,
}


class StrategyBot:
    """A `Bot` that plays a built-in strategy. Given any game, it moves for that game's `me`."""

    def __init__(self, strategy: Strategy, name: str = "bot") -> None:
        self.strategy, self.name = strategy, name
        self._last: Position | None = None

    def __repr__(self) -> str:
        return f"<bot {self.name}>"

    def draw(self, view: Game) -> str:
        position = self.position(view)
        if not position.colours_left:
            raise InvalidInput(tr("no tile is left to draw"))
        return self.strategy.draw(position)

    def ask(self, view: Game) -> Question:
        position = self.position(view)
        if not position.state.pool:
            raise InvalidInput(tr("the pool is empty, so there is nothing to ask"))
        return self.strategy.ask(position)

    def guess(self, view: Game) -> Hand | None:
        return self.strategy.guess(self.position(view))

    def position(self, view: Game) -> Position:
        """Builds on the previous position, so that no event of a game is processed twice."""
        if self._last is None or self._last.view is not view:
            if not isinstance(view, SeatView):
                view = _checked(view)
            self._last = Position(view, self._last)
        return self._last


def _checked(game: object) -> View:
    """A game that did not come from the dealer may contradict itself, so it is checked first."""
    if not isinstance(game, Game):
        raise wrong_value("view", tr("a Game, from load_game or parse_game"), repr(game))
    return consistent_view(game)[0]


def bot(name: str, seed: int = 0) -> Bot:
    """Give one of the built-in bots, for example to make some of your own bot's moves.

    Args:
        name: `"random"`, `"casual"`, `"cautious"`, `"greedy"` or `"expert"`.
        seed: Fixes the random choices of `"random"` and `"casual"`. The other bots make none.

    Returns:
        A bot. Its methods take any game, and move for the game's `me`. They raise `InvalidInput` if
        nothing is left to draw or ask, and `Contradiction` if no hand fits.

    Raises:
        InvalidInput: No bot has that name.

    Examples:
        >>> from gotfive_solver import bot, load_game
        >>> bot("greedy").ask(load_game("examples/state.json"))
        Interval(tile=46)
    """
    return named_bot(name, Random(f"bot {seed}"))


def named_bot(name: str, choices: Random) -> StrategyBot:
    if name not in STRATEGIES:
        complaint = tr("unknown strategy {name}", name=quoted(name))
        raise InvalidInput(unknown_word(complaint, name, STRATEGIES))
    return StrategyBot(STRATEGIES[name](choices), name)


def seated(strategies: Iterable[str | Bot], choices: Random) -> list[Bot]:
    return [named_bot(each, choices) if isinstance(each, str) else each for each in strategies]


def bot_name(bot: str | Bot) -> str:
    if isinstance(bot, StrategyBot):
        return bot.name
    return bot if isinstance(bot, str) else type(bot).__name__


def can_play(bot: object) -> TypeGuard[Bot]:
    return all(callable(getattr(bot, move, None)) for move in ("draw", "ask", "guess"))


def check_bot(bot: object, argument: str) -> None:
    if isinstance(bot, str):
        named_bot(bot, Random())
    elif isinstance(bot, type):
        raise InvalidInput(tr("{name} is a class; give {name}() instead", name=bot.__name__))
    elif not can_play(bot):
        name = type(bot).__name__
        cause = tr("the bot {name} needs the methods draw, ask and guess", name=name)
        raise InvalidInput(labelled(argument, cause))
