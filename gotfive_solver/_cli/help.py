"""Typer's command classes, with help and usage errors in the user's language."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from gotfive_solver._cli import context
from gotfive_solver._cli.commands import COMMANDS
from gotfive_solver._cli.options import spread
from gotfive_solver._errors import InvalidInput
from gotfive_solver._text.languages import language_codes
from gotfive_solver._text.message import quoted, tr
from gotfive_solver._text.words import unknown_word

PROGRAM = "gotfive-solve"
LANG_HELP = tr("The language of the output. By default, your system's language.")
CLUE_METAVAR = "FILE.py:Class"
CLUE_HELP = tr(
    "Load your own kind of clue from a Python file, so that game files and --rule can "
    "name it. Repeat the option to load several."
)
_BUILT_IN = {
    "help": tr("Show this help."),
    "install_completion": tr("Let your shell complete commands and options when you press Tab."),
    "show_completion": tr("Print the script that --install-completion installs."),
}


class Subcommand(TyperCommand):
    """One command, such as `check`, with translated help and usage errors."""

    allow_extra_args = True  # So that they are left in the context, to be refused below.

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with _own_parsing(ctx):
            extra = super().parse_args(ctx, args)
        if extra and not ctx.resilient_parsing:
            words = quoted(" ".join(extra))
            raise _usage_error(ctx, tr("{words} is one argument too many", words=words))
        return extra

    def format_help(self, ctx: Any, formatter: Any) -> None:
        arguments = [p for p in self.params if p.param_type_name == "argument"]
        usage = " ".join(map(argument_name, arguments))
        _show_usage(f"{self.name} {usage}".strip(), self.help)
        _show_section(tr("Arguments"), [(argument_name(p), about(p)) for p in arguments])
        lang = (f"--lang {'|'.join(language_codes())}", LANG_HELP)
        clue = (f"--clue {CLUE_METAVAR}", CLUE_HELP)
        *options, help_option = _options(self.get_params(ctx))
        _show_section(tr("Options"), [*options, clue, lang, help_option])


class CommandGroup(TyperGroup):
    """The top-level command. It imports only the command that is run, to start quickly."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with _own_parsing(ctx):
            return super().parse_args(ctx, args)

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name in COMMANDS:
            module = import_module(f"gotfive_solver._cli.commands.{cmd_name}")
            app = typer.Typer(add_completion=False)
            app.command(cmd_name, cls=Subcommand, help=COMMANDS[cmd_name])(spread(module.command))
            return typer.main.get_command(app)
        if ctx.resilient_parsing:
            return None
        complaint = tr("unknown command {name}", name=quoted(cmd_name))
        raise _usage_error(ctx, unknown_word(complaint, cmd_name, COMMANDS))

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _show_usage("COMMAND", self.help)
        _show_section(tr("Commands"), list(COMMANDS.items()))
        _show_section(tr("Options"), _options(self.get_params(ctx)))


def _translated(english: str | None) -> str:
    return context.language.get().lookup(english or "")


def about(parameter: Any) -> str:
    """The help of an argument or an option, with its default."""
    text = _BUILT_IN.get(parameter.name) or _translated(parameter.help)
    if parameter.default is None or isinstance(parameter.default, bool):
        return text
    return tr("{about} Default: {value}.", about=text, value=parameter.default)


def argument_name(argument: Any) -> str:
    return str(argument.metavar) if argument.required else f"[{argument.metavar}]"


def option_name(option: Any) -> str:
    return f"{max(option.opts, key=len)} {option.metavar or ''}".strip()


def _options(parameters: Iterable[Any]) -> list[tuple[str, str]]:
    options = (p for p in parameters if p.param_type_name == "option")
    return [(option_name(p), about(p)) for p in options]


def _show_usage(usage: str, purpose: str | None) -> None:
    screen = context.screen()
    usage = f"{PROGRAM} {usage} [OPTIONS]"
    screen.say(tr("Usage: {usage}", usage=usage), "bold")
    screen.line()
    screen.say(_translated(purpose))


def _show_section(title: str, rows: list[tuple[str, str]]) -> None:
    if rows:
        screen = context.screen()
        screen.heading(title)
        screen.definitions(rows)


def _usage_error(ctx: Any, cause: str) -> InvalidInput:
    return InvalidInput(
        tr("{cause} (see `{command} --help`)", cause=cause, command=ctx.command_path)
    )


@contextmanager
def _own_parsing(ctx: Any) -> Iterator[None]:
    """Makes typer's usage errors translatable, and skips its conversion of values.

    Our own callbacks read the values instead, since typer's step loads pydantic, which is slow.
    """
    for parameter in ctx.command.get_params(ctx):
        parameter.process_value = partial(_value_of, parameter)
    try:
        yield
    except typer.TyperException as error:
        raise _usage_error(ctx, _cause(error, ctx)) from None


def _value_of(parameter: Any, ctx: Any, value: object) -> object:
    if parameter.required and value in (None, ()):
        name = parameter.opts[0] if parameter.param_type_name == "option" else parameter.metavar
        raise _usage_error(ctx, tr("{name} is missing", name=name))
    return parameter.callback(ctx, parameter, value) if parameter.callback else value


def _cause(error: Exception, ctx: Any) -> str:
    """A usage error's translatable message, chosen by the option that it names, not by its text."""
    if (name := getattr(error, "option_name", None)) is None:
        return str(error)
    options = {o: p for p in ctx.command.get_params(ctx) for o in p.opts if o.startswith("--")}
    if name not in options:
        return unknown_word(tr("unknown option {name}", name=name), name, options)
    if options[name].is_flag:
        return tr("{name} takes no value", name=name)
    return tr("{name} needs a value", name=name)
