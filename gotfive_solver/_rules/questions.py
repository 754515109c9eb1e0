"""The questions that a tile can be spent on.

Each kind says what a hand answers, and which tiles an answer leaves in each slot.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from gotfive_solver._rules.deck import Deck, Hand, Rack, TileSet

Answer: TypeAlias = int | bool


@dataclass(frozen=True, slots=True)
class Interval:
    """In which gap does this tile stand? The answer counts the rack's lower tiles."""

    kind: ClassVar[str] = "interval"
    answer_key: ClassVar[str] = "gap"

    tile: int

    def answer(self, deck: Deck, hand: Hand) -> Answer:
        return bisect_left(hand, self.tile)

    def answers(self, deck: Deck) -> Sequence[Answer]:
        return range(deck.rack_size + 1)

    def allowed(self, rack: Rack, answer: Answer) -> TileSet:
        lower_slots = sum(rack.slots[:answer])
        deck = rack.deck
        return deck.below(self.tile) & lower_slots | deck.above(self.tile) & ~lower_slots

    def to_dict(self) -> dict[str, int | str]:
        return {"type": self.kind, "tile": self.tile}


@dataclass(frozen=True, slots=True)
class Points:
    """Has this tile as many points as the one in a slot, counted from 1?"""

    kind: ClassVar[str] = "points"
    answer_key: ClassVar[str] = "match"

    tile: int
    slot: int

    def answer(self, deck: Deck, hand: Hand) -> Answer:
        return deck.points[hand[self.slot - 1]] == deck.points[self.tile]

    def answers(self, deck: Deck) -> Sequence[Answer]:
        return (True, False)

    def allowed(self, rack: Rack, answer: Answer) -> TileSet:
        deck = rack.deck
        alike = deck.of_points[deck.points[self.tile]]
        return deck.everything & ~(rack.slots[self.slot - 1] & (~alike if answer else alike))

    def to_dict(self) -> dict[str, int | str]:
        return {"type": self.kind, "tile": self.tile, "slot": self.slot}


Question: TypeAlias = Interval | Points


def questions_on(deck: Deck, tile: int) -> list[Question]:
    """Every way to spend a tile."""
    return [Interval(tile), *(Points(tile, slot) for slot in range(1, deck.rack_size + 1))]
