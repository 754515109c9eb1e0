"""The page's words. A terminal numbers events, slots and gaps, since they are typed there.

On the page they are tapped, so `locales/CODE.plain.json` rewords the messages that number them.
"""

from __future__ import annotations

import json
from dataclasses import replace
from functools import cache

from gotfive_solver._text.message import Language
from gotfive_solver._text.pronouns import LOCALES


def plain_forms(code: str) -> dict[str, list[str]]:
    path = LOCALES / f"{code}.plain.json"
    return json.loads(path.read_bytes()) if path.exists() else {}


@cache
def plain(language: Language) -> Language:
    forms = {**language.forms, **plain_forms(language.code)}
    return language if forms == language.forms else replace(language, forms=forms)
