"""The `why` command: explains why a number is ruled out, or how the solution follows."""

from typing import Annotated

import typer

from gotfive_solver._cli.context import game_in, numbers_option, present, screen
from gotfive_solver._cli.options import (
    After,
    AsJson,
    Engine,
    File,
    WhichGame,
)
from gotfive_solver._cli.output import write_json
from gotfive_solver._cli.show_reasons import show_explanation, show_walkthrough
from gotfive_solver._present.explanations import walkthrough, why
from gotfive_solver._text.message import tr

_NUMBERS = typer.Argument(
    metavar="NUMBER...",
    help=tr(
        "The numbers to explain. If you give none, and only one hand fits, the steps "
        "to that hand are shown."
    ),
)


def command(
    file: File,
    which: WhichGame,
    typed: Annotated[list[str] | None, _NUMBERS] = None,
    after: After = None,
    engine: Engine = "count",
    as_json: AsJson = False,
) -> None:
    game = game_in(file, which)
    numbers = dict.fromkeys(numbers_option("NUMBER", " ".join(typed or ())) or ())
    results = [why(game, number, which.player, after=after, engine=engine) for number in numbers]
    if not results:
        present(
            walkthrough(game, which.player, after=after, engine=engine), as_json, show_walkthrough
        )
    elif as_json and len(results) > 1:
        write_json([result.to_dict() for result in results])
    else:
        for result in results:
            if result is not results[0]:
                screen().line()
            present(result, as_json, show_explanation)
