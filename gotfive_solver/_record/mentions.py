"""Every place where a record says that a tile is in sight."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from gotfive_solver._record.record import Clue, Draw, Record, event_pointer, tiles_shown


class Mention(NamedTuple):
    entry: str
    pointer: str
    """To the number itself."""
    tile: int


def mentions(game: Record) -> Iterator[Mention]:
    racks = [(f"/players/{seat}/tiles", p.tiles or ()) for seat, p in enumerate(game.players)]
    for holder, tiles in [*racks, ("/centre", game.centre)]:
        yield from (Mention(f"{holder}/{i}", f"{holder}/{i}", tile) for i, tile in enumerate(tiles))
    for index, event in enumerate(game.events):
        entry = event_pointer(index)
        if isinstance(event, Draw | Clue):
            yield Mention(entry, f"{entry}/tile", event.tile)
        else:
            shown = enumerate(tiles_shown(event))
            yield from (Mention(entry, f"{entry}/tiles/{i}", tile) for i, tile in shown)
