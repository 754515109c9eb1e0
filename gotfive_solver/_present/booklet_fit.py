"""The size of type at which a puzzle fits its share of a page, on A4 and on Letter alike.

The booklet has no script to measure with, so heights are bounded from the lengths in booklet.css.
"""

from __future__ import annotations

import math
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from gotfive_solver._present.layout import RackLayout, Sheet

PER_PAGE = (1, 2, 4)
# In millimetres: A4's width and Letter's height, less the margins.
_WIDTH, _HEIGHT = 182, 248
_GUTTER = 6
_POINT = 25.4 / 72
_LARGEST = {1: 14, 2: 10.5, 4: 8.5}
_SMALLEST = 5
# In ems, for a wide typeface.
_LETTER = 0.6
_LINE = 1.3
_CHIP_HEIGHT = 1.9
_SHEET_ROW = 2.1
_SHEET_CELL = 2.1


class Contents(NamedTuple):
    note: str
    clues: Sequence[str]
    seen: int
    rack: RackLayout
    sheet: Sheet
    chip_letters: int
    """The length of the longest tile as it is written."""


class Fit(NamedTuple):
    points: float
    columns: int
    """Of the sheet, side by side."""
    fits: bool


def fit(contents: Contents, per_page: int, heading: float) -> Fit:
    """`heading` is what the title and the rules take of this page, in millimetres."""
    width = (_WIDTH - _GUTTER) / 2 if per_page == 4 else _WIDTH
    height = (_HEIGHT - heading) / min(per_page, 2) - _GUTTER
    points = _LARGEST[per_page]
    while True:
        ems = width / (points * _POINT)
        columns = min(int(ems / _SHEET_CELL) - 1, len(contents.sheet.points))
        fits = _height(contents, ems, columns, per_page) * points * _POINT <= height
        if fits or points <= _SMALLEST:
            return Fit(points, columns, fits)
        points -= 0.25


def heading_height(title: str, rules: str) -> float:
    title_em, rules_em = 18 * _POINT, 9 * _POINT
    lines = title_em * _lines(title, _WIDTH / title_em / 1.15)
    return 7 + _LINE * (lines + rules_em * _lines(rules, _WIDTH / rules_em))


def _lines(text: str, ems: float) -> int:
    letters = max(int(ems / _LETTER), 1)
    # An M, a W or a character of an East Asian script may be twice as wide as others.
    widened = "".join(c * 2 if c in "MW" or c > "\u2dff" else c for c in text)
    return len(textwrap.wrap(widened, letters))


def _height(contents: Contents, ems: float, columns: int, per_page: int) -> float:
    rack, sheet = contents.rack, contents.sheet
    chip = contents.chip_letters * _LETTER + 1
    abreast = 2 if per_page == 2 else 1
    clues = [_lines(clue, ems / abreast - 1.5) for clue in contents.clues]
    rows = (max(clues[start : start + abreast]) for start in range(0, len(clues), abreast))
    lines = _lines(contents.note, ems) + sum(rows)
    rack_rows = max(2 + max(map(len, rack.behind)), *map(len, rack.gaps))
    seen_rows = math.ceil((contents.seen + 5) / max(ems // chip, 1)) if contents.seen else 0
    sheet_rows = math.ceil(len(sheet.points) / columns) * (len(sheet.rows) + 0.7)
    return 3.5 + _LINE * lines + _CHIP_HEIGHT * (rack_rows + seen_rows) + _SHEET_ROW * sheet_rows
