"""Reporting a failure in a user's own bot as one line, which says where in their code it was."""

from __future__ import annotations

import inspect
import sysconfig
import textwrap
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from gotfive_solver._bots.dealer import IllegalMove
from gotfive_solver._errors import GotFiveError, InvalidInput
from gotfive_solver._text.message import labelled, tr

_PACKAGE = Path(__file__).parent.parent
_LONGEST_CAUSE = 300


class BotFailed(InvalidInput):
    """A user's bot raised an error or made an illegal move. `__cause__` is the original error."""


class BotInterrupted(BotFailed):
    """Ctrl-C was pressed while a user's bot was running."""

    kind = "interrupted"


def blame(name: str, error: BaseException, *code: object, game: str = "") -> NoReturn:
    """Raises `BotFailed`. If no line of the bot was running, the place is where `code` starts."""
    if not isinstance(error, Exception) and type(error).__module__.startswith(_PACKAGE.name):
        raise error  # A signal to this program, such as SIGTERM, only passes through the bot.
    where = {"name": name, "place": raised_at(error) or defined_at(*code)}
    kind = BotFailed
    if isinstance(error, KeyboardInterrupt):
        kind, line = BotInterrupted, tr("the bot {name} was interrupted at {place}", **where)
    elif isinstance(error, IllegalMove):
        line = tr(
            "the bot {name} made an illegal move: {cause} ({place})", cause=error.message, **where
        )
    else:
        line = tr("the bot {name} failed at {place}: {cause}", cause=cause_of(error), **where)
    raise kind(labelled(game, line) if game else line) from error


@contextmanager
def raising_what_bots_raise() -> Iterator[None]:
    """Raises the bot's original error in place of `BotFailed`, so that a program can catch it.

    `BotFailed` stays for an illegal move, and for errors that would silently end a loop or Python.
    """
    try:
        yield
    except BotFailed as failure:
        error = failure.__cause__
        if error is None or isinstance(error, IllegalMove | StopIteration | SystemExit):
            raise
        error.add_note(failure.message)
    else:
        return
    raise error


def defined_at(*code: object) -> str:
    """The first line of the first function or class that has a source outside this package."""
    for each in code:
        with suppress(TypeError, OSError):
            if callable(each) and _PACKAGE not in Path(file := _file_of(each)).parents:
                return _place(file, inspect.getsourcelines(each)[1])
    return tr("an unknown line")


def _file_of(code: Callable[..., object]) -> str:
    return inspect.getfile(inspect.unwrap(code))


def raised_at(error: BaseException) -> str | None:
    """The innermost line that the user wrote."""
    lines = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        lines.append((error.filename, error.lineno or 1))
    return next((_place(file, line) for file, line in reversed(lines) if _is_own(file)), None)


def _is_own(file: str) -> bool:
    libraries = {_PACKAGE, Path(sysconfig.get_path("stdlib"))}
    is_installed = any(
        folder in libraries or folder.name in ("site-packages", "dist-packages")
        for folder in Path(file).parents
    )
    return not (is_installed or file.startswith(("<frozen", "<string")))


def _place(file: str, line: int) -> str:
    return tr("{file}, line {line}", file=Path(file).name, line=line)


def cause_of(error: BaseException) -> str:
    if isinstance(error, GotFiveError):
        return error.message
    name = type(error).__name__
    with suppress(Exception):  # Its own `__str__` may fail too.
        said = error.msg if isinstance(error, SyntaxError) else str(error)
        if said := textwrap.shorten(said, _LONGEST_CAUSE, placeholder="..."):
            return f"{name}: {said}"
    return name
