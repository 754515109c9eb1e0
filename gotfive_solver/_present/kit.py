"""What a playtest needs on paper: a deck's tiles with their backs, and a pad of sheets."""

from __future__ import annotations

from gotfive_solver._present.pdf import check_drawable, typeset
from gotfive_solver._present.printed_pieces import face, printed_sheet
from gotfive_solver._rules.deck import Deck
from gotfive_solver._text.message import Language, tr


def kit_pdf(deck: Deck, language: Language, paper: str | None, *, with_tiles: bool) -> bytes:
    check_drawable(deck.colours)
    values = {
        "title": tr("Got Five! kit"),
        "paper": paper,
        "tiles": [face(deck, number) for number in deck.numbers if with_tiles],
        "sheet": printed_sheet(deck),
        "words": {"name": tr("Name or card"), "rack": tr("Your tiles, from low to high")},
    }
    return typeset("kit", values, language)
