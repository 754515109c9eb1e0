"""The wording of each built-in kind of clue: how it is typed, described and marked on a rack.

Each kind has a subclass of `ClueWords`, which explains the members.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.deck import Rack
from gotfive_solver._rules.kind_words import (
    Citation,
    ClueWords,
    Colours,
    describe_dots,
    describe_gap,
    describe_slot,
)
from gotfive_solver._rules.own_words import OwnWords
from gotfive_solver._rules.questions import Answer, Count, Higher, Interval, Points, Question
from gotfive_solver._text.message import tr, tr_n

CLUE_WORDS: dict[str, ClueWords[Any]] = {}
Words = TypeVar("Words", bound=type[ClueWords[Any]])


def words_for(kind: type[Question]) -> Callable[[Words], Words]:
    def register(words: Words) -> Words:
        CLUE_WORDS[kind.kind] = words(kind)
        return words

    return register


def words_of(kind: Question | type[Question]) -> ClueWords[Any]:
    default = ClueWords if kind.asks is None else OwnWords
    return CLUE_WORDS.get(kind.kind) or default(kind if isinstance(kind, type) else type(kind))


def _dots(rack: Rack, tile: int) -> str:
    return tr_n("{n} dot", "{n} dots", rack.deck.points[tile])


@words_for(Interval)
class _IntervalWords(ClueWords[Interval]):
    verbs = ("interval", "intervalle", "i", "sort", "classer", "tri")
    usage = tr("an interval is `i TILE GAP`, such as `i 30 2` or `i 30 pink<blue`")
    name, form, example = tr("Interval"), tr("i TILE"), "i 30 2"
    help_answered = (
        tr("i 30 2 | i 30 pink<blue"),
        tr("your interval clue: 30 has 2 of your tiles below it"),
    )
    help_asked = (tr("i 30"), tr("ask where the pool's 30 stands among your tiles"))
    about = tr("An interval clue tells you where that number stands among your tiles.")
    rack_key = (
        "22",
        tr("Between two tiles: those on its left are lower, those on its right higher."),
    )

    def prompt(self, tile: int) -> str:
        return tr("Where does {tile} stand?", tile=tile)

    def asked(self, question: Interval, colours: Colours) -> str:
        return tr("an interval with {tile}", tile=question.tile)

    def answered(self, question: Interval, answer: Answer, colours: Colours) -> str:
        return tr("{tile} stands {gap}", tile=question.tile, gap=describe_gap(colours, answer))

    def reason(self, question: Interval, answer: Answer, cited: Citation) -> str:
        gap = describe_gap(cited.rack.colours, answer)
        return tr("{source} put {tile} {gap}", source=cited.source, tile=question.tile, gap=gap)

    def link(self, question: Interval, answer: Answer, slot: int, cited: Citation) -> str | None:
        if slot < answer:
            values = {"colour": cited.colour(slot), "other": cited.colour(answer)}
            return tr("{colour} stands before {other}", **values)
        if slot > answer + 1:
            values = {"colour": cited.colour(slot), "other": cited.colour(answer + 1)}
            return tr("{colour} stands after {other}", **values)
        return None

    def on_card(self, question: Interval, answer: Answer, rack: Rack) -> str:
        tile = question.tile
        if answer == 0:
            return tr("{tile} is lower than all your tiles.", tile=tile)
        if answer == len(rack.colours):
            return tr("{tile} is higher than all your tiles.", tile=tile)
        low, high = map(colour_name, rack.colours[answer - 1 : answer + 1])
        return tr("{tile} is between your {low} and {high} tiles.", tile=tile, low=low, high=high)


@words_for(Points)
class _PointsWords(ClueWords[Points]):
    verbs = ("points", "points", "p", "point", "compare", "comparer", "dots")
    usage = tr("a points clue is `p TILE SLOT y/n`, such as `p 12 3 y` or `p 12 blue n`")
    name, form, example = tr("Points"), tr("p TILE COLOUR"), tr("p 12 3 y")
    help_answered = (
        tr("p 12 3 y | p 12 blue y"),
        tr("your points clue: 12 matches slot 3 (`n` if not)"),
    )
    help_asked = (tr("p 12 blue"), tr("ask whether your blue tile has as many dots as 12"))
    about = tr("A points clue tells you whether one of your tiles has as many dots.")
    rack_key = ("22••✓", tr("Under a tile: it has as many dots (✓), or it hasn't (✕)."))
    card_key = tr("= same dots, ≠ other dots.")

    def prompt(self, tile: int) -> str:
        return tr("Same dots as {tile}?", tile=tile)

    def asked(self, question: Points, colours: Colours) -> str:
        slot = describe_slot(colours, question.slot)
        return tr("points with {tile} on {slot}", tile=question.tile, slot=slot)

    def answered(self, question: Points, answer: Answer, colours: Colours) -> str:
        values = {"tile": question.tile, "slot": describe_slot(colours, question.slot)}
        if answer:
            return tr("yes, {tile} has the same dots as {slot}", **values)
        return tr("no, {tile} doesn't have the same dots as {slot}", **values)

    def reason(self, question: Points, answer: Answer, cited: Citation) -> str:
        values = {
            "source": cited.source,
            "colour": cited.colour(question.slot),
            "points": describe_dots(cited.rack.deck.points[question.tile]),
            "tile": question.tile,
        }
        if answer:
            return tr("{source} says that your {colour} tile has {points}, like {tile}", **values)
        return tr(
            "{source} says that your {colour} tile doesn't have {points}, unlike {tile}", **values
        )

    def on_card(self, question: Points, answer: Answer, rack: Rack) -> str:
        colour = colour_name(rack.colours[question.slot - 1])
        values = {"colour": colour, "dots": _dots(rack, question.tile), "tile": question.tile}
        if answer:
            return tr("Your {colour} tile has {dots}, like {tile}.", **values)
        return tr("Your {colour} tile doesn't have {dots}, unlike {tile}.", **values)

    def card_sign(self, answer: Answer) -> str:
        return "=" if answer else "≠"


@words_for(Higher)
class _HigherWords(ClueWords[Higher]):
    verbs = ("higher", "supérieur", "superieur", "sup")
    usage = tr("a higher clue is `higher TILE SLOT y/n`, such as `higher 30 pink y`")
    name, form, example = tr("Higher"), tr("higher TILE COLOUR"), tr("higher 30 pink y")
    help_answered = (example, tr("your pink tile is higher than 30 (`n` if not)"))
    help_asked = (tr("higher 30 pink"), tr("ask whether your pink tile is higher than 30"))
    about = tr("A higher clue tells you whether one of your tiles is above that number.")
    rack_key = ("22↑", tr("Under a tile: it is higher (↑), or lower (↓)."))
    card_key = tr("▲ yours is higher, ▼ lower.")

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

    def on_card(self, question: Higher, answer: Answer, rack: Rack) -> str:
        values = {"colour": colour_name(rack.colours[question.slot - 1]), "tile": question.tile}
        if answer:
            return tr("Your {colour} tile is higher than {tile}.", **values)
        return tr("Your {colour} tile is lower than {tile}.", **values)

    def rack_sign(self, answer: Answer) -> str:
        return "↑" if answer else "↓"

    def card_sign(self, answer: Answer) -> str:
        return "▲" if answer else "▼"


@words_for(Count)
class _CountWords(ClueWords[Count]):
    verbs = ("count", "combien", "compte", "compter")
    usage = tr("a count is `count TILE NUMBER`, such as `count 12 2`")
    name, form, example = tr("Count"), tr("count TILE"), tr("count 12 2")
    help_answered = (example, tr("2 of your tiles have as many dots as 12"))
    help_asked = (tr("count 12"), tr("ask how many of your tiles have as many dots as 12"))
    about = tr("A count clue tells you how many of your tiles have as many dots.")
    rack_key = ("22••(3)", tr("At the end: how many of your tiles have as many dots."))
    card_key = tr("\u00d7 how many of yours have its dots.")

    def prompt(self, tile: int) -> str:
        return tr("How many have the same dots as {tile}?", tile=tile)

    def asked(self, question: Count, colours: Colours) -> str:
        return tr("a count with {tile}", tile=question.tile)

    def answered(self, question: Count, answer: Answer, colours: Colours) -> str:
        return tr_n(
            "{n} tile has the same dots as {tile}",
            "{n} tiles have the same dots as {tile}",
            answer,
            tile=question.tile,
        )

    def reason(self, question: Count, answer: Answer, cited: Citation) -> str:
        points = describe_dots(cited.rack.deck.points[question.tile])
        values = {"source": cited.source, "points": points, "tile": question.tile}
        if answer == 0:
            return tr("{source} says that none of your tiles has {points}, unlike {tile}", **values)
        return tr_n(
            "{source} says that exactly {n} of your tiles has {points}, like {tile}",
            "{source} says that exactly {n} of your tiles have {points}, like {tile}",
            answer,
            **values,
        )

    def on_card(self, question: Count, answer: Answer, rack: Rack) -> str:
        values = {"dots": _dots(rack, question.tile), "tile": question.tile}
        if answer == 0:
            return tr("None of your tiles has {dots}, unlike {tile}.", **values)
        return tr_n(
            "Exactly {n} of your tiles has {dots}, like {tile}.",
            "Exactly {n} of your tiles have {dots}, like {tile}.",
            answer,
            **values,
        )

    def rack_sign(self, answer: Answer) -> str:
        return f"({answer})"  # A times sign would look like the cross for "no".

    def card_sign(self, answer: Answer) -> str:
        return f"\u00d7{answer}"
