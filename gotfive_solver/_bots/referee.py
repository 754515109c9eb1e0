"""Playing one game between bots, to its end."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from gotfive_solver._bots.dealer import Bot, Dealer
from gotfive_solver._bots.failures import blame
from gotfive_solver._bots.named import StrategyBot, bot_name
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Event
from gotfive_solver._rules.deck import Deck
from gotfive_solver._rules.rules import BOXED_RULES, Rules


class Finished(NamedTuple):
    """A game that bots have played to its end, with its winners and its length."""

    game: Game
    winning_seats: tuple[int, ...]
    """In the order in which they guessed. Only equal turns give more than one."""
    rounds: int
    """Counting the round in which it ended."""


def play_game(
    deck: Deck,
    bots: Sequence[Bot],
    deal: Random,
    rules: Rules = BOXED_RULES,
    watch: Callable[[Dealer, Event | None], None] | None = None,
    title: str = "",
) -> Finished:
    """`watch` is called at the start and after each move, with the event if there was one.

    In a game that has a `title`, any failure of a bot of one's own is raised as `BotFailed`.
    """
    names = [f"Seat {seat}" for seat in range(1, len(bots) + 1)]
    dealer = Dealer(deck, names, deal, rules)
    if watch:
        watch(dealer, None)
    while due := dealer.due:
        bot = bots[names.index(due.player)]
        try:
            event = dealer.move_of(bot)
        except BaseException as error:
            if not title or isinstance(bot, StrategyBot):
                raise
            blame(bot_name(bot), error, getattr(bot, due.step, None), type(bot), game=title)
        if watch:
            watch(dealer, event)
    return Finished(dealer.game, tuple(map(names.index, dealer.state.winners)), dealer.state.rounds)
