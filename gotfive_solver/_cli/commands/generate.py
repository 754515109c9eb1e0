"""The `generate` command: makes puzzles, as game files, a spreadsheet of cards or a booklet."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

from gotfive_solver._analysis.possible import Deduction
from gotfive_solver._cli import context
from gotfive_solver._cli.new_files import (
    check_writable,
    is_pdf,
    refuse_pdf,
    write_new,
    wrote_puzzles,
)
from gotfive_solver._cli.options import (
    DeckFile,
    Force,
    HouseRules,
    JsonErrors,
    flag,
    number_option,
    text_option,
)
from gotfive_solver._cli.output import write_json, write_out
from gotfive_solver._design.difficulty import (
    DIFFICULTIES,
    Difficulty,
    grade_in_english,
    known_difficulty,
)
from gotfive_solver._design.generate import SEARCH_SECONDS, generate
from gotfive_solver._design.puzzle_set import PuzzleSet
from gotfive_solver._design.request import PuzzleRequest, check_has_count, with_count
from gotfive_solver._editing.edits import with_player
from gotfive_solver._formats.read_options import placed_at, sound_rack
from gotfive_solver._formats.write import dump_game
from gotfive_solver._formats.write_sheet import dump_cards
from gotfive_solver._game.game import Game
from gotfive_solver._game.game_dicts import game_to_dict
from gotfive_solver._limits import MAX_TILES
from gotfive_solver._rules.rules import BOXED_RULES
from gotfive_solver._text.message import tr
from gotfive_solver._text.words import words_in

_MOST_PUZZLES = 100_000


def command(
    seed: Annotated[
        int | None,
        number_option(
            "--seed",
            tr(
                "The seed for the first puzzle; each further puzzle adds 1. The same seed "
                "gives the same puzzle. By default, the seed is random."
            ),
        ),
    ] = None,
    difficulty: Annotated[
        str | None,
        text_option(
            "--difficulty",
            "GRADES",
            tr(
                "Easy, medium, hard, tricky or fiendish. Name several, such as `easy,hard`, for a "
                "series that gets harder. With the clues in the box, the default is medium."
            ),
        ),
    ] = None,
    count: Annotated[
        int | None,
        number_option(
            "--count",
            tr("How many puzzles to make in all. By default, one for each difficulty."),
            1,
            _MOST_PUZZLES,
        ),
    ] = None,
    solution: Annotated[
        str | None,
        text_option(
            "--solution",
            "N,N,...",
            tr("The hand that must be the solution, such as 3,17,30,41,54."),
        ),
    ] = None,
    clues: Annotated[
        int | None,
        number_option("--clues", tr("Give each puzzle exactly this many clues."), 0, MAX_TILES),
    ] = None,
    kinds: Annotated[
        str | None,
        text_option(
            "--kinds",
            "KINDS",
            tr(
                "The kinds of clue to use, such as interval+count. The word `both` means all "
                "the kinds that the rules allow."
            ),
        ),
    ] = None,
    most_seen: Annotated[
        int | None,
        number_option(
            "--most-seen",
            tr("Show at most this many tiles, apart from the tiles that the clues use."),
            0,
            MAX_TILES,
        ),
    ] = None,
    seconds: Annotated[
        int,
        number_option(
            "--seconds",
            tr(
                "How many seconds to search for each puzzle, when you give --solution, "
                "--clues, --kinds or --most-seen."
            ),
            0,
        ),
    ] = SEARCH_SECONDS,
    out: Annotated[
        str | None,
        text_option("--out", "DIR", tr("Write a game file for each puzzle into this folder.")),
    ] = None,
    html: Annotated[
        str | None,
        text_option(
            "--html",
            "FILE",
            tr("Write a booklet to print. It is HTML, or a PDF if the name ends in .pdf."),
        ),
    ] = None,
    csv: Annotated[
        str | None,
        text_option(
            "--csv",
            "FILE",
            tr("Write the puzzles and their solutions to this CSV file, as a set of cards."),
        ),
    ] = None,
    with_tiles: Annotated[
        bool, flag("--with-tiles", tr("Include the solution in each puzzle's game file."))
    ] = False,
    deck: DeckFile = None,
    rules: HouseRules = None,
    force: Force = False,
    as_json: JsonErrors = False,
) -> None:
    tiles, hand = context.deck_in(deck), context.numbers_option("--solution", solution)
    with placed_at("--solution"):
        hand = None if hand is None else sound_rack(hand, tiles)
    context.check_kinds(kinds)
    house_rules = context.rules_in(rules, deck=tiles)
    make = partial(
        generate,
        deck=tiles,
        with_tiles=with_tiles,
        solution=hand,
        clues=clues,
        kinds=kinds,
        most_seen=most_seen,
        seconds=seconds,
        rules=house_rules,
    )
    is_plain = PuzzleRequest(tiles, None, hand, clues, kinds, most_seen, house_rules).is_plain
    grades = _series(difficulty or ("medium" if is_plain else None), count)
    first = random.randrange(1_000_000) if seed is None else seed
    for grade in dict.fromkeys(grades):
        check_grade(grade, rules)
        PuzzleRequest(tiles, grade, hand, clues, kinds, most_seen, house_rules).checked()

    def path_of(seed: int, grade: Difficulty | None) -> Path:
        return Path(out or "", "-".join(filter(None, ["puzzle", grade, f"{seed}.json"])))

    wanted = list(enumerate(grades, first))
    files = [path_of(*each) for each in wanted] if out else []
    refuse_pdf({"--csv": csv})
    check_writable([*files, *(Path(name) for name in (html, csv) if name)], force=force)
    if html and is_pdf(html):
        from gotfive_solver._present.pdf import check_drawable

        check_drawable(tiles.colours)
    messages = context.screen(stderr=True)
    puzzles = PuzzleSet(make, len(wanted), has_one_solution=hand is not None)
    try:
        for number, grade in messages.tracked(tr("Puzzles"), wanted):
            number_used, puzzle = puzzles.add(number, grade)
            if out:
                write_new(path_of(number_used, grade), dump_game(puzzle), force=force)
    finally:  # Whatever stops the run, the puzzles that are finished are written.
        if made := puzzles.rising():
            _write_collections(made, html, csv, force=force)
            for place in filter(None, (out, csv, html)):
                messages.line(wrote_puzzles(len(made), place))
        for puzzle in () if out or html or csv else made:
            if len(wanted) > 1:
                write_json(game_to_dict(puzzle))
            else:
                write_out(dump_game(puzzle))


def check_grade(grade: Difficulty | None, typed: Sequence[str] | None) -> None:
    """A grade that needs `count` adds it to the boxed clues, unless `--rule` names the clues."""
    with placed_at("--rule"):
        check_has_count(grade, context.rules_in(typed, with_count(BOXED_RULES)).clues)


def _series(typed: str | None, count: int | None) -> list[Difficulty | None]:
    """Equal shares, from the easiest."""
    if typed is None:
        return [None] * (count or 1)
    with placed_at("--difficulty"):
        words = map(grade_in_english, words_in(typed) or [typed])
        asked = sorted({*map(known_difficulty, words)}, key=DIFFICULTIES.index)
    count = count or len(asked)
    return [asked[index * len(asked) // count] for index in range(count)]


def _write_collections(
    puzzles: list[Game], html: str | None, csv: str | None, *, force: bool
) -> None:
    if csv:
        cards = {str(number): _as_card(game) for number, game in enumerate(puzzles, 1)}
        write_new(Path(csv), dump_cards(cards), force=force)
    if html:
        from gotfive_solver._present.booklet import booklet, booklet_pdf

        untitled = [replace(puzzle, note=None) for puzzle in puzzles]
        make = booklet_pdf if is_pdf(html) else booklet
        write_new(Path(html), make(untitled, language=context.language.get().code), force=force)


def _as_card(puzzle: Game) -> Game:
    """With its solution, which `check` needs to mend it after an edit, and no title yet."""
    solved = with_player(puzzle, puzzle.me, tiles=Deduction.of(puzzle).solution, colours=None)
    return replace(solved, note=None)
