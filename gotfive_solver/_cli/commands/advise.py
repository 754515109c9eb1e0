"""The `advise` command: what to draw, what to ask, and whether to guess."""

from typing import Annotated, Any

from gotfive_solver._advice.advice import Advice, advise
from gotfive_solver._bots.expert.race_model import OPPONENTS
from gotfive_solver._cli.context import game_in, numbers_option, present
from gotfive_solver._cli.options import (
    After,
    AsJson,
    File,
    WhichGame,
    choice_option,
    text_option,
)
from gotfive_solver._cli.screen import Screen
from gotfive_solver._cli.show_advice import show_advice
from gotfive_solver._game.view import view_of
from gotfive_solver._text.message import tr

Against = Annotated[
    Any,
    choice_option(
        "--against",
        tr(
            "How the opponents are assumed to play: like people who make mistakes, which is the "
            "default; like people who are helped by this program; or exactly like one of the bots."
        ),
        OPPONENTS,
    ),
]
_POOL = text_option(
    "--pool",
    "N,N,...",
    tr(
        "The tiles that are in the pool now, such as 4,8,15. Give them if the file doesn't "
        "show what the pool holds."
    ),
)


def command(
    file: File,
    which: WhichGame,
    after: After = None,
    pool: Annotated[str | None, _POOL] = None,
    against: Against = None,
    as_json: AsJson = False,
) -> None:
    game = game_in(file, which)
    advice = advise(
        game, which.player, after=after, against=against, pool=numbers_option("--pool", pool)
    )

    def show(screen: Screen, advice: Advice) -> None:
        show_advice(screen, advice, view_of(game, which.player).rack.colours)
        if advice.needs_pool:
            screen.say(tr("To say what the pool holds, add --pool, as in --pool 4,8,15."), "yellow")

    present(advice, as_json, show)
