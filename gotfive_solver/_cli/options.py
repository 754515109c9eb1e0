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


File = Annotated[
    str,
    typer.Argument(
        metavar="FILE",
        help=tr("A game, as JSON, typed lines or a spreadsheet. Give - to read standard input."),
    ),
]
LiveFile = Annotated[
    str | None,
    typer.Argument(
        metavar="FILE",
        help=tr(
            "The file in which the game is saved. If it exists, that game is resumed. By "
            "default, a file in the current folder is named for you."
        ),
    ),
]
PlayerName = Annotated[
    str | None,
    text_option(
        "--player",
        "NAME",
        tr(
            "The player whose point of view to take. By default, the player that the file "
            "names as `me`."
        ),
    ),
]
After = Annotated[
    int | None,
    number_option("--after", tr("Use only the game's first N events, such as draws and clues."), 0),
]
AsJson = Annotated[
    bool, flag("--json", tr("Print the result as JSON, for other programs to read."))
]
Engine = Annotated[
    Any,
    choice_option(
        "--engine",
        tr(
            "The engine that finds the hands. Both give the same result, and `count` starts faster."
        ),
        ("cp-sat", "count"),
    ),
]
DeckFile = Annotated[
    str | None,
    text_option(
        "--deck", "FILE", tr("Use a custom deck, from a JSON file or a spreadsheet of tiles.")
    ),
]
HouseRules = Annotated[
    list[str] | None,
    text_option(
        "--rule",
        "KEY=VALUE",
        tr(
            "Set a house rule, such as centre=0, draw=blind, clues=interval+count, "
            "opening=points, equal_turns=yes or guesses=2. Repeat the option to set "
            "several."
        ),
    ),
]
Card = Annotated[
    str | None, text_option("--card", "NAME", tr("The card to use, if the file is a set of cards."))
]
Paper = Annotated[
    Any,
    choice_option(
        "--paper", tr("The size of the paper. By default, a PDF is A4."), ("a4", "letter")
    ),
]
Sort = Annotated[
    Any,
    choice_option(
        "--sort",
        tr("Sort the puzzles by how much work they take to solve, with the least first."),
        ("effort",),
    ),
]

Colours = Annotated[
    str | None,
    text_option(
        "--colours",
        "ORDER",
        tr(
            "The colours of the player's tiles, from the lowest tile to the highest. For "
            "example, gpbro is green, pink, blue, red, orange."
        ),
    ),
]
Tiles = Annotated[
    str | None,
    text_option(
        "--tiles",
        "N,N,...",
        tr("The numbers that are really on the player's rack, such as 1,7,33,44,55."),
    ),
]
Force = Annotated[
    bool,
    flag(
        "--force",
        tr(
            "Overwrite an output file that already exists. A file that the command reads is never "
            "overwritten."
        ),
    ),
]
JsonErrors = Annotated[bool, flag("--json", tr("If the command fails, print the error as JSON."))]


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
