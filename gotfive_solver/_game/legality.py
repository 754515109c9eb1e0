"""Could this record have been played by the rules?"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from gotfive_solver._game.record import (
    Clue,
    Draw,
    Event,
    Guess,
    Pool,
    Record,
    Seen,
    event_pointer,
)
from gotfive_solver._game.state import Standing
from gotfive_solver._text.json_node import refusal
from gotfive_solver._text.message import tr

PLAYER_COUNTS = range(2, 5)


@dataclass(frozen=True)
class Violation:
    """A broken rule, and the JSON Pointer of the entry that breaks it."""

    path: str
    message: str


def violations(game: Record) -> tuple[Violation, ...]:
    causes: list[tuple[str, str]] = []
    if len(game.players) not in PLAYER_COUNTS:
        causes.append(("/players", tr("a game has 2 to 4 players, not {n}", n=len(game.players))))
    if sorted(game.deck.colours_of(game.centre)) != sorted(game.deck.colours):
        causes.append(("/centre", tr("it must start with one tile of each colour")))
    standing = Standing(game)
    for index, event in enumerate(game.events):
        causes += [(event_pointer(index), cause) for cause in _faults(standing, event)]
        standing.follow(event)
    return tuple(Violation(path, refusal(path, cause).message) for path, cause in causes)


def _faults(standing: Standing, event: Event) -> Iterator[str]:
    name = event.player
    if standing.winner is not None:
        yield tr("the game is over: {name} has won", name=standing.winner)
    elif isinstance(event, Seen):
        if _shows_face_down_tile(standing, event):
            yield tr("only a draw can show a face-down tile")
    elif isinstance(event, Pool):
        if set(event.tiles) != set(standing.pool):
            yield tr("the draws and the clues leave another pool")
    elif name in standing.out:
        if isinstance(event, Guess):
            yield tr("{name} has had their one guess", name=name)
        else:
            yield tr("{name} is out, and has no more turns", name=name)
    elif isinstance(event, Draw):
        yield from _draw_faults(standing, event)
    elif isinstance(event, Clue):
        yield from _clue_faults(standing, event)


def _draw_faults(standing: Standing, draw: Draw) -> Iterator[str]:
    if standing.has_drawn:
        yield tr("{name} has drawn and must ask first", name=standing.turn)
    elif draw.player != standing.turn:
        yield _out_of_turn(standing, draw)


def _clue_faults(standing: Standing, clue: Clue) -> Iterator[str]:
    if clue.player != standing.turn:
        yield _out_of_turn(standing, clue)
    elif not standing.has_drawn and standing.face_down > 0:
        yield tr("{name} must draw before asking", name=clue.player)
    if clue.tile in standing.spent:
        yield tr("tile {tile} has been spent on a clue already", tile=clue.tile)
    elif clue.tile not in standing.pool:
        yield tr("tile {tile} is not in the pool", tile=clue.tile)


def _out_of_turn(standing: Standing, event: Event) -> str:
    return tr("it is {due}'s turn, not {name}'s", due=standing.turn, name=event.player)


def _shows_face_down_tile(standing: Standing, seen: Seen) -> bool:
    """A tile that is not face up may still be in a rack that isn't recorded."""
    game = standing.game
    if any(player.tiles is None for player in game.players if player.name != seen.player):
        return False
    racked = {
        tile for player in game.players if player.name != seen.player for tile in player.tiles or ()
    }
    return not set(seen.tiles) <= {*standing.pool, *standing.spent, *racked}
