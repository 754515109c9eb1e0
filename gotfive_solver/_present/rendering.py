"""The HTML templates, set up for one language. Every value that is put into one is escaped."""

from __future__ import annotations

import re
from functools import cache, partial

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from gotfive_solver._game import wording
from gotfive_solver._present.layout import MARK_NAMES
from gotfive_solver._present.palette import paint
from gotfive_solver._rules.clue_words import words_of
from gotfive_solver._rules.colour_names import colour_name, short_form
from gotfive_solver._text import message
from gotfive_solver._text.message import Language, Text

# Control characters and direction overrides, which a note or a name may bring in.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def without_controls(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


@cache
def templates(language: Language, *packages: str) -> Environment:
    """Looks for a template in each of these packages, then among the shared templates."""
    loaders = [
        PackageLoader(name) for name in dict.fromkeys([*packages, "gotfive_solver._present"])
    ]
    environment = Environment(
        loader=ChoiceLoader(loaders),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: language.say(value) if isinstance(value, Text) else value,
    )
    environment.globals.update(
        language=language.code,
        tr=message.tr,
        tr_n=message.tr_n,
        percent=message.percent,
        figure=message.figure,
        joined=message.joined,
        listed=message.listed,
        capitalised=message.capitalised,
        wording=wording,
        words_of=words_of,
        colour_name=colour_name,
        short_form=partial(short_form, language=language),
        paint=paint,
        mark_names=MARK_NAMES,
    )
    return environment
