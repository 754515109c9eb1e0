"""The size of type at which a puzzle fits a card, or its share of an A4 or a Letter page.

What is printed has no script to measure with, so sizes are bounded from the lengths in booklet.css.
"""

from __future__ import annotations

import math
import textwrap
from collections.abc import Callable
from typing import NamedTuple

from gotfive_solver._present.booklet_puzzle import Printable
from gotfive_solver._present.layout import blank_sheet
from gotfive_solver._text.message import Language


class CardSize(NamedTuple):
    """In millimetres, and how many fit a page."""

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
# In ems, for a wide typeface.
_LETTER = 0.6
_LINE = 1.3
_TILE_HEIGHT = 2.6
_SIGN = 1.05
_SHEET_ROW = 2.1
_SHEET_CELL = 2.1


class Fit(NamedTuple):
    points: float
    tile_width: float
    """In ems, with the space beside it."""
    columns: int
    """Of the sheet, side by side."""
    fits: bool


def fit_on_page(
    puzzle: Printable, number: str, per_page: int, heading: float, language: Language
) -> Fit:
    """`heading` is what the title and the rules take of this page, in millimetres."""
    sheet, abreast = blank_sheet(puzzle.deck), 2 if per_page == 2 else 1

    def height(ems: float) -> float:
        clues = [_lines(language.say(clue), ems / abreast - 1.5) for clue in puzzle.clues]
        rows = sum(max(clues[start : start + abreast]) for start in range(0, len(clues), abreast))
        lines = _lines(puzzle.title, ems) + _lines(number, ems / 2) + rows
        blocks = math.ceil(len(sheet.points) / _sheet_columns(ems))
        return 1.5 + _LINE * lines + _SHEET_ROW * blocks * (len(sheet.rows) + 0.7)

    width = (_WIDTH - _GUTTER) / 2 if per_page == 4 else _WIDTH
    room = (_HEIGHT - heading) / min(per_page, 2) - _GUTTER
    return _fit(puzzle, width, room, _LARGEST[per_page], height)


def fit_on_card(puzzle: Printable, number: str, card: CardSize, language: Language) -> Fit:
    def height(ems: float) -> float:
        beside_title = (len(number) + len(language.say(puzzle.grade))) * _LETTER + 2
        title = _lines(puzzle.title or " .", (ems - beside_title) / 1.15)
        legend = sum(_lines(language.say(line), ems / 0.7) for line in puzzle.legend)
        return 1 + _LINE * (title + 0.7 * legend)

    width, room = (length - 2 * _CARD_MARGIN for length in (card.width, card.height))
    return _fit(puzzle, width, room, _LARGEST_ON_CARD, height)


def heading_height(title: str, rules: str) -> float:
    title_em, rules_em = 18 * _POINT, 9 * _POINT
    lines = title_em * _lines(title, _WIDTH / title_em / 1.15)
    return 7 + _LINE * (lines + rules_em * (1 + _lines(rules, _WIDTH / rules_em)))


def _fit(
    puzzle: Printable, width: float, room: float, points: float, words: Callable[[float], float]
) -> Fit:
    """`words` gives the height in ems of all but the tiles, at a width in ems."""
    (_, gaps, under, beside), seen = puzzle.rack, puzzle.seen
    digits = max(len(str(number)) for number in puzzle.deck.numbers)
    tile = max(digits, 2) * 0.7 + 0.55
    rack_width = tile * (len(under) + sum(map(bool, gaps))) + 0.2 * len(gaps)
    stacks = [_TILE_HEIGHT * len(gap) + 0.8 for gap in gaps]
    stacks += [3.4 + (_TILE_HEIGHT + _SIGN) * len(tiles) for tiles in under]
    while True:
        ems = width / (points * _POINT)
        rows = math.ceil(len(seen) / max(ems // tile, 1))
        rows += math.ceil(len(beside) / max(ems // (tile + 2.5), 1))
        height = words(ems) + 1 + max(stacks) + _TILE_HEIGHT * rows + 1.5 * bool(seen)
        fits = rack_width <= ems and height * points * _POINT <= room
        if fits or points <= _SMALLEST:
            return Fit(points, tile, _sheet_columns(ems), fits)
        points -= 0.25


def _sheet_columns(ems: float) -> int:
    return int(ems / _SHEET_CELL) - 1


def _lines(text: str, ems: float) -> int:
    letters = max(int(ems / _LETTER), 1)
    # An M, a W or a character of an East Asian script may be twice as wide as others.
    widened = "".join(c * 2 if c in "MW" or c > "\u2dff" else c for c in text)
    return len(textwrap.wrap(widened, letters))
