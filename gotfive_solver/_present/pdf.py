"""Typesetting a PDF with typst, which is an optional extra."""

from __future__ import annotations

import json
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from gotfive_solver._errors import InvalidInput
from gotfive_solver._present.rendering import without_controls
from gotfive_solver._text.message import ENGLISH, Language, quoted, tr

if TYPE_CHECKING:
    from typst import Compiler

_TEMPLATES = Path(__file__).with_name("typst")


def check_drawable(texts: Iterable[str]) -> None:
    """Refuses text that no installed font can print. Like a PDF, it needs the extra `pdf`."""
    _compiler()
    for text in texts:
        if not text.isascii() and not _is_drawable(text):
            raise InvalidInput(
                tr(
                    "no font on this computer can print {text}; install a font for its script, "
                    "such as one of the Noto fonts, or change those words",
                    text=quoted(without_controls(text)),
                )
            )


def typeset(template: str, values: Mapping[str, object], language: Language) -> bytes:
    """The values reach the template as JSON, so a user's words are never read as markup."""
    compiler = _compiler()
    from typst import TypstError

    data = json.dumps(_said({**values, "language": language.code}, language))
    try:
        # PDF/A embeds every font, and makes a missing glyph an error instead of an empty box.
        pdf = compiler.compile(
            _TEMPLATES / f"{template}.typ",
            sys_inputs={"data": data},
            pdf_standards="a-2b",
            pdf_tags=False,
        )
    except TypstError as error:
        raise InvalidInput(tr("can't make the PDF: {cause}", cause=error.message)) from None
    assert isinstance(pdf, bytes)
    return pdf


@cache
def _compiler() -> Compiler:
    try:
        import typst
    except ImportError:
        raise InvalidInput(
            tr(
                "a PDF needs the extra `pdf`. To install it, run this in the folder that you "
                'installed from: python -m pip install ".[pdf]"'
            )
        ) from None
    return typst.Compiler(root=_TEMPLATES)


@lru_cache(maxsize=256)
def _is_drawable(text: str) -> bool:
    try:
        typeset("probe", {"title": text}, ENGLISH)
    except InvalidInput:
        return False
    # Each font draws something else for a private-use character.
    return all(unicodedata.category(character) != "Co" for character in text)


def _said(value: object, language: Language) -> object:
    """A value as plain data for JSON, with its messages translated into `language`."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {key: _said(item, language) for key, item in value.items()}
    if isinstance(value, list):
        return [_said(item, language) for item in value]
    return without_controls(language.say(value)) if isinstance(value, str) else value
