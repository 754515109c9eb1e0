"""A spreadsheet's header: where it is, and what its columns hold."""

from __future__ import annotations

import csv
import re
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple

from gotfive_solver._game.event_dicts import event_keys
from gotfive_solver._limits import MAX_NAME_LENGTH
from gotfive_solver._text.words import bare

ANSWER = "answer"
"""A column for whichever key holds the row's answer."""

_OTHER_NAMES = {
    "type": "kind sorte genre",
    "player": "joueur joueuse",
    "tile": "tuile",
    "tiles": "tuiles",
    "note": "notes remarque",
    "gap": "espace intervalle notch",
    "slot": "case emplacement",
    "match": "correspond correspondance identique meme",
    "correct": "juste",
    ANSWER: "reponse",
}
# Words in their own right, however much they look like a key.
_NO_MISSPELLINGS = {"time", "title", "titre", "batch", "notice", "cause"}
_SEPARATORS = ",;\t|: "
_SEARCHED_LINES = 200
_LONGEST_HEADER = 20_000


class Header(NamedTuple):
    line: int
    """Counted from 0."""
    separator: str


def find_header(text: str) -> Header | None:
    """The first line that names two keys; with spaces or colons between, `type` and most cells."""
    names = _names()
    for number, line in enumerate(text.split("\n", _SEARCHED_LINES)[:_SEARCHED_LINES]):
        if line.lstrip().startswith(("#", "//")) and not re.match("#[,;\t]", line):
            continue
        for separator in (s for s in _SEPARATORS if s in line):
            cells = next(csv.reader([line[:_LONGEST_HEADER]], **dialect(separator)))
            keys = {names.get(_plain(cell)) for cell in cells} - {None}
            is_prose = separator in ": " and ("type" not in keys or len(keys) <= len(cells) / 2)
            if len(keys) > 1 and not is_prose:
                return Header(number, separator)
    return None


def dialect(separator: str) -> dict[str, Any]:
    return {"delimiter": separator, "skipinitialspace": separator != " "}


def keys_of(header: Sequence[str]) -> list[str | None]:
    names = _names()
    return [names.get(_plain(cell)) for cell in header]


def near_miss(cell: str, present: Collection[str | None]) -> str | None:
    """The key that an unknown column may have been meant as."""
    word, names = _plain(cell)[:MAX_NAME_LENGTH], _names()
    if word in _NO_MISSPELLINGS:
        return None
    alike = [
        *get_close_matches(word, names, n=1, cutoff=0.75),
        *(name for name in names if sorted(name) == sorted(word)),
        *(name for name in word.split() if name in names and names[name] not in present),
    ]
    return names[alike[0]] if alike else None


def _names() -> dict[str, str]:
    keys = {key for kind in event_keys().values() for key in (*kind.required, *kind.optional)}
    others = {name: key for key, names in _OTHER_NAMES.items() for name in (key, *names.split())}
    return others | {key: key for key in keys}


def _plain(cell: str) -> str:
    """Without a remark in brackets, or marks around it: "Gap (0-5)", "match?"."""
    return re.sub(r"[(\[].*", "", bare(cell)).strip(" ?:*_.'\"\u200b\ufeff")
