"""The `practice` command: starts or resumes a game against bots, or a puzzle."""

import os
from contextlib import closing
from datetime import date
from typing import Annotated

import typer

from gotfive_solver._cli import context
from gotfive_solver._cli.commands.generate import check_grade
from gotfive_solver._cli.commands.play import Level
from gotfive_solver._cli.options import (
    Card,
    Colours,
    DeckFile,
    HouseRules,
    WhichGame,
    number_option,
    text_option,
)
from gotfive_solver._cli.play.dialogue import Dialogue
from gotfive_solver._cli.play.lifecycle import announce, next_store, run_session
from gotfive_solver._cli.play.practice import PracticeSession, PuzzleSession
from gotfive_solver._cli.play.session import Session
from gotfive_solver._design.difficulty import (
    DIFFICULTIES,
    WITH_COUNTS,
    Difficulty,
    difficulty_of,
    grade_in_english,
    known_difficulty,
)
from gotfive_solver._design.puzzles import seeded_puzzle
from gotfive_solver._disk.file_store import FileStore, open_store
from gotfive_solver._editing.commands import SetHelp
from gotfive_solver._engines.knowledge import knowledge_of
from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.read_options import placed_at
from gotfive_solver._game.game import Game
from gotfive_solver._game.view import view_of
from gotfive_solver._limits import MAX_NUMBER
from gotfive_solver._rules.questions import Count
from gotfive_solver._table.practice import (
    PracticeTable,
    another_deal,
    any_seed,
    is_practice,
    practice_game,
)
from gotfive_solver._table.puzzle import PuzzleTable, daily_puzzle, puzzle_game, read_day
from gotfive_solver._text.json_node import Node
from gotfive_solver._text.message import tr
from gotfive_solver._text.words import folded, words_in

_FILE = typer.Argument(
    metavar="FILE",
    help=tr("The file of a practice game to start or resume, or of a puzzle to solve."),
)
_OPPONENTS = text_option(
    "--opponents",
    "A,B",
    tr(
        "One to three bots to play against, separated by commas. From the easiest, "
        "they are casual, cautious, greedy and expert."
    ),
)
_PUZZLE = text_option(
    "--puzzle",
    "WHICH",
    tr(
        "Solve a puzzle instead of playing bots. For a daily puzzle, give `today` or "
        "a date such as 2026-12-01. For a new puzzle, give easy, medium, hard, tricky "
        "or fiendish."
    ),
)
_NAME = text_option("--name", "NAME", tr("Your name in a new game."))


def _puzzle_named(typed: str | None) -> Difficulty | date | None:
    if typed is None:
        return None
    with placed_at("--puzzle"):
        if typed[:1].isdigit():
            return read_day(typed)
        typed = grade_in_english(typed)
        if Node(typed).choice(("today", *DIFFICULTIES)) == "today":
            return context.puzzle_log().today
        return known_difficulty(folded(typed))


def command(
    file: Annotated[str | None, _FILE] = None,
    opponents: Annotated[str, _OPPONENTS] = "casual",
    name: Annotated[str | None, _NAME] = None,
    seed: Annotated[
        int | None,
        number_option(
            "--seed",
            tr(
                "The seed for the deal or the puzzle. The same seed gives the same tiles. By "
                "default, the seed is random."
            ),
            0,
            MAX_NUMBER,
        ),
    ] = None,
    puzzle: Annotated[str | None, _PUZZLE] = None,
    level: Level = None,
    deck: DeckFile = None,
    rules: HouseRules = None,
    card: Card = None,
    colours: Colours = None,
) -> int:
    dialogue, tiles = Dialogue(), context.deck_in(deck)
    house_rules, which = context.rules_in(rules, deck=tiles), _puzzle_named(puzzle)
    language, seed = context.language.get(), any_seed() if seed is None else seed
    if isinstance(which, date) and rules:
        raise InvalidInput(tr("--rule: the daily puzzle is the same for everyone"))
    given = (
        context.game_in(file, WhichGame(card, colours=colours), deck=tiles)
        if file and os.path.isfile(file) and os.path.getsize(file)
        else None
    )
    context.refuse_other_rules(given, rules)
    if given and not is_practice(given) and given.player().help == "everything":
        # A puzzle as it was handed out stays as it is: the marks go in a copy.
        file, game = None, puzzle_game(given, level or "hints")
    elif given:
        game = given
    elif isinstance(which, date):
        game = daily_puzzle(context.puzzle_log(), which, level or "hints")
    elif which:
        check_grade(which, rules)
        game = puzzle_game(
            seeded_puzzle(seed, which, deck=tiles, rules=house_rules), level or "hints"
        )
    else:
        me, bots = language.say(tr("You")) if name is None else name, words_in(opponents)
        game = practice_game(me, bots, seed, tiles, level or "everything", house_rules, language)
    with closing(open_store(file)) as store:
        saved = store.load()
        announce(dialogue, store, is_new=saved is None)
        session = _session(dialogue, saved or game, store)
        status = run_session(session, [SetHelp(level or session.game.player().help)])
    while status is None:
        game = _another(session.game, which if isinstance(which, str) else None)
        session = _session(dialogue, game, next_store(session))
        status = run_session(session, [SetHelp(session.game.player().help)])
    return status


def _another(game: Game, grade: Difficulty | None) -> Game:
    if is_practice(game):
        return another_deal(game, context.language.get())
    last = difficulty_of(knowledge_of(view_of(game), guesses=False))
    grade = grade or (last if last in WITH_COUNTS and Count in game.rules.clues else "medium")
    puzzle = seeded_puzzle(any_seed(), grade, deck=game.deck, rules=game.rules)
    return puzzle_game(puzzle, game.player().help)


def _session(dialogue: Dialogue, game: Game, store: FileStore) -> Session:
    if is_practice(game):
        return PracticeSession(dialogue, PracticeTable(game, store))
    return PuzzleSession(dialogue, PuzzleTable(game, store, context.puzzle_log()))
