from typing import Annotated

import typer

from gotfive_solver._cli.context import game_in, present
from gotfive_solver._cli.options import (
    After,
    AsJson,
    Colours,
    Engine,
    File,
    PlayerName,
    Tiles,
    number_parser,
)
from gotfive_solver._cli.show_reasons import show_explanation, show_walkthrough
from gotfive_solver._present.explanations import walkthrough, why
from gotfive_solver._text.message import tr

_NUMBER = typer.Argument(
    metavar="NUMBER",
    help=tr("The number to explain. Without one, a solved game's walkthrough."),
    parser=number_parser("NUMBER"),
)


def command(
    file: File,
    number: Annotated[int | None, _NUMBER] = None,
    player: PlayerName = None,
    colours: Colours = None,
    tiles: Tiles = None,
    after: After = None,
    engine: Engine = "count",
    as_json: AsJson = False,
) -> None:
    game = game_in(file, player, colours, tiles)
    if number is None:
        present(walkthrough(game, player, after=after, engine=engine), as_json, show_walkthrough)
    else:
        present(why(game, number, player, after=after, engine=engine), as_json, show_explanation)
