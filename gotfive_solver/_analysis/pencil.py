"""Deductions written out as steps that a player can follow with a pencil."""

from __future__ import annotations

from collections.abc import Iterator

from gotfive_solver._engines.counter import hands_of
from gotfive_solver._engines.crossing import passes
from gotfive_solver._engines.knowledge import Answered, Fact, Guessed, Knowledge, Visible
from gotfive_solver._record.clue_words import describe_gap
from gotfive_solver._record.colours import colour_name
from gotfive_solver._record.record import event_index
from gotfive_solver._record.view import View
from gotfive_solver._record.wording import describe_entry
from gotfive_solver._rules.deck import Rack, TileSet
from gotfive_solver._rules.questions import Interval
from gotfive_solver._text.message import capitalised, joined, listed, tr, tr_n


def reason(view: View, fact: Fact) -> str:
    """A fact as the start of a sentence."""
    index = event_index(fact.entry)
    if index is None:
        return describe_entry(view, fact.entry)
    event, colours = index + 1, view.rack.colours
    if isinstance(fact, Visible):
        return tr("Event {event} showed {tile}", event=event, tile=fact.tile)
    if isinstance(fact, Guessed):
        hand = joined(fact.hand)
        if fact.correct:
            return tr("Event {event} rightly guessed {hand}", event=event, hand=hand)
        return tr("Event {event} wrongly guessed {hand}", event=event, hand=hand)
    question = fact.question
    if isinstance(question, Interval):
        gap = describe_gap(colours, fact.answer)
        return tr("Event {event} put {tile} {gap}", event=event, tile=question.tile, gap=gap)
    points = tr_n("{n} point", "{n} points", view.deck.points[question.tile])
    colour = colour_name(colours[question.slot - 1])
    values = {"event": event, "colour": colour, "points": points, "tile": question.tile}
    if fact.answer:
        return tr("Event {event} says that your {colour} tile has {points}, like {tile}", **values)
    return tr(
        "Event {event} says that your {colour} tile doesn't have {points}, unlike {tile}", **values
    )


def order_reason(rack: Rack, slot: int, neighbour: int) -> str:
    colour, other = colour_name(rack.colours[slot]), colour_name(rack.colours[neighbour])
    if slot < neighbour:
        return capitalised(tr("{colour} stands before {other}", colour=colour, other=other))
    return capitalised(tr("{colour} stands after {other}", colour=colour, other=other))


def so(because: str, conclusion: str) -> str:
    return tr("{reason}, so {conclusion}.", reason=because, conclusion=conclusion)


def crossing_off(view: View, knowledge: Knowledge, suppose: int | None = None) -> Iterator[str]:
    """Cross off tiles, then answers, then what the order leaves no room for, then guesses."""
    rack, deck = view.rack, view.deck
    allowed = knowledge.unseen
    for colour, tiles in zip(rack.colours, rack.slots, strict=True):
        if tiles & ~allowed:
            yield tr(
                "Cross off the {colour} tiles in sight ({seen}): that leaves {left}.",
                colour=colour_name(colour),
                seen=_numbers(rack, tiles & ~allowed),
                left=_numbers(rack, tiles & allowed),
            )
    for fact in knowledge.facts:
        if isinstance(fact, Answered | Guessed) and (dropped := allowed & ~fact.allowed(rack)):
            allowed &= ~dropped
            left = [
                joined([colour_name(colour), _numbers(rack, tiles & allowed)])
                for colour, tiles in zip(rack.colours, rack.slots, strict=True)
                if tiles & dropped
            ]
            yield tr("{reason}: that leaves {left}.", reason=reason(view, fact), left=listed(left))
    if suppose is not None:
        allowed &= ~rack.slots[rack.index_of(suppose)] | deck.only(suppose)
        yield tr("Suppose that you have {number}.", number=suppose)
    yield from _squeezing(rack, allowed)
    if knowledge.wrong_hands:
        hands = list(hands_of(rack, allowed))
        yield tr("That leaves only {hands}.", hands=listed(map(joined, hands), either=True))
        for fact in knowledge.facts:
            if isinstance(fact, Guessed) and not fact.correct and fact.hand in hands:
                yield so(reason(view, fact), tr("that hand is out"))


def _squeezing(rack: Rack, allowed: TileSet) -> Iterator[str]:
    for squeezes in passes(rack, allowed):
        for slot, neighbour, bound, dropped in squeezes:
            allowed &= ~dropped
            limit = at_most(bound) if slot < neighbour else at_least(bound)
            yield tr(
                "{order}, which is {limit}, so cross off {dropped}: that leaves {left}.",
                order=order_reason(rack, slot, neighbour),
                limit=limit,
                dropped=_numbers(rack, dropped),
                left=_numbers(rack, rack.slots[slot] & allowed),
            )


def at_most(number: int) -> str:
    return tr("at most {number}", number=number)


def at_least(number: int) -> str:
    return tr("at least {number}", number=number)


def _numbers(rack: Rack, tiles: TileSet) -> str:
    return joined(rack.deck.numbers_in(tiles))
