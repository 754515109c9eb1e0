"""The command line's entry point: it picks the language, runs a command, and sets the exit code."""

import os
import sys
from itertools import pairwise
from typing import Annotated

import typer

from gotfive_solver import __version__
from gotfive_solver._cli import context
from gotfive_solver._cli.help import CLUE_HELP, CLUE_METAVAR, LANG_HELP, PROGRAM, CommandGroup
from gotfive_solver._cli.options import choice_option, text_option
from gotfive_solver._cli.output import (
    ClosedPipe,
    Status,
    drop_unwritable_output,
    is_closed_pipe,
    status_of,
    tolerate_any_encoding,
    write_json,
    write_out,
)
from gotfive_solver._cli.own_code import forget_files
from gotfive_solver._errors import GotFiveError, InvalidInput
from gotfive_solver._rules.own_kinds import LOADED
from gotfive_solver._text.languages import language_codes, locale_language, named_language
from gotfive_solver._text.message import labelled, tr
from gotfive_solver._text.system import system_error
from gotfive_solver._text.words import is_command_line

_ABOUT = tr("An unofficial deduction assistant for the tabletop game Got Five!")
_LISTS_OF_NUMBERS = ("--tiles", "--solution", "--pool", "--crossed")


def _print_version(wanted: bool) -> None:
    if wanted:
        write_out(f"{PROGRAM} {__version__}\n")
        raise typer.Exit


APP = typer.Typer(
    cls=CommandGroup,
    help=_ABOUT,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@APP.callback(invoke_without_command=True)
def _shared_options(
    ctx: typer.Context,
    version: Annotated[
        bool,
        typer.Option(
            "--version", help=tr("Print the version."), callback=_print_version, is_eager=True
        ),
    ] = False,
    clue: Annotated[list[str] | None, text_option("--clue", CLUE_METAVAR, CLUE_HELP)] = None,
    lang: Annotated[str | None, choice_option("--lang", LANG_HELP, language_codes())] = None,
) -> None:
    """`--clue` and `--lang` are only declared here, for help and completion: `_take` reads them."""
    if ctx.invoked_subcommand is None:
        ctx.get_help()


def _take(name: str, arguments: list[str]) -> tuple[list[str], list[str]]:
    """The values of an option that may stand anywhere, and the other arguments."""
    values, others = [], []
    remaining = iter(arguments)
    for argument in remaining:
        option, equals, value = argument.partition("=")
        if argument == "--":
            others += [argument, *remaining]
        elif option != name:
            others.append(argument)
        else:
            values.append(value if equals else next(remaining, ""))
    return values, others


def _take_language(arguments: list[str]) -> list[str]:
    """Sets the language, and returns the other arguments."""
    context.language.set(locale_language())
    codes, others = _take("--lang", arguments)
    for code in codes:
        context.language.set(named_language(code))
    return others


def _take_clues(arguments: list[str]) -> list[str]:
    """Loads the kinds of one's own, and returns the other arguments."""
    typed, others = _take("--clue", arguments)
    if typed and {"-h", "--help"}.isdisjoint(others):
        from gotfive_solver._cli.own_clues import load_clues, warn_of_unused

        load_clues(typed)
        warn_of_unused(others)
    return others


def _with_numbers_joined(arguments: list[str]) -> list[str]:
    """Reads `--tiles 1 7 33` as `--tiles 1,7,33`, since players type a rack with spaces."""
    kept: list[str] = []
    is_open = False
    for before, word in pairwise(["", *arguments]):
        is_number = word.strip(",").isdecimal()
        if is_open and is_number:
            kept[-1] += f" {word}"
        else:
            kept.append(word)
            is_open = is_number and before in _LISTS_OF_NUMBERS
    return kept


def _with_wildcards_expanded(arguments: list[str]) -> list[str]:
    """Expands patterns such as `*.json` on Windows, where the shell doesn't.

    Typer would do so only if it read `sys.argv` itself.
    """
    if sys.platform != "win32":
        return arguments
    from glob import glob

    matches = (
        [word] if os.path.lexists(word) else sorted(glob(word)) or [word] for word in arguments
    )
    return [name for names in matches for name in names]


def _dispatch(arguments: list[str]) -> int:
    arguments = _with_numbers_joined(_take_clues(_take_language(arguments)))
    arguments = _with_wildcards_expanded(arguments)
    try:
        status = APP(arguments, prog_name=PROGRAM, standalone_mode=False)
    except OSError as error:
        if is_closed_pipe(error):
            raise ClosedPipe from None
        where = error.filename or tr("the output")
        raise InvalidInput(labelled(where, system_error(error))) from None
    return int(status or Status.DONE)


def _report(error: GotFiveError, as_json: bool) -> None:
    if as_json:
        write_json(error.to_dict())
    else:
        from gotfive_solver._cli.show_reasons import show_error

        show_error(context.screen(stderr=True), error)


def main(arguments: list[str]) -> int:
    tolerate_any_encoding()
    context.inputs.set([])
    context.command_line.set((PROGRAM, *arguments))
    before = is_command_line.set(True)
    try:
        try:
            return _dispatch(arguments)
        except GotFiveError as error:
            _report(error, "--json" in arguments)
            return status_of(error)
    except (ClosedPipe, OSError) as error:
        return Status.CLOSED_PIPE if isinstance(error, ClosedPipe) else Status.INVALID
    finally:
        is_command_line.reset(before)
        LOADED.clear()
        forget_files()
        drop_unwritable_output()
