"""Deduction as it is done with a pencil: crossing off, pass by pass."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gotfive_solver._rules.deck import Hand, Rack, TileSet


class Squeeze(NamedTuple):
    """Tiles of one slot that a neighbour leaves no room for. Slots are counted from 0."""

    slot: int
    neighbour: int
    bound: int
    dropped: TileSet


def passes(rack: Rack, allowed: TileSet) -> Iterator[list[Squeeze]]:
    """Passes in which every slot at once drops what its neighbours leave no room for."""
    deck = rack.deck
    while all(slots := [slot & allowed for slot in rack.slots]):
        squeezes = []
        for index, tiles in enumerate(slots):
            if index > 0:
                floor = deck.lowest(slots[index - 1])
                squeezes.append(Squeeze(index, index - 1, floor, tiles & deck.below(floor)))
                tiles &= deck.above(floor)
            if index + 1 < len(slots):
                ceiling = deck.highest(slots[index + 1])
                squeezes.append(Squeeze(index, index + 1, ceiling, tiles & deck.above(ceiling)))
        squeezes = [squeeze for squeeze in squeezes if squeeze.dropped]
        if not squeezes:
            return
        yield squeezes
        for squeeze in squeezes:
            allowed &= ~squeeze.dropped


def rivals(rack: Rack, hand: Hand) -> TileSet:
    """The tiles that could replace one tile of a hand, and leave it ascending.

    A hand is the only one exactly when all its rivals are crossed off. For if another hand
    fits, and is higher in some slot, then its tile in the last such slot is a rival; and
    likewise, if it is lower in some slot, in the first.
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
    for spare in list(chosen):
        left = targets
        for index in chosen:
            left &= -1 if index == spare else ~crossed[index]
        if not left:
            chosen = [index for index in chosen if index != spare]
    return chosen
