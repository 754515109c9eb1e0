"""How each kind of clue is typed and spoken of."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.deck import Rack
from gotfive_solver._rules.questions import Answer, Count, Higher, Interval, Points, Question
from gotfive_solver._text.message import tr, tr_n

Colours: TypeAlias = Sequence[str] | None
"""A rack's order, if it is recorded."""
Asked = TypeVar("Asked", bound=Question)


def yes_or_no(answer: object) -> str:
    return tr("yes") if answer else tr("no")


def describe_slot(colours: Colours, slot: int) -> str:
    if colours is None:
        return tr("slot {slot}", slot=slot)
    return tr("slot {slot} ({colour})", slot=slot, colour=colour_name(colours[slot - 1]))


def gap_by_colours(colours: Sequence[str], gap: int) -> str:
    if gap == 0:
        return tr("before {colour}", colour=colour_name(colours[0]))
    if gap == len(colours):
        return tr("after {colour}", colour=colour_name(colours[-1]))
    low, high = map(colour_name, colours[gap - 1 : gap + 1])
    return tr("between {low} and {high}", low=low, high=high)


def describe_gap(colours: Colours, gap: int) -> str:
    if colours is None:
        return tr("in gap {gap}", gap=gap)
    return tr("{where} (gap {gap})", where=gap_by_colours(colours, gap), gap=gap)


@dataclass(frozen=True)
class Citation:
    """How a clue is brought into an argument about a rack."""

    rack: Rack
    source: str
    """The sentence's subject: "Event 3", or "Clue 3"."""
    is_plain: bool = False
    """For a reader who has never seen gaps numbered."""

    def colour(self, slot: int) -> str:
        return colour_name(self.rack.colours[slot - 1])

    def gap(self, gap: int) -> str:
        return (gap_by_colours if self.is_plain else describe_gap)(self.rack.colours, gap)


class ClueWords(ABC, Generic[Asked]):
    verbs: tuple[str, ...]
    """What starts its line: the English word, the French word, then other spellings."""
    usage: str
    """How its line is typed."""
    name: str

    @abstractmethod
    def prompt(self, tile: int) -> str:
        """The question as a player puts it to the table."""

    @abstractmethod
    def asked(self, question: Asked, colours: Colours) -> str:
        """The question as a thing to ask for."""

    @abstractmethod
    def answered(self, question: Asked, answer: Answer, colours: Colours) -> str: ...

    @abstractmethod
    def reason(self, question: Asked, answer: Answer, cited: Citation) -> str:
        """The answer as the start of a sentence."""

    def link(self, question: Asked, answer: Answer, slot: int, cited: Citation) -> str | None:
        """What joins `reason` to a slot that it doesn't name."""
        return None

    def tag(self, answer: Answer) -> str:
        """A word under the clue's tile, where it stands behind a slot."""
        return yes_or_no(answer)


CLUE_WORDS: dict[str, ClueWords[Any]] = {}
Words = TypeVar("Words", bound=type[ClueWords[Any]])


def words_for(kind: type[Question]) -> Callable[[Words], Words]:
    def register(words: Words) -> Words:
        CLUE_WORDS[kind.kind] = words()
        return words

    return register


def words_of(kind: Question | type[Question]) -> ClueWords[Any]:
    return CLUE_WORDS.get(kind.kind) or _OwnWords(kind.kind)


@words_for(Interval)
class _IntervalWords(ClueWords[Interval]):
    verbs = ("interval", "intervalle", "i", "sort", "classer", "tri")
    usage = tr("an interval is `i TILE GAP`, such as `i 30 2` or `i 30 pink<blue`")
    name = tr("Interval")

    def prompt(self, tile: int) -> str:
        return tr("Where does {tile} stand?", tile=tile)

    def asked(self, question: Interval, colours: Colours) -> str:
        return tr("an interval with {tile}", tile=question.tile)

    def answered(self, question: Interval, answer: Answer, colours: Colours) -> str:
        return tr("{tile} stands {gap}", tile=question.tile, gap=describe_gap(colours, answer))

    def reason(self, question: Interval, answer: Answer, cited: Citation) -> str:
        gap = cited.gap(answer)
        return tr("{source} put {tile} {gap}", source=cited.source, tile=question.tile, gap=gap)

    def link(self, question: Interval, answer: Answer, slot: int, cited: Citation) -> str | None:
        if slot < answer:
            values = {"colour": cited.colour(slot), "other": cited.colour(answer)}
            return tr("{colour} stands before {other}", **values)
        if slot > answer + 1:
            values = {"colour": cited.colour(slot), "other": cited.colour(answer + 1)}
            return tr("{colour} stands after {other}", **values)
        return None


@words_for(Points)
class _PointsWords(ClueWords[Points]):
    verbs = ("points", "points", "p", "point", "compare", "comparer", "dots")
    usage = tr("a points clue is `p TILE SLOT y/n`, such as `p 12 3 y` or `p 12 blue n`")
    name = tr("Points")

    def prompt(self, tile: int) -> str:
        return tr("The same points as {tile}?", tile=tile)

    def asked(self, question: Points, colours: Colours) -> str:
        slot = describe_slot(colours, question.slot)
        return tr("points with {tile} on {slot}", tile=question.tile, slot=slot)

    def answered(self, question: Points, answer: Answer, colours: Colours) -> str:
        values = {"tile": question.tile, "slot": describe_slot(colours, question.slot)}
        if answer:
            return tr("yes, {tile} has the same points as {slot}", **values)
        return tr("no, {tile} doesn't have the same points as {slot}", **values)

    def reason(self, question: Points, answer: Answer, cited: Citation) -> str:
        values = {
            "source": cited.source,
            "colour": cited.colour(question.slot),
            "points": tr_n("{n} point", "{n} points", cited.rack.deck.points[question.tile]),
            "tile": question.tile,
        }
        if answer:
            return tr("{source} says that your {colour} tile has {points}, like {tile}", **values)
        return tr(
            "{source} says that your {colour} tile doesn't have {points}, unlike {tile}", **values
        )


@words_for(Higher)
class _HigherWords(ClueWords[Higher]):
    verbs = ("higher", "supérieur", "superieur", "sup")
    usage = tr("a higher clue is `higher TILE SLOT y/n`, such as `higher 30 pink y`")
    name = tr("Higher")

    def prompt(self, tile: int) -> str:
        return tr("Higher than {tile}?", tile=tile)

    def asked(self, question: Higher, colours: Colours) -> str:
        slot = describe_slot(colours, question.slot)
        return tr("higher or lower with {tile} on {slot}", tile=question.tile, slot=slot)

    def answered(self, question: Higher, answer: Answer, colours: Colours) -> str:
        values = {"tile": question.tile, "slot": describe_slot(colours, question.slot)}
        if answer:
            return tr("yes, {slot} is higher than {tile}", **values)
        return tr("no, {slot} is lower than {tile}", **values)

    def reason(self, question: Higher, answer: Answer, cited: Citation) -> str:
        colour = cited.colour(question.slot)
        values = {"source": cited.source, "colour": colour, "tile": question.tile}
        if answer:
            return tr("{source} says that your {colour} tile is higher than {tile}", **values)
        return tr("{source} says that your {colour} tile is lower than {tile}", **values)

    def tag(self, answer: Answer) -> str:
        return tr("higher") if answer else tr("lower")


@words_for(Count)
class _CountWords(ClueWords[Count]):
    verbs = ("count", "combien", "compte", "compter")
    usage = tr("a count is `count TILE NUMBER`, such as `count 12 2`")
    name = tr("Count")

    def prompt(self, tile: int) -> str:
        return tr("How many have the same points as {tile}?", tile=tile)

    def asked(self, question: Count, colours: Colours) -> str:
        return tr("a count with {tile}", tile=question.tile)

    def answered(self, question: Count, answer: Answer, colours: Colours) -> str:
        return tr_n(
            "{n} tile has the same points as {tile}",
            "{n} tiles have the same points as {tile}",
            answer,
            tile=question.tile,
        )

    def reason(self, question: Count, answer: Answer, cited: Citation) -> str:
        return tr_n(
            "{source} says that exactly {n} of your tiles has {points}, like {tile}",
            "{source} says that exactly {n} of your tiles have {points}, like {tile}",
            answer,
            source=cited.source,
            points=tr_n("{n} point", "{n} points", cited.rack.deck.points[question.tile]),
            tile=question.tile,
        )

    def tag(self, answer: Answer) -> str:
        return str(answer)


class _OwnWords(ClueWords[Question]):
    """A user's kind is spoken of by its name."""

    def __init__(self, name: str) -> None:
        self.name, self.verbs = name, (name,)
        self.usage = tr("that clue is `{kind} TILE ANSWER`", kind=name)

    def prompt(self, tile: int) -> str:
        return tr("{kind} with {tile}", kind=self.name, tile=tile)

    def asked(self, question: Question, colours: Colours) -> str:
        if (slot := getattr(question, "slot", None)) is None:
            return self.prompt(question.tile)
        asked, where = self.prompt(question.tile), describe_slot(colours, slot)
        return tr("{question} on {slot}", question=asked, slot=where)

    def answered(self, question: Question, answer: Answer, colours: Colours) -> str:
        asked = self.asked(question, colours)
        return tr("{question} gives {answer}", question=asked, answer=self.tag(answer))

    def reason(self, question: Question, answer: Answer, cited: Citation) -> str:
        answered = self.answered(question, answer, cited.rack.colours)
        return tr("{source} says that {answered}", source=cited.source, answered=answered)

    def tag(self, answer: Answer) -> str:
        return yes_or_no(answer) if isinstance(answer, bool) else str(answer)
