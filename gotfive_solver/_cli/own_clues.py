"""Loading a user's own kind of clue, as named by `--clue my_clues.py:Near`.

An error in the user's code is reported in one line, with its place, and without a traceback.
"""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from functools import partial, wraps
from typing import Any, NoReturn

from gotfive_solver._bots.failures import cause_of, defined_at, raised_at
from gotfive_solver._cli import context
from gotfive_solver._cli.own_code import FILE_AND_NAME, named_in
from gotfive_solver._errors import GotFiveError, InvalidInput
from gotfive_solver._formats.line_words import verb_of
from gotfive_solver._formats.read_options import placed_at
from gotfive_solver._rules.deck import Deck, Hand
from gotfive_solver._rules.own_kinds import LOADED
from gotfive_solver._rules.questions import KINDS, Answer, Question
from gotfive_solver._rules.rules import fault_of_own
from gotfive_solver._text.message import expected, labelled, quoted, tr


class KindFailed(GotFiveError):
    """A user's kind of clue raised an error, or returned an answer of the wrong type.

    It is not an `InvalidInput`, which the code that reads or repairs a game would catch and blame
    on the game.
    """

    def to_dict(self) -> dict[str, Any]:
        return InvalidInput(self.message).to_dict()


def load_clues(typed: Sequence[str]) -> None:
    """From now on every game in this process can read these kinds, and its rules can name them."""
    with placed_at("--clue"):
        for kind in dict.fromkeys(map(_kind, typed)):
            if kind.kind in LOADED.kinds:
                raise InvalidInput(tr("two classes have the kind {kind}", kind=quoted(kind.kind)))
            _guard(kind)
            LOADED.kinds[kind.kind] = kind
    LOADED.load_again = partial(load_clues, typed)


def warn_of_unused(arguments: Sequence[str]) -> None:
    """A new game has a kind only if an option names it. A game that is resumed names its own."""
    command, *others = arguments or [""]
    is_new = command in ("play", "practice", "serve") and not any(map(os.path.isfile, others))
    if is_new or command in ("generate", "balance", "simulate"):
        named = re.findall(r"\w+", " ".join(word for word in others if ".py" not in word).lower())
        for kind in (kind for kind in LOADED.kinds if kind not in named):
            advice = tr(
                "--clue only loads {kind}. To play with it, add --rule clues=interval+{kind}",
                kind=kind,
            )
            context.screen(stderr=True).say(advice)


def _kind(typed: str) -> type[Question]:
    if not (own := FILE_AND_NAME.fullmatch(typed.strip())):
        raise InvalidInput(expected(tr("a file and a class, such as my_clues.py:Near"), typed))
    file, name = own.groups()
    if not name:
        raise InvalidInput(tr("name the class too, as in {file}:Near", file=file))

    def fail(error: BaseException) -> NoReturn:
        if isinstance(error, KeyboardInterrupt):
            raise error
        raise InvalidInput(labelled(raised_at(error) or file, cause_of(error)))

    kind = named_in(file, name, fail)
    if not (isinstance(kind, type) and issubclass(kind, Question)) or kind in KINDS.values():
        raise InvalidInput(labelled(typed, tr("it must be a class that derives from Question")))
    if fault := fault_of_own(kind):
        raise InvalidInput(labelled(typed, fault))
    if verb_of(kind.kind):
        cause = tr(
            "{kind} is a word of `play` already; choose another `kind`", kind=quoted(kind.kind)
        )
        raise InvalidInput(labelled(typed, cause))
    return kind


def _guard(kind: type[Question]) -> None:
    """Wraps a kind's `answer`, so that its errors become `KindFailed`.

    It changes the class itself, since a bot in the same file may use that class directly.
    """
    own_answer = kind.answer

    @wraps(own_answer)
    def answer(self: Question, deck: Deck, hand: Hand) -> Answer:
        try:
            found: object = own_answer(self, deck, hand)
            if not isinstance(found, int) and hasattr(found, "item"):
                found = found.item()  # One of numpy's types.
        except KindFailed:
            raise
        except (Exception, SystemExit) as error:
            # The hand may be the player's real one, so no number of it may be repeated.
            said = cause_of(error)
            cause = type(error).__name__ if re.search(r"\d", said) else said
            raise _failure(self, raised_at(error) or defined_at(own_answer), cause) from None
        if isinstance(found, int):
            return found
        cause = tr("`answer` must return a bool or an int, not {type}", type=type(found).__name__)
        raise _failure(self, defined_at(own_answer), cause)

    kind.answer = answer  # type: ignore[method-assign]


def _failure(question: Question, place: str, cause: str) -> KindFailed:
    name = quoted(question.kind)
    return KindFailed(
        tr("the clue {name} failed at {place}: {cause}", name=name, place=place, cause=cause)
    )
