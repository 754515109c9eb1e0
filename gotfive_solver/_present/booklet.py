"""Puzzles as a booklet to print."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._design.difficulty import DIFFICULTY_NAMES, grade
from gotfive_solver._present.explanations import walkthrough
from gotfive_solver._present.layout import blank_sheet, rack_layout
from gotfive_solver._present.rendering import templates
from gotfive_solver._record.game import Game
from gotfive_solver._record.record import Clue
from gotfive_solver._text.languages import named_language


def booklet(puzzles: Iterable[Game], *, language: str = "en") -> str:
    """One HTML page that needs no other file: the puzzles, then their solutions."""
    template = templates(named_language(language)).get_template("booklet.html")
    return template.render(pages=[_page(puzzle) for puzzle in puzzles])


def _page(puzzle: Game) -> dict[str, Any]:
    view, knowledge = consistent_view(puzzle)
    deck = view.deck
    clues = {
        number: event
        for number, event in enumerate(view.events, 1)
        if isinstance(event, Clue) and event.player == view.me
    }
    clue_tiles = deck.set_of(clue.tile for clue in clues.values())
    return {
        "deck": deck,
        "grade": DIFFICULTY_NAMES[grade(view.rack, knowledge.allowed)],
        "rack": rack_layout(view),
        "clues": clues,
        "seen": deck.numbers_in(deck.everything & ~knowledge.unseen & ~clue_tiles),
        "sheet": blank_sheet(deck),
        "walkthrough": walkthrough(puzzle),
    }
