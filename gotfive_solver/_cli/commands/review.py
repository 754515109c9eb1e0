"""The `review` command: rates a player's moves in one game, or sums up several games."""

from typing import Annotated

import typer

from gotfive_solver._advice.review import Habits, Review, review
from gotfive_solver._cli import context
from gotfive_solver._cli.commands.advise import Against
from gotfive_solver._cli.options import After, AsJson, WhichGame
from gotfive_solver._cli.screen import Screen
from gotfive_solver._cli.show_advice import show_habits, show_review
from gotfive_solver._errors import GotFiveError, InvalidInput
from gotfive_solver._text.message import labelled, tr

_FILES = typer.Argument(
    metavar="FILE...",
    help=tr("The game file to review. Give several files to get one summary of them all."),
)


def command(
    files: Annotated[list[str], _FILES],
    which: WhichGame,
    after: After = None,
    against: Against = None,
    as_json: AsJson = False,
) -> None:
    def reviewed(file: str) -> Review:
        game = context.game_in(file, which, is_rack_kept=False)
        rack = context.numbers_option("--tiles", which.tiles)
        return review(game, which.player, after=after, tiles=rack, against=against)

    if len(files) == 1:
        context.present(reviewed(files[0]), as_json, _show_one)
        return
    if which.tiles or which.colours:
        raise InvalidInput(tr("--tiles and --colours are for one game, not several"))
    reviews = []
    for file in context.screen(stderr=True).tracked(tr("Games"), files):
        try:
            reviews.append(reviewed(file))
        except GotFiveError as error:
            if file not in error.message:
                error.message = labelled(file, error.message)
            raise
    context.present(Habits(tuple(reviews), tuple(files)), as_json, show_habits)


def _show_one(screen: Screen, result: Review) -> None:
    show_review(screen, result)
    if not result.consistent and not result.is_rack_known:
        screen.say(tr("To give the real rack, add --tiles, as in --tiles 1,7,33,44,55."), "yellow")
