"""The layout of a player's sheet, a rack and a table of text, for the terminal, page and print."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from gotfive_solver._analysis.possible import Deduction, Mark
from gotfive_solver._game.mentions import mentions
from gotfive_solver._game.record import Clue, answer_of
from gotfive_solver._game.view import View
from gotfive_solver._rules.clue_words import words_of
from gotfive_solver._rules.deck import Deck
from gotfive_solver._rules.kind_words import ClueWords
from gotfive_solver._rules.questions import Answer, Question, Value
from gotfive_solver._text.message import listed, percent, tr, tr_n

MARK_NAMES = {
    Mark.SEEN: tr("seen"),
    Mark.RULED_OUT: tr("ruled out"),
    Mark.POSSIBLE: tr("possible"),
    Mark.CERTAIN: tr("certain"),
}


@dataclass(frozen=True)
class Cell:
    """One number on the sheet. `share` is its chance from 0 to 1, and `chance` is that as text."""

    number: int
    mark: Mark = Mark.POSSIBLE
    share: float = 0
    chance: str = ""
    is_supposed: bool = False
    """Whether the mark holds only under the supposition that the player is trying."""


@dataclass(frozen=True)
class Sheet:
    """A player's sheet of all the numbers, with a row for each colour.

    `points` has the dots that head each column, or None where the column's tiles differ.
    """

    points: list[int | None]
    rows: dict[str, list[Cell]]


class ClueTile(NamedTuple):
    """An answered clue, as its tile lies beside a rack."""

    tile: int
    question: Question
    answer: Answer

    @property
    def words(self) -> ClueWords[Question]:
        return words_of(self.question)


class RackLayout(NamedTuple):
    """The clue tiles as they stand: in the gaps, and behind the slots."""

    colours: tuple[str, ...]
    gaps: list[list[int]]
    behind: list[list[ClueTile]]
    beside: list[ClueTile]
    """The clues about the whole rack, such as a count."""


def blank_sheet(deck: Deck, cell: Callable[[int], Cell] = Cell) -> Sheet:
    rows = {colour: deck.numbers_in(tiles) for colour, tiles in deck.of_colour.items()}
    columns = [
        {deck.points[number] for number in column if number is not None}
        for column in zip_longest(*rows.values())
    ]
    return Sheet(
        [points.pop() if len(points) == 1 else None for points in columns],
        {colour: [cell(number) for number in numbers] for colour, numbers in rows.items()},
    )


def sheet_of(result: Deduction) -> Sheet:
    def cell(number: int) -> Cell:
        chance = percent(result.through.get(number, 0), result.hands)
        return Cell(number, result.mark(number), result.chance(number), chance)

    return blank_sheet(result.view.deck, cell)


def own_sheet(view: View, ruled_out: Collection[int] | None = None) -> Sheet:
    """What is in sight, and what is ruled out: by default, only by the player's own marks."""
    in_sight = {mention.tile for mention in mentions(view)}
    crossed = set(view.player().crossed if ruled_out is None else ruled_out)
    supposed: dict[int, Mark] = {}
    if tried := view.player().supposing:
        row = view.deck.numbers_in(view.rack.slots[view.rack.index_of(tried.number)])
        supposed = dict.fromkeys([*row, *tried.crossed], Mark.RULED_OUT)
        supposed[tried.number] = Mark.CERTAIN

    def cell(number: int) -> Cell:
        if number in in_sight or number in crossed:
            return Cell(number, Mark.SEEN if number in in_sight else Mark.RULED_OUT)
        return Cell(number, supposed.get(number, Mark.POSSIBLE), is_supposed=number in supposed)

    return blank_sheet(view.deck, cell)


def rack_layout(view: View) -> RackLayout:
    colours = view.rack.colours
    layout = RackLayout(colours, [[] for _ in range(len(colours) + 1)], [[] for _ in colours], [])
    clues = [clue for clue in view.events if isinstance(clue, Clue) and clue.player == view.me]
    for question, answer in dict.fromkeys((c.question, answer_of(view, c)) for c in clues):
        if question.answer_type is Value.GAP:
            layout.gaps[answer].append(question.tile)
        else:
            slot = getattr(question, "slot", None)
            place = layout.behind[slot - 1] if slot else layout.beside
            place.append(ClueTile(question.tile, question, answer))
    for gap in layout.gaps:
        gap.sort()
    return layout


def unrecorded_warning(result: Deduction) -> str | None:
    if not result.unrecorded or result.solution:
        return None
    return tr_n(
        "The tiles of {names} aren't recorded, so the count is too high.",
        "The racks of {names} aren't recorded, so the count is too high.",
        len(result.unrecorded),
        names=listed(result.unrecorded),
    )


class Bar(NamedTuple):
    """A cell of a table that is drawn as a bar. A `share` of 1 is `width` characters long."""

    share: float
    width: int


class Section(NamedTuple):
    """A titled table, with remarks under it.

    The first of `rows` is the header. `align` has "<" (left) or ">" (right) for each column.
    """

    title: str
    rows: list[list[object]]
    align: str
    remarks: list[str]
