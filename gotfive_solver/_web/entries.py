"""Taps as edits of a game."""

from __future__ import annotations

from gotfive_solver._errors import InvalidInput
from gotfive_solver._record import edits
from gotfive_solver._record.colours import read_colour_order
from gotfive_solver._record.game import Game
from gotfive_solver._record.node import Node
from gotfive_solver._record.physical_checks import existing_tile
from gotfive_solver._record.record import Clue, Draw, Event, Guess, Seen
from gotfive_solver._rules.questions import Interval, Points
from gotfive_solver._text.message import tr
from gotfive_solver._web import actions


def _ascending(game: Game, tiles: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(existing_tile(game.deck, tile) for tile in tiles))


def _within(number: int, lowest: int, highest: int, key: str) -> int:
    return Node(number, f"/{key}").integer(lowest, highest)


def _given(answer: int | None) -> int:
    if answer is None:
        raise InvalidInput(tr("the answer is missing"))
    return answer


def event_of(game: Game, entry: actions.TileEntry | actions.GuessEntry) -> Event:
    """Where the asker's tiles are recorded, the answer is theirs to give, whatever was sent."""
    player = game.player(entry.player)
    worked_out = player.tiles is not None
    if isinstance(entry, actions.GuessEntry):
        tiles = _ascending(game, entry.tiles)
        return Guess(player.name, tiles, None if worked_out else bool(_given(entry.correct)))
    tile = existing_tile(game.deck, entry.tile)
    if entry.do != "clue":
        return Draw(player.name, tile) if entry.do == "draw" else Seen(player.name, (tile,))
    size, answer = game.deck.rack_size, None if worked_out else _given(entry.answer)
    if entry.slot is None:
        return Clue(player.name, Interval(tile), answer and _within(answer, 0, size, "gap"))
    question = Points(tile, _within(entry.slot, 1, size, "slot"))
    return Clue(player.name, question, None if answer is None else bool(answer))


def with_entry(game: Game, entry: actions.TileEntry | actions.GuessEntry) -> Game:
    event = event_of(game, entry)
    if isinstance(entry, actions.TileEntry) and entry.event is not None:
        return edits.replaced(game, entry.event, [event])
    return edits.appended(game, [event])


def with_set_up(game: Game, change: actions.SetUp) -> Game:
    match change:
        case actions.SetColours():
            return edits.with_colours(game, game.me, read_colour_order(game.deck, change.colours))
        case actions.SetRack():
            name = game.player(change.player).name
            return edits.with_tiles(game, name, _ascending(game, change.tiles))
        case actions.SetCentre():
            return edits.with_centre(game, _ascending(game, change.tiles))
        case actions.SetFirst():
            return edits.started_by(game, game.player(change.player).name)
