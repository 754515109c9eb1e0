"""Telling whether a file is JSON, a transcript or a spreadsheet: by content, then by extension."""

from __future__ import annotations

import re
from typing import Literal, TypeAlias

from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.columns import Columns, event_columns
from gotfive_solver._formats.csv_text import find_header, is_comment
from gotfive_solver._formats.decoding import NOT_TEXT, check_size, decode
from gotfive_solver._game.event_dicts import event_keys
from gotfive_solver._text.message import tr

Form: TypeAlias = Literal["json", "transcript", "spreadsheet"]

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FENCE = re.compile(r"^[ \t]*(?:```|~~~)[\w \t]*$", re.MULTILINE)
_COMMENTS = r"(?:[\s\u200b\ufeff]++|(?://|#)[^\n]*+)*+"
_JSON_START = re.compile(_COMMENTS + r"""(?:[{\[]|/\*|["'\u201c]\w+["'\u201d]\s*:)""")


def form_of(data: bytes) -> Form:
    """What can't be read at all counts as JSON, whose reader says why."""
    if is_workbook(data):
        return "spreadsheet"
    try:
        return form_of_text(text_of(data), "", event_columns(event_keys()))
    except InvalidInput:
        return "json"


def is_workbook(source: object) -> bool:
    return isinstance(source, bytes) and source.startswith(_WORKBOOK_STARTS)


def is_json(text: str, columns: Columns) -> bool:
    # A sheet's title may start with a bracket, but hardly with a curly one.
    return bool(_JSON_START.match(text)) and ("{" in text or not find_header(text, columns))


def form_of_text(text: str, extension: str, columns: Columns) -> Form:
    if is_json(text, columns):
        return "json"
    if find_header(text, columns) or (extension in (".csv", ".tsv") and _has_cells(text)):
        return "spreadsheet"
    return "transcript"


def _has_cells(text: str) -> bool:
    """With no header, `1,interval,30,2` would pass for a draw and a clue."""
    lines = [line for line in text.split("\n") if line.strip() and not is_comment(line)]
    return sum(bool(re.search(r"\S[,;\t]", line)) for line in lines) > len(lines) / 2


def text_of(source: str | bytes) -> str:
    """With one kind of line ending, and no Markdown fence. Lines keep their numbers."""
    check_size(len(source))
    text = decode(source) if isinstance(source, bytes) else source
    if "\0" in text[:16]:  # A picture, or UTF-16 with no byte-order mark.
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
