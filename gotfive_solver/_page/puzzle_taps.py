"""A puzzle on the page: which one a tap asks for, and what its guess starts from."""

from __future__ import annotations

from gotfive_solver._design.difficulty import DIFFICULTIES
from gotfive_solver._design.puzzles import seeded_puzzle
from gotfive_solver._game.game import Game
from gotfive_solver._page.actions import Action
from gotfive_solver._page.board import Board
from gotfive_solver._rules.deck import Deck
from gotfive_solver._table.puzzle import daily_puzzle, puzzle_game, read_day
from gotfive_solver._table.puzzle_log import PuzzleLog

HELPING_PANELS = ("hint", "sheet")


def puzzle_asked_for(action: Action, seed: int, deck: Deck, log: PuzzleLog) -> Game:
    if "difficulty" in action:
        difficulty = action["difficulty"].choice(DIFFICULTIES)
        return puzzle_game(seeded_puzzle(seed, difficulty, deck=deck))
    return daily_puzzle(log, read_day(action["day"].text()) if "day" in action else None)


def with_favourites(board: Board, favourites: tuple[int, ...]) -> list[int | None]:
    """What a guess starts from: for each colour the last number left, or else the one favourite."""
    view = board.view
    picks = ([n for n in favourites if view.deck.colour.get(n) == c] for c in view.rack.colours)
    return [
        numbers[0] if known is None and len(numbers) == 1 else known
        for known, numbers in zip(board.known, picks, strict=True)
    ]
