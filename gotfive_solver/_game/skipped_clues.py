"""Clues that were never entered: a player drew, and the next draw came before they had asked."""

from __future__ import annotations

from typing import NamedTuple

from gotfive_solver._game.record import Draw, Record
from gotfive_solver._game.state import GameState
from gotfive_solver._text.message import tr


class SkippedClue(NamedTuple):
    """The clue of a player who drew the tile `drawn`. It belongs just before event `before`."""

    player: str
    drawn: int
    before: int

    @property
    def words(self) -> str:
        return tr("{name}'s clue isn't entered.", name=self.player)


def skipped_clues(game: Record) -> list[SkippedClue]:
    """The newest first."""
    state, drawn, found = GameState(game), 0, []
    for number, event in enumerate(game.events, 1):
        if isinstance(event, Draw):
            if state.has_drawn and state.turn != event.player:
                found.append(SkippedClue(state.turn, drawn, number))
            drawn = event.tile
        state.follow(event)
    return found[::-1]
