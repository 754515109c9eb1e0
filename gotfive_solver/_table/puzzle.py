"""A puzzle being solved: marks, hints, then a guess."""

from __future__ import annotations

from gotfive_solver._analysis.possible import Deduction
from gotfive_solver._editing import edits
from gotfive_solver._editing.commands import Command, Cross, Enter, Save, SetHelp
from gotfive_solver._editing.prompts import Replies
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Guess, HelpLevel, Player
from gotfive_solver._game.state import GameState
from gotfive_solver._game.view import view_of
from gotfive_solver._rules.deck import Hand
from gotfive_solver._table.outcome import Outcome, Pending
from gotfive_solver._table.store import Store
from gotfive_solver._table.table import Table
from gotfive_solver._text.message import figure, joined, tr


def puzzle_game(game: Game, level: HelpLevel = "hints") -> Game:
    """A solver's own copy, with a clean sheet and without the solution."""
    view = view_of(game)
    clues = tuple(event for event in view.events if not isinstance(event, Guess))
    players = tuple(Player(player.name, player.colours, player.tiles) for player in view.players)
    puzzle = Game(view.deck, players, view.me, view.centre, clues, rules=view.rules)
    _solution(puzzle)
    return edits.with_player(puzzle, puzzle.me, help=level)


def _solution(game: Game) -> Hand:
    result = Deduction.of(game)
    if result.solution is None:
        raise InvalidInput(
            tr("that is not a puzzle: its clues leave {n} hands", n=figure(result.hands))
        )
    return result.solution


class PuzzleTable(Table):
    """A wrong guess is not recorded, so it can be tried again."""

    def __init__(self, game: Game, store: Store) -> None:
        self._solution = _solution(game)
        super().__init__(game, store)

    @property
    def is_solved(self) -> bool:
        return GameState.after(self.game).is_over

    def doubts(self, seat: str | None = None) -> list[str]:
        return []

    def next_undo(self, seat: str | None = None) -> Pending | None:
        return None

    def next_redo(self, seat: str | None = None) -> Pending | None:
        return None

    def _do(self, command: Command, seat: str, replies: Replies) -> Outcome:
        match command:
            case Cross() | SetHelp() | Save():
                return super()._do(command, seat, replies)
            case Enter((Guess(tiles=tiles),), None) if not self.is_solved:
                if tuple(sorted(tiles)) != self._solution:
                    return Outcome(
                        (
                            tr(
                                "{hand} is not it. Check your sheet, and try again.",
                                hand=joined(sorted(tiles)),
                            ),
                        )
                    )
                solved = edits.appended(self.game, [Guess(seat, self._solution, True)])
                self._step(solved, seat)
                return Outcome((tr("Got five! {hand}", hand=joined(self._solution)),))
        raise InvalidInput(tr("a puzzle takes only marks, hints and a guess"))
