"""Which form of game a file is in, told from its content."""

from __future__ import annotations

import re
from typing import Literal, TypeAlias

from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.columns import find_header
from gotfive_solver._formats.decoding import NOT_TEXT, check_size, decode
from gotfive_solver._text.message import tr

Form: TypeAlias = Literal["json", "transcript", "spreadsheet"]

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FENCE = re.compile(r"^[ \t]*(?:```|~~~)[\w \t]*$", re.MULTILINE)
_COMMENTS = r"(?:[\s\u200b\ufeff]++|(?://|#)[^\n]*+)*+"
_JSON_START = re.compile(_COMMENTS + r"""(?:[{\[]|/\*|["'\u201c]\w+["'\u201d]\s*:)""")


def form_of(data: bytes) -> Form:
    """What can't be read at all counts as JSON, whose reader says why."""
    try:
        return form_of_text(text_of(data))
    except InvalidInput:
        return "json"


def form_of_text(text: str) -> Form:
    is_json = bool(_JSON_START.match(text))
    # A sheet's title may start with a bracket, but hardly with a curly one.
    if (not is_json or "{" not in text) and find_header(text):
        return "spreadsheet"
    return "json" if is_json else "transcript"


def text_of(source: str | bytes) -> str:
    """With one kind of line ending, and no Markdown fence. Lines keep their numbers."""
    if isinstance(source, bytes) and source.startswith(_WORKBOOK_STARTS):
        raise InvalidInput(tr("this is a workbook or an archive; save the sheet as CSV"))
    check_size(len(source))
    text = decode(source) if isinstance(source, bytes) else source
    if "\0" in text:
        raise InvalidInput(NOT_TEXT)
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    text = _unfenced(text)
    if not text.strip():
        raise InvalidInput(tr("the file is empty; `gotfive-solve init` writes one to start from"))
    return text


def _unfenced(text: str) -> str:
    """Prose may stand around fenced JSON. Around other forms it could be taken for entries."""
    if len(parts := _FENCE.split(text, 3)) != 3:
        return text
    before, inside, after = parts
    is_prose = _JSON_START.match(inside) and not _JSON_START.match(before)
    return "\n" * before.count("\n") + inside if is_prose or not (before + after).strip() else text
