"""Writes docs/reference/options.md from the commands' own help."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any

import typer

from gotfive_solver._cli.app import APP
from gotfive_solver._cli.commands import COMMANDS
from gotfive_solver._cli.help import PROGRAM, about, argument_name, option_name

_INTRODUCTION = f"""\
# Options

<!-- `make reference` writes this page from the help texts in gotfive_solver/_cli. -->

This page lists every option of every command. `{PROGRAM} COMMAND --help` prints the same text.
[Commands and JSON](commands.md) explains the output and the exit codes.
[House rules](../guides/house-rules.md) explains the values of `--rule`, and
[The game file](game-file.md) explains the files that the commands read."""
_SHARED = ("clue", "lang", "help")
# What is shown as code: an option, a word with `=`, `_` or `+` in it, a suffix, or a lone `-`.
_TYPED = re.compile(r"`[^`]*`|(--[a-z-]+|\w+[=_+][\w+=,.:]*\w|(?<!\S)\.[a-z]+|(?<= )-(?= ))")


def options_page() -> str:
    return "\n\n".join(_blocks()) + "\n"


def _blocks() -> Iterator[str]:
    program: Any = typer.main.get_command(APP)
    context = typer.Context(program, **program.context_settings)
    own = program.get_params(context)
    yield _INTRODUCTION
    rows = ((f"[`{name}`](#{name})", purpose) for name, purpose in COMMANDS.items())
    yield _table("command", rows)
    yield "## Options of every command"
    yield _options(option for option in own if option.name in _SHARED)
    yield "## Options without a command"
    yield _options(option for option in own if option.name not in _SHARED)
    for name, purpose in COMMANDS.items():
        parameters = program.get_command(context, name).params
        arguments = [argument_name(p) for p in parameters if _is_argument(p)]
        required = [_name(p) for p in parameters if p.required and not _is_argument(p)]
        yield f"## `{name}`"
        yield purpose
        yield f"```text\n{' '.join([PROGRAM, name, *arguments, *required, '[OPTIONS]'])}\n```"
        if parameters:
            yield _options(parameters)


def _is_argument(parameter: Any) -> bool:
    return bool(parameter.param_type_name == "argument")


def _name(parameter: Any) -> str:
    return str(parameter.metavar) if _is_argument(parameter) else option_name(parameter)


def _options(parameters: Iterable[Any]) -> str:
    return _table("option", map(_row, parameters))


def _row(parameter: Any) -> tuple[str, str]:
    """A list of choices is spelt out, so that it can wrap on a phone."""
    first, *others = _name(parameter).split("|")
    meaning = _TYPED.sub(lambda word: f"`{word[1]}`" if word[1] else word[0], about(parameter))
    return " or ".join(f"`{word}`" for word in (first, *others)), meaning


def _table(heading: str, rows: Iterable[tuple[str, str]]) -> str:
    lines = (f"| {name} | {meaning} |" for name, meaning in rows)
    return "\n".join([f"| {heading} | meaning |", "|---|---|", *lines])
