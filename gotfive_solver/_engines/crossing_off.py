"""The pencil technique of squeezing: crossing off numbers because a rack must ascend.

If blue is at least 28 and red stands after it, the red numbers below 28 are crossed off.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import accumulate, pairwise
from operator import or_
from typing import NamedTuple

from gotfive_solver._rules.deck import Hand, Rack, TileSet


class Squeeze(NamedTuple):
    """The tiles that one slot loses because its neighbour leaves them no room.

    `bound` is the lowest number left to a neighbour below, or the highest left to one above. Slots
    are counted from 0.
    """

    slot: int
    neighbour: int
    bound: int
    dropped: TileSet


def passes(rack: Rack, allowed: TileSet) -> Iterator[TileSet]:
    """What each pass drops: in every slot at once, what its neighbours leave no room for."""
    while all(slot & allowed for slot in rack.slots):
        dropped = reduce(or_, (found.dropped for found in squeezes(rack, allowed)), 0)
        if not dropped:
            return
        yield dropped
        allowed &= ~dropped


def _neighbours(rack: Rack) -> list[tuple[int, int]]:
    """Each slot with the one below it, up the rack; then with the one above it, down the rack."""
    rising = list(pairwise(range(len(rack.slots))))
    return [*((high, low) for low, high in rising), *reversed(rising)]


def rivals(rack: Rack, hand: Hand) -> TileSet:
    """The tiles that could replace one tile of a hand, and leave it ascending.

    Where facts only cross tiles off, a hand is the only one exactly when all its rivals are. For if
    another hand fits, and is higher in some slot, then its tile in the last such slot is a rival;
    and likewise, if it is lower in some slot, in the first.
    """
    deck = rack.deck
    found = 0
    for index, tiles in enumerate(rack.slots):
        if index > 0:
            tiles &= deck.above(hand[index - 1])
        if index + 1 < len(hand):
            tiles &= deck.below(hand[index + 1])
        found |= tiles
    return found & ~deck.set_of(hand)


def without_spares(targets: TileSet, crossed: Sequence[TileSet], chosen: list[int]) -> list[int]:
    """Drops, earliest first, each choice without which the targets are still all crossed off."""
    later = [*accumulate((crossed[index] for index in reversed(chosen)), or_, initial=0)]
    kept: list[int] = []
    for place, index in enumerate(chosen, 1):
        if targets & ~later[len(chosen) - place]:
            kept.append(index)
            targets &= ~crossed[index]
    return kept


def squeeze(rack: Rack, allowed: TileSet, slot: int, neighbour: int) -> Squeeze:
    """The neighbour must have a tile left."""
    deck, tiles, theirs = rack.deck, rack.slots[slot] & allowed, rack.slots[neighbour] & allowed
    if neighbour < slot:
        floor = deck.lowest(theirs)
        return Squeeze(slot, neighbour, floor, tiles & deck.below(floor))
    ceiling = deck.highest(theirs)
    return Squeeze(slot, neighbour, ceiling, tiles & deck.above(ceiling))


def sweeps(rack: Rack, allowed: TileSet) -> Iterator[Squeeze]:
    """Floors are pushed up the rack, then ceilings down it, which leaves nothing more to drop."""
    for slot, neighbour in _neighbours(rack):
        if (
            rack.slots[neighbour] & allowed
            and (found := squeeze(rack, allowed, slot, neighbour)).dropped
        ):
            allowed &= ~found.dropped
            yield found


def squeezes(rack: Rack, allowed: TileSet) -> Iterator[Squeeze]:
    """Each squeeze that could be made next. Every slot must have a tile left."""
    found = (squeeze(rack, allowed, slot, neighbour) for slot, neighbour in _neighbours(rack))
    return (each for each in found if each.dropped)


def squeezed(rack: Rack, allowed: TileSet) -> TileSet:
    """What `sweeps` leave, or nothing if they empty a slot. It lists no step, so it is quick."""
    kept, room = 0, -1
    for slot in rack.slots:
        tiles = slot & allowed & room
        kept, room = kept | tiles, -(tiles & -tiles)
    allowed, kept, room = kept, 0, -1
    for slot in reversed(rack.slots):
        tiles = slot & allowed & room
        kept, room = kept | tiles, (1 << tiles.bit_length()) - 1
    return kept
