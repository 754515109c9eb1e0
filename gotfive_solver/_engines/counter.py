"""The counter: exact counts with no enumeration.

Facts only cross tiles off, and only "ascending" ties slots together. So one sweep up the
tiles counts the ways to fill the slots before each tile, and one sweep down the ways to fill
those after it. Python's integers keep this exact at any size.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import islice

from gotfive_solver._engines.engine import Finder, Tally
from gotfive_solver._engines.knowledge import Knowledge
from gotfive_solver._rules.deck import Hand, Rack, TileSet, ranks


def count(rack: Rack, allowed: TileSet) -> int:
    """The hands that can be made of the allowed tiles."""
    filled = [1] + [0] * len(rack.colours)
    index_by_rank = rack.index_by_rank
    for rank in ranks(allowed):
        index = index_by_rank[rank]
        filled[index + 1] += filled[index]
    return filled[-1]


def count_fitting(knowledge: Knowledge, within: TileSet = -1) -> int:
    """The hands that fit some knowledge, and use only the tiles `within`."""
    allowed = knowledge.allowed & within
    return count(knowledge.rack, allowed) - len(_wrong_hands(knowledge, allowed))


def _wrong_hands(knowledge: Knowledge, allowed: TileSet) -> list[Hand]:
    deck = knowledge.rack.deck
    return [hand for hand in knowledge.wrong_hands if not deck.set_of(hand) & ~allowed]


def tally(knowledge: Knowledge) -> Tally:
    rack = knowledge.rack
    size = len(rack.colours)
    tiles = [(rack.deck.numbers[r], rack.index_by_rank[r]) for r in ranks(knowledge.allowed)]
    through = {}
    from_low = [1] + [0] * size
    for number, index in tiles:
        through[number] = from_low[index]
        from_low[index + 1] += from_low[index]
    from_high = [0] * size + [1]
    for number, index in reversed(tiles):
        through[number] *= from_high[index + 1]
        from_high[index] += from_high[index + 1]
    wrong = _wrong_hands(knowledge, knowledge.allowed)
    for hand in wrong:
        for number in hand:
            through[number] -= 1
    return Tally(from_low[-1] - len(wrong), {n: hands for n, hands in through.items() if hands})


def hands_of(rack: Rack, allowed: TileSet) -> Iterator[Hand]:
    """The hands that can be made of the allowed tiles, ascending."""
    # Each slot keeps only the tiles below the next slot's highest, so no branch is a dead end.
    slots: list[TileSet] = []
    ceiling = rack.deck.everything
    for slot in reversed(rack.slots):
        if not (tiles := slot & allowed & ceiling):
            return
        slots.insert(0, tiles)
        ceiling = (1 << tiles.bit_length() - 1) - 1
    numbers = rack.deck.numbers

    def extend(start: Hand, floor: TileSet) -> Iterator[Hand]:
        for rank in ranks(slots[len(start)] & floor):
            hand = (*start, numbers[rank])
            if len(hand) == len(slots):
                yield hand
            else:
                yield from extend(hand, -2 << rank)

    yield from extend((), -1)


def fitting_hands(knowledge: Knowledge, within: TileSet = -1) -> Iterator[Hand]:
    hands = hands_of(knowledge.rack, knowledge.allowed & within)
    return (hand for hand in hands if hand not in knowledge.wrong_hands)


def list_hands(knowledge: Knowledge, limit: int) -> list[Hand]:
    return list(islice(fitting_hands(knowledge), limit))


def finder(knowledge: Knowledge) -> Finder:
    rack = knowledge.rack

    def find(
        entries: Collection[str], holding: int | None = None, other_than: Hand | None = None
    ) -> Hand | None:
        within = -1 if holding is None else rack.holding(holding)
        hands = fitting_hands(knowledge.only(entries), within)
        return next((hand for hand in hands if hand != other_than), None)

    return find
