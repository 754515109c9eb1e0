"""Every place where a record says that a tile is in sight."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from gotfive_solver._game.record import Clue, Draw, Pool, Record, Seen, event_pointer, tiles_shown

Place: TypeAlias = Literal["rack", "centre", "draw", "clue", "seen", "pool"]
_PLACES: dict[type, Place] = {Draw: "draw", Clue: "clue", Seen: "seen", Pool: "pool"}


class Mention(NamedTuple):
    entry: str
    pointer: str
    """To the number itself."""
    tile: int
    place: Place

    @property
    def is_home(self) -> bool:
        """Whether this is where the tile came from, of which it has only one."""
        return self.place in ("rack", "centre", "draw")


def mentions(game: Record) -> Iterator[Mention]:
    for seat, player in enumerate(game.players):
        for index, tile in enumerate(player.tiles or ()):
            pointer = f"/players/{seat}/tiles/{index}"
            yield Mention(pointer, pointer, tile, "rack")
    for index, tile in enumerate(game.centre):
        yield Mention(f"/centre/{index}", f"/centre/{index}", tile, "centre")
    for number, event in enumerate(game.events):
        entry = event_pointer(number)
        for index, tile in enumerate(tiles_shown(event)):
            key = "tile" if isinstance(event, Draw | Clue) else f"tiles/{index}"
            yield Mention(entry, f"{entry}/{key}", tile, _PLACES[type(event)])


def mentions_of(game: Record, tile: int) -> list[Mention]:
    return [mention for mention in mentions(game) if mention.tile == tile]
