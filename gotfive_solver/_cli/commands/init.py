"""The `init` command: writes a small example game file for the user to edit."""

from pathlib import Path
from typing import Annotated

import typer

from gotfive_solver._cli import context
from gotfive_solver._cli.new_files import write_new
from gotfive_solver._cli.options import Force
from gotfive_solver._cli.output import write_out
from gotfive_solver._formats.write import dump_game
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Clue, Draw, Player
from gotfive_solver._rules.deck import BOXED
from gotfive_solver._rules.questions import Interval, Points
from gotfive_solver._text.message import tr

_NOTE = tr(
    "Replace this with your game: your colours from the low end, the tiles that you can see, "
    "and the events. A gap counts your tiles below the clue; slots count from 1."
)
_FILE = typer.Argument(metavar="FILE", help=tr("The file to write, or - to print it."))


def command(file: Annotated[str, _FILE] = "state.json", force: Force = False) -> None:
    game = Game(
        BOXED,
        (Player("Me", BOXED.colours), Player("Opponent", tiles=(4, 16, 28, 42, 50))),
        me="Me",
        centre=(6, 12, 18, 24, 35),
        events=(
            Draw("Me", 30),
            Clue("Me", Interval(30), 2),
            Draw("Opponent", 41),
            Clue("Opponent", Interval(41)),
            Draw("Me", 53),
            Clue("Me", Points(12, 3), True),
        ),
        note=context.language.get().say(_NOTE),
    )
    if file == "-":
        write_out(dump_game(game))
        return
    write_new(Path(file), dump_game(game), force=force)
    done = tr("Wrote {path}. Fill it in, then run: gotfive-solve possible {path}", path=file)
    context.screen(stderr=True).line(done)
