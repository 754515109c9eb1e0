"""From bytes as people save them to JSON values."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import Any

from gotfive_solver._errors import InvalidInput
from gotfive_solver._record.limits import MAX_BYTES, MAX_NESTING
from gotfive_solver._record.node import Pairs
from gotfive_solver._text.message import tr

# Strings are matched too, so that nothing inside one is taken for a comment or a comma.
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_COMMENT = re.compile(rf"{_STRING}|(?P<blank>(?://|#)[^\n]*|/\*.*?(?:(?P<end>\*/)|\Z))", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"{_STRING}|[\[{{]\s*+,|(?P<blank>,)(?=\s*+[\]}}])")
_ODD_SPACE = re.compile(rf"{_STRING}|(?P<blank>[\u00a0\u202f\u200b\ufeff]+)")
_LONGEST_INTEGER = 30


def decode(data: bytes) -> str:
    check_size(len(data))
    encoding = json.detect_encoding(data)
    for attempt in (encoding, "cp1252") if encoding == "utf-8" else (encoding,):
        try:
            return data.decode(attempt)
        except UnicodeDecodeError:
            continue
    raise InvalidInput(tr("the file is not text in UTF-8, UTF-16 or Windows-1252"))


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InvalidInput(tr("the file is larger than the limit of 2 MB"))


def parse_json(text: str) -> Any:
    """JSON with comments and trailing commas, which are blanked so that positions still hold."""
    check_size(len(text))
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise InvalidInput(tr("the file is empty; `gotfive-solve init` writes one to start from"))
    try:
        return _parse_strictly(text)
    except json.JSONDecodeError:
        for pattern in (_COMMENT, _ODD_SPACE, _TRAILING_COMMA):
            text = pattern.sub(_blank, text)
    try:
        return _parse_strictly(text)
    except json.JSONDecodeError as error:
        raise InvalidInput(
            tr(
                "line {line}, column {column}: {cause}",
                line=error.lineno,
                column=error.colno,
                cause=_cause(error),
            )
        ) from None


def _blank(match: re.Match[str]) -> str:
    found = match[0]
    if match["blank"] is None or (found.startswith("/*") and match["end"] is None):
        return found
    return "\n".join(" " * len(line) for line in found.split("\n"))


def _parse_strictly(text: str) -> Any:
    too_deep = InvalidInput(tr("the file is nested deeper than the limit of {n}", n=MAX_NESTING))
    try:
        value = json.loads(text, object_pairs_hook=Pairs, parse_int=_integer)
    except RecursionError:
        raise too_deep from None
    level = [value]
    for _ in range(MAX_NESTING):
        level = [child for parent in level for child in _children(parent)]
        level = [child for child in level if isinstance(child, list | Pairs)]
    if level:
        raise too_deep
    return value


def _integer(digits: str) -> int | float:
    # Python refuses to convert very long integers; as a float, the reader refuses it by place.
    return int(digits) if len(digits) <= _LONGEST_INTEGER else float(digits)


def _children(value: object) -> Iterable[object]:
    if isinstance(value, Pairs):
        return (child for _, child in value)
    return value if isinstance(value, list) else ()


def _cause(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :]
    if not rest.strip():
        return tr("the file ends too soon; a closing bracket is missing")
    if rest.startswith("/*"):
        return tr("this comment is never closed")
    if rest[0] in "'\u2018\u2019\u201c\u201d\u00ab\u00bb":
        return tr('text needs straight double quotes (")')
    causes = {
        "Expecting ','": tr("a comma or a closing bracket is missing"),
        "Expecting ':'": tr("a colon is missing"),
        "Expecting property": tr("expected a key in double quotes"),
        "Unterminated": tr("a closing quote is missing"),
        "Invalid control": tr("a closing quote is missing, or text holds a tab or a line break"),
        "Invalid \\": tr("a backslash in text must be doubled"),
        "Extra data": tr("there is more after the end of the game"),
    }
    unknown = tr("expected a value; words need double quotes")
    return next((cause for start, cause in causes.items() if error.msg.startswith(start)), unknown)
