"""Reading values out of parsed JSON, with errors that say where in the file the fault is.

Reading is forgiving: a key may be in any letter case or in American spelling, and a number may be
in quotes. A *pointer* is a JSON Pointer to a place in the game file, such as `/events/2/gap`.
"""

from __future__ import annotations

import json
import math
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from gotfive_solver._errors import Faults, InvalidInput
from gotfive_solver._limits import MAX_NAME_LENGTH, MAX_NUMBER
from gotfive_solver._text.message import joined, labelled, quoted, tr
from gotfive_solver._text.words import YES_OR_NO, folded, over_the_limit, unknown_word, whole_number

Word = TypeVar("Word", bound=str)

_MOST_UNKNOWN_KEYS = 20
_SPELLINGS = {"colors": "colours", "color": "colour", "center": "centre", "per_color": "per_colour"}


class Pairs(tuple[tuple[str, Any], ...]):
    """A JSON object as a tuple of (key, value) pairs, so that a repeated key can be reported."""


@lru_cache(maxsize=64)
def _plain_key(typed: str) -> str:
    key = folded(typed).replace(" ", "_")
    return _SPELLINGS.get(key, key)


def _escaped(key: str) -> str:
    return key.replace("~", "~0").replace("/", "~1")


def _children(value: object) -> dict[str, tuple[str, Any]]:
    """Maps each key or index, in its standard spelling, to its typed spelling and its value."""
    if isinstance(value, Pairs | Mapping):
        pairs = value.items() if isinstance(value, Mapping) else value
        return {_escaped(_plain_key(str(k))): (_escaped(str(k)), child) for k, child in pairs}
    items = enumerate(value) if isinstance(value, list | tuple) else ()
    return {str(index): (str(index), item) for index, item in items}


def place(pointer: str, *, with_key: bool = True) -> str:
    """A pointer in words, counted from 1: 'event 3', or 'event 3, "gap"'."""
    match pointer.split("/")[1:]:
        case ["events", index, *rest]:
            head = tr("event {n}", n=int(index) + 1)
        case ["players", index, *rest]:
            head = tr("player {n}", n=int(index) + 1)
        case ["deck", "tiles", index, *rest]:
            head = tr("deck, tile {n}", n=int(index) + 1)
        case ["deck", *rest]:
            head = tr("deck")
        case ["rules", *rest]:
            head = tr("rules")
        case ["centre", *_]:
            return tr("centre")
        case [key, *_]:
            return quoted(key)
        case _:
            return tr("the file")
    return joined([head, quoted(rest[0])], ", ") if rest and with_key else head


def refusal(pointer: str, cause: str, *, with_key: bool = True) -> InvalidInput:
    where = place(pointer, with_key=with_key)
    return InvalidInput(labelled(where, cause), pointer, cause)


def clean_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not name:
        raise InvalidInput(tr("a name can't be empty"))
    if len(name) > MAX_NAME_LENGTH:
        raise InvalidInput(tr("a name is over the limit of {n} characters", n=MAX_NAME_LENGTH))
    if any(unicodedata.category(character) == "Cs" for character in name):
        raise InvalidInput(tr("the text holds a broken character"))
    return name


@dataclass(frozen=True, slots=True)
class Node:
    """A JSON value and the pointer to it.

    Methods such as `integer` and `text` return the value as that type, or raise an `InvalidInput`
    that names the place.
    """

    value: Any
    pointer: str = ""

    def refuse(self, cause: str) -> InvalidInput:
        return refusal(self.pointer, cause)

    def _expected(self, kind: str) -> InvalidInput:
        found: str
        if isinstance(self.value, Pairs | Mapping):
            found = "{...}"
        elif isinstance(self.value, list | tuple):
            found = "[...]"
        elif self.value is None or isinstance(self.value, bool | float):
            found = json.dumps(self.value)
        else:
            found = quoted(self.value)
        return self.refuse(tr("expected {kind}, not {found}", kind=kind, found=found))

    def keyed(self) -> dict[str, Node]:
        """An object's members, with each key in its standard spelling."""
        pairs = self.value.items() if isinstance(self.value, Mapping) else self.value
        if not isinstance(self.value, Pairs | Mapping):
            raise self._expected(tr("an object in curly brackets"))
        members: dict[str, Node] = {}
        for typed, value in pairs:
            key = _plain_key(str(typed))
            pointer = f"{self.pointer}/{_escaped(key)}"
            if key in members:
                raise self._refuse_key(key, tr("the key {key} is given twice", key=quoted(key)))
            members[key] = Node(value, pointer)
        return members

    def members(self, schema: Mapping[str, Any]) -> dict[str, Node]:
        """The members that an object's JSON Schema allows. A null counts as left out."""
        faults = Faults()
        members = self.known(schema["required"], schema["properties"], faults)
        faults.raise_any()
        return members

    def known(
        self,
        required: Collection[str],
        optional: Collection[str],
        faults: Faults,
        keyed: dict[str, Node] | None = None,
    ) -> dict[str, Node]:
        """Like `members`, but adds unknown and missing keys to `faults` instead of raising."""
        known = {*required, *optional}
        members = keyed or self.keyed()
        unknown = [key for key in members if key not in known]
        for key in unknown[:_MOST_UNKNOWN_KEYS]:
            cause = unknown_word(tr("unknown key {key}", key=quoted(key)), key, known)
            faults.found.append(self._refuse_key(key, cause))
        given = {key: m for key, m in members.items() if key in known and m.value is not None}
        if not unknown:  # A missing key is otherwise likely to be the misspelt one.
            faults.found += map(self.missing, sorted(required - given.keys()))
        return given

    def missing(self, key: str) -> InvalidInput:
        return self._refuse_key(key, tr("the key {key} is missing", key=quoted(key)))

    def _refuse_key(self, key: str, cause: str) -> InvalidInput:
        return InvalidInput(self.refuse(cause).message, f"{self.pointer}/{_escaped(key)}", cause)

    def as_typed(self, pointers: Iterable[str]) -> Iterator[str]:
        """Respells each pointer with the file's own keys, as far as its path exists."""
        children: dict[str, dict[str, tuple[str, Any]]] = {}
        for pointer in pointers:
            value, typed = self.value, ""
            for part in pointer.split("/")[1:]:
                if typed not in children:
                    children[typed] = _children(value)
                if part not in children[typed]:
                    break
                key, value = children[typed][part]
                typed += f"/{key}"
            yield typed

    def items(self, limit: int, things: str) -> list[Node]:
        if not isinstance(self.value, list | tuple) or isinstance(self.value, Pairs):
            raise self._expected(tr("a list in square brackets"))
        self.check_limit(len(self.value), limit, things)
        return [Node(item, f"{self.pointer}/{index}") for index, item in enumerate(self.value)]

    def check_limit(self, count: int, limit: int, things: str) -> None:
        if count > limit:
            raise self.refuse(over_the_limit(count, limit, things))

    def integer(self, lowest: int = -MAX_NUMBER, highest: int = MAX_NUMBER) -> int:
        number = self.value
        if isinstance(number, str):
            number = whole_number(number)
        elif isinstance(number, float) and math.isfinite(number) and number.is_integer():
            number = int(number)
        elif not isinstance(number, int) and hasattr(number, "__index__"):
            number = number.__index__()  # a program's numpy integer
        if not isinstance(number, int) or isinstance(number, bool):
            raise self._expected(tr("a whole number"))
        if not lowest <= number <= highest:
            raise self._expected(tr("a number from {low} to {high}", low=lowest, high=highest))
        return number

    def yes_or_no(self) -> bool:
        answer = YES_OR_NO.get(folded(self.value)) if isinstance(self.value, str) else self.value
        if not isinstance(answer, bool):
            raise self._expected(tr("true or false"))
        return answer

    def choice(self, known: Collection[Word]) -> Word:
        typed = folded(self.text())
        for word in known:
            if word == typed:
                return word
        complaint = tr("unknown word {word}", word=quoted(typed))
        raise self.refuse(unknown_word(complaint, typed, known))

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self._expected(tr("text in double quotes"))
        try:
            self.value.encode()
        except UnicodeEncodeError:
            raise self.refuse(tr("the text holds a broken character")) from None
        return self.value

    def name(self) -> str:
        typed = self.text()
        try:
            return clean_name(typed)
        except InvalidInput as error:
            raise self.refuse(error.message) from None
