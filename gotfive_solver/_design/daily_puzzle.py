"""The daily puzzle.

Players' marks and results are saved by date, so the puzzle of a date must never change.
"""

from __future__ import annotations

import datetime

from gotfive_solver._design.boxed_puzzle import easing, left_by, needed_questions
from gotfive_solver._design.difficulty import (
    Difficulty,
    grade_by_passes,
)
from gotfive_solver._design.effort import effort_of
from gotfive_solver._design.found_puzzle import MOST_CLUES, MOST_SEEN, as_puzzle, knowledge_in
from gotfive_solver._design.puzzles import seeded_puzzle
from gotfive_solver._design.stable_random import StableRandom, deal
from gotfive_solver._engines.crossing_off import rivals
from gotfive_solver._engines.puzzle_spec import Found
from gotfive_solver._game.game import Game
from gotfive_solver._rules.deck import BOXED, Rack

_COUNTS_FROM = datetime.date(2027, 1, 4)
_WEEK: tuple[Difficulty, ...] = (
    "easy",
    "hard",
    "tricky",
    "tricky",
    "tricky",
    "fiendish",
    "fiendish",
)
_EARLY_WEEK: tuple[Difficulty, ...] = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")
_EARLY_EFFORTS = {"easy": range(18), "medium": range(19, 26), "hard": range(32, 100)}
_EARLY_SEEN = range(6, 13)


def puzzle_of_the_day(date: datetime.date, *, is_early: bool = False) -> Game:
    """The same everywhere. Its seed is the date's digits, and it hardens from Monday to Sunday.

    `is_early` asks for the puzzle that release 1.2 gives, for a player who began the day there.
    """
    seed = date.year * 10_000 + date.month * 100 + date.day
    if date >= _COUNTS_FROM and not is_early:
        return seeded_puzzle(seed, _WEEK[date.weekday()])
    difficulty = _EARLY_WEEK[date.weekday()]
    rng = StableRandom(f"{difficulty} {seed}")
    while True:
        found = _early_attempt(rng, difficulty)
        if found and effort_of(knowledge_in(BOXED, found)) in _EARLY_EFFORTS[difficulty]:
            return as_puzzle(BOXED, found, seed)


def _early_attempt(rng: StableRandom, difficulty: Difficulty) -> Found | None:
    """Before `_COUNTS_FROM`, a day's puzzle has the boxed clues and many tiles in sight."""
    hand = deal(rng, BOXED, narrow=False)
    rack = Rack(BOXED, BOXED.colours_of(hand))
    others = [number for number in BOXED.numbers if number not in hand]
    seen = BOXED.set_of(rng.some(others, rng.pick(_EARLY_SEEN)))
    questions = needed_questions(rng, rack, hand, seen)
    if len({question.kind for question in questions}) < 2 or len(questions) > MOST_CLUES:
        return None
    by_clues = left_by(rack, hand, questions)
    seen |= easing(rack, by_clues & ~seen, difficulty)
    if seen.bit_count() > MOST_SEEN or by_clues & ~seen & rivals(rack, hand):
        return None
    is_graded = grade_by_passes(rack, by_clues & ~seen) == difficulty
    return Found(hand, questions, BOXED.numbers_in(seen)) if is_graded else None
