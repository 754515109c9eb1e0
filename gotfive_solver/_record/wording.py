"""Entries of a record, in words."""

from __future__ import annotations

from collections.abc import Sequence

from gotfive_solver._record.colours import colour_name
from gotfive_solver._record.game import (
    Clue,
    Draw,
    Event,
    Game,
    Guess,
    Seen,
    answer_of,
    colour_order,
    event_index,
)
from gotfive_solver._record.node import place
from gotfive_solver._rules.deck import Deck
from gotfive_solver._rules.questions import Answer, Interval, Question
from gotfive_solver._text.message import joined, listed, tr, tr_n


def hands_left(count: int) -> str:
    return tr_n("{n} hand left", "{n} hands left", count)


def yes_or_no(answer: object) -> str:
    return tr("yes") if answer else tr("no")


def describe_tile(deck: Deck, tile: int) -> str:
    return tr_n(
        "{tile} ({colour}, {n} point)",
        "{tile} ({colour}, {n} points)",
        deck.points[tile],
        tile=tile,
        colour=colour_name(deck.colour[tile]),
    )


def describe_slot(colours: Sequence[str] | None, slot: int) -> str:
    if colours is None:
        return tr("slot {slot}", slot=slot)
    return tr("slot {slot} ({colour})", slot=slot, colour=colour_name(colours[slot - 1]))


def describe_gap(colours: Sequence[str] | None, gap: int) -> str:
    if colours is None:
        return tr("in gap {gap}", gap=gap)
    if gap == 0:
        return tr("before {colour} (gap 0)", colour=colour_name(colours[0]))
    if gap == len(colours):
        return tr("after {colour} (gap {gap})", colour=colour_name(colours[-1]), gap=gap)
    low, high = map(colour_name, colours[gap - 1 : gap + 1])
    return tr("between {low} and {high} (gap {gap})", low=low, high=high, gap=gap)


def describe_question(colours: Sequence[str] | None, question: Question) -> str:
    if isinstance(question, Interval):
        return tr("an interval with {tile}", tile=question.tile)
    slot = describe_slot(colours, question.slot)
    return tr("points with {tile} on {slot}", tile=question.tile, slot=slot)


def describe_answer(colours: Sequence[str] | None, question: Question, answer: Answer) -> str:
    if isinstance(question, Interval):
        return tr("{tile} stands {gap}", tile=question.tile, gap=describe_gap(colours, answer))
    slot = describe_slot(colours, question.slot)
    if answer:
        return tr("yes, {tile} has the same points as {slot}", tile=question.tile, slot=slot)
    return tr("no, {tile} has other points than {slot}", tile=question.tile, slot=slot)


def describe_event(game: Game, event: Event) -> str:
    name = event.player
    match event:
        case Draw():
            return tr("{name} draws {tile}", name=name, tile=describe_tile(game.deck, event.tile))
        case Clue():
            colours = colour_order(game, game.player(name))
            answer = describe_answer(colours, event.question, answer_of(game, event))
            return tr("{name}'s clue: {answer}", name=name, answer=answer)
        case Seen():
            return tr("seen: {tiles}", tiles=listed(event.tiles))
        case Guess():
            verdict = tr("right") if answer_of(game, event) else tr("wrong")
            return tr(
                "{name} guesses {tiles}: {verdict}",
                name=name,
                tiles=joined(sorted(event.tiles)),
                verdict=verdict,
            )


def describe_entry(game: Game, pointer: str) -> str:
    """An event, or a tile of the centre or of a rack."""
    if (index := event_index(pointer)) is not None:
        cause = describe_event(game, game.events[index])
        return tr("{place}: {cause}", place=place(pointer, with_key=False), cause=cause)
    _, key, *indices = pointer.split("/")
    if key == "centre":
        return tr("{tile} is in the centre", tile=game.centre[int(indices[0])])
    player = game.players[int(indices[0])]
    tile = (player.tiles or ())[int(indices[-1])]
    return tr("{tile} is in {name}'s rack", tile=tile, name=player.name)
