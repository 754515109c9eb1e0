"""Short lessons on two ways to solve a puzzle, each with a worked example.

*Counting* uses a clue that says how many of your tiles have certain dots. *Supposing* tries a
number, and crosses it off if it leads to a dead end.
"""

from __future__ import annotations

from itertools import chain
from typing import Literal, NamedTuple, TypeAlias

from gotfive_solver._analysis.hints import MarkedSheet
from gotfive_solver._analysis.pencil_steps import pencilled
from gotfive_solver._analysis.steps import Moved, Refuted
from gotfive_solver._design.difficulty import Difficulty
from gotfive_solver._engines.counting import Counted
from gotfive_solver._engines.knowledge import Answered
from gotfive_solver._engines.techniques import Pencil
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Clue, Player
from gotfive_solver._game.view import View, view_of
from gotfive_solver._present.reasons import Reasons
from gotfive_solver._rules.clue_words import words_of
from gotfive_solver._rules.deck import BOXED
from gotfive_solver._rules.questions import Count
from gotfive_solver._text.languages import plainly
from gotfive_solver._text.message import tr

TechniqueName: TypeAlias = Literal["counting", "supposing"]


class TechniqueLesson(NamedTuple):
    """One lesson: the idea, an example sheet, and the `step` that crosses off `dropped`."""

    title: str
    idea: str
    setting: str
    """The sentences that introduce the example's clue and its sheet."""
    rows: list[list[int]]
    """The numbers left for each slot, on the boxed deck."""
    dropped: list[int]
    step: str


_LESSONS = {
    "counting": (
        tr("Counting"),
        tr(
            "A count says how many of your tiles have as many dots as its own tile, but not which. "
            "So see which colours can still have those dots, and which must."
        ),
        Answered("", Count(47), 3),
        [[1, 6], [7, 12], [18, 23], [34, 39], [40, 45]],
    ),
    "supposing": (
        tr("Supposing"),
        tr(
            "When nothing more can be crossed off, try a number. Follow the order and the counts "
            "from it. If you reach a dead end, that number is not yours."
        ),
        Answered("", Count(52), 1),
        [[1], [12], [18], [24, 29], [25, 30]],
    ),
}


def technique_lesson(name: TechniqueName) -> TechniqueLesson:
    """The step is the one that a hint would give, so the lesson can't drift from the hints."""
    title, idea, count, rows = _LESSONS[name]
    view = view_of(Game(BOXED, (Player("", BOXED.colours),), ""))
    rack, left = view.rack, BOXED.set_of(chain(*rows))
    move = next(Pencil(rack, [count]).moves(left))
    (step,) = pencilled(rack, left, [move])
    setting = tr(
        "An example. {count} These numbers are left, from the low end:",
        count=words_of(Count).on_card(count.question, count.answer, rack),
    )
    sentence = plainly(Reasons(view).sentence(step))
    return TechniqueLesson(title, idea, setting, rows, BOXED.numbers_in(move.dropped), sentence)


def techniques_for(view: View, grade: Difficulty | None = None) -> list[TechniqueName]:
    """The techniques that a player's clues call for. `grade` is the puzzle's, if it is one."""
    clues = (event for event in view.events if isinstance(event, Clue) and event.player == view.me)
    if not any(isinstance(clue.question, Count) for clue in clues):
        return []
    return ["counting", "supposing"] if grade == "fiendish" else ["counting"]


def technique_of(sheet: MarkedSheet) -> TechniqueName | None:
    """The technique that the next hint uses, if either."""
    match sheet.nudge and sheet.nudge.step:
        case Refuted():
            return "supposing"
        case Moved(Counted()):
            return "counting"
    return None
