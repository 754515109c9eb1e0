"""The named strategies, as bots that a dealer can seat."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from gotfive_solver._bots.baselines import CAUTIOUS, GREEDY, Strategy, random_strategy
from gotfive_solver._bots.casual import casual_strategy
from gotfive_solver._bots.dealer import Bot
from gotfive_solver._bots.expert.race_model import fitted_model
from gotfive_solver._bots.expert.strategy import Expert
from gotfive_solver._bots.position import Position
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.view import View
from gotfive_solver._rules.deck import Hand
from gotfive_solver._rules.questions import Question
from gotfive_solver._text.message import quoted, tr
from gotfive_solver._text.words import unknown_word

STRATEGIES: dict[str, Callable[[Random], Strategy]] = {
    "random": random_strategy,
    "casual": casual_strategy,
    "cautious": lambda _: CAUTIOUS,
    "greedy": lambda _: GREEDY,
    "expert": lambda _: Expert(fitted_model()).strategy,
}


class StrategyBot:
    def __init__(self, strategy: Strategy) -> None:
        self.strategy = strategy
        self._last: Position | None = None

    def draw(self, view: View) -> str:
        return self.strategy.draw(self._position(view))

    def ask(self, view: View) -> Question:
        return self.strategy.ask(self._position(view))

    def guess(self, view: View) -> Hand | None:
        return self.strategy.guess(self._position(view))

    def _position(self, view: View) -> Position:
        """A chance to guess and the move after it share one view, and so one count."""
        if self._last is None or self._last.view is not view:
            self._last = Position(view)
        return self._last


def named_bot(name: str, choices: Random) -> StrategyBot:
    if name not in STRATEGIES:
        complaint = tr("unknown strategy {name}", name=quoted(name))
        raise InvalidInput(unknown_word(complaint, name, STRATEGIES))
    return StrategyBot(STRATEGIES[name](choices))


def bot_name(bot: str | Bot) -> str:
    return bot if isinstance(bot, str) else type(bot).__name__


def check_bot(bot: object) -> None:
    if isinstance(bot, str):
        named_bot(bot, Random())
    elif isinstance(bot, type):
        raise InvalidInput(tr("{name} is a class; give {name}() instead", name=bot.__name__))
    elif not all(callable(getattr(bot, move, None)) for move in ("draw", "ask", "guess")):
        name = type(bot).__name__
        raise InvalidInput(tr("the bot {name} needs the methods draw, ask and guess", name=name))
