"""The kinds of question that a player can ask with a tile.

Every kind must be able to give its answer for a hand. Most built-in kinds can do more: each of
their answers simply crosses some tiles off. We call the tiles that are left a *mask*. With masks,
hands can be counted without being listed.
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
    """The base of every kind of clue. Derive from it to invent a kind of your own.

    Your class must be a frozen dataclass that sets `kind` and defines `answer`. For a question
    about one of the player's tiles, add the field `slot: int`, which counts from 1. To play with
    the kind, give its class to `Rules(clues=...)`.

    Args:
        tile: The number on the tile that is used to ask.

    Attributes:
        tile: The number on the tile that is used to ask.
        kind: The name of the kind, in files and rules. It is one lower-case word, set on the class.
        asks: The question in words, set on the class. It is optional, and may use `{tile}` and
            `{slot}`. For two languages, give a dict with the keys `"en"` and `"fr"`.

    Examples:
        >>> from dataclasses import dataclass
        >>> from gotfive_solver import Question, Rules
        >>> @dataclass(frozen=True)
        ... class Near(Question):
        ...     kind = "near"
        ...     asks = "How many of my tiles are within 10 of {tile}?"
        ...
        ...     def answer(self, deck, hand):
        ...         return sum(abs(number - self.tile) <= 10 for number in hand)
        >>> Rules(clues=["interval", Near])
        Rules(clues='interval+near')
    """

    kind: ClassVar[str]
    """The event's `type` in the file."""
    asks: ClassVar[str | Mapping[str, str] | None] = None
    """The words of a user's own question, or a dict of them by language."""
    answer_key: ClassVar[str] = "answer"
    answer_type: ClassVar[Value] = Value.ANY
    fields: ClassVar[Mapping[str, Value]] = {}
    """The fields other than `tile`, in the order in which they are typed."""
    is_mask: ClassVar[bool] = False
    needs_points: ClassVar[bool] = False

    tile: int

    def __init_subclass__(cls) -> None:
        if "slot" in cls.__annotations__:
            cls.fields = {"slot": Value.SLOT}

    @abstractmethod
    def answer(self, deck: Deck, hand: Hand) -> Answer:
        """Give the answer that a player with this hand would get.

        Args:
            deck: The game's deck.
            hand: The player's numbers, from the lowest.

        Returns:
            True or False, or a whole number.
        """

    def answers(self, deck: Deck) -> Sequence[Answer]:
        return self.answer_type.choices(deck.rack_size)

    def allowed(self, rack: Rack, answer: Answer) -> TileSet:
        # The tiles that an answer leaves possible. A kind with no mask crosses none off here, so
        # its answer must also be tried on each hand.
        return rack.deck.everything

    def mirrored(self, answer: Answer, rack_size: int) -> tuple[Question, Answer]:
        # The clue as it would be recorded by someone who counts from the rack's other end.
        slots = {key: rack_size + 1 - getattr(self, key) for key in self.fields}
        return replace(self, **slots), answer

    def to_dict(self) -> dict[str, int | str]:
        fields = {key: getattr(self, key) for key in self.fields}
        return {"type": self.kind, "tile": self.tile, **fields}


def checked_answer(question: Question, deck: Deck, hand: Hand) -> Answer:
    """A question's answer, as a plain bool or int. A user's own kind may return anything."""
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
    """What an answer says: which slots hold a picked tile, and which don't. Slots count from 0."""

    picked: slice
    others: slice


class MaskQuestion(Question):
    """A question that picks out some tiles of the deck, and asks which slots hold one of them.

    For example, `Interval(30)` picks the tiles below 30. The answer 2 says that the first two slots
    hold a picked tile, and that the other slots don't.
    """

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
    """A yes-or-no question: does one slot, counted from 1, hold one of the picked tiles?"""

    answer_key = "match"
    answer_type = Value.YES_OR_NO

    slot: int

    def verdict(self, answer: Answer) -> Verdict:
        asked, none = slice(self.slot - 1, self.slot), slice(0)
        return Verdict(asked, none) if answer else Verdict(none, asked)


class Interval(MaskQuestion):
    """The question "Where does this tile stand?", which is one of the two in the box.

    The answer is the gap: how many of the player's tiles are lower than this one.

    Args:
        tile: The number on the tile that is used to ask. It is an attribute too.
    """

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
    """The question "Same dots as this tile?", which is one of the two in the box.

    It is asked about one of the player's tiles. The answer is True or False. Each argument is an
    attribute too.

    Args:
        tile: The number on the tile that is used to ask.
        slot: Which of the player's tiles is compared, from 1 at the low end.
    """

    kind = "points"
    needs_points = True

    def answer(self, deck: Deck, hand: Hand) -> Answer:
        return deck.points[hand[self.slot - 1]] == deck.points[self.tile]

    def picked(self, deck: Deck) -> TileSet:
        return deck.of_points[deck.points[self.tile]]


class Higher(SlotQuestion):
    """The question "Is my tile higher than this one?", which needs a house rule.

    The answer is True or False. Each argument is an attribute too.

    Args:
        tile: The number on the tile that is used to ask.
        slot: Which of the player's tiles is compared, from 1 at the low end.
    """

    kind = "higher"

    def answer(self, deck: Deck, hand: Hand) -> Answer:
        return hand[self.slot - 1] > self.tile

    def picked(self, deck: Deck) -> TileSet:
        return deck.above(self.tile)


class Count(Question):
    """The question "How many of my tiles have the same dots as this one?".

    It needs a house rule. The answer is a whole number.

    Args:
        tile: The number on the tile that is used to ask. It is an attribute too.
    """

    kind = "count"
    answer_key = "count"
    answer_type = Value.COUNT
    needs_points = True

    def answer(self, deck: Deck, hand: Hand) -> Answer:
        return [deck.points[number] for number in hand].count(deck.points[self.tile])

    def allowed(self, rack: Rack, answer: Answer) -> TileSet:
        # Only a count of none, or of the whole rack, says anything about single slots.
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
