"""The tiles of a game, and sets of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

Hand: TypeAlias = tuple[int, ...]
"""Ascending numbers, one of each colour."""

TileSet: TypeAlias = int
"""A bit for each tile of a deck, the lowest number first."""

BOXED_COLOURS = ("green", "pink", "blue", "red", "orange")
BOXED_PER_COLOUR = 12
BOXED_MAX_POINTS = 3


class Tile(NamedTuple):
    number: int
    colour: str
    points: int


class Formula(NamedTuple):
    """Describes a deck that is numbered like the boxed one, but may have other sizes."""

    per_colour: int = BOXED_PER_COLOUR
    max_points: int = BOXED_MAX_POINTS


def ranks(tiles: TileSet) -> Iterator[int]:
    """The positions of a set's tiles among the deck's numbers, ascending."""
    while tiles:
        lowest = tiles & -tiles
        yield lowest.bit_length() - 1
        tiles ^= lowest


@dataclass(frozen=True, repr=False)
class Deck:
    """All the tiles of a game. A rack has one tile of each of the deck's colours.

    Get a custom deck from `load_deck` or `parse_deck`. A game's deck is `game.deck`.

    Attributes:
        colours: The names of the colours.
        tiles: Every tile. Each has a `number`, a `colour` and `points`, which is its number of
            dots.
    """

    colours: tuple[str, ...]
    tiles: tuple[Tile, ...]
    formula: Formula | None = None

    @classmethod
    def from_formula(cls, colours: Sequence[str], formula: Formula) -> Deck:
        size = len(colours)
        tiles = tuple(
            Tile(index + 1, colours[index % size], index // size % formula.max_points + 1)
            for index in range(size * formula.per_colour)
        )
        return cls(tuple(colours), tiles, formula)

    def __repr__(self) -> str:
        return f"<Deck of {len(self.tiles)} tiles: {' '.join(self.colours)}>"

    def __hash__(self) -> int:
        return hash((self.colours, len(self.tiles)))

    def __contains__(self, number: int) -> bool:
        return number in self.rank

    @property
    def rack_size(self) -> int:
        return len(self.colours)

    @cached_property
    def numbers(self) -> tuple[int, ...]:
        return tuple(sorted(tile.number for tile in self.tiles))

    @cached_property
    def rank(self) -> dict[int, int]:
        return {number: rank for rank, number in enumerate(self.numbers)}

    @cached_property
    def colour(self) -> dict[int, str]:
        return {tile.number: tile.colour for tile in self.tiles}

    @cached_property
    def points(self) -> dict[int, int]:
        return {tile.number: tile.points for tile in self.tiles}

    @cached_property
    def has_points(self) -> bool:
        return any(tile.points for tile in self.tiles)

    @cached_property
    def everything(self) -> TileSet:
        return (1 << len(self.tiles)) - 1

    @cached_property
    def of_colour(self) -> dict[str, TileSet]:
        return {
            colour: self.set_of(tile.number for tile in self.tiles if tile.colour == colour)
            for colour in self.colours
        }

    @cached_property
    def of_points(self) -> dict[int, TileSet]:
        sets = dict.fromkeys(self.points.values(), 0)
        for tile in self.tiles:
            sets[tile.points] |= self.only(tile.number)
        return sets

    def only(self, number: int) -> TileSet:
        return 1 << self.rank[number]

    def below(self, number: int) -> TileSet:
        return self.only(number) - 1

    def above(self, number: int) -> TileSet:
        return self.everything & -(self.only(number) << 1)

    def set_of(self, numbers: Iterable[int]) -> TileSet:
        return sum(self.only(number) for number in set(numbers))

    def numbers_in(self, tiles: TileSet) -> list[int]:
        numbers = self.numbers
        return [numbers[rank] for rank in ranks(tiles)]

    def lowest(self, tiles: TileSet) -> int:
        return self.numbers[next(ranks(tiles))]

    def highest(self, tiles: TileSet) -> int:
        return self.numbers[tiles.bit_length() - 1]

    def is_rack(self, tiles: Iterable[int]) -> bool:
        # A rack is one tile of each colour.
        return sorted(self.colours_of(tiles)) == sorted(self.colours)

    def colours_of(self, tiles: Iterable[int]) -> tuple[str, ...]:
        # The colour order of a rack that holds these tiles.
        return tuple(self.colour[number] for number in sorted(tiles))


BOXED = Deck.from_formula(BOXED_COLOURS, Formula())


@dataclass(frozen=True)
class Rack:
    """A rack as its owner sees it: the colours, from the low end.

    A tile can stand only in the slot of its colour. So a single `TileSet` is enough to say which
    tiles every slot may hold.
    """

    deck: Deck
    colours: tuple[str, ...]

    @cached_property
    def slots(self) -> tuple[TileSet, ...]:
        return tuple(self.deck.of_colour[colour] for colour in self.colours)

    @cached_property
    def index_by_rank(self) -> tuple[int, ...]:
        return tuple(self.colours.index(self.deck.colour[n]) for n in self.deck.numbers)

    def index_of(self, number: int) -> int:
        """Where a tile would stand, counted from 0."""
        return self.index_by_rank[self.deck.rank[number]]

    def holding(self, number: int) -> TileSet:
        """The tiles that can stand in a hand with this one."""
        return self.deck.everything & ~self.slots[self.index_of(number)] | self.deck.only(number)

    def holds(self, hand: Hand) -> bool:
        return self.deck.colours_of(hand) == self.colours


@lru_cache(maxsize=256)
def shared_rack(deck: Deck, colours: tuple[str, ...]) -> Rack:
    """Returns the same `Rack` for the same colour order, so that its tables are built once."""
    return Rack(deck, colours)
