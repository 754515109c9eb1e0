from functools import partial

from gotfive_solver._cli.context import game_in, present
from gotfive_solver._cli.options import After, AsJson, File, PlayerName
from gotfive_solver._cli.show_strategy import show_advice
from gotfive_solver._record.view import view_of
from gotfive_solver._strategy.advice import advise


def command(
    file: File, player: PlayerName = None, after: After = None, as_json: AsJson = False
) -> None:
    game = game_in(file, player)
    show = partial(show_advice, colours=view_of(game, player).rack.colours)
    present(advise(game, player, after=after), as_json, show)
