"""The `possible` command: shows which numbers each of a player's tiles can still be."""

from gotfive_solver._cli.context import game_in, present
from gotfive_solver._cli.options import (
    After,
    AsJson,
    Engine,
    File,
    WhichGame,
)
from gotfive_solver._cli.show_sheet import show_possibilities
from gotfive_solver._present.possibilities import possible


def command(
    file: File,
    which: WhichGame,
    after: After = None,
    engine: Engine = None,
    as_json: AsJson = False,
) -> None:
    result = possible(game_in(file, which), which.player, after=after, engine=engine)
    present(result, as_json, show_possibilities)
