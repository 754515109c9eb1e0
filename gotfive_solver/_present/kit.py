"""What a playtest needs on paper: a deck's tiles with their backs, and a pad of sheets."""

from __future__ import annotations

from gotfive_solver._present.pdf import check_drawable, typeset
from gotfive_solver._present.printed_pieces import face, printed_sheet
from gotfive_solver._rules.deck import Deck
from gotfive_solver._rules.rule_words import describe_rules, how_to_play
from gotfive_solver._rules.rules import Rules
from gotfive_solver._text.languages import plain
from gotfive_solver._text.message import Language, tr


def kit_pdf(
    deck: Deck, rules: Rules | None, language: Language, paper: str | None, *, with_tiles: bool
) -> bytes:
    """With `rules`, it ends in a page that says how to play by them."""
    lines = [*how_to_play(rules, deck), *describe_rules(rules)] if rules else []
    language = plain(language)
    check_drawable([*deck.colours, *map(language.say, lines)])
    values = {
        "title": tr("Got Five! kit"),
        "paper": paper,
        "tiles": [face(deck, number) for number in deck.numbers if with_tiles],
        "rules": {"heading": tr("Rules"), "lines": lines},
        "sheet": printed_sheet(deck),
        "words": {"name": tr("Name or card"), "rack": tr("Your tiles, from low to high")},
    }
    return typeset("kit", values, language)
