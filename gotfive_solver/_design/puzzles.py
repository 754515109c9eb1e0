"""Plain puzzles, each made from a seed. This needs neither ortools nor numpy, so a phone can."""

from __future__ import annotations

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import replace

from gotfive_solver._design.difficulty import (
    DIFFICULTIES,
    DIFFICULTY_NAMES,
    Difficulty,
    grade,
    known_difficulty,
)
from gotfive_solver._design.effort import BANDS, effort_of
from gotfive_solver._design.stable_random import StableRandom, deal
from gotfive_solver._design.tried_puzzle import tried_puzzle
from gotfive_solver._engines.counter import list_hands
from gotfive_solver._engines.crossing_off import passes, rivals, without_spares
from gotfive_solver._engines.knowledge import knowledge_of
from gotfive_solver._engines.puzzle_spec import PuzzleSpec
from gotfive_solver._errors import TooLarge
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Clue, Event, Player, Seen
from gotfive_solver._game.view import view_of
from gotfive_solver._rules.deck import BOXED, Deck, Hand, Rack, TileSet
from gotfive_solver._rules.questions import Interval, Points, Question, checked_answer
from gotfive_solver._rules.rules import BOXED_RULES, Rules
from gotfive_solver._text.message import tr

MOST_CLUES = 12
MOST_SEEN = 20
ATTEMPTS = 2_000
SOLVER_NAME = "Solver"

_SEEN_AT_FIRST = range(6, 13)
_QUESTIONS_TRIED = 3
_WEEK: tuple[Difficulty, ...] = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")


def puzzle_of_the_day(date: datetime.date) -> Game:
    """The same everywhere. Its seed is the date's digits, and it hardens from Monday to Sunday."""
    return seeded_puzzle(date.year * 10_000 + date.month * 100 + date.day, _WEEK[date.weekday()])


def seeded_puzzle(
    seed: int,
    difficulty: Difficulty,
    *,
    deck: Deck = BOXED,
    with_tiles: bool = False,
    rules: Rules = BOXED_RULES,
) -> Game:
    """Proved by the counter. Raises `TooLarge` if a fixed number of attempts finds none."""
    rng = StableRandom(f"{known_difficulty(difficulty)} {seed}")
    kinds = rules.kinds_for(deck)
    if set(kinds) == set(BOXED_RULES.clues):
        puzzle = _with_boxed_kinds(rng, difficulty, deck, with_tiles)
    else:
        passes = DIFFICULTIES.index(difficulty)
        spec = PuzzleSpec(deck, None, range(1, MOST_CLUES + 1), MOST_SEEN, kinds, True, passes)
        found = tried_puzzle(spec, rng)
        puzzle = found and as_puzzle(deck, found.hand, events_of(deck, *found), with_tiles)
    if puzzle:
        return replace(puzzle, note=f"Seed {seed}, {difficulty}", rules=rules)
    raise TooLarge(
        tr(
            "no puzzle of the grade {grade} was found on this deck, with each kind of clue and at "
            "most {clues} clues and {seen} further tiles; try another difficulty or deck",
            grade=DIFFICULTY_NAMES[difficulty],
            clues=MOST_CLUES,
            seen=MOST_SEEN,
        )
    )


def _with_boxed_kinds(
    rng: StableRandom, difficulty: Difficulty, deck: Deck, with_tiles: bool
) -> Game | None:
    """A date's puzzle comes from here, so no choice below may ever change."""
    for attempt in range(ATTEMPTS):
        hand = deal(rng, deck, narrow=deck != BOXED and attempt >= ATTEMPTS // 10)
        events = _events(rng, Rack(deck, deck.colours_of(hand)), hand, difficulty)
        if events is None:
            continue
        puzzle = as_puzzle(deck, hand, events, with_tiles)
        knowledge = knowledge_of(view_of(puzzle))
        if deck == BOXED and effort_of(knowledge) not in BANDS[difficulty]:
            continue
        if list_hands(knowledge, 2) == [hand]:
            return puzzle
    return None


def as_puzzle(deck: Deck, hand: Hand, events: tuple[Event, ...], with_tiles: bool) -> Game:
    solver = Player(SOLVER_NAME, deck.colours_of(hand), hand if with_tiles else None)
    return Game(deck, (solver,), SOLVER_NAME, events=events)


def _events(
    rng: StableRandom, rack: Rack, hand: Hand, difficulty: Difficulty
) -> tuple[Event, ...] | None:
    deck = rack.deck
    others = [number for number in deck.numbers if number not in hand]
    in_sight = deck.set_of(rng.some(others, min(rng.pick(_SEEN_AT_FIRST), len(others) // 4)))
    questions = _needed_questions(rng, rack, hand, in_sight)
    if len({question.kind for question in questions}) < 2 or len(questions) > MOST_CLUES:
        return None
    clue_tiles = deck.set_of(question.tile for question in questions)
    allowed = deck.everything & ~in_sight & ~clue_tiles
    for question in questions:
        allowed &= question.allowed(rack, question.answer(deck, hand))
    # What the passes drop are never rivals, so showing those tiles eases the puzzle and leaves
    # every clue needed.
    shown = 0
    if difficulty != "hard":
        shown = sum(list(passes(rack, allowed))[DIFFICULTIES.index(difficulty) :])
    seen = deck.numbers_in(in_sight | shown)
    if len(seen) > MOST_SEEN or grade(rack, allowed & ~shown) != difficulty:
        return None
    if allowed & ~shown & rivals(rack, hand):
        return None
    return events_of(deck, hand, questions, seen)


def events_of(
    deck: Deck, hand: Hand, questions: Iterable[Question], seen: Sequence[int]
) -> tuple[Event, ...]:
    clues = [Clue(SOLVER_NAME, q, checked_answer(q, deck, hand)) for q in questions]
    return (*clues, Seen(SOLVER_NAME, tuple(seen))) if seen else tuple(clues)


def _needed_questions(
    rng: StableRandom, rack: Rack, hand: Hand, in_sight: TileSet
) -> list[Question]:
    """Questions that cross off every rival, each with an answer that no other makes up for."""
    deck = rack.deck
    free = [n for n in deck.numbers_in(deck.everything & ~in_sight) if n not in hand]

    def crossed(question: Question) -> TileSet:
        return ~question.allowed(rack, question.answer(deck, hand))

    def aimed_at(rival: int) -> Question:
        slot = rack.index_of(rival)
        if rng.pick((True, False)):
            return Points(rng.pick(free), slot + 1)
        low, high = sorted((rival, hand[slot]))
        return Interval(rng.pick([tile for tile in free if low <= tile <= high]))

    targets = left = rivals(rack, hand) & ~in_sight
    questions: list[Question] = []
    while left:
        if len(questions) > 2 * MOST_CLUES:
            return []
        rival = rng.pick(deck.numbers_in(left))
        tried = [aimed_at(rival) for _ in range(_QUESTIONS_TRIED)]
        question = max(tried, key=lambda question: (crossed(question) & left).bit_count())
        questions.append(question)
        free.remove(question.tile)
        left &= ~crossed(question) & ~deck.only(question.tile)
    # Dropping a spare clue hides its tile, which may be a rival: `_events` checks for that.
    targets &= ~deck.set_of(question.tile for question in questions)
    kept = without_spares(targets, [crossed(q) for q in questions], list(range(len(questions))))
    return [questions[index] for index in kept]
