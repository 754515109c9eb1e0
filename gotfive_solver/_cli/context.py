"""What every command needs: the language, a screen to print on, and its game file."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from gotfive_solver._cli.output import write_json
from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.read import parse_deck, read_as, read_bytes, read_stream
from gotfive_solver._formats.read_options import ReadOptions, placed_at
from gotfive_solver._game.game import Game
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._text.message import ENGLISH, tr
from gotfive_solver._text.words import numbers_in

if TYPE_CHECKING:
    from gotfive_solver._cli.screen import Screen

language = ContextVar("language", default=ENGLISH)


class _Result(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


Result = TypeVar("Result", bound=_Result)


def screen(*, stderr: bool = False) -> Screen:
    from gotfive_solver._cli.screen import Screen

    return Screen(language.get(), stderr=stderr)


def present(result: Result, as_json: bool, show: Callable[[Screen, Result], None]) -> None:
    if as_json:
        write_json(result.to_dict())
        return
    out = screen()
    with out.console:
        show(out, result)


def _contents(file: str) -> bytes:
    if file != "-":
        return read_bytes(file)
    if sys.stdin is None:
        raise InvalidInput(tr("there is no standard input to read"))
    return read_stream(sys.stdin.buffer)


def game_in(
    file: str,
    viewer: str | None,
    colours: str | None = None,
    tiles: str | None = None,
    **how: Any,
) -> Game:
    """`colours` and `tiles` are the options as typed; `how` has more fields of `ReadOptions`."""

    def warn(message: str) -> None:
        screen(stderr=True).line(tr("Warning: {file}: {cause}", file=file, cause=message))

    reading = ReadOptions(viewer, colours, numbers_option("--tiles", tiles), warn=warn, **how)
    return read_as(_contents(file), reading)


def numbers_option(name: str, typed: str | None) -> tuple[int, ...] | None:
    with placed_at(name):
        return None if typed is None else numbers_in(typed)


def deck_in(file: str | None) -> Deck:
    return BOXED if file is None else parse_deck(_contents(file))
