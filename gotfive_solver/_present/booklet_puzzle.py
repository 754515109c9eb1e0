"""A puzzle as it is printed: its clues as tiles and in a player's words, and its solution."""

from __future__ import annotations

from typing import NamedTuple

from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._analysis.pencil_steps import walk_through
from gotfive_solver._analysis.steps import InSight, Narrowed, Refuted
from gotfive_solver._design.difficulty import DIFFICULTY_NAMES, difficulty_of
from gotfive_solver._design.effort import effort_of, shortest_answers
from gotfive_solver._engines.counter import count_fitting, list_hands
from gotfive_solver._engines.knowledge import Knowledge
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import event_pointer
from gotfive_solver._game.view import View
from gotfive_solver._present.layout import ClueTile, rack_layout
from gotfive_solver._present.printed_pieces import (
    Colour,
    Face,
    PrintedSheet,
    face,
    printed_colour,
    printed_sheet,
)
from gotfive_solver._present.reasons import Reasons
from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.questions import KINDS, Question, Value
from gotfive_solver._text.message import figure, joined, listed, tr, tr_n

_ORDER = tr("Numbers rise from left to right.")


class NotSolved(InvalidInput):
    """The clues leave more than one hand, so the game can't be printed as a puzzle."""


class PrintedClue(NamedTuple):
    """A clue in print: its tile, the short sign for its answer (if any), and the clue in words."""

    tile: Face
    sign: str
    words: str


class Explained(NamedTuple):
    """A kind of clue as the rules card explains it: an example, and what its signs mean."""

    example: PrintedClue
    signs: str


class Slot(NamedTuple):
    """One hidden tile of the rack: its colour, and the clues about it."""

    colour: Colour
    clues: list[PrintedClue]


class PrintedRack(NamedTuple):
    """The picture of a rack. `gaps` holds the clue tiles that stand between its hidden tiles."""

    gaps: list[list[Face]]
    slots: list[Slot]
    beside: list[PrintedClue]
    """The clues about the whole rack, such as a count."""
    worded: list[PrintedClue]
    """A user's own kinds of clue. No sign can tell their questions, so their words are printed."""


class Detail(NamedTuple):
    """One line under a step of the solution, with the CSS colour of the tiles that it is about."""

    words: str
    paint: str | None = None


class KeyStep(NamedTuple):
    """One step of the worked solution in the answer key."""

    words: str
    details: list[Detail]


class Printable(NamedTuple):
    """Everything that is printed for one puzzle, including its solution."""

    title: str
    grade: str
    effort: int
    rack: PrintedRack
    seen: list[Face]
    """The tiles in sight that are no clue."""
    clues: list[str]
    """The words of the clues that the rack only pictures."""
    legend: list[str]
    kinds: dict[str, Explained]
    sheet: PrintedSheet
    solution: list[Face]
    steps: list[KeyStep]


def printable(puzzle: Game, player: str | None = None) -> Printable:
    view, knowledge = consistent_view(puzzle, player, guesses=False)
    if (hands := count_fitting(knowledge)) > 1:
        raise NotSolved(
            tr("its clues leave {n} hands, so it can't be printed as a puzzle", n=figure(hands))
        )
    # A clue that is given twice is printed once.
    answers = dict.fromkeys((fact.question, fact.answer) for fact in knowledge.answers)
    clues = [ClueTile(question.tile, question, answer) for question, answer in answers]
    used = knowledge.with_answers_of(shortest_answers(knowledge))
    deck, of_kind = view.deck, {clue.question.kind: clue for clue in clues}
    examples = [of_kind[kind] for kind in view.rules.kinds if kind in of_kind]
    seen = deck.everything & ~knowledge.unseen & ~deck.set_of(clue.tile for clue in clues)
    keys = (clue.words.card_key for clue in examples if _is_pictured(clue.question))
    return Printable(
        title=" ".join((puzzle.note or "").split()),
        grade=DIFFICULTY_NAMES[difficulty_of(knowledge)],
        effort=effort_of(used),
        rack=_rack(view, clues),
        seen=[face(deck, number) for number in deck.numbers_in(seen)],
        clues=[_clue(view, clue).words for clue in clues if _is_pictured(clue.question)],
        legend=[_ORDER, *filter(None, keys)],
        kinds={clue.question.kind: _explained(view, clue) for clue in examples},
        sheet=printed_sheet(deck),
        solution=[face(deck, number) for number in list_hands(knowledge, 1)[0]],
        steps=_steps(view, used),
    )


def _is_pictured(question: Question) -> bool:
    return type(question) in KINDS.values()


def _clue(view: View, clue: ClueTile) -> PrintedClue:
    has_sign = _is_pictured(clue.question) and clue.question.answer_type is not Value.GAP
    return PrintedClue(
        face(view.deck, clue.tile),
        clue.words.card_sign(clue.answer) if has_sign else "",
        clue.words.on_card(clue.question, clue.answer, view.rack),
    )


def _explained(view: View, clue: ClueTile) -> Explained:
    example = _clue(view, clue)
    return Explained(example, clue.words.card_key if example.sign else "")


def _rack(view: View, clues: list[ClueTile]) -> PrintedRack:
    def pictured(clues: list[ClueTile]) -> list[PrintedClue]:
        rising = sorted(clues, key=lambda clue: clue.tile)
        return [_clue(view, clue) for clue in rising if _is_pictured(clue.question)]

    deck, layout = view.deck, rack_layout(view)
    return PrintedRack(
        [[face(deck, number) for number in gap] for gap in layout.gaps],
        [
            Slot(printed_colour(deck, colour), pictured(behind))
            for colour, behind in zip(layout.colours, layout.behind, strict=True)
        ],
        pictured(layout.beside),
        [_clue(view, clue) for clue in clues if not _is_pictured(clue.question)],
    )


def _steps(view: View, used: Knowledge) -> list[KeyStep]:
    """The walkthrough on these answers, with its routine crossing off told in one step."""
    rack = used.rack
    left = [
        Detail(
            tr(
                "{colour} {numbers}",
                colour=colour_name(colour),
                numbers=joined(rack.deck.numbers_in(tiles & used.allowed)),
            ),
            printed_colour(rack.deck, colour).paint,
        )
        for colour, tiles in zip(rack.colours, rack.slots, strict=True)
    ]
    start = tr("The tiles in sight leave:")
    if routine := [
        fact
        for fact in used.answers
        if fact.question.is_mask or fact.allowed(rack) != rack.deck.everything
    ]:
        start = tr_n(
            "The tiles in sight and the clue with {clues} leave:",
            "The tiles in sight and the clues with {clues} leave:",
            len(routine),
            clues=listed(fact.question.tile for fact in routine),
        )
    tiles = {fact.entry: fact.question.tile for fact in used.answers}
    reasons = Reasons(
        view,
        lambda event: tr("The clue with {tile}", tile=tiles[event_pointer(event - 1)]),
    )
    steps = [KeyStep(start, left)]
    for step in walk_through(view, used, tuple(tiles)).steps:
        if isinstance(step, Refuted):
            supposition, *consequences = reasons.refutation(step)
            steps.append(KeyStep(supposition, [Detail(words) for words in consequences]))
        elif not isinstance(step, InSight | Narrowed):
            steps.append(KeyStep(reasons.sentence(step), []))
    return steps
