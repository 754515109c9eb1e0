"""The questions that a tile can be spent on.

A kind of question picks out some tiles of the deck. Its base class, which fixes its fields and its
type of answer, says how the answer depends on which of the rack's tiles are among them. The file,
the counters, the repairs, the lines and the buttons all follow from those two.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import product
from typing import ClassVar, NamedTuple, TypeAlias, TypeVar

from gotfive_solver._rules.deck import Deck, Hand, Rack, TileSet

Answer: TypeAlias = int | bool


class Value(Enum):
    """The types of a question's fields, and of its answer."""

    GAP = "gap"
    SLOT = "slot"
    YES_OR_NO = "yes or no"

    def choices(self, rack_size: int) -> Sequence[Answer]:
        if self is Value.YES_OR_NO:
            return (True, False)
        return range(self is Value.SLOT, rack_size + 1)

    def mirrored(self, value: Answer, rack_size: int) -> Answer:
        """The value as it is counted from the rack's other end."""
        return value if self is Value.YES_OR_NO else rack_size + (self is Value.SLOT) - value


class Verdict(NamedTuple):
    """What an answer says: the slots, from 0, that hold a picked tile, and those that don't."""

    picked: slice
    others: slice


@dataclass(frozen=True)
class Question(ABC):
    kind: ClassVar[str]
    """The event's `type` in the file."""
    answer_key: ClassVar[str]
    answer_type: ClassVar[Value]
    fields: ClassVar[Mapping[str, Value]] = {}
    """Those beside `tile`, in the order in which they are typed."""
    since_version: ClassVar[int] = 1

    tile: int

    @abstractmethod
    def picked(self, deck: Deck) -> TileSet:
        """The tiles that it is about, which may depend on `tile` and on no other field."""

    @abstractmethod
    def answer(self, deck: Deck, hand: Hand) -> Answer: ...

    @abstractmethod
    def verdict(self, answer: Answer) -> Verdict: ...

    def answers(self, deck: Deck) -> Sequence[Answer]:
        return self.answer_type.choices(deck.rack_size)

    def allowed(self, rack: Rack, answer: Answer) -> TileSet:
        """The tiles that an answer leaves."""
        picked, (inside, outside) = self.picked(rack.deck), self.verdict(answer)
        crossed = sum(rack.slots[inside]) & ~picked | sum(rack.slots[outside]) & picked
        return rack.deck.everything & ~crossed

    def to_dict(self) -> dict[str, int | str]:
        fields = {key: getattr(self, key) for key in self.fields}
        return {"type": self.kind, "tile": self.tile, **fields}


@dataclass(frozen=True)
class GapQuestion(Question):
    """How many of the rack's tiles are picked? It must pick all the tiles up to some number."""

    answer_type = Value.GAP

    def answer(self, deck: Deck, hand: Hand) -> Answer:
        return (self.picked(deck) & deck.set_of(hand)).bit_count()

    def verdict(self, answer: Answer) -> Verdict:
        return Verdict(slice(answer), slice(answer, None))

    def allowed(self, rack: Rack, answer: Answer) -> TileSet:
        # The tile stands in the gap, so neither neighbour is that tile.
        return super().allowed(rack, answer) & ~rack.deck.only(self.tile)


@dataclass(frozen=True)
class SlotQuestion(Question):
    """Is the tile in one slot, counted from 1, picked?"""

    answer_type = Value.YES_OR_NO
    fields: ClassVar[Mapping[str, Value]] = {"slot": Value.SLOT}

    slot: int

    def answer(self, deck: Deck, hand: Hand) -> Answer:
        return bool(self.picked(deck) & deck.only(hand[self.slot - 1]))

    def verdict(self, answer: Answer) -> Verdict:
        asked, none = slice(self.slot - 1, self.slot), slice(0)
        return Verdict(asked, none) if answer else Verdict(none, asked)


KINDS: dict[str, type[Question]] = {}
Kind = TypeVar("Kind", bound=type[Question])


def kind_of_clue(kind: Kind) -> Kind:
    KINDS[kind.kind] = kind
    return kind


@kind_of_clue
class Interval(GapQuestion):
    """A tile is stood in the gap of the player's rack where its number belongs."""

    kind = "interval"
    answer_key = "gap"

    def picked(self, deck: Deck) -> TileSet:
        return deck.below(self.tile)


@kind_of_clue
class Points(SlotQuestion):
    """Has this tile as many points as the player's tile in a slot?"""

    kind = "points"
    answer_key = "match"

    def picked(self, deck: Deck) -> TileSet:
        return deck.of_points[deck.points[self.tile]]


def questions_of(kind: type[Question], deck: Deck, tile: int) -> list[Question]:
    choices = (value.choices(deck.rack_size) for value in kind.fields.values())
    return [kind(tile, *values) for values in product(*choices)]


def questions_on(deck: Deck, tile: int) -> list[Question]:
    """Every way to spend a tile."""
    return [question for kind in KINDS.values() for question in questions_of(kind, deck, tile)]
