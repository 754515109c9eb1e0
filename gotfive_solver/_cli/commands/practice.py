import os
import random
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import date
from typing import Annotated, Self

import typer

from gotfive_solver._cli import context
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
from gotfive_solver._design.difficulty import DIFFICULTIES, Difficulty, known_difficulty
from gotfive_solver._design.puzzles import seeded_puzzle
from gotfive_solver._disk.file_store import FileStore, open_store
from gotfive_solver._editing.commands import SetHelp
from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.read_options import placed_at
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import HelpLevel
from gotfive_solver._limits import MAX_NUMBER
from gotfive_solver._rules.deck import Deck
from gotfive_solver._rules.rules import Rules
from gotfive_solver._table.practice import PracticeTable, is_practice, practice_game
from gotfive_solver._table.puzzle import PuzzleTable, daily_puzzle, puzzle_game, read_day
from gotfive_solver._text.json_node import Node
from gotfive_solver._text.message import tr
from gotfive_solver._text.words import folded

_FILE = typer.Argument(metavar="FILE", help=tr("A game to start or resume, or a puzzle to solve."))
_OPPONENTS = text_option(
    "--opponents", "A,B", tr("One to three of casual, cautious, greedy and expert.")
)
_PUZZLE = text_option(
    "--puzzle",
    "WHICH",
    tr("Solve a puzzle instead: today, a date such as 2026-12-01, easy, medium or hard."),
)
_NAME = text_option("--name", "NAME", tr("Your name in a new game."))
_SEEDS = 1_000_000


@dataclass(frozen=True)
class _Settings:
    name: str
    opponents: tuple[str, ...]
    puzzle: Difficulty | date | None
    deck: Deck
    rules: Rules
    level: HelpLevel | None

    def game(self, seed: int | None) -> Game:
        seed = random.randrange(_SEEDS) if seed is None else seed
        if self.puzzle is None:
            level = self.level or "everything"
            return practice_game(
                self.name,
                self.opponents,
                seed,
                self.deck,
                level,
                self.rules,
                context.language.get(),
            )
        if isinstance(self.puzzle, date):
            return daily_puzzle(context.puzzle_log(), self.puzzle, self.level or "hints")
        puzzle = seeded_puzzle(seed, self.puzzle, deck=self.deck, rules=self.rules)
        return puzzle_game(puzzle, self.level or "hints")

    def again(self, game: Game) -> Self:
        """Another of the same sort as the one just played."""
        grade = self.puzzle if isinstance(self.puzzle, str) else "medium"
        return replace(
            self,
            name=game.me,
            opponents=tuple(player.bot for player in game.players if player.bot),
            puzzle=None if is_practice(game) else grade,
            deck=game.deck,
            rules=game.rules,
            level=game.player().help,
        )


def _puzzle_named(typed: str) -> Difficulty | date:
    with placed_at("--puzzle"):
        if typed[:1].isdigit():
            return read_day(typed)
        if Node(typed).choice(("today", *DIFFICULTIES)) == "today":
            return context.puzzle_log().today
        return known_difficulty(folded(typed))


def command(
    file: Annotated[str | None, _FILE] = None,
    opponents: Annotated[str, _OPPONENTS] = "casual",
    name: Annotated[str | None, _NAME] = None,
    seed: Annotated[
        int | None, number_option("--seed", tr("The same seed gives the same deal."), 0, MAX_NUMBER)
    ] = None,
    puzzle: Annotated[str | None, _PUZZLE] = None,
    level: Level = None,
    deck: DeckFile = None,
    rules: HouseRules = None,
    card: Card = None,
    colours: Colours = None,
) -> int:
    dialogue, tiles = Dialogue(), context.deck_in(deck)
    settings = _Settings(
        dialogue.screen.words(tr("You")) if name is None else name,
        tuple(opponents.lower().replace(",", " ").split()),
        None if puzzle is None else _puzzle_named(puzzle),
        tiles,
        context.rules_in(rules, deck=tiles),
        level,
    )
    if isinstance(settings.puzzle, date) and rules:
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
    else:
        game = given or settings.game(seed)
    with closing(open_store(file)) as store:
        saved = store.load()
        announce(dialogue, store, is_new=saved is None)
        session = _session(dialogue, saved or game, store)
        status = run_session(session, [SetHelp(level or session.game.player().help)])
    while status is None:
        session = _session(dialogue, settings.again(session.game).game(None), next_store(session))
        status = run_session(session, [SetHelp(session.game.player().help)])
    return status


def _session(dialogue: Dialogue, game: Game, store: FileStore) -> Session:
    if is_practice(game):
        return PracticeSession(dialogue, PracticeTable(game, store))
    return PuzzleSession(dialogue, PuzzleTable(game, store, context.puzzle_log()))
