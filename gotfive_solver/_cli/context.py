"""What every command needs: the language, a screen to print on, and its game file."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

import typer

from gotfive_solver._cli.options import WhichGame
from gotfive_solver._cli.output import write_json
from gotfive_solver._errors import GotFiveError, InvalidInput
from gotfive_solver._formats.read import read_any_deck, read_as, read_bytes, read_games, read_stream
from gotfive_solver._formats.read_options import ReadOptions, placed_at
from gotfive_solver._game.game import Game
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._rules.rule_words import read_rule, rules_from, rules_to_dict
from gotfive_solver._rules.rules import BOXED_RULES, Rules
from gotfive_solver._text.message import ENGLISH, tr
from gotfive_solver._text.words import folded, numbers_in

if TYPE_CHECKING:
    from gotfive_solver._cli.screen import Screen
    from gotfive_solver._table.puzzle_log import PuzzleLog

language = ContextVar("language", default=ENGLISH)
inputs: ContextVar[list[os.stat_result]] = ContextVar("inputs")
"""The files that this command has read, which it must never replace."""
command_line: ContextVar[Sequence[str]] = ContextVar("command_line", default=())


class _Result(Protocol):
    """A result that can be printed as JSON."""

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


def note_input(file: str | Path) -> None:
    with suppress(OSError, ValueError):  # Then it can't be read either.
        inputs.get([]).append(os.fstat(sys.stdin.fileno()) if file == "-" else os.stat(file))


def contents_of(file: str) -> bytes:
    if file == "-" and sys.stdin is None:
        raise InvalidInput(tr("there is no standard input to read"))
    note_input(file)
    return read_stream(sys.stdin.buffer) if file == "-" else read_bytes(file)


def _read_options(file: str, which: WhichGame, **how: Any) -> ReadOptions:
    def warn(message: str) -> None:
        screen(stderr=True).line(tr("Warning: {file}: {cause}", file=file, cause=message))

    rack = which.colours, numbers_option("--tiles", which.tiles)
    return ReadOptions(which.player, *rack, warn=warn, filename=file, card=which.card, **how)


def game_in(file: str, which: WhichGame, **how: Any) -> Game:
    """`how` has more fields of `ReadOptions`."""
    options = _read_options(file, which, **how)
    return read_as(contents_of(file), options)


class NamedGame(NamedTuple):
    """A game with the file and card that it came from, or the error from reading it."""

    file: str
    card: str | None
    game: Game | GotFiveError


def games_in(
    files: Sequence[str], which: WhichGame, read: Callable[[str], bytes] = contents_of, **how: Any
) -> list[NamedGame]:
    """Each file's game, or every card of its set. What can't be read is given as its error."""
    sources: list[NamedGame] = []
    for file in files:
        try:
            options = _read_options(file, which, **how)
            games = read_games(read(file), options)
            sources += (NamedGame(file, card, game) for card, game in games.items())
        except GotFiveError as error:
            sources.append(NamedGame(file, None, error))
    return sources


def numbers_option(name: str, typed: str | None) -> tuple[int, ...] | None:
    with placed_at(name):
        return None if typed is None else numbers_in(typed)


def deck_in(file: str | None) -> Deck:
    if file is None:
        return BOXED
    return read_any_deck(contents_of(file), _read_options(file, WhichGame()))


def rules_in(
    typed: Sequence[str] | None, base: Rules = BOXED_RULES, *, deck: Deck | None = None
) -> Rules:
    """`base`, changed by each `--rule`. Given the deck, what it can't play is refused."""
    if not typed:
        return base
    with placed_at("--rule"):
        rules = rules_from(dict(map(read_rule, typed)), base)
        if deck:
            rules.check(deck, 1)
    return rules


def check_kinds(typed: str | None) -> None:
    if typed is not None and folded(typed) != "both":
        with placed_at("--kinds"):
            rules_from({"clues": typed})


def refuse_other_rules(game: Game | None, typed: Sequence[str] | None) -> None:
    """A game that is resumed keeps its rules, and `--rule` must not seem to have changed them."""
    if game and rules_to_dict(rules_in(typed, game.rules), game.deck) != rules_to_dict(
        game.rules, game.deck
    ):
        raise InvalidInput(tr("--rule: that game has begun with other rules; name a new file"))


def settings_folder() -> Path:
    return Path(typer.get_app_dir("gotfive-solver"))


def puzzle_log() -> PuzzleLog:
    """The daily puzzles that this user has played, kept with their settings."""
    from gotfive_solver._disk.puzzle_folder import puzzle_log_in

    return puzzle_log_in(settings_folder() / "puzzles")
