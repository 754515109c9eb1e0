"""A puzzle as it is printed: its clues as tiles and in a player's words, and its solution."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._analysis.steps import InSight, Narrowed
from gotfive_solver._analysis.walkthrough import walk_through
from gotfive_solver._design.difficulty import DIFFICULTY_NAMES, difficulty_of
from gotfive_solver._design.effort import effort_of, shortest_answers
from gotfive_solver._engines.counter import count_fitting, list_hands
from gotfive_solver._engines.knowledge import Knowledge
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import event_pointer
from gotfive_solver._game.view import View
from gotfive_solver._game.wording import describe_answer
from gotfive_solver._present.reasons import Reasons
from gotfive_solver._rules.clue_words import words_of
from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.deck import Deck, Hand, Rack
from gotfive_solver._rules.questions import Answer, Count, Higher, Interval, Points, Question
from gotfive_solver._text.message import capitalised, figure, joined, listed, tr, tr_n

_ORDER = tr("Numbers rise from left to right.")
_LEGEND = {
    Points: tr("= same dots, ≠ other dots."),
    Higher: tr("▲ yours is higher, ▼ lower."),
    Count: tr("\u00d7 how many of yours have its dots."),
}


class NotSolved(InvalidInput):
    pass


class Tagged(NamedTuple):
    tile: int
    sign: str


class Picture(NamedTuple):
    """The clue tiles as they would lie on the table."""

    gaps: list[list[int]]
    under: list[list[Tagged]]
    """For each slot."""
    beside: list[Tagged]
    """Clues about the whole rack."""
    seen: list[int]


@dataclass(frozen=True)
class Printable:
    deck: Deck
    colours: tuple[str, ...]
    title: str
    grade: str
    effort: int
    picture: Picture
    clues: list[str]
    legend: list[str]
    solution: Hand
    steps: list[str]


def printable(puzzle: Game, player: str | None = None) -> Printable:
    view, knowledge = consistent_view(puzzle, player, guesses=False)
    if (hands := count_fitting(knowledge)) > 1:
        raise NotSolved(
            tr("its clues leave {n} hands, so it can't be printed as a puzzle", n=figure(hands))
        )
    # A clue that is given twice is printed once.
    clues = list(dict.fromkeys((fact.question, fact.answer) for fact in knowledge.answers))
    used = knowledge.with_answers_of(shortest_answers(knowledge))
    kinds = {type(question) for question, _ in clues}
    return Printable(
        deck=view.deck,
        colours=view.rack.colours,
        title=" ".join((puzzle.note or "").split()),
        grade=DIFFICULTY_NAMES[difficulty_of(knowledge)],
        effort=effort_of(used),
        picture=_picture(knowledge, clues),
        clues=[_sentence(view.rack, *clue) for clue in clues],
        legend=[_ORDER, *(words for kind, words in _LEGEND.items() if kind in kinds)],
        solution=list_hands(knowledge, 1)[0],
        steps=_steps(view, used),
    )


def _picture(knowledge: Knowledge, clues: list[tuple[Question, Answer]]) -> Picture:
    deck = knowledge.rack.deck
    clue_tiles = deck.set_of(question.tile for question, _ in clues)
    seen = list(deck.numbers_in(deck.everything & ~knowledge.unseen & ~clue_tiles))
    size = deck.rack_size
    picture = Picture([[] for _ in range(size + 1)], [[] for _ in range(size)], [], seen)
    for question, answer in sorted(clues, key=lambda clue: clue[0].tile):
        match question:
            case Interval(tile):
                picture.gaps[answer].append(tile)
            case Points(tile, slot):
                picture.under[slot - 1].append(Tagged(tile, "=" if answer else "≠"))
            case Higher(tile, slot):
                picture.under[slot - 1].append(Tagged(tile, "▲" if answer else "▼"))
            case Count(tile):
                picture.beside.append(Tagged(tile, f"\u00d7{answer}"))
            case _:
                picture.beside.append(Tagged(question.tile, words_of(question).tag(answer)))
    return picture


def _sentence(rack: Rack, question: Question, answer: Answer) -> str:
    tile, colours = question.tile, [colour_name(colour) for colour in rack.colours]
    dots = tr_n("{n} dot", "{n} dots", rack.deck.points[tile])
    match question:
        case Interval() if answer == 0:
            return tr("{tile} is lower than all your tiles.", tile=tile)
        case Interval() if answer == len(colours):
            return tr("{tile} is higher than all your tiles.", tile=tile)
        case Interval():
            low, high = colours[answer - 1 : answer + 1]
            return tr(
                "{tile} is between your {low} and {high} tiles.", tile=tile, low=low, high=high
            )
        case Points(slot=slot):
            values = {"colour": colours[slot - 1], "dots": dots, "tile": tile}
            if answer:
                return tr("Your {colour} tile has {dots}, like {tile}.", **values)
            return tr("Your {colour} tile doesn't have {dots}, as {tile} does.", **values)
        case Higher(slot=slot):
            values = {"colour": colours[slot - 1], "tile": tile}
            if answer:
                return tr("Your {colour} tile is higher than {tile}.", **values)
            return tr("Your {colour} tile is lower than {tile}.", **values)
        case Count() if answer == 0:
            return tr("None of your tiles has {dots}, as {tile} does.", dots=dots, tile=tile)
        case Count():
            return tr_n(
                "Exactly {n} of your tiles has {dots}, like {tile}.",
                "Exactly {n} of your tiles have {dots}, like {tile}.",
                answer,
                dots=dots,
                tile=tile,
            )
    return joined([capitalised(describe_answer(rack.colours, question, answer)), "."], "")


def _steps(view: View, used: Knowledge) -> list[str]:
    """The walkthrough on these answers, with its routine crossing off told in one sentence."""
    rack = used.rack
    left = listed(
        joined([colour_name(colour), *rack.deck.numbers_in(tiles & used.allowed)])
        for colour, tiles in zip(rack.colours, rack.slots, strict=True)
    )
    start = tr("The tiles in sight leave {left}.", left=left)
    if routine := [fact for fact in used.answers if fact.question.is_mask]:
        start = tr_n(
            "The tiles in sight and the clue with {clues} leave {left}.",
            "The tiles in sight and the clues with {clues} leave {left}.",
            len(routine),
            clues=listed(fact.question.tile for fact in routine),
            left=left,
        )
    tiles = {fact.entry: fact.question.tile for fact in used.answers}
    reasons = Reasons(
        view,
        lambda event: tr("The clue with {tile}", tile=tiles[event_pointer(event - 1)]),
        is_plain=True,
    )
    steps = walk_through(view, used, tuple(tiles)).steps
    return [start, *(reasons.sentence(s) for s in steps if not isinstance(s, InSight | Narrowed))]
