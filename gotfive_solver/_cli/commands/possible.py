from gotfive_solver._cli.context import game_in, present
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
from gotfive_solver._cli.show_sheet import show_possibilities
from gotfive_solver._present.possibilities import possible


def command(
    file: File,
    card: Card = None,
    player: PlayerName = None,
    colours: Colours = None,
    tiles: Tiles = None,
    after: After = None,
    engine: Engine = None,
    as_json: AsJson = False,
) -> None:
    result = possible(
        game_in(file, player, colours, tiles, card=card), player, after=after, engine=engine
    )
    present(result, as_json, show_possibilities)
