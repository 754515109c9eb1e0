"""Finding a puzzle that meets a designer's request.

If every kind of clue only crosses tiles off, CP-SAT finds a puzzle or proves that there is none.
With other kinds the search makes random attempts, and failing to find one proves nothing.
"""

from __future__ import annotations

import time
from dataclasses import replace
from itertools import product

from gotfive_solver._design.counting_puzzle import MOST_CLUES_WITH_COUNTS, counting_puzzle
from gotfive_solver._design.difficulty import (
    BY_PASSES,
    DIFFICULTY_NAMES,
    WITH_COUNTS,
)
from gotfive_solver._design.effort import BANDS, effort_of
from gotfive_solver._design.found_puzzle import MOST_CLUES, as_puzzle, knowledge_in
from gotfive_solver._design.request import PuzzleRequest
from gotfive_solver._design.spare_tiles import tidied
from gotfive_solver._design.stable_random import StableRandom, deal
from gotfive_solver._design.tried_puzzle import tried_puzzle
from gotfive_solver._engines.cp_sat.puzzle_search import Undecided, search
from gotfive_solver._engines.puzzle_spec import MOST_SPARE, Found, PuzzleSpec
from gotfive_solver._errors import NoSuchPuzzle, TooLarge
from gotfive_solver._game.game import Game
from gotfive_solver._rules.deck import BOXED
from gotfive_solver._rules.questions import Count
from gotfive_solver._text.message import figure, joined, listed, quoted, tr, tr_n
from gotfive_solver._text.words import option

_HANDS_TRIED = 8
_TRIES_FOR_THE_BAND = 12
_LARGE_DECK = 200
_USUAL_CLUES = range(4, 7)
# In CP-SAT's own measure of work, so that a seed gives the same puzzle on a slow machine.
_WORK_OF_A_TRY = 0.3


def ordered_puzzle(seed: int, request: PuzzleRequest, with_tiles: bool, seconds: float) -> Game:
    rng, deadline = StableRandom(f"order {seed}"), time.monotonic() + seconds
    spec = request.spec
    has_masks = all(kind.is_mask for kind in spec.kinds)
    try:
        found = (_find if has_masks else _by_trial)(spec, request, rng, deadline)
    except Undecided:
        raise TooLarge(
            tr(
                "time ran out after {n} s, or the deck is too large to search: such a puzzle was "
                "neither found nor ruled out; allow more with {option}, or ask for less",
                option=option("seconds"),
                n=figure(seconds),
            )
        ) from None
    if found is None:
        raise NoSuchPuzzle(_impossible(request, spec))
    if request.difficulty and request.deck == BOXED and has_masks:
        found = _nearest_band(found, spec, BANDS[request.difficulty], rng, deadline)
    return as_puzzle(request.deck, found, seed, request.rules, with_tiles)


def _by_trial(
    spec: PuzzleSpec, request: PuzzleRequest, rng: StableRandom, deadline: float
) -> Found:
    """With no grade asked for, a tricky puzzle is preferred where the kinds have `count`."""
    grade, found = request.difficulty, None
    if grade in WITH_COUNTS:
        found = counting_puzzle(spec, grade, rng, deadline)
    elif grade is None and Count in spec.kinds and spec.clues[0] <= MOST_CLUES_WITH_COUNTS:
        halfway = (time.monotonic() + deadline) / 2
        found = counting_puzzle(replace(request, difficulty="tricky").spec, "tricky", rng, halfway)
    if not found and grade not in WITH_COUNTS:
        found = tried_puzzle(spec, rng, deadline)
    if found:
        return found
    raise TooLarge(
        tr(
            "the search gave up, and such a puzzle was neither found nor ruled out: with these "
            "kinds of clue it goes by trial; try another seed, or ask for less"
        )
    )


def _exactly(count: int) -> range:
    return range(count, count + 1)


def _find(
    spec: PuzzleSpec, request: PuzzleRequest, rng: StableRandom, deadline: float
) -> Found | None:
    """Quick tries come first, for a puzzle like any other. Only the last search proves anything."""
    is_large = len(spec.deck.tiles) > _LARGE_DECK
    mixed = replace(spec, needs_each_kind=spec.needs_each_kind or spec.clues[-1] > 1)
    usual = replace(
        mixed,
        clues=_exactly(rng.pick(_USUAL_CLUES)) if request.clues is None else spec.clues,
        passes=spec.passes if request.difficulty or is_large else BY_PASSES.index("medium"),
    )
    hands = (
        [spec.hand]
        if spec.hand
        else [
            deal(rng, spec.deck, narrow=is_large or n >= _HANDS_TRIED / 2)
            for n in range(_HANDS_TRIED)
        ]
    )
    for wish, hand in product(dict.fromkeys([usual, mixed]), hands):
        if found := _try(replace(wish, hand=hand), rng, deadline):
            return found
    found = search(spec, rng.some, deadline)
    return found and tidied(spec, found)


def _try(spec: PuzzleSpec, rng: StableRandom, deadline: float) -> Found | None:
    try:
        found = search(spec, rng.some, deadline, _WORK_OF_A_TRY)
    except Undecided:
        return None
    return found and tidied(spec, found)


def _nearest_band(
    first: Found, spec: PuzzleSpec, band: range, rng: StableRandom, deadline: float
) -> Found:
    def distance(found: Found) -> int:
        effort = effort_of(knowledge_in(spec.deck, found))
        return max(band[0] - effort, effort - band[-1], 0)

    best = first
    again = replace(
        spec,
        clues=_exactly(len(first.questions)),
        kinds=tuple(kind for kind in spec.kinds if any(type(q) is kind for q in first.questions)),
        needs_each_kind=True,
    )
    for _ in range(_TRIES_FOR_THE_BAND):
        if distance(best):
            hand = spec.hand or deal(rng, spec.deck, narrow=False)
            other = _try(replace(again, hand=hand), rng, deadline)
            best = min(best, other or best, key=distance)
    return best


def _impossible(request: PuzzleRequest, spec: PuzzleSpec) -> str:
    wishes = [
        request.solution and tr("the solution {hand}", hand=joined(request.solution)),
        request.difficulty and tr("the grade {grade}", grade=DIFFICULTY_NAMES[request.difficulty]),
        tr("1 to {n} clues", n=MOST_CLUES)
        if request.clues is None
        else tr_n("exactly {n} clue", "exactly {n} clues", request.clues),
        spec.needs_each_kind and tr("each kind of clue"),
        len(spec.kinds) == 1
        and tr("only clues of the kind {kind}", kind=quoted(spec.kinds[0].kind)),
        tr_n(
            "at most {n} further tile in sight",
            "at most {n} further tiles in sight",
            spec.most_seen,
        ),
        spec.limits_spare_tiles and tr("at most {n} of them spare", n=MOST_SPARE),
    ]
    return tr(
        "proved impossible: there is no puzzle with {wishes} in which each answer is needed",
        wishes=listed(filter(None, wishes)),
    )
