"""The page's words. A terminal numbers events, slots and gaps, since they are typed there.

On the page they are tapped, so `locales/CODE.plain.json` rewords the messages that number them.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from gotfive_solver._text.message import Language, Text, rendered
from gotfive_solver._text.pronouns import rewordings


@cache
def plain(language: Language) -> Language:
    forms = {**language.forms, **rewordings(language.code, "plain")}
    return language if forms == language.forms else replace(language, forms=forms)


def plainly(text: str) -> Text:
    """For a learner, in any face."""
    return rendered(lambda language: plain(language).say(text))
