"""The rules card of a printed set, which tells a newcomer how to solve the puzzle cards."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gotfive_solver._present.booklet_puzzle import Explained, Printable
from gotfive_solver._present.printed_pieces import PrintedSheet
from gotfive_solver._text.message import tr


class RulesCard(NamedTuple):
    """The card's text, the deck's sheet, and an example of each kind of clue in the set."""

    heading: str
    goal: str
    about_tiles: str
    sheet: PrintedSheet | None
    about_clues: str
    kinds: list[Explained]

    def without_sheet(self) -> RulesCard:
        """For a deck too large to list on a card."""
        return self._replace(sheet=None, about_tiles=tr("Your sheet lists all the tiles."))


def rules_card(puzzles: Sequence[Printable]) -> RulesCard:
    """The puzzles share a deck."""
    kinds = {kind: clue for puzzle in puzzles for kind, clue in puzzle.kinds.items()}
    tiles = (tile for row in puzzles[0].sheet.rows for tile in row.tiles)
    return RulesCard(
        heading=tr("Rules"),
        goal=tr(
            "Find the numbers of your hidden tiles. You have one of each colour, rising from left "
            "to right. No tile that you can see is yours."
        ),
        about_tiles=tr("Each number has a colour and dots:")
        if any(tile.dots for tile in tiles)
        else tr("Each number has a colour:"),
        sheet=puzzles[0].sheet,
        about_clues=tr(
            "A clue that a sign joins to one of your tiles is about that tile. Clues between or "
            "beside your tiles stand where their numbers belong. For example:"
        ),
        kinds=list(kinds.values()),
    )
