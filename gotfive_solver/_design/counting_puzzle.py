"""Making tricky and fiendish puzzles, which need count clues, by random attempts.

Failing to find one proves nothing. The daily puzzles come from here, so a seed must go on giving
the same puzzle.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from gotfive_solver._design.difficulty import Difficulty, difficulty_of, is_at_an_end
from gotfive_solver._design.found_puzzle import knowledge_in
from gotfive_solver._design.stable_random import StableRandom, hands_to_try
from gotfive_solver._engines.counter import count, tally_within
from gotfive_solver._engines.crossing_off import squeezed
from gotfive_solver._engines.knowledge import Answered
from gotfive_solver._engines.puzzle_spec import Found, PuzzleSpec
from gotfive_solver._engines.techniques import Move, Pencil, Supposition, Trial
from gotfive_solver._rules.deck import Hand, Rack, TileSet, ranks, shared_rack
from gotfive_solver._rules.questions import Count, Question, checked_answer, questions_of

MOST_CLUES_WITH_COUNTS = 8
_FEWEST_WITHOUT_COUNTS = 12
"""At least this many hands must fit without the counts, so that trying each is impractical."""
_MOST_SUPPOSITIONS = 4
_ATTEMPTS = 3_000


def counting_puzzle(
    spec: PuzzleSpec, difficulty: Difficulty, rng: StableRandom, deadline: float = math.inf
) -> Found | None:
    """A puzzle that needs every answer and shows only its clues' tiles. None if it finds none."""
    for hand in hands_to_try(rng, spec, _ATTEMPTS, deadline):
        # With one count, a good puzzle seldom needs a supposition.
        counts = rng.pick((1, 2) if difficulty == "tricky" else (1, 2, 2, 2, 2))
        draft = _Draft(spec, hand, rng)
        if draft.add_clues(counts) and draft.drop_needless_clues() and draft.is_good(difficulty):
            return Found(hand, [clue.question for clue in rng.some(draft.clues)], [])
    return None


class _Draft:
    """One attempt at a puzzle: one or two count clues, then more clues until one hand is left."""

    def __init__(self, spec: PuzzleSpec, hand: Hand, rng: StableRandom) -> None:
        self._spec, self._hand, self._rng, self._deck = spec, hand, rng, spec.deck
        self._rack = shared_rack(spec.deck, spec.deck.colours_of(hand))
        self._own = spec.deck.set_of(hand)
        self._free = [number for number in spec.deck.numbers if number not in hand]
        self.clues: dict[Answered, TileSet] = {}
        """Each clue, with the tiles that it leaves possible."""

    def add_clues(self, counts: int) -> bool:
        deck, rng, kinds = self._deck, self._rng, self._spec.kinds
        # A count of none, or of the whole rack, would only cross numbers off.
        held = sorted({deck.points[number] for number in self._hand})
        for points in rng.some(held, min(counts, len(held) - 1)):
            if tiles := [tile for tile in self._free if deck.points[tile] == points]:
                self._add(Count(rng.pick(tiles)))
        for kind in kinds:
            if not kind.is_mask and kind is not Count and self._free:
                self._add(rng.pick(questions_of(kind, deck, rng.pick(self._free))))
        while self._free and len(self.clues) < 2 * MOST_CLUES_WITH_COUNTS:
            if not (wrong := self._in_other_hands(self._allowed())):
                return True
            if kinds == (Count,):
                break
            self._add(self._aimed_at(rng.pick(deck.numbers_in(wrong))))
        return False

    def drop_needless_clues(self) -> bool:
        """False if a clue is left whose tile is needed, and whose answer is not."""
        for clue in self._rng.some(self.clues):
            if not self._in_other_hands(self._allowed(without=clue), clue):
                del self.clues[clue]
        return len(self.clues) in self._spec.clues and all(
            self._in_other_hands(self._allowed(clue) & ~self._deck.only(clue.question.tile), clue)
            for clue in self.clues
        )

    def is_good(self, difficulty: Difficulty) -> bool:
        rack, allowed, kinds = self._rack, self._allowed(), {type(c.question) for c in self.clues}
        if Count not in kinds or (self._spec.needs_each_kind and kinds != set(self._spec.kinds)):
            return False
        own = [c for c in self._ties() if not isinstance(c.question, Count)]
        if is_at_an_end(rack, allowed, self._hand):
            return False
        if count(rack, allowed, own) < _FEWEST_WITHOUT_COUNTS:
            return False
        found = Found(self._hand, [clue.question for clue in self.clues], [])
        if difficulty_of(knowledge_in(self._deck, found)) != difficulty:
            return False
        return difficulty == "tricky" or _are_few_and_flat(
            Pencil(rack, self._ties()).moves(allowed)
        )

    def _add(self, question: Question) -> None:
        answer = checked_answer(question, self._deck, self._hand)
        left = question.allowed(self._rack, answer) & ~self._deck.only(question.tile)
        self.clues[Answered("", question, answer)] = left
        self._free.remove(question.tile)

    def _aimed_at(self, rival: int) -> Question:
        """A tile between the rival and the hand's own tells them apart, for most kinds."""
        rng, slot = self._rng, self._rack.index_of(rival)
        kinds = [kind for kind in self._spec.kinds if kind is not Count]
        kind = rng.pick([kind for kind in kinds if kind.is_mask] or kinds)
        low, high = sorted((rival, self._hand[slot]))
        between = [] if kind.needs_points else [t for t in self._free if low <= t <= high]
        return kind(rng.pick(between or self._free), *[slot + 1] * len(kind.fields))

    def _allowed(self, without: Answered | None = None) -> TileSet:
        allowed = self._deck.everything
        for clue, left in self.clues.items():
            allowed &= -1 if clue is without else left
        return allowed

    def _ties(self, without: Answered | None = None) -> list[Answered]:
        return [clue for clue in self.clues if not clue.question.is_mask and clue is not without]

    def _in_other_hands(self, allowed: TileSet, without: Answered | None = None) -> TileSet:
        rack, ties = self._rack, self._ties(without)
        allowed = squeezed(rack, allowed)
        if all(isinstance(tie.question, Count) for tie in ties):
            return _in_some_hand(rack, allowed, ties) & ~self._own
        return self._deck.set_of(tally_within(rack, allowed, ties).through) & ~self._own


def _in_some_hand(rack: Rack, allowed: TileSet, counts: Sequence[Answered]) -> TileSet:
    """Ten times quicker than a tally, for one or two counts of different points.

    A part of a hand has a total, with a digit for each count. An int has a bit for each total
    that can be reached: from the low end going up, and from the answers going down.
    """
    deck, size = rack.deck, len(rack.slots)
    digits = {deck.points[c.question.tile]: (size + 1) ** place for place, c in enumerate(counts)}
    total = sum(digit * c.answer for digit, c in zip(digits.values(), counts, strict=True))
    from_low, from_high = [1] + [0] * size, [0] * size + [1 << total]
    tiles = []
    for rank in ranks(allowed):
        slot, digit = rack.index_by_rank[rank], digits.get(deck.points[deck.numbers[rank]], 0)
        from_low[slot + 1] |= (reached := from_low[slot] << digit)
        tiles.append((rank, slot, digit, reached))
    found = 0
    for rank, slot, digit, reached in reversed(tiles):
        found |= bool(reached & from_high[slot + 1]) << rank
        from_high[slot] |= from_high[slot + 1] >> digit
    return found


def _are_few_and_flat(moves: Iterable[Move]) -> bool:
    """Whether a few suppositions do, with none inside another, and no trial."""
    suppositions = 0
    for move in moves:
        if isinstance(move, Supposition):
            suppositions += 1
            is_nested = any(isinstance(inside, Supposition) for inside in move.moves)
            if is_nested or suppositions > _MOST_SUPPOSITIONS:
                return False
        elif isinstance(move, Trial):
            return False
    return True
