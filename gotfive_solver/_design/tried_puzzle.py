"""Making a puzzle with any kinds of clue, by random attempts.

Failing to find one proves nothing.
"""

from __future__ import annotations

import math

from gotfive_solver._design.difficulty import DIFFICULTIES, difficulty_of
from gotfive_solver._design.found_puzzle import knowledge_in
from gotfive_solver._design.spare_tiles import spare_in, tidied
from gotfive_solver._design.stable_random import StableRandom, hands_to_try
from gotfive_solver._engines.counter import count_fitting, tally
from gotfive_solver._engines.crossing_off import passes
from gotfive_solver._engines.puzzle_spec import MOST_SPARE, Found, PuzzleSpec
from gotfive_solver._rules.deck import Hand
from gotfive_solver._rules.questions import Count, Question, questions_of

_ATTEMPTS = 600
_QUESTIONS_TRIED = 6
_MOST_LEFT = 0.7


def tried_puzzle(spec: PuzzleSpec, rng: StableRandom, deadline: float = math.inf) -> Found | None:
    for hand in hands_to_try(rng, spec, _ATTEMPTS, deadline):
        if (found := _attempt(spec, hand, rng)) and _meets(spec, found := tidied(spec, found)):
            return found
    return None


def _attempt(spec: PuzzleSpec, hand: Hand, rng: StableRandom) -> Found | None:
    deck = spec.deck
    free = rng.some(number for number in deck.numbers if number not in hand)
    seen = [free.pop() for _ in range(rng.pick(range(min(spec.most_seen, len(free)) // 2 + 1)))]
    asked: list[Question] = []
    # Clues that each tell less make a puzzle with more of them.
    share_left = 0 if len(spec.clues) > 1 else rng.fraction() * _MOST_LEFT

    def hands(questions: list[Question], *more_seen: int) -> int:
        return count_fitting(knowledge_in(spec.deck, Found(hand, questions, [*seen, *more_seen])))

    while (before := hands(asked)) > 1 and len(asked) < spec.clues[-1] and free:
        kind = spec.kinds[len(asked) % len(spec.kinds)]
        tiles = rng.some(free, _QUESTIONS_TRIED)
        if kind is Count and spec.passes is not None:  # Any other count would make it tricky.
            tiles = [t for t in free if Count(t).answer(deck, hand) in (0, len(hand))][:1]
            if not tiles:
                return None
        tried = [rng.pick(questions_of(kind, deck, tile)) for tile in tiles]
        asked.append(min(tried, key=lambda q: abs(hands([*asked, q]) / before - share_left)))
        free.remove(asked[-1].tile)
    # Where the clues fall short, showing the likeliest wrong tile does the rest.
    while (left := tally(knowledge_in(spec.deck, Found(hand, asked, seen)))).hands > 1:
        if len(seen) >= spec.most_seen:
            return None
        seen.append(max((n for n in left.through if n not in hand), key=left.through.__getitem__))
    for question in rng.some(asked):
        others = [other for other in asked if other != question]
        if hands(others, question.tile) == 1:
            seen += [question.tile] if hands(others) > 1 else []
            asked = others
    if spec.passes in (0, 1):  # Showing what the later passes would drop makes it easier.
        known = knowledge_in(spec.deck, Found(hand, asked, seen))
        for dropped in list(passes(known.rack, known.allowed))[spec.passes :]:
            seen += deck.numbers_in(dropped)
    if any(hands([o for o in asked if o != question], question.tile) == 1 for question in asked):
        return None
    return Found(hand, asked, sorted(seen))


def _meets(spec: PuzzleSpec, found: Found) -> bool:
    deck, kinds = spec.deck, {type(question) for question in found.questions}
    return (
        len(found.questions) in spec.clues
        and len(found.seen) <= spec.most_seen
        and (not spec.needs_each_kind or kinds == set(spec.kinds))
        and spec.passes in (None, DIFFICULTIES.index(difficulty_of(knowledge_in(deck, found))))
        and len(spare_in(deck, found)) <= MOST_SPARE
    )
