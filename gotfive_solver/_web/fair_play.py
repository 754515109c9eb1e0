"""What a seat may do to the game, checked so that no refusal tells it more than it must."""

from __future__ import annotations

from gotfive_solver._errors import InvalidInput
from gotfive_solver._record.edits import refusal_of
from gotfive_solver._record.game import Game
from gotfive_solver._record.physical_checks import Untrue, check_truth
from gotfive_solver._record.record import Clue, Event, Guess
from gotfive_solver._record.turns import Standing, ending
from gotfive_solver._record.view import redacted
from gotfive_solver._text.message import tr


class NamesHiddenTile(InvalidInput):
    """The one refusal that depends on the sender's own tiles. The whole table must hear of it."""


def check_entry(before: Game, edited: Game, seat: str) -> None:
    """First against what the seat can see, so that an ordinary slip gives nothing away."""
    try:
        check_truth(redacted(edited, seat))
    except Untrue as error:
        raise refusal_of(error, before, edited) from None
    try:
        check_truth(edited)
    except Untrue:
        raise NamesHiddenTile(tr("that names a tile which is recorded in your own rack")) from None


def check_new_event(game: Game, event: Event, seat: str, held: list[str]) -> None:
    """At a whole table the answers are free, so only what the rules allow may be asked."""
    standing = Standing.after(game)
    if over := ending(standing, event.player):
        raise InvalidInput(over)
    if isinstance(event, Clue) and event.tile not in standing.pool:
        raise InvalidInput(tr("tile {tile} is not in the pool", tile=event.tile))
    if isinstance(event, Guess) and event.player != seat and event.player in held:
        raise InvalidInput(tr("{name} has a seat, and makes their own guess", name=event.player))


def check_final(game: Game, edited: Game) -> None:
    if over := ending(Standing.after(game)):
        raise InvalidInput(over)
    made = _guesses(game)
    if _guesses(edited)[: len(made)] != made:
        raise InvalidInput(tr("a guess is final"))


def _guesses(game: Game) -> list[Guess]:
    return [event for event in game.events if isinstance(event, Guess)]
