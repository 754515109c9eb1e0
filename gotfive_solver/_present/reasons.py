"""Turning the steps of a deduction into sentences, for explanations, hints and answer keys."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from gotfive_solver._analysis.steps import (
    Bounded,
    Cause,
    EndOfColour,
    Excluded,
    HandOut,
    InSight,
    Moved,
    Narrowed,
    NoHandLeft,
    OneHand,
    OnlyHands,
    Order,
    Pencilled,
    Refuted,
    Remainder,
    Squeezed,
    Step,
    StillPossible,
    Supposed,
)
from gotfive_solver._engines.counting import Counted, Miscount
from gotfive_solver._engines.knowledge import Answered, Fact, Guessed, Visible
from gotfive_solver._engines.techniques import Trial
from gotfive_solver._game.record import event_index
from gotfive_solver._game.view import View
from gotfive_solver._game.wording import describe_entry
from gotfive_solver._present.counting_words import (
    counted_words,
    counting_words,
    miscount_words,
    remainder_words,
)
from gotfive_solver._rules.clue_words import words_of
from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.deck import TileSet
from gotfive_solver._rules.kind_words import Citation
from gotfive_solver._text.message import capitalised, joined, listed, percent, tr, tr_n


def _by_event(number: int) -> str:
    return tr("Event {event}", event=number)


def so(because: str, conclusion: str) -> str:
    return tr("{reason}, so {conclusion}.", reason=because, conclusion=conclusion)


@dataclass(frozen=True)
class Reasons:
    """Writes the sentence for each step of a deduction about one player's rack."""

    view: View
    source: Callable[[int], str] = _by_event
    """Names an event at the start of a sentence, given its number from 1: "Event 3" by default."""

    def sentence(self, step: Step) -> str:
        match step:
            case Bounded(cause, slot, bound, is_floor):
                values = {"colour": self._colour(slot), "limit": _limit(bound, is_floor)}
                return so(self.cause(cause, slot), tr("your {colour} tile is {limit}", **values))
            case Excluded(cause, number):
                colour = colour_name(self.view.deck.colour[number])
                verdict = tr("your {colour} tile can't be {number}", colour=colour, number=number)
                return so(self.cause(cause, self.view.rack.index_of(number)), verdict)
            case InSight(slot, seen, left):
                return tr(
                    "Cross off the {colour} tiles in sight ({seen}): that leaves {left}.",
                    colour=self._colour(slot),
                    seen=self._numbers(seen),
                    left=self._numbers(left),
                )
            case Narrowed(fact, dropped, left):
                rest = self._left(dropped, left)
                return tr("{reason}: that leaves {left}.", reason=self.cause(fact), left=rest)
            case Squeezed():
                return self._squeezed(step)
            case Remainder(quota):
                return remainder_words(quota, self.view.deck.rack_size)
            case Moved(move, left):
                return self._moved(move, left)
            case Refuted():
                return joined(self.refutation(step))
            case Supposed(number):
                return tr("Suppose that you have {number}.", number=number)
            case OnlyHands(hands):
                return tr(
                    "That leaves only {hands}.", hands=listed(map(joined, hands), either=True)
                )
            case HandOut(guess):
                return so(self.cause(guess), tr("that hand is out"))
            case OneHand(hand):
                return tr("One hand is left: {hand}.", hand=joined(hand))
            case StillPossible():
                return _still_possible(step)

    def _moved(self, move: Counted | Miscount | Trial, left: TileSet) -> str:
        if isinstance(move, Miscount):
            return miscount_words(move, self.view.rack)
        if isinstance(move, Counted):
            reason, rest = counted_words(move, self.view.rack), self._left(move.dropped, left)
            return tr("{reason}: that leaves {left}.", reason=reason, left=rest)
        if not left:
            return tr("{answers} No hand that is left agrees.", answers=self.causes(move.ties))
        return tr(
            "{answers} No hand that agrees has {dropped}: that leaves {left}.",
            answers=self.causes(move.ties),
            dropped=listed(self.view.deck.numbers_in(move.dropped), either=True),
            left=self._left(move.dropped, left),
        )

    def refutation(self, step: Refuted) -> list[str]:
        """The supposition, each of its consequences, and what to cross off."""
        verdict = tr(
            "So cross off {number}: that leaves {left}.",
            number=step.move.number,
            left=self._left(step.move.dropped, step.left),
        )
        return [*self._supposed(step), verdict]

    def supposition(self, step: Refuted, *, is_inside: bool = False) -> str:
        """From "Suppose" to the dead end."""
        return joined(self._supposed(step, is_inside))

    def _supposed(self, step: Refuted, is_inside: bool = False) -> list[str]:
        number = step.move.number
        values = {"colour": colour_name(self.view.deck.colour[number]), "number": number}
        start = tr("Suppose that {colour} is {number}.", **values)
        if is_inside:
            start = tr("Suppose also that {colour} is {number}.", **values)
        return [start, *map(self._consequence, step.steps)]

    def _consequence(self, step: Pencilled) -> str:
        """A step that holds only under a supposition, so it tells nobody to cross anything off."""
        if isinstance(step, Refuted):
            left = self._left(step.move.dropped, step.left)
            inside = joined(
                [self.supposition(step, is_inside=True), tr("That leaves {left}.", left=left)]
            )
            return joined(["(", inside, ")"], "")
        if isinstance(step, Moved):
            return self.sentence(step)
        if no_room := self._no_room(step):
            return no_room
        left = self._left(sum(found.dropped for found in step.squeezes), step.left)
        return tr("{reason}: that leaves {left}.", reason=self.crowding(step), left=left)

    def _no_room(self, step: Squeezed) -> str | None:
        slot = step.squeezes[-1].slot
        if self.view.rack.slots[slot] & step.left:
            return None
        return so(self.crowding(step), tr("{colour} has no number left", colour=self._colour(slot)))

    def causes(self, facts: Iterable[Fact]) -> str:
        """A sentence for each."""
        return joined(joined([self.cause(fact), "."], "") for fact in facts)

    def cause(self, cause: Cause, about: int | None = None) -> str:
        """The start of a sentence, with what links it to the slot that it is `about`."""
        match cause:
            case Answered(_, question, answer) if about is not None:
                cited = Citation(self.view.rack, "")
                link = words_of(question).link(question, answer, about + 1, cited)
                said = self._fact(cause)
                return tr("{reason}, and {link}", reason=said, link=link) if link else said
            case Order(slot, neighbour):
                values = {"colour": self._colour(slot), "other": self._colour(neighbour)}
                if slot < neighbour:
                    return capitalised(tr("{colour} stands before {other}", **values))
                return capitalised(tr("{colour} stands after {other}", **values))
            case EndOfColour(slot, tile, is_lowest):
                colour = self._colour(slot)
                if is_lowest:
                    return tr("The lowest {colour} tile is {tile}", colour=colour, tile=tile)
                return tr("The highest {colour} tile is {tile}", colour=colour, tile=tile)
            case Squeezed():
                return self.crowding(cause)
            case Counted():
                return counting_words(cause, self.view.rack)
            case NoHandLeft():
                return tr("No hand is left")
            case _:
                return self._fact(cause)

    def _fact(self, fact: Fact) -> str:
        if (index := event_index(fact.entry)) is None:
            return describe_entry(self.view, fact.entry)
        source = self.source(index + 1)
        match fact:
            case Visible():
                return tr("{source} showed {tile}", source=source, tile=fact.tile)
            case Guessed(correct=True):
                return tr("{source} rightly guessed {hand}", source=source, hand=joined(fact.hand))
            case Guessed():
                return tr("{source} wrongly guessed {hand}", source=source, hand=joined(fact.hand))
            case Answered():
                cited = Citation(self.view.rack, source)
                return words_of(fact.question).reason(fact.question, fact.answer, cited)

    def crowding(self, step: Squeezed) -> str:
        """Why a slot has no room, as the start of a sentence."""
        first, *others = step.squeezes
        order = self.cause(Order(first.slot, first.neighbour))
        if others:
            return order
        is_known = (self.view.rack.slots[first.neighbour] & step.left).bit_count() == 1
        limit = first.bound if is_known else _limit(first.bound, first.neighbour < first.slot)
        return tr("{order}, which is {limit}", order=order, limit=limit)

    def _squeezed(self, step: Squeezed) -> str:
        if no_room := self._no_room(step):
            return no_room
        first, *others = step.squeezes
        dropped = sum(found.dropped for found in step.squeezes)
        own = self._numbers(self.view.rack.slots[first.slot] & step.left)
        return tr(
            "{order}, so cross off {dropped}: that leaves {left}.",
            order=self.crowding(step),
            dropped=self._numbers(dropped),
            left=self._left(dropped, step.left) if others else own,
        )

    def _left(self, dropped: TileSet, left: TileSet) -> str:
        return listed(
            tr("{colour} {numbers}", colour=self._colour(slot), numbers=self._numbers(tiles & left))
            for slot, tiles in enumerate(self.view.rack.slots)
            if tiles & dropped
        )

    def _colour(self, slot: int) -> str:
        return colour_name(self.view.rack.colours[slot])

    def _numbers(self, tiles: TileSet) -> str:
        return joined(self.view.deck.numbers_in(tiles))


def _limit(number: int, is_floor: bool) -> str:
    if is_floor:
        return tr("at least {number}", number=number)
    return tr("at most {number}", number=number)


def _still_possible(step: StillPossible) -> str:
    if step.hands == step.of:
        return tr("{number} is certain: every hand that fits has it.", number=step.number)
    return tr_n(
        "{number} is still possible ({chance}): {n} hand has it, {example}.",
        "{number} is still possible ({chance}): {n} hands have it, such as {example}.",
        step.hands,
        number=step.number,
        chance=percent(step.hands, step.of),
        example=joined(step.example),
    )
