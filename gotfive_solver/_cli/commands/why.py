from typing import Annotated

import typer

from gotfive_solver._cli.context import game_in, numbers_option, present, screen
from gotfive_solver._cli.options import (
    After,
    AsJson,
    Card,
    Colours,
    Engine,
    File,
    PlayerName,
    Tiles,
)
from gotfive_solver._cli.output import write_json
from gotfive_solver._cli.show_reasons import show_explanation, show_walkthrough
from gotfive_solver._present.explanations import walkthrough, why
from gotfive_solver._text.message import tr

_NUMBERS = typer.Argument(
    metavar="NUMBER...",
    help=tr("The numbers to explain. Without any, a solved game's walkthrough."),
)


def command(
    file: File,
    typed: Annotated[list[str] | None, _NUMBERS] = None,
    card: Card = None,
    player: PlayerName = None,
    colours: Colours = None,
    tiles: Tiles = None,
    after: After = None,
    engine: Engine = "count",
    as_json: AsJson = False,
) -> None:
    game = game_in(file, player, colours, tiles, card=card)
    numbers = dict.fromkeys(numbers_option("NUMBER", " ".join(typed or ())) or ())
    results = [why(game, number, player, after=after, engine=engine) for number in numbers]
    if not results:
        present(walkthrough(game, player, after=after, engine=engine), as_json, show_walkthrough)
    elif as_json and len(results) > 1:
        write_json([result.to_dict() for result in results])
    else:
        for result in results:
            if result is not results[0]:
                screen().line()
            present(result, as_json, show_explanation)
