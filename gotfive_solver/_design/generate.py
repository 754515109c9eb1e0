"""`generate`: a plain puzzle for a seed, or one that meets a request."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.util import find_spec

from gotfive_solver._design.difficulty import Difficulty
from gotfive_solver._design.puzzles import seeded_puzzle
from gotfive_solver._design.request import PuzzleRequest
from gotfive_solver._engines.knowledge import knowledge_of
from gotfive_solver._game.game import Game
from gotfive_solver._game.view import view_of
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._rules.questions import Question
from gotfive_solver._rules.rules import BOXED_RULES, Rules

SEARCH_SECONDS = 60


def generate(
    seed: int = 0,
    difficulty: Difficulty | None = None,
    *,
    deck: Deck = BOXED,
    with_tiles: bool = False,
    solution: Sequence[int] | None = None,
    clues: int | None = None,
    kinds: str | Sequence[str | type[Question]] | None = None,
    most_seen: int | None = None,
    seconds: float = SEARCH_SECONDS,
    rules: Rules = BOXED_RULES,
) -> Game:
    """A puzzle: exactly one hand fits, and each clue's answer is needed.

    With no `difficulty` it is medium, unless the other wishes rule that out. Raises `NoSuchPuzzle`
    where they are proved impossible, and any other `TooLarge` where the search gives up.
    """
    hand = None if solution is None else tuple(solution)
    request = PuzzleRequest(deck, difficulty, hand, clues, kinds, most_seen, rules).checked()
    if request.is_plain:
        puzzle = seeded_puzzle(
            seed, difficulty or "medium", deck=deck, with_tiles=with_tiles, rules=rules
        )
    else:
        from gotfive_solver._design.requested_puzzle import ordered_puzzle

        puzzle = ordered_puzzle(seed, request, with_tiles, seconds)
    # The counter has proved it. CP-SAT does too, except on a phone, which has no ortools.
    if find_spec("ortools"):
        from gotfive_solver._engines import cross_checked

        cross_checked.list_hands(knowledge_of(view_of(puzzle)), 2)
    return puzzle
