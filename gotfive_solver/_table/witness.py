"""Deciding which entries at a shared table need a second player, the *witness*, to see them too.

A player who enters one of their own tiles as face up must be refused, and would so learn that it is
theirs. So any tile that could be theirs waits for a witness. The witness can see that player's
rack, and so never agrees to a tile in it.
"""

from __future__ import annotations

from gotfive_solver._engines import counter
from gotfive_solver._engines.knowledge import knowledge_of
from gotfive_solver._game.game import Game
from gotfive_solver._game.mentions import mentions
from gotfive_solver._game.view import in_public, redacted


class NeedsWitness(Exception):
    """A command would bring `tiles` into its sender's sight, and has changed nothing yet."""

    def __init__(self, tiles: tuple[int, ...]) -> None:
        self.tiles = tiles


def check_needs_no_witness(before: Game, after: Game, seat: str) -> None:
    """Raises `NeedsWitness` if a tile that comes into the player's sight could be their own."""
    if before.player(seat).tiles is None or seat not in after.names:
        return
    new = _in_sight(after, seat) - _in_sight(before, seat)
    if new and new & _could_be_own(before, seat):
        raise NeedsWitness(tuple(sorted(new)))


def _in_sight(game: Game, seat: str) -> set[int]:
    return {mention.tile for mention in mentions(redacted(game, seat))}


def _could_be_own(game: Game, seat: str) -> set[int]:
    """It goes by public facts alone, since everyone sees whether an entry has to wait."""
    if game.player(seat).help != "everything":  # The wait must not do a deduction for them.
        return set(game.deck.numbers)
    return set(counter.tally(knowledge_of(redacted(in_public(game), seat))).through)
