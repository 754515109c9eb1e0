"""Solving a puzzle: the player marks their sheet, may take hints, and guesses the hand."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from gotfive_solver._analysis.possible import Deduction
from gotfive_solver._design.daily_puzzle import puzzle_of_the_day
from gotfive_solver._design.difficulty import (
    DIFFICULTIES,
    WITH_COUNTS,
    difficulty_of,
)
from gotfive_solver._design.request import with_count
from gotfive_solver._editing import edits
from gotfive_solver._editing.commands import (
    Command,
    Cross,
    Enter,
    Favourite,
    GiveAway,
    Marking,
    Redo,
    Save,
    SetHelp,
    Suppose,
    Undo,
)
from gotfive_solver._editing.history import History
from gotfive_solver._editing.prompts import Replies
from gotfive_solver._engines.knowledge import knowledge_of
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._game.mentions import mentions_of
from gotfive_solver._game.record import Guess, HelpLevel, Player, without_guesses
from gotfive_solver._game.state import GameState
from gotfive_solver._game.view import view_of
from gotfive_solver._rules.deck import BOXED, Hand
from gotfive_solver._rules.rules import BOXED_RULES
from gotfive_solver._table.puzzle_log import PuzzleLog
from gotfive_solver._table.puzzle_progress import Marks, Progress, progress_text, read_progress
from gotfive_solver._table.store import SaveFailed, Store
from gotfive_solver._table.table import Outcome, Table
from gotfive_solver._text.message import figure, joined, quoted, tr

_PART = "puzzle"
_MOST_TRIED = 20
# A game's note says which puzzle it is.
_DAILY_NOTE = re.compile(r"Puzzle of (\d{4}-\d\d-\d\d)")
_SEEDED_NOTE = re.compile(rf"Seed (\d{{1,18}}), ({'|'.join(DIFFICULTIES)})")
LONGEST_BREAK = timedelta(minutes=30)
"""A sitting that runs past midnight counts for the day it began, unless it pauses for longer."""


def read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise InvalidInput(
            tr("{text} is not a date; write it like 2026-12-01", text=quoted(text))
        ) from None


def check_is_out(log: PuzzleLog, day: date) -> None:
    """Refuses a future day's puzzle, unless the player has begun it (in another time zone)."""
    if day > log.today and log.of(day) is None:
        raise InvalidInput(tr("the puzzle of {day} is not out yet", day=day.isoformat()))


def daily_puzzle(log: PuzzleLog, day: date | None = None, level: HelpLevel = "hints") -> Game:
    """Today's, or a past day's."""
    day = day or log.today
    check_is_out(log, day)
    begun = log.of(day)
    puzzle = puzzle_of_the_day(day, is_early=begun is not None and begun.is_early)
    return replace(puzzle_game(puzzle, level), note=f"Puzzle of {day}")


def puzzle_game(game: Game, level: HelpLevel = "hints") -> Game:
    """A solver's own copy, with a clean sheet and without the solution."""
    view = without_guesses(view_of(game))
    players = tuple(Player(player.name, player.colours, player.tiles) for player in view.players)
    puzzle = Game(view.deck, players, view.me, view.centre, view.events, rules=view.rules)
    _solution(puzzle)
    # Any other note may give the solution away.
    day = _day_of(game)
    is_daily = day is not None and _is_the_same(puzzle, puzzle_of_the_day(day))
    if is_daily or _SEEDED_NOTE.fullmatch(game.note or ""):
        puzzle = replace(puzzle, note=game.note)
    return edits.with_player(puzzle, puzzle.me, help=level)


def _is_the_same(one: Game, other: Game) -> bool:
    return (one.deck, one.players, one.events) == (other.deck, other.players, other.events)


def _day_of(game: Game) -> date | None:
    with suppress(ValueError):
        if found := _DAILY_NOTE.fullmatch(game.note or ""):
            return date.fromisoformat(found[1])
    return None


def _solution(game: Game) -> Hand:
    result = Deduction.of(game)
    if result.solution is None:
        raise InvalidInput(
            tr("that is not a puzzle: its clues leave {n} hands", n=figure(result.hands))
        )
    return result.solution


def _not_begun(game: Game) -> Progress:
    grade = difficulty_of(knowledge_of(view_of(game), guesses=False))
    rules = with_count(BOXED_RULES) if grade in WITH_COUNTS else BOXED_RULES
    found = _SEEDED_NOTE.fullmatch(game.note or "")
    seed = int(found[1]) if found and (game.deck, game.rules) == (BOXED, rules) else None
    return Progress(day=_day_of(game), seed=seed, grade=grade)


class PuzzleTable(Table):
    """Runs one puzzle, and tracks the player's time, hints and wrong guesses.

    A wrong guess is counted but not added to the game, so the player can try again. Only marks on
    the sheet can be undone. A daily puzzle resumes from the `PuzzleLog`, whichever copy is opened.
    """

    def __init__(self, game: Game, store: Store, log: PuzzleLog | None = None) -> None:
        self._solution, self.log = _solution(game), log or PuzzleLog()
        day = _day_of(game)
        logged, kept = day and self.log.of(day), read_progress(store.kept(_PART))
        if logged and (logged.is_solved or not GameState.after(game).is_over):
            self.progress: Progress = logged
            game = self._as_logged(game)
        else:
            progress = kept or _not_begun(game)
            marks = Marks(game.player().crossed, progress.marks.favourites)
            self.progress = replace(progress, marks=marks)
        favourites, supposing = self.progress.marks.favourites, self.progress.supposing
        if supposing and (supposing.number not in game.deck or self.progress.is_solved):
            supposing = None
        game = edits.with_player(game, game.me, favourites=favourites, supposing=supposing)
        super().__init__(game, store)
        if self.progress.begun_at is None:
            self.progress = replace(self.progress, begun_at=self.log.now())

    def save(self) -> None:
        super().save()
        self._note()

    def note_time(self, seconds: int) -> None:
        """Records the puzzle's total time on screen, as the terminal or the page measured it."""
        if seconds > self.progress.seconds:
            self._note(seconds=seconds)

    def note_help(self) -> None:
        """Counts a hint or a check. More help with the same crosses is part of the same hint."""
        if self.progress.helped_with != (crossed := self.progress.marks.crossed):
            self._note(hints=self.progress.hints + 1, helped_with=crossed)

    def note_answers(self, count: int) -> None:
        """Counts a hint for each number that `why` explains: enough of them give the solution."""
        self._note(hints=self.progress.hints + count)

    def _give_away(self, replies: Replies) -> None:
        if not (self.is_closed or self.progress.saw_answer):
            cost = tr("The puzzle will then count as shown, and not as solved.")
            if self.progress.day:
                cost = tr("This day will then not count for your streak or your statistics.")
            line = joined([tr("That gives the whole solution away."), cost])
            replies.confirm("show", tr("Show the solution?"), line, tr("Show it"))
            self._note(saw_answer=True)

    def _check_retrace(self, target: Game, seat: str) -> None:
        raise InvalidInput(tr("there is nothing to undo"))

    def _do(self, command: Command, seat: str, replies: Replies) -> Outcome:
        supposing = self.game.player().supposing
        match command:
            case Cross() | Favourite() | Suppose() | Undo() | Redo() | Enter() if self.is_closed:
                raise InvalidInput(tr("this puzzle is solved"))
            case Enter((Guess(tiles=tiles),), None):
                return self._guess(tuple(sorted(tiles)))
            case Favourite(number) | Suppose(int(number)) if mentions_of(self.view(), number):
                raise InvalidInput(tr("{number} is in sight, so it isn't yours", number=number))
            case Suppose(int()) if self.game.player().help == "everything":
                raise InvalidInput(tr("the solution is shown, so there is nothing to suppose"))
            case Suppose(int(number)) if supposing and supposing.number != number:
                cause = tr(
                    "you are supposing {number}; take that back first", number=supposing.number
                )
                raise InvalidInput(cause)
            case Suppose(int(number)) if number in self.game.player().crossed:
                raise InvalidInput(
                    tr("you have crossed off {number}; put it back first", number=number)
                )
            case SetHelp("everything") | GiveAway():
                self._give_away(replies)
        if not isinstance(command, Marking | Undo | Redo | SetHelp | GiveAway | Save):
            raise InvalidInput(tr("a puzzle takes only marks, hints and a guess"))
        outcome = super()._do(command, seat, replies)
        player = self.game.player()
        self._note(marks=Marks(player.crossed, player.favourites), supposing=player.supposing)
        return outcome

    def _as_logged(self, game: Game) -> Game:
        crossed = tuple(number for number in self.progress.marks.crossed if number in game.deck)
        game = edits.with_player(game, game.me, crossed=crossed)
        is_behind = self.progress.is_solved and not GameState.after(game).is_over
        return self._solved(game) if is_behind else game

    def _solved(self, game: Game) -> Game:
        game = edits.with_player(game, game.me, supposing=None)
        return game.with_events(Guess(game.me, self._solution, True))

    def _guess(self, hand: Hand) -> Outcome:
        if hand != self._solution:
            others = [other for other in self.progress.tried if other != hand]
            self._note(
                wrong_guesses=self.progress.wrong_guesses + (hand not in self.progress.tried),
                tried=(*others, hand)[-_MOST_TRIED:],
            )
            words = tr("{hand} is not it. Go over the clues, and try again.", hand=joined(hand))
            return Outcome((words,))
        self._step(self._solved(self.game), self.game.me, History())
        self._note(is_solved=True)
        return Outcome((tr("Got five! {hand}", hand=joined(hand)),))

    def _note(self, **changes: Any) -> None:
        """Saves the progress, with these changes. Once the puzzle is solved, they are ignored."""
        if not self.is_closed or "is_solved" in changes:
            progress, now = replace(self.progress, **changes), self.log.now()
            on_screen = timedelta(seconds=progress.seconds - self.progress.seconds)
            began, last = progress.sitting_began, progress.last_active
            if began is None or last is None or now - last - on_screen > LONGEST_BREAK:
                began = (now - on_screen).date()
            self.progress = replace(
                progress,
                saw_answer=progress.saw_answer or self.game.player().help == "everything",
                last_active=now,
                sitting_began=began,
                is_on_time=progress.is_solved and began <= (progress.day or date.min),
            )
        self.log.keep(self.progress)
        # If the store is failing, the game's own save has said so.
        with suppress(SaveFailed):
            self.store.keep(_PART, progress_text(self.progress))
