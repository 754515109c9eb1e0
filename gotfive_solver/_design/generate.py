"""Puzzles with one solution and no needless clue."""

from __future__ import annotations

import random
from dataclasses import replace

from gotfive_solver._design.difficulty import DIFFICULTIES, DIFFICULTY_NAMES, Difficulty, grade
from gotfive_solver._engines.cp_sat import search
from gotfive_solver._engines.cross_checked import agreed
from gotfive_solver._engines.crossing import passes, rivals, without_spares
from gotfive_solver._engines.knowledge import knowledge_of
from gotfive_solver._errors import InvalidInput, TooLarge
from gotfive_solver._record.game import Game
from gotfive_solver._record.record import Clue, Event, Player, Seen
from gotfive_solver._record.view import view_of
from gotfive_solver._rules.deck import BOXED, Deck, Hand, Rack, TileSet
from gotfive_solver._rules.questions import Interval, Points, Question
from gotfive_solver._text.message import figure, quoted, tr

MOST_CLUES = 12
MOST_SEEN = 20
ATTEMPTS = 2_000
SOLVER_NAME = "Solver"

_SEEN_AT_FIRST = range(6, 13)
_QUESTIONS_TRIED = 3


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
    if difficulty not in DIFFICULTIES:
        raise InvalidInput(
            tr("unknown difficulty {name}; use easy, medium or hard", name=quoted(difficulty))
        )
    rng = random.Random(f"{difficulty} {seed}")
    for attempt in range(ATTEMPTS):
        hand = _deal(rng, deck, narrow=attempt >= ATTEMPTS // 10)
        rack = Rack(deck, deck.colours_of(hand))
        if events := _events(rng, rack, hand, difficulty):
            solver = Player(SOLVER_NAME, rack.colours, hand if with_tiles else None)
            puzzle = Game(deck, (solver,), SOLVER_NAME, events=events)
            _prove(puzzle, hand)
            return replace(puzzle, note=f"Puzzle {seed}, {difficulty}")
    raise TooLarge(
        tr(
            "{attempts} attempts found no puzzle of the grade {grade} on this deck, with both "
            "kinds of clue and at most {clues} clues and {seen} further tiles; "
            "try another difficulty or deck",
            attempts=figure(ATTEMPTS),
            grade=DIFFICULTY_NAMES[difficulty],
            clues=MOST_CLUES,
            seen=MOST_SEEN,
        )
    )


def _deal(rng: random.Random, deck: Deck, narrow: bool) -> Hand:
    """On a large deck only tiles that lie close together can be pinned down by a dozen clues."""
    window = deck.everything
    if narrow:
        width = round(deck.rack_size * (len(deck.tiles) / deck.rack_size) ** rng.random())
        window = ((1 << width) - 1) << rng.randint(0, len(deck.tiles) - width)
    choices = (deck.numbers_in(tiles & window or tiles) for tiles in deck.of_colour.values())
    return tuple(sorted(rng.choice(numbers) for numbers in choices))


def _events(
    rng: random.Random, rack: Rack, hand: Hand, difficulty: Difficulty
) -> tuple[Event, ...] | None:
    deck = rack.deck
    others = [number for number in deck.numbers if number not in hand]
    in_sight = deck.set_of(rng.sample(others, min(rng.choice(_SEEN_AT_FIRST), len(others) // 4)))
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
        for squeezes in list(passes(rack, allowed))[DIFFICULTIES.index(difficulty) :]:
            shown |= sum(squeeze.dropped for squeeze in squeezes)
    seen = deck.numbers_in(in_sight | shown)
    if len(seen) > MOST_SEEN or grade(rack, allowed & ~shown) != difficulty:
        return None
    if allowed & ~shown & rivals(rack, hand):
        return None
    clues = [Clue(SOLVER_NAME, question, question.answer(deck, hand)) for question in questions]
    return (*clues, Seen(SOLVER_NAME, tuple(seen))) if seen else tuple(clues)


def _needed_questions(
    rng: random.Random, rack: Rack, hand: Hand, in_sight: TileSet
) -> list[Question]:
    """Questions that cross off every rival, each with an answer that no other makes up for."""
    deck = rack.deck
    free = [n for n in deck.numbers_in(deck.everything & ~in_sight) if n not in hand]

    def crossed(question: Question) -> TileSet:
        return ~question.allowed(rack, question.answer(deck, hand))

    def aimed_at(rival: int) -> Question:
        slot = rack.index_of(rival)
        if rng.random() < 1 / 2:
            return Points(rng.choice(free), slot + 1)
        low, high = sorted((rival, hand[slot]))
        return Interval(rng.choice([tile for tile in free if low <= tile <= high]))

    targets = left = rivals(rack, hand) & ~in_sight
    questions: list[Question] = []
    while left:
        if len(questions) > 2 * MOST_CLUES:
            return []
        rival = rng.choice(deck.numbers_in(left))
        tried = [aimed_at(rival) for _ in range(_QUESTIONS_TRIED)]
        question = max(tried, key=lambda question: (crossed(question) & left).bit_count())
        questions.append(question)
        free.remove(question.tile)
        left &= ~crossed(question) & ~deck.only(question.tile)
    # Dropping a spare clue hides its tile, which may be a rival: `_events` checks for that.
    targets &= ~deck.set_of(question.tile for question in questions)
    kept = without_spares(targets, [crossed(q) for q in questions], list(range(len(questions))))
    return [questions[index] for index in kept]


def _prove(puzzle: Game, hand: Hand) -> None:
    knowledge = knowledge_of(view_of(puzzle))
    find = search.finder(knowledge)
    agreed((find(knowledge.by_entry), find(knowledge.by_entry, other_than=hand)), (hand, None))
