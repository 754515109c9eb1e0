"""The `convert` command: prints a transcript or a spreadsheet as a JSON game file."""

from gotfive_solver._cli.context import deck_in, game_in
from gotfive_solver._cli.options import (
    DeckFile,
    File,
    JsonErrors,
    WhichGame,
)
from gotfive_solver._cli.output import write_out
from gotfive_solver._formats.decoding import check_size
from gotfive_solver._formats.write import dump_game


def command(
    file: File,
    which: WhichGame,
    deck: DeckFile = None,
    as_json: JsonErrors = False,
) -> None:
    text = dump_game(game_in(file, which, deck=deck_in(deck)))
    check_size(len(text.encode()))  # JSON is longer, and must be small enough to read back.
    write_out(text)
