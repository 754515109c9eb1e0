"""Sentences about a player who is called "me" or "you": "My clue", and not "Me's clue".

They are written out in `locales/CODE.pronouns.json`. A key is an English message, with `@` in the
place of the player, and its value is the sentence in the first person, then in the second.

A generated puzzle's only player is "Solver" in its file, and is spoken to as "you".
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

LOCALES = Path(__file__).parent / "locales"
PLAYER_FIELDS = ("name", "owner", "seat", "due")
PUZZLE_PLAYER = "Solver"
_PERSONS = {"me": 0, "i": 0, "moi": 0, "je": 0, "you": 1, "vous": 1}


@cache
def rewordings(code: str, kind: str) -> dict[str, list[str]]:
    """Loads the optional `locales/CODE.KIND.json`, which has other wordings of some messages."""
    path = LOCALES / f"{code}.{kind}.json"
    return json.loads(path.read_bytes()) if path.exists() else {}


def is_you(name: str) -> bool:
    return _PERSONS.get(name.lower()) == _PERSONS["you"]


def with_pronouns(english: str, template: str, values: Mapping[str, str], code: str) -> str:
    """The template to use when a player's name is a pronoun, such as "me".

    If the language has no such wording, the pronoun is put in quotes, so that it reads as a name.
    """
    for key in PLAYER_FIELDS:
        name = values.get(key, "")
        if (person := _PERSONS.get("you" if name == PUZZLE_PLAYER else name.lower())) is not None:
            field = f"{{{key}}}"
            if forms := rewordings(code, "pronouns").get(english.replace(field, "@")):
                return forms[person]
            template = template.replace(field, f'"{field}"')
    return template
