"""Playing one game between bots, to its end."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from gotfive_solver._bots.dealer import Bot, Dealer, IllegalMove
from gotfive_solver._bots.named import bot_name
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._rules.deck import Deck
from gotfive_solver._text.message import tr


class Finished(NamedTuple):
    game: Game
    winning_seat: int
    rounds: int
    """Counting the round in which it ended."""


def play_game(deck: Deck, bots: Sequence[Bot], deal: Random) -> Finished:
    names = [f"Seat {seat}" for seat in range(1, len(bots) + 1)]
    dealer = Dealer(deck, names, deal)
    while due := dealer.due:
        seat = names.index(due.player)
        try:
            dealer.move_of(bots[seat])
        except IllegalMove as move:
            message = tr(
                "the bot {name} made an illegal move: {cause}",
                name=bot_name(bots[seat]),
                cause=move.message,
            )
            raise InvalidInput(message) from None
    return Finished(dealer.game, names.index(dealer.state.winners[0]), dealer.state.rounds)
