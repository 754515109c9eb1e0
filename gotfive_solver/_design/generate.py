"""Puzzles for programs and the command line."""

from __future__ import annotations

from importlib.util import find_spec

from gotfive_solver._design.difficulty import Difficulty
from gotfive_solver._design.puzzles import seeded_puzzle
from gotfive_solver._engines.knowledge import knowledge_of
from gotfive_solver._record.game import Game
from gotfive_solver._record.view import view_of
from gotfive_solver._rules.deck import BOXED, Deck


def generate(
    seed: int = 0,
    difficulty: Difficulty = "medium",
    *,
    deck: Deck = BOXED,
    with_tiles: bool = False,
) -> Game:
    """A puzzle: exactly one hand fits, and each clue's answer is needed.

    Raises `TooLarge` if a fixed number of attempts finds none, as on a deck too small for it.
    """
    puzzle = seeded_puzzle(seed, difficulty, deck=deck, with_tiles=with_tiles)
    # The counter has proved it. CP-SAT does too, except on a phone, which has no ortools.
    if find_spec("ortools"):
        from gotfive_solver._engines import cross_checked

        cross_checked.list_hands(knowledge_of(view_of(puzzle)), 2)
    return puzzle
