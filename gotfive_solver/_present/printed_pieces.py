"""Tiles and sheets as they are printed. The HTML and the PDF both draw these."""

from __future__ import annotations

from functools import lru_cache, partial
from typing import NamedTuple

from gotfive_solver._game.wording import describe_tile
from gotfive_solver._present.layout import blank_sheet
from gotfive_solver._present.palette import paint
from gotfive_solver._rules.colour_names import colour_name, short_form
from gotfive_solver._rules.deck import Deck
from gotfive_solver._text.message import rendered


class Colour(NamedTuple):
    """A colour in print: its name, its letter, and its hex code."""

    name: str
    letter: str
    """Tells the colour in black and white."""
    paint: str


class Face(NamedTuple):
    """The face of a tile: its number, colour and dots."""

    number: str
    colour: Colour
    dots: str
    label: str
    """For a screen reader."""


class SheetRow(NamedTuple):
    colour: Colour
    tiles: list[Face]


class PrintedSheet(NamedTuple):
    """A blank sheet of all the tiles, with a row for each colour."""

    dots: list[str | None]
    """Heads each column. None where the column's tiles differ, and so show their own dots."""
    rows: list[SheetRow]


@lru_cache(maxsize=64)
def printed_colour(deck: Deck, colour: str) -> Colour:
    letter = rendered(partial(short_form, deck, colour))
    return Colour(colour_name(colour), letter, paint(deck, colour))


def face(deck: Deck, number: int) -> Face:
    colour = printed_colour(deck, deck.colour[number])
    return Face(str(number), colour, _dots(deck.points[number]), describe_tile(deck, number))


@lru_cache(maxsize=8)
def printed_sheet(deck: Deck) -> PrintedSheet:
    sheet = blank_sheet(deck)
    return PrintedSheet(
        [None if points is None else _dots(points) for points in sheet.points],
        [
            SheetRow(printed_colour(deck, colour), [face(deck, cell.number) for cell in cells])
            for colour, cells in sheet.rows.items()
        ],
    )


def _dots(points: int) -> str:
    return "•" * points if points < 5 else str(points)
