import os
import random
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Annotated, Any, Self

import typer

from gotfive_solver._cli import context
from gotfive_solver._cli.commands.play import Level
from gotfive_solver._cli.options import Colours, DeckFile, choice_option, number_option, text_option
from gotfive_solver._cli.play.dialogue import Dialogue
from gotfive_solver._cli.play.lifecycle import announce, next_store, run_session
from gotfive_solver._cli.play.practice import PracticeSession, PuzzleSession
from gotfive_solver._cli.play.saving import report_saving
from gotfive_solver._cli.play.session import Session
from gotfive_solver._design.difficulty import DIFFICULTIES
from gotfive_solver._design.puzzles import puzzle_of_the_day, seeded_puzzle
from gotfive_solver._disk.file_store import FileStore, open_store
from gotfive_solver._editing.commands import SetHelp
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import HelpLevel
from gotfive_solver._limits import MAX_NUMBER
from gotfive_solver._rules.deck import Deck
from gotfive_solver._table.practice import PracticeTable, is_practice, practice_game
from gotfive_solver._table.puzzle import PuzzleTable, puzzle_game
from gotfive_solver._text.message import tr

_FILE = typer.Argument(metavar="FILE", help=tr("A game to start or resume, or a puzzle to solve."))
_OPPONENTS = text_option(
    "--opponents", "A,B", tr("One to three of casual, cautious, greedy and expert.")
)
_PUZZLE = choice_option(
    "--puzzle", tr("Solve a puzzle instead: today's, or a new one."), ("today", *DIFFICULTIES)
)
_SEEDS = 1_000_000


@dataclass(frozen=True)
class _Settings:
    opponents: tuple[str, ...]
    puzzle: Any
    deck: Deck
    level: HelpLevel | None

    def game(self, seed: int | None) -> Game:
        seed = random.randrange(_SEEDS) if seed is None else seed
        if self.puzzle is None:
            name = context.language.get().say(tr("Player"))
            return practice_game(name, self.opponents, seed, self.deck, self.level or "everything")
        if self.puzzle == "today":
            return puzzle_game(puzzle_of_the_day(date.today()), self.level or "hints")
        return puzzle_game(seeded_puzzle(seed, self.puzzle, deck=self.deck), self.level or "hints")

    def again(self, game: Game) -> Self:
        """Another of the same sort as the one just played."""
        bots = tuple(player.bot for player in game.players if player.bot)
        puzzle = (
            None if is_practice(game) else self.puzzle if self.puzzle in DIFFICULTIES else "medium"
        )
        return replace(
            self, opponents=bots, puzzle=puzzle, deck=game.deck, level=game.player().help
        )


def command(
    file: Annotated[str | None, _FILE] = None,
    opponents: Annotated[str, _OPPONENTS] = "casual",
    seed: Annotated[
        int | None, number_option("--seed", tr("The same seed gives the same deal."), 0, MAX_NUMBER)
    ] = None,
    puzzle: Annotated[Any, _PUZZLE] = None,
    level: Level = None,
    deck: DeckFile = None,
    colours: Colours = None,
) -> int:
    dialogue = Dialogue()
    names = tuple(opponents.lower().replace(",", " ").split())
    settings = _Settings(names, puzzle, context.deck_in(deck), level)
    given = (
        context.game_in(file, None, colours)
        if file and os.path.isfile(file) and os.path.getsize(file)
        else None
    )
    if given and not is_practice(given) and given.player().help == "everything":
        # A puzzle as it was handed out stays as it is: the marks go in a copy.
        file, game = None, puzzle_game(given, level or "hints")
    else:
        game = given or settings.game(seed)
    with closing(open_store(file)) as store:
        saved = store.load()
        announce(dialogue, store, is_new=saved is None)
        session = _session(dialogue, saved or game, store)
        status = run_session(session, partial(_begin, session, level))
    while status is None:
        session = _session(dialogue, settings.again(session.game).game(None), next_store(session))
        status = run_session(session, partial(_begin, session, None))
    return status


def _session(dialogue: Dialogue, game: Game, store: FileStore) -> Session:
    if is_practice(game):
        return PracticeSession(dialogue, PracticeTable(game, store))
    return PuzzleSession(dialogue, PuzzleTable(game, store))


def _begin(session: Session, level: HelpLevel | None) -> None:
    session.table.do(SetHelp(level or session.game.player().help))
    report_saving(session.dialogue, session.table)
