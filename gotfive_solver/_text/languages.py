"""Choosing a language and loading its catalogue of translations, `locales/CODE.po`."""

from __future__ import annotations

import gettext
import json
import locale
import os
import re
import sys
from dataclasses import replace
from functools import cache
from typing import Any

from gotfive_solver._errors import InvalidInput
from gotfive_solver._text.message import ENGLISH, Language, Text, listed, quoted, rendered, tr
from gotfive_solver._text.pronouns import LOCALES as LOCALES, rewordings


def language_codes() -> list[str]:
    return ["en", *sorted(path.stem for path in LOCALES.glob("*.po"))]


def find_language(name: str) -> Language | None:
    """The language of a code or a locale name, such as `fr`, `fr-CA` or `fr_FR.UTF-8`."""
    code = re.split(r"[-_.@;]", name.strip().lower())[0]
    return _load(code) if code in language_codes() else None


def named_language(name: str) -> Language:
    if language := find_language(name):
        return language
    codes = listed(language_codes(), either=True)
    raise InvalidInput(tr("unknown language {name}; use {codes}", name=quoted(name), codes=codes))


def locale_language() -> Language:
    """By gettext's rules: LANGUAGE lists preferences, unless the locale is plain C."""
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, settings), None) or _windows_locale()
    preferred = [] if name in ("C", "POSIX") else os.environ.get("LANGUAGE", "").split(":")
    return next(filter(None, map(find_language, [*preferred, name])), ENGLISH)


def _windows_locale() -> str:
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""


def read_catalogue(code: str) -> dict[str, Any]:
    import polib

    catalogue = polib.pofile(str(LOCALES / f"{code}.po"), encoding="utf-8")
    header = catalogue.metadata

    def pairs(name: str) -> dict[str, str]:
        return dict(pair.split("=") for pair in header.get(name, "").split())

    return {
        "forms": {
            entry.msgid: [form for _, form in sorted(entry.msgstr_plural.items())] or [entry.msgstr]
            for entry in catalogue.translated_entries()
        },
        "plural": header["Plural-Forms"].split("plural=")[1].rstrip("; "),
        "elisions": pairs("X-Elisions"),
        "feminines": pairs("X-Feminines"),
    }


@cache
def _load(code: str) -> Language:
    if code == "en":
        return ENGLISH
    # The phone app's build saves the catalogue as JSON, since parsing it would take a third of the
    # app's start-up time.
    compiled = LOCALES / f"{code}.json"
    read = json.loads(compiled.read_bytes()) if compiled.exists() else read_catalogue(code)
    plural = gettext.c2py(read["plural"])
    return Language(code, read["forms"], plural, read["elisions"], read["feminines"])


@cache
def plain(language: Language) -> Language:
    """The language as the web page uses it, without the numbers of events, slots and gaps.

    A terminal shows those numbers because players type them. On the page players tap instead, so
    `locales/CODE.plain.json` rewords the messages that have them. It also replaces the words of
    typed lines, such as "points" and "centre", with a player's: "dots" and "starting pool".
    """
    forms = {**language.forms, **rewordings(language.code, "plain")}
    return language if forms == language.forms else replace(language, forms=forms)


def plainly(text: str) -> Text:
    """A message in the wording of `plain`, even in a terminal. It suits a learner."""
    return rendered(lambda language: plain(language).say(text))
