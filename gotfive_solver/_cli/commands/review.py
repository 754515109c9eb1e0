from gotfive_solver._cli.context import game_in, present
from gotfive_solver._cli.options import After, AsJson, File, PlayerName
from gotfive_solver._cli.show_strategy import show_review
from gotfive_solver._strategy.review import review


def command(
    file: File, player: PlayerName = None, after: After = None, as_json: AsJson = False
) -> None:
    present(review(game_in(file, player), player, after=after), as_json, show_review)
