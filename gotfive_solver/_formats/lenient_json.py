"""Parsing JSON as people type it: with comments, any kind of quotes, bare keys or `True`.

Neither json5 nor hjson reads curly quotes or `TRUE`, and hjson takes both for unquoted text.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from gotfive_solver._errors import InvalidInput
from gotfive_solver._limits import MAX_NESTING
from gotfive_solver._text.json_node import Pairs
from gotfive_solver._text.message import tr

_BLANK = re.compile(r"(?:[\s\u200b\ufeff]++|(?://|#)[^\n]*+|/\*.*?\*/)*+", re.DOTALL)
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*+)((?:\.[0-9]++)?(?:[eE][-+]?[0-9]++)?)")
_WORD = re.compile(r"[$\w]++")
_LITERALS = {"true": True, "false": False, "vrai": True, "faux": False, "null": None, "none": None}
# An apostrophe between two letters closes nothing.
_SINGLE = re.compile(r".((?:[^'\u2018\u2019\\\n]|\\.|(?<=\w)['\u2019](?=\w))*+)['\u2018\u2019]")
_CURLY = re.compile(r'.((?:[^"\u201c\u201d\\\n]|\\.)*+)["\u201c\u201d]')
_STRINGS = {
    '"': re.compile(r'.((?:[^"\\\n]|\\.)*+)"'),
    "\u00ab": re.compile(r".\s*+((?:[^\u00bb\\\n]|\\.)*+)\u00bb"),
    **dict.fromkeys("'\u2018\u2019", _SINGLE),
    **dict.fromkeys("\u201c\u201d\u201e", _CURLY),
}
_REQUOTED = {'"': '\\"', "\\'": "'"}
_LONGEST_INTEGER = 30


def parse_json(text: str) -> Any:
    """Strict JSON, which is quick to read, or else JSON as people type it."""
    with suppress(json.JSONDecodeError, RecursionError):
        value = json.loads(text, object_pairs_hook=Pairs, parse_int=_integer)
        if _fits(value, MAX_NESTING):
            return value
    return _LooseJson(text).document()


def _fits(value: object, depth: int) -> bool:
    if not isinstance(value, list | Pairs):
        return True
    children = (child for _, child in value) if isinstance(value, Pairs) else value
    return depth > 0 and all(_fits(child, depth - 1) for child in children)


def _integer(digits: str) -> int | float:
    # Python refuses to convert very long integers; as a float, the reader refuses it by place.
    return int(digits) if len(digits) <= _LONGEST_INTEGER else float(digits)


class _LooseJson:
    """The parser for text that isn't strict JSON. Its syntax errors give the line and column."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0

    def document(self) -> Any:
        value = self._value(0)
        if self._peek():
            raise self._fault(tr("there is more after the end of the game"))
        return value

    def _peek(self) -> str:
        """The next character that is neither space nor comment."""
        self._match(_BLANK)
        if self.text.startswith("/*", self.at):
            raise self._fault(tr("this comment is never closed"))
        return self.text[self.at : self.at + 1]

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.at):
            self.at = match.end()
        return match

    def _take(self, character: str) -> bool:
        is_there = self._peek() == character
        self.at += is_there
        return is_there

    def _value(self, depth: int) -> Any:
        if depth >= MAX_NESTING and self._peek() in ("{", "["):
            raise InvalidInput(tr("the file is nested deeper than the limit of {n}", n=MAX_NESTING))
        if self._take("{"):
            return Pairs(self._items("}", lambda: self._member(depth + 1)))
        if self._take("["):
            return self._items("]", lambda: self._value(depth + 1))
        if self._peek() in _STRINGS:
            return self._string()
        if number := self._match(_NUMBER):
            return float(number[0]) if number[1] else _integer(number[0])
        if (word := _WORD.match(self.text, self.at)) and word[0].lower() in _LITERALS:
            self.at = word.end()
            return _LITERALS[word[0].lower()]
        raise self._fault(tr("expected a value; words need double quotes"))

    def _items(self, closing: str, read: Callable[[], Any]) -> list[Any]:
        items = []
        while not self._take(closing):
            items.append(read())
            if not self._take(",") and self._peek() != closing:
                raise self._fault(tr("a comma or a closing bracket is missing"))
        return items

    def _member(self, depth: int) -> tuple[str, Any]:
        if self._peek() in _STRINGS:
            key = self._string()
        elif word := self._match(_WORD):
            key = word[0]
        else:
            raise self._fault(tr("expected a key in double quotes"))
        if not self._take(":"):
            raise self._fault(tr("a colon is missing"))
        return key, self._value(depth)

    def _string(self) -> str:
        opening = self._peek()
        if not (match := _STRINGS[opening].match(self.text, self.at)):
            raise self._fault(tr("a closing quote is missing, or text holds a line break"))
        body = match[1].rstrip() if opening == "\u00ab" else match[1]
        body = re.sub(r'\\.|"', lambda found: _REQUOTED.get(found[0], found[0]), body)
        try:
            text: str = json.loads(f'"{body}"', strict=False)
        except json.JSONDecodeError:
            raise self._fault(tr("a backslash in text must be doubled")) from None
        self.at = match.end()
        return text

    def _fault(self, cause: str) -> InvalidInput:
        if self.at >= len(self.text):
            cause = tr("the file ends too soon; a closing bracket is missing")
        line = self.text.count("\n", 0, self.at) + 1
        column = self.at - self.text.rfind("\n", 0, self.at)
        error = InvalidInput(
            tr("line {line}, column {column}: {cause}", line=line, column=column, cause=cause)
        )
        error.details["line"] = line
        return error
