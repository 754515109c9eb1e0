"""Making several puzzles in one run, with different solutions, sorted from easiest to hardest."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from gotfive_solver._design.difficulty import DIFFICULTIES, Difficulty, difficulty_of
from gotfive_solver._design.effort import effort_of
from gotfive_solver._engines.counter import list_hands
from gotfive_solver._engines.knowledge import knowledge_of
from gotfive_solver._errors import TooLarge
from gotfive_solver._game.game import Game
from gotfive_solver._game.view import view_of
from gotfive_solver._rules.deck import Hand
from gotfive_solver._text.message import figure, tr

_SEEDS_TRIED = 100


class _Made(NamedTuple):
    """A puzzle, with the two figures that it is sorted by."""

    grade: int
    effort: int
    puzzle: Game


class PuzzleSet:
    """Collects the puzzles that `make` gives for a seed and a grade, with no solution twice."""

    def __init__(
        self, make: Callable[[int, Difficulty | None], Game], size: int, *, has_one_solution: bool
    ) -> None:
        """`has_one_solution` says that the user chose the solution, so every puzzle shares it."""
        self._make, self._size, self._has_one_solution = make, size, has_one_solution
        self._solutions: set[Hand] = set()
        self._made: list[_Made] = []

    def add(self, first: int, grade: Difficulty | None) -> tuple[int, Game]:
        """Adds a puzzle, and returns its seed with it.

        If the seed `first` repeats a solution, seeds beyond those of the whole set are tried.
        """
        for seed in range(first, first + _SEEDS_TRIED * self._size, self._size):
            puzzle = self._make(seed, grade)
            knowledge = knowledge_of(view_of(puzzle))
            (solution,) = list_hands(knowledge, 1)
            if self._has_one_solution or solution not in self._solutions:
                self._solutions.add(solution)
                place = DIFFICULTIES.index(difficulty_of(knowledge))
                self._made.append(_Made(place, effort_of(knowledge), puzzle))
                return seed, puzzle
        raise TooLarge(
            tr(
                "the search gave up: after {n} puzzles, it found none with a new solution; "
                "ask for fewer",
                n=figure(len(self._made)),
            )
        )

    def rising(self) -> list[Game]:
        """By grade, then by effort."""
        return [made.puzzle for made in sorted(self._made, key=lambda m: (m.grade, m.effort))]
