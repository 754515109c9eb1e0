"""The columns that a spreadsheet may have, under all the names that people give them."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

from gotfive_solver._formats.line_words import verb_of
from gotfive_solver._game.event_dicts import Keys
from gotfive_solver._limits import MAX_NAME_LENGTH
from gotfive_solver._text.words import bare, folded, whole_number

ANSWER = "answer"
"""A column for whichever key holds the row's answer."""

_MOST_COLUMNS = 1_000
_EVENT_NAMES = {
    "type": "kind sorte genre",
    "player": "joueur joueuse",
    "tile": "tuile",
    "tiles": "tuiles",
    "note": "notes remarque",
    "gap": "espace intervalle notch",
    "slot": "case emplacement",
    "match": "correspond correspondance identique meme",
    "correct": "juste",
    "count": "compte",
    ANSWER: "reponse",
}
CARD_NAMES = {
    "card": "carte",
    "title": "titre",
    "solution": "",
    "colours": "colors couleurs",
}
_TILE_NAMES = {
    "number": "numero nombre no n\u00b0 tile tuile",
    "colour": "color couleur",
    "points": "point pts dots",
}
# Words that add nothing to a key: "tile number", "type of clue".
_FILLERS = re.compile(r"\b(?:numbers?|numero|no|name|nom|event|clue|of|de|du|la)\b|n\u00b0|#")
# Words in their own right, however much they look like a key.
_NO_MISSPELLINGS = {"time", "title", "titre", "batch", "notice", "cause"}


@dataclass(frozen=True)
class Columns:
    """The columns that one kind of sheet may have: a sheet of events, or of a deck's tiles.

    A column's *key* is its standard name, as in the JSON game file.
    """

    names: Mapping[str, str]
    """From each name of a column to its key."""
    required: tuple[str, ...]
    marks_entry: Callable[[str], bool]
    """Whether a cell of the first required column shows its row to be an entry."""

    def keys_of(self, header: Sequence[str]) -> list[str | None]:
        return [self._key(_plain(cell)) for cell in header[:_MOST_COLUMNS]]

    def _key(self, name: str) -> str | None:
        return self.names.get(name) or self.names.get(_plain(_FILLERS.sub("", name)))

    def near_miss(self, cell: str, present: Collection[str | None]) -> str | None:
        """The key that an unknown column may have been meant as."""
        word, names = _plain(cell), self.names
        if word in _NO_MISSPELLINGS:
            return None
        alike = [
            *get_close_matches(word, names, n=1, cutoff=0.75),
            *(name for name in names if sorted(name) == sorted(word)),
            *(name for name in word.split() if name in names and names[name] not in present),
        ]
        return names[alike[0]] if alike else None

    def with_cards(self) -> Columns:
        return replace(self, names={**self.names, **_by_name(CARD_NAMES)})


def event_columns(types: Mapping[str, Keys]) -> Columns:
    keys = {key for kind in types.values() for key in (*kind.required, *kind.optional)}
    keys |= {"type", "player", "note", ANSWER}
    names = _by_name({key: _EVENT_NAMES.get(key, "") for key in keys})
    return Columns(names, ("type",), lambda cell: event_type(cell, types) in types)


def event_type(cell: str, types: Collection[str]) -> str:
    """The type of event that a cell names, in either language."""
    return folded(cell) if folded(cell) in types else verb_of(cell) or folded(cell)


def _by_name(other_names: Mapping[str, str]) -> dict[str, str]:
    return {name: key for key, names in other_names.items() for name in (key, *names.split())}


def _plain(cell: str) -> str:
    """Without a remark in brackets, or marks around it: "Gap (0-5)", "match?"."""
    name = re.sub(r"[(\[].*", "", bare(cell[: 4 * MAX_NAME_LENGTH]))
    return name.strip(" ?:*_./'\"\u200b\ufeff")


TILE_COLUMNS = Columns(
    _by_name(_TILE_NAMES), ("number", "colour"), lambda cell: whole_number(cell) is not None
)
