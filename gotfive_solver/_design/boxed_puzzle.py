"""Making easy, medium and hard puzzles with the boxed game's two kinds of clue.

The daily puzzles come from here, so a seed must go on giving the same puzzle.
"""

from __future__ import annotations

import math
from collections.abc import Iterable

from gotfive_solver._design.difficulty import (
    BY_PASSES,
    Difficulty,
    grade_by_passes,
)
from gotfive_solver._design.effort import BANDS, effort_of
from gotfive_solver._design.found_puzzle import MOST_CLUES, MOST_SEEN, knowledge_in
from gotfive_solver._design.stable_random import StableRandom, deal
from gotfive_solver._engines.crossing_off import passes, rivals, without_spares
from gotfive_solver._engines.puzzle_spec import MOST_SPARE, Found
from gotfive_solver._rules.deck import BOXED, Deck, Hand, Rack, TileSet
from gotfive_solver._rules.questions import Interval, Points, Question

_ATTEMPTS = 2_000
_ATTEMPTS_AT_AN_EFFORT = 600
_RIVALS_IN_SIGHT = range(7)
_QUESTIONS_TRIED = 3


def boxed_puzzle(rng: StableRandom, seed: int, difficulty: Difficulty, deck: Deck) -> Found | None:
    """A puzzle of this grade, or None if the attempts run out.

    On the boxed deck, the seed picks an effort from the grade's band (see `effort`), and the puzzle
    that comes nearest to it is returned.
    """
    band = BANDS[difficulty]
    wanted, best, miss = _effort_for(seed, band), None, math.inf
    for attempt in range(_ATTEMPTS):
        hand = deal(rng, deck, narrow=deck != BOXED and attempt >= _ATTEMPTS // 10)
        if found := _attempt(rng, Rack(deck, deck.colours_of(hand)), hand, difficulty):
            if deck != BOXED:
                return found
            effort = effort_of(knowledge_in(deck, found))
            if effort in band and abs(effort - wanted) < miss:
                best, miss = found, abs(effort - wanted)
        if best and (miss == 0 or attempt >= _ATTEMPTS_AT_AN_EFFORT):
            break
    return best


def _effort_for(seed: int, band: range) -> int:
    """The effort that a seed aims at. Consecutive seeds spread evenly over the band."""
    strides = range(len(band) * 2 // 5, len(band))
    return band[seed * next(s for s in strides if math.gcd(s, len(band)) == 1) % len(band)]


def _attempt(rng: StableRandom, rack: Rack, hand: Hand, difficulty: Difficulty) -> Found | None:
    deck, targets = rack.deck, rivals(rack, hand)
    in_sight = rng.some(deck.numbers_in(targets), rng.pick(_RIVALS_IN_SIGHT))
    questions = needed_questions(rng, rack, hand, deck.set_of(in_sight))
    if len({question.kind for question in questions}) < 2 or len(questions) > MOST_CLUES:
        return None
    by_clues = left_by(rack, hand, questions)
    spare = easing(rack, by_clues & ~targets, difficulty)
    seen = by_clues & targets | spare
    if spare.bit_count() > MOST_SPARE or seen.bit_count() > MOST_SEEN:
        return None
    is_graded = grade_by_passes(rack, by_clues & ~seen) == difficulty
    return Found(hand, questions, deck.numbers_in(seen)) if is_graded else None


def left_by(rack: Rack, hand: Hand, questions: Iterable[Question]) -> TileSet:
    """What is left by their answers and their tiles, before any squeezing."""
    deck, allowed = rack.deck, rack.deck.everything
    for question in questions:
        allowed &= question.allowed(rack, question.answer(deck, hand)) & ~deck.only(question.tile)
    return allowed


def easing(rack: Rack, allowed: TileSet, difficulty: Difficulty) -> TileSet:
    """The tiles to show so that no more passes are needed than the grade has.

    What the passes drop are never rivals, so showing those tiles leaves every clue needed.
    """
    if difficulty == "hard":
        return 0
    return sum(list(passes(rack, allowed))[BY_PASSES.index(difficulty) :])


def needed_questions(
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
    # Dropping a spare clue hides its tile, which may be a rival: the caller must look for that.
    targets &= ~deck.set_of(question.tile for question in questions)
    kept = without_spares(targets, [crossed(q) for q in questions], list(range(len(questions))))
    return [questions[index] for index in kept]
