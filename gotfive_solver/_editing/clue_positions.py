"""Renumbering the slots and gaps in a player's clues when their rack was recorded wrongly.

The rack may have been counted from the wrong end, or its colours entered in the wrong order. A clue
that was entered by colour must then move with that colour.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gotfive_solver._editing.value_changes import Change
from gotfive_solver._game.record import Clue, Record, event_pointer
from gotfive_solver._rules.questions import Answer, Value


class Given(NamedTuple):
    """One recorded value of a clue, such as its slot or its answer, with its key and type."""

    key: str
    type: Value
    value: Answer


def values_of(clue: Clue) -> Iterator[Given]:
    question = clue.question
    if clue.answer is not None:
        yield Given(question.answer_key, question.answer_type, clue.answer)
    yield from (Given(key, type, getattr(question, key)) for key, type in question.fields.items())


def mirror_image(clue: Clue, rack_size: int) -> dict[str, Answer]:
    """Each of a clue's values, as it would be counted from the rack's other end."""
    question, answer = clue.question.mirrored(clue.answer or 0, rack_size)
    return {given.key: given.value for given in values_of(Clue(clue.player, question, answer))}


def _moved(game: Record, move: Callable[[Clue, Given], Answer]) -> tuple[Change, ...]:
    return tuple(
        Change(f"{event_pointer(index)}/{given.key}", new)
        for index, clue in enumerate(game.events)
        if isinstance(clue, Clue) and clue.player == game.me
        for given in values_of(clue)
        if (new := move(clue, given)) != given.value
    )


def mirrored(game: Record) -> tuple[Change, ...]:
    """The changes that count each slot and gap in the clues of `me` from the other end."""
    return _moved(game, lambda clue, given: mirror_image(clue, game.deck.rack_size)[given.key])


def by_colour(game: Record, old: Sequence[str], new: Sequence[str]) -> tuple[Change, ...]:
    """The changes that keep the clues of `me` with their colours when the order is corrected.

    A gap follows its two colours if they still stand side by side, and otherwise stays.
    """
    if len(old) > 1 and tuple(new) == tuple(reversed(old)):
        return mirrored(game)

    def move(clue: Clue, given: Given) -> Answer:
        _, type, value = given
        if type is Value.SLOT:
            return new.index(old[value - 1]) + 1
        if type is Value.GAP and 0 < value < len(old):
            low, high = sorted(new.index(colour) for colour in old[value - 1 : value + 1])
            return high if high == low + 1 else value
        return value

    return _moved(game, move)
