"""Making a puzzle from a seed and a grade.

This needs neither ortools nor numpy, so the phone app can do it.
"""

from __future__ import annotations

from gotfive_solver._design.boxed_puzzle import boxed_puzzle
from gotfive_solver._design.counting_puzzle import counting_puzzle
from gotfive_solver._design.difficulty import (
    DIFFICULTY_NAMES,
    WITH_COUNTS,
    Difficulty,
)
from gotfive_solver._design.found_puzzle import as_puzzle
from gotfive_solver._design.request import PuzzleRequest
from gotfive_solver._design.stable_random import StableRandom
from gotfive_solver._design.tried_puzzle import tried_puzzle
from gotfive_solver._errors import TooLarge
from gotfive_solver._game.game import Game
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._rules.rules import BOXED_RULES, Rules
from gotfive_solver._text.message import tr


def seeded_puzzle(
    seed: int,
    difficulty: Difficulty,
    *,
    deck: Deck = BOXED,
    with_tiles: bool = False,
    rules: Rules = BOXED_RULES,
) -> Game:
    """Raises `TooLarge` if a fixed number of attempts finds none."""
    request = PuzzleRequest(deck, difficulty, rules=rules).checked()
    rng, spec = StableRandom(f"{difficulty} {seed}"), request.spec
    if difficulty in WITH_COUNTS:
        found = counting_puzzle(spec, difficulty, rng)
    elif set(spec.kinds) == set(BOXED_RULES.clues):
        found = boxed_puzzle(rng, seed, difficulty, deck)
    else:
        found = tried_puzzle(spec, rng)
    if found:
        return as_puzzle(deck, found, seed, request.rules, with_tiles)
    raise TooLarge(
        tr(
            "the search gave up: no puzzle of the grade {grade} was found on this deck, with each "
            "kind of clue and at most {clues} clues; try another difficulty or deck",
            grade=DIFFICULTY_NAMES[difficulty],
            clues=spec.clues[-1],
        )
    )
