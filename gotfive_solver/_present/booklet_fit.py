"""Choosing the size of type at which a puzzle fits a card, or its share of an A4 or Letter page.

Printed HTML has no script to measure text with, so sizes are estimated from the lengths in
booklet.css. The same estimates decide which puzzles are too large for a PDF, although a PDF's type
is then measured and may be larger.
"""

from __future__ import annotations

import math
import textwrap
from collections.abc import Callable, Iterable
from typing import NamedTuple

from gotfive_solver._present.booklet_puzzle import Printable
from gotfive_solver._present.printed_pieces import PrintedSheet
from gotfive_solver._present.rules_card import RulesCard
from gotfive_solver._text.message import Language


class CardSize(NamedTuple):
    """A card's size in millimetres, and how many cards fit across and down a page."""

    width: int
    height: int
    across: int
    down: int


CARD_SIZES = {"poker": CardSize(63, 88, 3, 3), "tarot": CardSize(70, 120, 2, 2)}
PER_PAGE = (1, 2, 4)
# In millimetres: A4's width and Letter's height, less the margins.
_WIDTH, _HEIGHT = 182, 248
_GUTTER = 6
_CARD_MARGIN = 3.5
_POINT = 25.4 / 72
_LARGEST = {1: 14, 2: 10.5, 4: 8.5}
_LARGEST_ON_CARD = 10
_SMALLEST = 5
_LARGEST_OF_RULES, _SMALLEST_OF_RULES = 8.0, 4
# In ems, for a wide typeface.
_LETTER = 0.6
_LINE = 1.3
_TILE_HEIGHT = 2.6
_SIGN = 1.05
_SHEET_ROW = 2.1
_SHEET_CELL = 2.1


class Fit(NamedTuple):
    """The chosen size of type, in points. `fits` is false if no legible size is small enough."""

    points: float
    tile_width: float
    """In ems, with the space beside it."""
    columns: int
    """How many of the sheet's columns fit side by side."""
    fits: bool


def fit_on_page(
    puzzle: Printable, number: str, per_page: int, heading: float, language: Language
) -> Fit:
    """`heading` is what the title and the rules take of this page, in millimetres."""
    sheet, abreast = puzzle.sheet, 2 if per_page == 2 else 1

    def height(ems: float) -> float:
        clues = [_lines(language.say(clue), ems / abreast - 1.5) for clue in puzzle.clues]
        rows = sum(max(clues[start : start + abreast]) for start in range(0, len(clues), abreast))
        lines = _lines(puzzle.title, ems) + _lines(number, ems / 2) + rows
        blocks = math.ceil(len(sheet.dots) / _sheet_columns(ems))
        return 1.5 + _LINE * lines + _SHEET_ROW * blocks * (len(sheet.rows) + 0.7)

    width = (_WIDTH - _GUTTER) / 2 if per_page == 4 else _WIDTH
    room = (_HEIGHT - heading) / min(per_page, 2) - _GUTTER
    return _fit(puzzle, width, room, _LARGEST[per_page], height, language)


def fit_on_card(puzzle: Printable, number: str, card: CardSize, language: Language) -> Fit:
    def height(ems: float) -> float:
        beside_title = (len(number) + len(language.say(puzzle.grade))) * _LETTER + 2
        title = _lines(puzzle.title or " .", (ems - beside_title) / 1.15)
        legend = sum(_lines(language.say(line), ems / 0.7) for line in puzzle.legend)
        return 1 + _LINE * (title + 0.7 * legend)

    width, room = (length - 2 * _CARD_MARGIN for length in (card.width, card.height))
    return _fit(puzzle, width, room, _LARGEST_ON_CARD, height, language)


def fit_rules(rules: RulesCard, card: CardSize, language: Language) -> Fit:
    """A set is never refused for its rules, so their type may be smaller than a puzzle's."""
    width, room = (length - 2 * _CARD_MARGIN for length in (card.width, card.height))
    points, sheet = _LARGEST_OF_RULES, rules.sheet
    tile = _tile_width(kind.example.tile.number for kind in rules.kinds)
    while True:
        ems = width / (points * _POINT)
        height = 2 + _LINE
        for paragraph in (rules.goal, rules.about_tiles, rules.about_clues):
            height += 0.3 + _LINE * _lines(language.say(paragraph), ems)
        for kind in rules.kinds:
            words = (kind.example.words, kind.signs)
            lines = sum(_lines(language.say(line), ems - tile - 2.7) for line in words)
            height += 0.2 + max(_TILE_HEIGHT, _LINE * lines)
        cell = _tile_width(_numbers(sheet)) - 0.4 if sheet else 0
        height += (
            (_SHEET_ROW if None in sheet.dots else 1.5) * (len(sheet.rows) + 1) if sheet else 0
        )
        columns = len(sheet.dots) if sheet else 0
        if (height * points * _POINT <= room and cell * (columns + 1) <= ems) or points <= 1:
            return Fit(points, tile, columns, points >= _SMALLEST_OF_RULES)
        points -= 0.25


def heading_height(title: str, rules: str) -> float:
    title_em, rules_em = 18 * _POINT, 9 * _POINT
    lines = title_em * _lines(title, _WIDTH / title_em / 1.15)
    return 7 + _LINE * (lines + rules_em * (1 + _lines(rules, _WIDTH / rules_em)))


def _fit(
    puzzle: Printable,
    width: float,
    room: float,
    points: float,
    words: Callable[[float], float],
    language: Language,
) -> Fit:
    """`words` gives the height in ems of all but the tiles, at a width in ems."""
    (gaps, slots, beside, worded), seen = puzzle.rack, puzzle.seen
    tile = _tile_width(_numbers(puzzle.sheet))
    rack_width = tile * (len(slots) + sum(map(bool, gaps))) + 0.2 * len(gaps)
    stacks = [_TILE_HEIGHT * len(gap) + 0.8 for gap in gaps]
    stacks += [3.4 + (_TILE_HEIGHT + _SIGN) * len(slot.clues) for slot in slots]
    while True:
        ems = width / (points * _POINT)
        rows = math.ceil(len(seen) / max(ems // tile, 1))
        rows += math.ceil(len(beside) / max(ems // (tile + 2.5), 1))
        height = words(ems) + 1 + max(stacks) + _TILE_HEIGHT * rows + 1.5 * bool(seen)
        for clue in worded:
            lines = _lines(language.say(clue.words), ems - tile - 0.4)
            height += 0.2 + max(_TILE_HEIGHT, _LINE * lines)
        fits = rack_width <= ems and height * points * _POINT <= room
        if fits or points <= _SMALLEST:
            return Fit(points, tile, _sheet_columns(ems), fits)
        points -= 0.25


def _numbers(sheet: PrintedSheet) -> list[str]:
    return [tile.number for row in sheet.rows for tile in row.tiles]


def _tile_width(numbers: Iterable[str]) -> float:
    return max([2, *map(len, numbers)]) * 0.7 + 0.55


def _sheet_columns(ems: float) -> int:
    return int(ems / _SHEET_CELL) - 1


def _lines(text: str, ems: float) -> int:
    letters = max(int(ems / _LETTER), 1)
    # An M, a W or a character of an East Asian script may be twice as wide as others.
    widened = "".join(c * 2 if c in "MW" or c > "\u2dff" else c for c in text)
    return len(textwrap.wrap(widened, letters))
