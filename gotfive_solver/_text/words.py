"""Reading the words and numbers that people type, and wording the errors about them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection
from contextvars import ContextVar
from difflib import get_close_matches
from functools import lru_cache

from gotfive_solver._errors import InvalidInput
from gotfive_solver._text.message import expected, figure, labelled, listed, quoted, tr

_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,18})(\.0*)?")


YES_OR_NO = {
    **dict.fromkeys(("yes", "y", "oui", "o", "true", "vrai"), True),
    **dict.fromkeys(("no", "n", "non", "false", "faux"), False),
}


_LONGEST_WORD = 60

is_command_line = ContextVar("is_command_line", default=False)


def folded(word: str) -> str:
    """A word without its letter case and stray spaces, for comparing."""
    return unicodedata.normalize("NFKC", " ".join(word.split())).casefold()


def bare(word: str) -> str:
    """A folded word without its accents."""
    letters = unicodedata.normalize("NFD", folded(word))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def nearest(word: str, known: Collection[str]) -> str | None:
    return next(iter(get_close_matches(folded(word)[:_LONGEST_WORD], known, n=1)), None)


def unknown_word(complaint: str, word: str, known: Collection[str]) -> str:
    """A complaint about a word, followed by the nearest known one, or else by all of them."""
    if meant := nearest(word, known):
        return tr("{problem}; did you mean {word}?", problem=complaint, word=quoted(meant))
    return tr("{problem}; expected {choices}", problem=complaint, choices=_any_of(frozenset(known)))


@lru_cache(maxsize=8)
def _any_of(words: frozenset[str]) -> str:
    """The words as "a, b or c". Cached, since every event of a file may have the same fault."""
    return listed(map(quoted, sorted(words)), either=True)


def wrong_value(place: str, kind: str, found: object) -> InvalidInput:
    """The error for an option or an argument that has the wrong kind of value."""
    cause = expected(kind, found)
    return InvalidInput(labelled(place, cause), cause=cause)


def option(name: str, value: str = "") -> str:
    """An option as the user would write it: `--engine count`, or `engine="count"` in Python."""
    if is_command_line.get():
        return f"--{name} {value}".strip()
    return f'{name}="{value}"' if value else f"{name}="


def over_the_limit(count: int, limit: int, things: str) -> str:
    values = {"count": figure(count), "things": things, "limit": figure(limit)}
    return tr("{count} {things} are over the limit of {limit}", **values)


def whole_number(word: str) -> int | None:
    match = _WHOLE_NUMBER.fullmatch(folded(word))
    return int(match[1]) if match else None


def words_in(typed: str) -> list[str]:
    return folded(typed).replace(",", " ").split()


def number_in(word: str) -> int:
    if (number := whole_number(word)) is None:
        raise InvalidInput(expected(tr("a whole number"), word))
    return number


def numbers_in(typed: str) -> tuple[int, ...]:
    return tuple(map(number_in, words_in(typed)))
