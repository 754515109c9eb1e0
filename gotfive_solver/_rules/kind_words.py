"""The base class for the wording of a kind of clue, and words for dots, slots and gaps.

A *slot* is a tile's place in a rack, counted from 1. A *gap* is a place between tiles, from 0.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.deck import Rack
from gotfive_solver._rules.questions import Answer, Question, Value
from gotfive_solver._text.message import capitalised, joined, tr, tr_n

Colours: TypeAlias = Sequence[str] | None
"""A rack's order, if it is recorded."""
Asked = TypeVar("Asked", bound=Question)


def yes_or_no(answer: object) -> str:
    return tr("yes") if answer else tr("no")


def describe_dots(points: int) -> str:
    """A number of dots, spelt out so that it stands apart from the tiles' numbers."""
    spelt = {1: tr("one dot"), 2: tr("two dots"), 3: tr("three dots")}
    return spelt.get(points) or tr_n("{n} dot", "{n} dots", points)


def describe_slot(colours: Colours, slot: int) -> str:
    if colours is None:
        return tr("slot {slot}", slot=slot)
    return tr("slot {slot} ({colour})", slot=slot, colour=colour_name(colours[slot - 1]))


def describe_gap(colours: Colours, gap: int) -> str:
    if colours is None:
        return tr("in gap {gap}", gap=gap)
    if gap == 0:
        where = tr("before {colour}", colour=colour_name(colours[0]))
    elif gap == len(colours):
        where = tr("after {colour}", colour=colour_name(colours[-1]))
    else:
        low, high = map(colour_name, colours[gap - 1 : gap + 1])
        where = tr("between {low} and {high}", low=low, high=high)
    return tr("{where} (gap {gap})", where=where, gap=gap)


@dataclass(frozen=True)
class Citation:
    """What a sentence of an explanation needs to cite a clue: the rack, and the clue's label."""

    rack: Rack
    source: str
    """The sentence's subject: "Event 3", or "Clue 3"."""

    def colour(self, slot: int) -> str:
        return colour_name(self.rack.colours[slot - 1])


class ClueWords(Generic[Asked]):
    """How one kind of clue is typed, described, and marked on a rack or a printed card.

    The defaults use only the kind's name, so a kind with no subclass still works in the terminal
    and on the page.
    """

    verbs: tuple[str, ...] = ()
    """The words that start its typed line: the English, the French, then other spellings."""
    name = ""
    usage = ""
    """How its line is typed, for an error."""
    form = ""
    """Its line with no answer, for a prompt: `p TILE COLOUR`."""
    example = ""
    """A whole line."""
    help_answered: tuple[str, ...] = ()
    """For `help`: a line with its answer, and what it means."""
    help_asked: tuple[str, ...] = ()
    """For `help` in a practice game, where the program answers: a line, and what it means."""
    about = ""
    """A sentence for someone who has never played."""
    rack_key: tuple[str, ...] = ()
    """An example of its tile on the page's rack, and what that means."""
    card_key = ""
    """What its signs mean on a printed card."""

    def __init__(self, kind: type[Question]) -> None:
        name, has_slot = kind.kind, "slot" in kind.fields
        line = joined([name, 30, *[2] * has_slot])
        self.name, self.verbs = self.name or name, self.verbs or (name, name)
        self.form = self.form or joined([name, tr("TILE"), *[tr("COLOUR")] * has_slot])
        self.usage = self.usage or tr("that clue is `{form} ANSWER`", form=self.form)
        answer = tr("yes") if kind.answer_type is Value.YES_OR_NO else 1
        self.example = self.example or joined([line, answer])
        self.help_answered = self.help_answered or (self.example, tr("your clue, and its answer"))
        self.help_asked = self.help_asked or (line, tr("ask that with the pool's 30"))

    def prompt(self, tile: int) -> str:
        """The question as a player puts it to the table."""
        return tr("{kind} with {tile}", kind=self.name, tile=tile)

    def asked(self, question: Asked, colours: Colours) -> str:
        """The question as a noun phrase, such as "an interval with 30"."""
        if (slot := getattr(question, "slot", None)) is None:
            return self.prompt(question.tile)
        asked, where = self.prompt(question.tile), describe_slot(colours, slot)
        return tr("{question} on {slot}", question=asked, slot=where)

    def answered(self, question: Asked, answer: Answer, colours: Colours) -> str:
        asked = self.asked(question, colours)
        return tr("{question} gives {answer}", question=asked, answer=self.tag(answer))

    def reason(self, question: Asked, answer: Answer, cited: Citation) -> str:
        """The answer as the start of a sentence."""
        answered = self.answered(question, answer, cited.rack.colours)
        return tr("{source} says that {answered}", source=cited.source, answered=answered)

    def link(self, question: Asked, answer: Answer, slot: int, cited: Citation) -> str | None:
        """Why the clue affects a slot that `reason` doesn't name: "green stands before pink"."""
        return None

    def on_card(self, question: Asked, answer: Answer, rack: Rack) -> str:
        """The answer as a sentence for a printed puzzle."""
        return joined([capitalised(self.answered(question, answer, rack.colours)), "."], "")

    def tag(self, answer: Answer) -> str:
        """A word beside the clue's tile."""
        return yes_or_no(answer) if isinstance(answer, bool) else str(answer)

    def rack_sign(self, answer: Answer) -> str:
        """A character or two beside the tile, on the page's rack."""
        return ("✓" if answer else "✕") if isinstance(answer, bool) else f"={answer}"

    def card_sign(self, answer: Answer) -> str:
        return self.tag(answer)
