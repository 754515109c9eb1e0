"""A puzzle as it is printed: its clues as tiles and in a player's words, and its solution."""

from __future__ import annotations

from dataclasses import dataclass

from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._analysis.pencil_steps import walk_through
from gotfive_solver._analysis.steps import InSight, Narrowed
from gotfive_solver._design.difficulty import DIFFICULTY_NAMES, difficulty_of
from gotfive_solver._design.effort import effort_of, shortest_answers
from gotfive_solver._engines.counter import count_fitting, list_hands
from gotfive_solver._engines.knowledge import Knowledge
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import event_pointer
from gotfive_solver._game.view import View
from gotfive_solver._present.layout import RackLayout, rack_layout
from gotfive_solver._present.reasons import Reasons
from gotfive_solver._rules.clue_words import words_of
from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.deck import Deck, Hand
from gotfive_solver._text.message import figure, joined, listed, tr, tr_n

_ORDER = tr("Numbers rise from left to right.")


class NotSolved(InvalidInput):
    pass


@dataclass(frozen=True)
class Printable:
    deck: Deck
    title: str
    grade: str
    effort: int
    rack: RackLayout
    seen: list[int]
    """The tiles in sight that are no clue."""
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
    deck, asked = view.deck, {type(question) for question, _ in clues}
    keys = (words_of(kind).card_key for kind in view.rules.kinds.values() if kind in asked)
    clue_tiles = deck.set_of(question.tile for question, _ in clues)
    return Printable(
        deck=deck,
        title=" ".join((puzzle.note or "").split()),
        grade=DIFFICULTY_NAMES[difficulty_of(knowledge)],
        effort=effort_of(used),
        rack=rack_layout(view),
        seen=deck.numbers_in(deck.everything & ~knowledge.unseen & ~clue_tiles),
        clues=[words_of(q).on_card(q, answer, view.rack) for q, answer in clues],
        legend=[_ORDER, *filter(None, keys)],
        solution=list_hands(knowledge, 1)[0],
        steps=_steps(view, used),
    )


def _steps(view: View, used: Knowledge) -> list[str]:
    """The walkthrough on these answers, with its routine crossing off told in one sentence."""
    rack = used.rack
    left = listed(
        tr(
            "{colour} {numbers}",
            colour=colour_name(colour),
            numbers=joined(rack.deck.numbers_in(tiles & used.allowed)),
        )
        for colour, tiles in zip(rack.colours, rack.slots, strict=True)
    )
    start = tr("The tiles in sight leave {left}.", left=left)
    if routine := [
        fact
        for fact in used.answers
        if fact.question.is_mask or fact.allowed(rack) != rack.deck.everything
    ]:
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
    )
    steps = walk_through(view, used, tuple(tiles)).steps
    return [start, *(reasons.sentence(s) for s in steps if not isinstance(s, InSight | Narrowed))]
