from gotfive_solver._cli.context import deck_in, game_in
from gotfive_solver._cli.options import Colours, DeckFile, File, JsonErrors, PlayerName, Tiles
from gotfive_solver._cli.output import write_out
from gotfive_solver._formats.write import dump_game


def command(
    file: File,
    player: PlayerName = None,
    colours: Colours = None,
    tiles: Tiles = None,
    deck: DeckFile = None,
    as_json: JsonErrors = False,
) -> None:
    write_out(dump_game(game_in(file, player, colours, tiles, deck=deck_in(deck))))
