"""The questions that a tile can be spent on.

All that a kind of question must give is its answer for a hand. Most built-in kinds also have a
*mask*: each answer only crosses tiles off, which lets the counters skip listing the hands.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from itertools import product
from typing import ClassVar, NamedTuple, TypeAlias

from gotfive_solver._errors import InvalidInput
from gotfive_solver._rules.deck import Deck, Hand, Rack, TileSet
from gotfive_solver._text.message import quoted, tr

Answer: TypeAlias = int | bool


class Value(Enum):
    """The types of a question's fields, and of its answer."""

    GAP = "gap"
    SLOT = "slot"
    YES_OR_NO = "yes or no"
    COUNT = "count"
    ANY = "any"
    """A bool or an int: which ones occur is known only by trying hands."""

    def choices(self, rack_size: int) -> Sequence[Answer]:
        if self is Value.YES_OR_NO:
            return (True, False)
        return () if self is Value.ANY else range(self is Value.SLOT, rack_size + 1)


@dataclass(frozen=True)
class Question(ABC):
    """The base of every kind of clue. A kind gives its `kind` and `answer`, and may add `slot`."""

    kind: ClassVar[str]
    """The event's `type` in the file."""
    asks: ClassVar[str | Mapping[str, str] | None] = None
    """A kind of one's own, in words or in each language. It may use `{tile}` and `{slot}`."""
    answer_key: ClassVar[str] = "answer"
    answer_type: ClassVar[Value] = Value.ANY
    fields: ClassVar[Mapping[str, Value]] = {}
    """Those beside `tile`, in the order in which they are typed."""
    is_mask: ClassVar[bool] = False
    needs_points: ClassVar[bool] = False

    tile: int

    def __init_subclass__(cls) -> None:
        if "slot" in cls.__annotations__:
            cls.fields = {"slot": Value.SLOT}

    @abstractmethod
    def answer(self, deck: Deck, hand: Hand) -> Answer:
        """What the table would say, for a rack of these ascending numbers."""

    def answers(self, deck: Deck) -> Sequence[Answer]:
        return self.answer_type.choices(deck.rack_size)

    def allowed(self, rack: Rack, answer: Answer) -> TileSet:
        """The tiles that an answer leaves. Without a mask that is all, and says too little."""
        return rack.deck.everything

    def mirrored(self, answer: Answer, rack_size: int) -> tuple[Question, Answer]:
        """The clue as it would be recorded by someone who counts from the rack's other end."""
        slots = {key: rack_size + 1 - getattr(self, key) for key in self.fields}
        return replace(self, **slots), answer

    def to_dict(self) -> dict[str, int | str]:
        fields = {key: getattr(self, key) for key in self.fields}
        return {"type": self.kind, "tile": self.tile, **fields}


def checked_answer(question: Question, deck: Deck, hand: Hand) -> Answer:
    """A kind of one's own may answer with numpy's types, or by mistake with anything."""
    answer: object = question.answer(deck, hand)
    if not isinstance(answer, int) and hasattr(answer, "item"):
        answer = answer.item()
    if isinstance(answer, int):
        return answer
    raise InvalidInput(
        tr(
            "the kind {kind} must answer with a bool or an int, not {found}",
            kind=quoted(question.kind),
            found=quoted(answer),
        )
    )


class Verdict(NamedTuple):
    """What an answer says: the slots, from 0, that hold a picked tile, and those that don't."""

    picked: slice
    others: slice


class MaskQuestion(Question):
    """It picks some tiles of the deck, and its answer says which slots hold one of them."""

    is_mask = True

    @abstractmethod
    def picked(self, deck: Deck) -> TileSet:
        """The tiles that it is about, which may depend on `tile` and on no other field."""

    @abstractmethod
    def verdict(self, answer: Answer) -> Verdict: ...

    def allowed(self, rack: Rack, answer: Answer) -> TileSet:
        picked, (inside, outside) = self.picked(rack.deck), self.verdict(answer)
        crossed = sum(rack.slots[inside]) & ~picked | sum(rack.slots[outside]) & picked
        return rack.deck.everything & ~crossed


@dataclass(frozen=True)
class SlotQuestion(MaskQuestion):
    """Is the tile in one slot, counted from 1, picked?"""

    answer_key = "match"
    answer_type = Value.YES_OR_NO

    slot: int

    def verdict(self, answer: Answer) -> Verdict:
        asked, none = slice(self.slot - 1, self.slot), slice(0)
        return Verdict(asked, none) if answer else Verdict(none, asked)


class Interval(MaskQuestion):
    """A tile is stood in the gap of the player's rack where its number belongs."""

    kind = "interval"
    answer_key = "gap"
    answer_type = Value.GAP

    def answer(self, deck: Deck, hand: Hand) -> Answer:
        return sum(number < self.tile for number in hand)

    def picked(self, deck: Deck) -> TileSet:
        return deck.below(self.tile)

    def verdict(self, answer: Answer) -> Verdict:
        return Verdict(slice(answer), slice(answer, None))

    def mirrored(self, answer: Answer, rack_size: int) -> tuple[Question, Answer]:
        return self, rack_size - answer

    def allowed(self, rack: Rack, answer: Answer) -> TileSet:
        # The tile stands in the gap, so neither neighbour is that tile.
        return super().allowed(rack, answer) & ~rack.deck.only(self.tile)


class Points(SlotQuestion):
    """Has this tile as many points as the player's tile in a slot?"""

    kind = "points"
    needs_points = True

    def answer(self, deck: Deck, hand: Hand) -> Answer:
        return deck.points[hand[self.slot - 1]] == deck.points[self.tile]

    def picked(self, deck: Deck) -> TileSet:
        return deck.of_points[deck.points[self.tile]]


class Higher(SlotQuestion):
    """Is the player's tile in a slot higher than this one?"""

    kind = "higher"

    def answer(self, deck: Deck, hand: Hand) -> Answer:
        return hand[self.slot - 1] > self.tile

    def picked(self, deck: Deck) -> TileSet:
        return deck.above(self.tile)


class Count(Question):
    """How many of the player's tiles have as many points as this one?"""

    kind = "count"
    answer_key = "count"
    answer_type = Value.COUNT
    needs_points = True

    def answer(self, deck: Deck, hand: Hand) -> Answer:
        return [deck.points[number] for number in hand].count(deck.points[self.tile])

    def allowed(self, rack: Rack, answer: Answer) -> TileSet:
        """Only a count of none, or of the whole rack, says anything about single slots."""
        deck = rack.deck
        alike = deck.of_points[deck.points[self.tile]]
        return {0: deck.everything & ~alike, deck.rack_size: alike}.get(answer, deck.everything)


KINDS: Mapping[str, type[Question]] = {k.kind: k for k in (Interval, Points, Higher, Count)}
"""The built-in kinds, which every game can read. Its rules say which of them may be asked."""

# `Rules.clues` holds these classes, and the repr of a class names its module.
for _kind in KINDS.values():
    _kind.__module__ = "gotfive_solver"


def questions_of(kind: type[Question], deck: Deck, tile: int) -> list[Question]:
    choices = (value.choices(deck.rack_size) for value in kind.fields.values())
    return [kind(tile, *values) for values in product(*choices)]
