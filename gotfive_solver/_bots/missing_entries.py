"""Finding what a game's record lacks that advice needs: opponents' tiles, their clues, the pool."""

from __future__ import annotations

from itertools import takewhile
from typing import NamedTuple

from gotfive_solver._game.record import Clue, Draw, Pool, Record
from gotfive_solver._game.state import GameState


class MissingEntries(NamedTuple):
    """What the record lacks. The chance to win is estimated only if it lacks nothing."""

    without_tiles: list[str]
    """Opponents still in the game whose tiles aren't recorded."""
    without_clues: list[str]
    """Opponents still in who must have had a turn that isn't recorded."""
    pool_in_doubt: bool
    is_whole: bool
    """Whether there are opponents, and nothing is missing."""


def missing_entries_of(state: GameState) -> MissingEntries:
    game = state.game
    opponents = [name for name in state.still_in(game.me) if name != game.me]
    skipped, since_pool = _skipped_turns(game)
    in_doubt = state.pool_in_doubt or since_pool
    without_tiles = [name for name in opponents if game.player(name).tiles is None]
    racked = (tile for player in game.players for tile in player.tiles or ())
    if not without_tiles and state.unplaced.difference(state.pool, state.spent, racked):
        skipped.update(opponents)  # Tiles were turned up in turns that aren't recorded.
    without_clues = [name for name in opponents if name in skipped]
    is_whole = bool(opponents) and not (without_tiles or without_clues or in_doubt)
    return MissingEntries(without_tiles, without_clues, in_doubt, is_whole)


def _skipped_turns(game: Record) -> tuple[set[str], bool]:
    """Whose clues are missing, and whether one may have taken a tile since the pool was stated.

    Anyone may have begun. In a record of one player, unrecorded opponents play between the turns.
    """
    state = GameState(game)
    skipped: set[str] = set()
    has_begun = since_pool = just_stated = False
    for event in game.events:
        if isinstance(event, Pool):
            if (has_begun or state.pool or state.unplaced) and set(event.tiles) != set(state.pool):
                skipped.update(game.names)
            since_pool, just_stated = False, True
        elif isinstance(event, Draw | Clue):
            ends_turn = isinstance(event, Clue) and state.has_drawn
            if has_begun and not (ends_turn and event.player == state.turn):
                order = state.still_in(state.turn)
                before = list(takewhile(event.player.__ne__, order))
                if state.has_drawn and not before:
                    before = order
                skipped.update(before)
                since_pool |= (bool(before) or len(game.players) == 1) and not just_stated
            has_begun, just_stated = True, False
        state.follow(event)
    return skipped, since_pool
