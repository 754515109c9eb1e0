"""Arguments and options that commands share."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import typer

from gotfive_solver._errors import InvalidInput
from gotfive_solver._text.message import listed, tr
from gotfive_solver._text.words import whole_number, wrong_value


def number_option(
    name: str, about: str, lowest: int | None = None, highest: int | None = None
) -> Any:
    """Typer's own checks speak only English."""

    def parse(typed: object) -> int | None:
        if typed is None:
            return None
        number = whole_number(str(typed))
        if number is None:
            raise wrong_value(name, tr("a whole number"), typed)
        if highest is not None and not (lowest or 0) <= number <= highest:
            raise wrong_value(
                name, tr("a number from {low} to {high}", low=lowest, high=highest), typed
            )
        if lowest is not None and number < lowest:
            raise wrong_value(name, tr("at least {number}", number=lowest), typed)
        return number

    return typer.Option(name, help=about, metavar="N", parser=str, callback=parse)


def choice_option(name: str, about: str, choices: Sequence[str]) -> Any:
    def parse(typed: str | None) -> str | None:
        if typed is not None and typed.lower() not in choices:
            raise wrong_value(name, listed(choices, either=True), typed)
        return typed and typed.lower()

    return typer.Option(
        name,
        help=about,
        metavar="|".join(choices),
        parser=str,
        callback=parse,
        autocompletion=lambda: choices,
    )


def flag(name: str, about: str) -> Any:
    return typer.Option(name, help=about)


def text_option(name: str, metavar: str, about: str) -> Any:
    return typer.Option(name, help=about, metavar=metavar)


def refuse_together(*options: str | None) -> None:
    """Each is an option's name if it was given."""
    if len(given := [option for option in options if option]) > 1:
        raise InvalidInput(tr("{one} can't be used with {other}", one=given[0], other=given[1]))


File = Annotated[str, typer.Argument(metavar="FILE", help=tr("A game file, or - to read a pipe."))]
LiveFile = Annotated[
    str | None,
    typer.Argument(metavar="FILE", help=tr("The game to start or resume; a new name by default.")),
]
PlayerName = Annotated[
    str | None, text_option("--player", "NAME", tr("Whose view to take; `me` by default."))
]
After = Annotated[int | None, number_option("--after", tr("Use only the first N events."), 0)]
AsJson = Annotated[bool, flag("--json", tr("Print JSON, for programs."))]
Engine = Annotated[
    Any, choice_option("--engine", tr("The engine; both give the same."), ("cp-sat", "count"))
]
DeckFile = Annotated[
    str | None, text_option("--deck", "FILE", tr("A custom deck: JSON, or a spreadsheet of tiles."))
]
HouseRules = Annotated[
    list[str] | None,
    text_option(
        "--rule",
        "KEY=VALUE",
        tr(
            "A house rule; repeat it for more. As in centre=0, draw=blind, clues=interval+count, "
            "opening=points, equal_turns=yes or guesses=2."
        ),
    ),
]
Card = Annotated[str | None, text_option("--card", "NAME", tr("Which card, in a set of cards."))]
Paper = Annotated[Any, choice_option("--paper", tr("The size of paper."), ("a4", "letter"))]
Sort = Annotated[Any, choice_option("--sort", tr("Put the least effort first."), ("effort",))]

Colours = Annotated[
    str | None, text_option("--colours", "ORDER", tr("The player's colours, such as gpbro."))
]
Tiles = Annotated[
    str | None,
    text_option("--tiles", "N,N,...", tr("The player's real rack, such as 1,7,33,44,55.")),
]
Force = Annotated[bool, flag("--force", tr("Replace an output that exists, but never an input."))]
JsonErrors = Annotated[bool, flag("--json", tr("Print errors as JSON too."))]


@dataclass(frozen=True)
class WhichGame:
    """The options that every command which reads a game shares. `spread` adds them to a command."""

    card: Card = None
    player: PlayerName = None
    colours: Colours = None
    tiles: Tiles = None


def spread(command: Callable[..., Any]) -> Callable[..., Any]:
    """For typer, the command with the options of `WhichGame` in place of its parameter `which`."""
    own, shared = (inspect.signature(each).parameters for each in (command, WhichGame))
    if "which" not in own:
        return command

    def run(**values: Any) -> Any:
        which = WhichGame(**{name: values.pop(name) for name in shared})
        return command(which=which, **values)

    parameters = [p for name in own for p in (shared.values() if name == "which" else [own[name]])]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
