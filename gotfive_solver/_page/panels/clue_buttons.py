"""A clue's buttons, as they follow from the fields and the type of answer of each kind."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from gotfive_solver._game.event_dicts import event_to_dict
from gotfive_solver._game.record import Clue, Event
from gotfive_solver._page.board import Board
from gotfive_solver._rules.clue_words import words_of
from gotfive_solver._rules.kind_words import yes_or_no
from gotfive_solver._rules.questions import Answer, Question, Value, questions_of


class ClueButton(NamedTuple):
    label: str
    description: str
    event: dict[str, Any]
    """As a game file has it."""
    is_current: bool


class Column(NamedTuple):
    """One question, with a button for each answer, or one button if the answer is worked out."""

    slot: int | None
    description: str
    choices: list[ClueButton]


class ClueForm(NamedTuple):
    name: str
    prompt: str
    is_along_the_rack: bool
    """Whether the answers are the rack's gaps."""
    columns: list[Column]


def clue_forms(
    board: Board,
    player: str,
    tile: int,
    kinds: Iterable[type[Question]],
    *,
    is_worked_out: bool,
    current: Event | None,
) -> Iterator[ClueForm]:
    deck, colours = board.view.deck, board.colours_of(player)

    def choice(question: Question, answer: Answer | None) -> ClueButton:
        words = words_of(question)
        is_current = (
            isinstance(current, Clue)
            and (current.player, current.question) == (player, question)
            and answer in (None, current.answer)
        )
        event = event_to_dict(Clue(player, question, answer))
        if answer is None:
            return ClueButton(words.prompt(tile), words.asked(question, colours), event, is_current)
        label = yes_or_no(answer) if question.answer_type is Value.YES_OR_NO else str(answer)
        return ClueButton(label, words.answered(question, answer, colours), event, is_current)

    def column(question: Question) -> Column:
        slots = (
            getattr(question, key) for key, type in question.fields.items() if type is Value.SLOT
        )
        answers: Sequence[Answer | None] = [None] if is_worked_out else question.answers(deck)
        asked = words_of(question).asked(question, colours)
        return Column(next(slots, None), asked, [choice(question, answer) for answer in answers])

    for kind in kinds:
        words, is_gap = words_of(kind), kind.answer_type is Value.GAP and not is_worked_out
        columns = [column(question) for question in questions_of(kind, deck, tile)]
        if columns[0].choices:  # A kind of one's own lists no answers to tap.
            yield ClueForm(words.name, words.prompt(tile), is_gap, columns)
