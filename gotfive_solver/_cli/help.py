"""Help pages and usage errors in the user's language, which typer's own are not."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from gotfive_solver._cli import context
from gotfive_solver._errors import InvalidInput
from gotfive_solver._text.languages import language_codes
from gotfive_solver._text.message import quoted, tr
from gotfive_solver._text.words import unknown_word

PROGRAM = "gotfive-solve"
LANG_HELP = tr("The language; by default, the locale's.")
_BUILT_IN = {
    "help": tr("Show this help."),
    "install_completion": tr("Install completion for this shell."),
    "show_completion": tr("Print the completion script for this shell."),
}


class Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        arguments = [p for p in self.params if p.param_type_name == "argument"]
        usage = " ".join(map(_argument_name, arguments))
        _show_usage(f"{self.name} {usage}".strip(), self.help)
        _show_section(tr("Arguments"), [(_argument_name(p), _about(p)) for p in arguments])
        lang = (f"--lang {'|'.join(language_codes())}", LANG_HELP)
        *options, help_option = _options(self.get_params(ctx))
        _show_section(tr("Options"), [*options, lang, help_option])


class Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _show_usage("COMMAND", self.help)
        commands = [(name, _translated(c.help)) for name, c in self.commands.items()]
        _show_section(tr("Commands"), commands)
        _show_section(tr("Options"), _options(self.get_params(ctx)))


def _translated(english: str | None) -> str:
    return context.language.get().lookup(english or "")


def _about(parameter: Any) -> str:
    about = _BUILT_IN.get(parameter.name) or _translated(parameter.help)
    if parameter.default is None or isinstance(parameter.default, bool):
        return about
    return tr("{about} Default: {value}.", about=about, value=parameter.default)


def _argument_name(argument: Any) -> str:
    return str(argument.metavar) if argument.required else f"[{argument.metavar}]"


def _options(parameters: Iterable[Any]) -> list[tuple[str, str]]:
    return [
        (" ".join(filter(None, [max(p.opts, key=len), p.metavar])), _about(p))
        for p in parameters
        if p.param_type_name == "option"
    ]


def _show_usage(usage: str, about: str | None) -> None:
    screen = context.screen()
    usage = f"{PROGRAM} {usage} [OPTIONS]"
    screen.say(tr("Usage: {usage}", usage=usage), "bold")
    screen.line()
    screen.say(_translated(about))


def _show_section(title: str, rows: list[tuple[str, str]]) -> None:
    if rows:
        screen = context.screen()
        screen.heading(title)
        named = [(screen.styled(name, "cyan"), about) for name, about in rows]
        screen.table(named, "<<", headed=False)


def usage_error(error: typer.TyperException, commands: Iterable[str]) -> InvalidInput:
    ctx = getattr(error, "ctx", None)
    path = ctx.command_path if ctx else PROGRAM
    cause = _usage_cause(error, ctx, list(commands))
    return InvalidInput(tr("{cause} (see `{command} --help`)", cause=cause, command=path))


def _usage_cause(error: Any, ctx: Any, commands: list[str]) -> str:
    english = str(error.format_message())
    if english.startswith("Missing") and (parameter := getattr(error, "param", None)):
        is_option = parameter.param_type_name == "option"
        return tr("{name} is missing", name=parameter.opts[0] if is_option else parameter.metavar)
    if english.startswith("Missing command"):
        return tr("{name} is missing", name="COMMAND")
    if english.startswith("No such option") and ctx:
        known = [name for p in ctx.command.get_params(ctx) for name in p.opts if name[:2] == "--"]
        complaint = tr("unknown option {name}", name=error.option_name)
        return unknown_word(complaint, error.option_name, known)
    if match := re.match(r"No such command ['\"](.*?)['\"]\.", english):
        return unknown_word(tr("unknown command {name}", name=quoted(match[1])), match[1], commands)
    if match := re.match(r"Option '(.*)' (requires|does not take)", english):
        if match[2] == "requires":
            return tr("{name} needs a value", name=match[1])
        return tr("{name} takes no value", name=match[1])
    if match := re.match(r"Got unexpected extra arguments?(?:\(s\))? \((.*)\)", english):
        return tr("{words} is one argument too many", words=quoted(match[1]))
    return english
