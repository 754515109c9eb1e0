from pathlib import Path
from typing import Annotated

import typer

from gotfive_solver._cli import context
from gotfive_solver._cli.new_files import check_writable, write_new, wrote_puzzles
from gotfive_solver._cli.options import (
    Colours,
    JsonErrors,
    PlayerName,
    Tiles,
    choice_option,
    text_option,
)
from gotfive_solver._cli.output import Status, status_of, write_json
from gotfive_solver._cli.show_reasons import show_error
from gotfive_solver._errors import GotFiveError
from gotfive_solver._present.booklet import Booklet, NotSolved
from gotfive_solver._present.booklet_fit import PER_PAGE
from gotfive_solver._text.message import tr

_FILES = typer.Argument(metavar="FILE...", help=tr("The puzzles, in order."))
_PER_PAGE = choice_option("--per-page", tr("Puzzles to a page."), [str(n) for n in PER_PAGE])


def command(
    files: Annotated[list[str], _FILES],
    out: Annotated[str, text_option("--out", "FILE", tr("The HTML file to write."))],
    title: Annotated[str | None, text_option("--title", "TEXT", tr("The booklet's title."))] = None,
    per_page: Annotated[str, _PER_PAGE] = "1",
    player: PlayerName = None,
    colours: Colours = None,
    tiles: Tiles = None,
    as_json: JsonErrors = False,
) -> int:
    check_writable([Path(out)])
    booklet = Booklet(context.language.get(), title, int(per_page))
    messages = context.screen(stderr=True)
    refused: dict[str, GotFiveError] = {}
    with messages.progress(tr("Puzzles"), len(files)) as advance:
        for done, file in enumerate(files, 1):
            try:
                booklet.add(context.game_in(file, player, colours, tiles), player)
            except GotFiveError as error:
                refused[file] = error
            advance(done)
    if refused:
        return _refuse(refused, as_json)
    write_new(Path(out), booklet.page())
    messages.line(wrote_puzzles(len(files), out))
    return Status.DONE


def _refuse(refused: dict[str, GotFiveError], as_json: bool) -> Status:
    if as_json:
        write_json([{"file": file, **error.to_dict()} for file, error in refused.items()])
    else:
        messages = context.screen(stderr=True)
        for file, error in refused.items():
            messages.line(messages.styled(file, "bold"))
            show_error(messages, error)
        messages.line(tr("Nothing is written."))
    return max(
        Status.NOT_SOLVABLE if isinstance(error, NotSolved) else status_of(error)
        for error in refused.values()
    )
