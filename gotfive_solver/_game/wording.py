"""Events and other entries of a record, as sentences."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from gotfive_solver._game.record import (
    Clue,
    Draw,
    Event,
    Guess,
    Pass,
    Pool,
    Record,
    Seen,
    answer_of,
    colour_order,
    event_index,
    true_answer,
)
from gotfive_solver._rules.clue_words import words_of
from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.deck import Deck
from gotfive_solver._rules.kind_words import Colours
from gotfive_solver._rules.questions import Answer, Question
from gotfive_solver._text.message import joined, listed, remembered, tr, tr_n
from gotfive_solver._text.pronouns import is_you


def spoken_names(names: Iterable[str]) -> list[str]:
    """Translates an unnamed player's "You", which is saved in the language the game began in."""
    return [tr("You") if is_you(name) else name for name in names]


def hands_left(count: int) -> str:
    return tr_n("{n} hand left", "{n} hands left", count)


def describe_tile(deck: Deck, tile: int) -> str:
    return _tile_words(tile, deck.colour[tile], deck.points[tile] if deck.has_points else None)


@lru_cache(maxsize=1024)
def _tile_words(tile: int, colour: str, points: int | None) -> str:
    name = colour_name(colour)
    if points is None:
        return joined([tile, joined(["(", name, ")"], "")])
    words = tr_n(
        "{tile} ({colour}, {n} dot)",
        "{tile} ({colour}, {n} dots)",
        points,
        tile=tile,
        colour=name,
    )
    return remembered(words)


def describe_question(colours: Colours, question: Question) -> str:
    return words_of(question).asked(question, colours)


def describe_answer(colours: Colours, question: Question, answer: Answer) -> str:
    return words_of(question).answered(question, answer, colours)


def describe_event(game: Record, event: Event) -> str:
    name = event.player
    match event:
        case Draw():
            return tr("{name} draws {tile}", name=name, tile=describe_tile(game.deck, event.tile))
        case Clue():
            colours = colour_order(game, game.player(name))
            # A transcript is checked only at its end, so a prompt may meet a clue with no answer.
            if event.answer is None and true_answer(game, event) is None:
                return describe_question(colours, event.question)
            answer = describe_answer(colours, event.question, answer_of(game, event))
            return tr("{name}'s clue: {answer}", name=name, answer=answer)
        case Seen():
            return tr("seen: {tiles}", tiles=listed(event.tiles))
        case Pool():
            return tr("the pool is {tiles}", tiles=listed(event.tiles) or tr("empty"))
        case Pass():
            return tr("{name} makes no last guess", name=name)
        case Guess(tiles=()):
            if event.answer:
                return tr("{name} guesses right", name=name)
            return tr("{name} guesses wrong", name=name)
        case Guess():
            verdict = tr("right") if answer_of(game, event) else tr("wrong")
            return tr(
                "{name} guesses {tiles}: {verdict}",
                name=name,
                tiles=joined(sorted(event.tiles)),
                verdict=verdict,
            )


def describe_entry(game: Record, pointer: str) -> str:
    """An event, or a tile of the centre or of a rack."""
    if (index := event_index(pointer)) is not None:
        return tr("event {n}: {event}", n=index + 1, event=describe_event(game, game.events[index]))
    _, key, *indices = pointer.split("/")
    if key == "centre":
        return tr("{tile} is in the centre", tile=game.centre[int(indices[0])])
    player = game.players[int(indices[0])]
    tile = (player.tiles or ())[int(indices[-1])]
    return tr("{tile} is in {name}'s rack", tile=tile, name=player.name)
