"""What is said of a game beside its file."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from gotfive_solver._errors import InvalidInput
from gotfive_solver._record import limits
from gotfive_solver._record.colours import colour_words, read_colour_order
from gotfive_solver._record.entries import read_tiles
from gotfive_solver._record.node import Node
from gotfive_solver._record.physical_checks import existing_tile
from gotfive_solver._record.record import Player
from gotfive_solver._rules.deck import Deck
from gotfive_solver._text.message import tr


@dataclass(frozen=True)
class GivenRack:
    player: str | None = None
    """Whose view is taken, and so whose rack this is; `me` by default."""
    colours: str | Sequence[str] | None = None
    tiles: Sequence[int] | None = None
    is_rack_kept: bool = True
    """If not, `tiles` only supply a colour order that the file lacks."""

    def seat(self, player: Player, deck: Deck) -> Player:
        """The player, with what is given in place of what the file says."""
        if self.colours is not None:
            with placed_at("--colours"):
                player = replace(player, colours=colour_order_in(Node(self.colours), deck))
        if self.tiles is None:
            return player
        with placed_at("--tiles"):
            tiles = _rack(self.tiles, deck)
        if self.is_rack_kept:
            return replace(player, tiles=tiles)
        if player.colours is None and player.tiles is None:
            return replace(player, colours=deck.colours_of(tiles))
        return player


@contextmanager
def placed_at(place: str) -> Iterator[None]:
    try:
        yield
    except InvalidInput as error:
        raise InvalidInput(tr("{place}: {cause}", place=place, cause=error.cause)) from None


def _rack(numbers: Sequence[int], deck: Deck) -> tuple[int, ...]:
    tiles = tuple(existing_tile(deck, tile) for tile in read_tiles(Node(list(numbers))))
    if sorted(deck.colours_of(tiles)) != sorted(deck.colours):
        raise InvalidInput(tr("a rack has {size} tiles, one of each colour", size=deck.rack_size))
    return tiles


def colour_order_in(node: Node, deck: Deck) -> tuple[str, ...]:
    if isinstance(node.value, str):
        words = colour_words(deck, node.text())
    else:
        words = [item.text() for item in node.items(limits.MAX_COLOURS, tr("colours"))]
    try:
        return read_colour_order(deck, words)
    except InvalidInput as error:
        raise node.refuse(error.message) from None
