"""The RGB value ("paint") in which each colour of a deck is drawn."""

from __future__ import annotations

from gotfive_solver._rules.deck import Deck

# Mid tones, which read on a dark or a light background.
_PAINTS = {
    "green": "#2fa84f",
    "pink": "#f06fb5",
    "blue": "#3d8fe8",
    "red": "#ea4a41",
    "orange": "#f0921e",
    "purple": "#a272e0",
    "yellow": "#cdb400",
    "teal": "#19a9a5",
    "brown": "#b07c4f",
    "grey": "#8c949c",
}


def paint(deck: Deck, colour: str) -> str:
    """A colour's hex code. An unknown name gets the code of a colour that the deck doesn't use."""
    if colour in _PAINTS:
        return _PAINTS[colour]
    spare = [code for name, code in _PAINTS.items() if name not in deck.colours]
    return spare[[name for name in deck.colours if name not in _PAINTS].index(colour)]
