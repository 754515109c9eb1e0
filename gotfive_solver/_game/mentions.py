"""Finding every place where a game's record names a tile: racks, the centre and events.

Guesses are left out, since a guess doesn't show a tile.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from gotfive_solver._game.record import Clue, Draw, Pool, Record, Seen, event_pointer, tiles_shown

Place: TypeAlias = Literal["rack", "centre", "draw", "clue", "seen", "pool"]
_PLACES: dict[type, Place] = {Draw: "draw", Clue: "clue", Seen: "seen", Pool: "pool"}


class Mention(NamedTuple):
    """One place where the record names a tile.

    `entry` is a JSON Pointer to the event, or to the tile of a rack or of the centre.
    """

    entry: str
    pointer: str
    """A JSON Pointer to the number itself."""
    tile: int
    place: Place

    @property
    def is_home(self) -> bool:
        """Whether the tile enters the game here. A tile can enter it only once."""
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
