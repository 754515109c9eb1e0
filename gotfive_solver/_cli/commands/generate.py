import random
from pathlib import Path
from typing import Annotated, Any

from gotfive_solver._cli import context
from gotfive_solver._cli.new_files import refuse_existing, write_new
from gotfive_solver._cli.options import DeckFile, choice_option, flag, number_option, text_option
from gotfive_solver._cli.output import write_json, write_out
from gotfive_solver._design.difficulty import DIFFICULTIES
from gotfive_solver._design.generate import generate
from gotfive_solver._file.write import dump_game, game_to_dict
from gotfive_solver._record.game import Game
from gotfive_solver._text.message import tr, tr_n

_MOST_PUZZLES = 100_000


def command(
    seed: Annotated[
        int | None, number_option("--seed", tr("The first puzzle's seed; the next ones count on."))
    ] = None,
    difficulty: Annotated[
        Any, choice_option("--difficulty", tr("How hard, with a pencil."), DIFFICULTIES)
    ] = "medium",
    count: Annotated[int, number_option("--count", tr("How many puzzles."), 1, _MOST_PUZZLES)] = 1,
    out: Annotated[
        str | None, text_option("--out", "DIR", tr("Write a game file for each puzzle there."))
    ] = None,
    html: Annotated[
        str | None, text_option("--html", "FILE", tr("Write a booklet to print."))
    ] = None,
    with_tiles: Annotated[bool, flag("--with-tiles", tr("Put the solution in the file."))] = False,
    deck: DeckFile = None,
    as_json: Annotated[bool, flag("--json", tr("Print errors as JSON too."))] = False,
) -> None:
    tiles = context.deck_in(deck)
    first = random.randrange(1_000_000) if seed is None else seed
    seeds = range(first, first + count)
    paths = [Path(out, f"puzzle-{difficulty}-{seed}.json") for seed in seeds] if out else []
    refuse_existing([*paths, *([Path(html)] if html else [])])
    messages = context.screen(stderr=True)
    puzzles: list[Game] = []
    with messages.progress(tr("Puzzles"), count) as advance:
        for index, puzzle_seed in enumerate(seeds):
            puzzles.append(generate(puzzle_seed, difficulty, deck=tiles, with_tiles=with_tiles))
            if paths:
                write_new(paths[index], dump_game(puzzles[-1]))
            advance(len(puzzles))
    if html:
        from gotfive_solver._present.booklet import booklet

        write_new(Path(html), booklet(puzzles, language=context.language.get().code))
    for path in filter(None, (out, html)):
        messages.line(
            tr_n("Wrote {n} puzzle to {path}", "Wrote {n} puzzles to {path}", count, path=path)
        )
    if not (out or html):
        _print(puzzles)


def _print(puzzles: list[Game]) -> None:
    """Several puzzles go one to a line."""
    if len(puzzles) == 1:
        write_out(dump_game(puzzles[0]))
        return
    for puzzle in puzzles:
        write_json(game_to_dict(puzzle))
