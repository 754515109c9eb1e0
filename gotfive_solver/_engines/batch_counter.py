"""The counter on many positions at once, with numpy.

Counts are floats: exact up to 2^53 hands, and good to 15 digits beyond, which is plenty for
ranking moves. Every count that is shown as a whole number comes from the plain counter.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gotfive_solver._rules.deck import Deck, Hand, Rack, TileSet, ranks
from gotfive_solver._rules.questions import Question, questions_of

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]


class _Picks(NamedTuple):
    """The sets of tiles that the questions pick, each set once."""

    sets: NDArray[np.int8]
    """[set, tile]"""
    set_of: Indices
    """[tile asked with, kind]"""
    by_colour: dict[str, Floats]
    """[tile of that colour, set]"""


def _unpacked(tiles: TileSet, width: int) -> NDArray[np.uint8]:
    packed = np.frombuffer(tiles.to_bytes(width // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=width, bitorder="little")


@lru_cache(maxsize=4)
def _picks_of(deck: Deck, kinds: tuple[type[Question], ...]) -> _Picks:
    places: dict[TileSet, int] = {}
    set_of = [
        [
            places.setdefault(questions_of(kind, deck, tile)[0].picked(deck), len(places))
            for kind in kinds
        ]
        for tile in deck.numbers
    ]
    sets = np.array([_unpacked(tiles, len(deck.numbers)) for tiles in places], np.int8)
    by_colour = {c: sets.T[[*ranks(tiles)]].astype(float) for c, tiles in deck.of_colour.items()}
    return _Picks(sets, np.array(set_of), by_colour)


class _Answers(NamedTuple):
    """Every answer to every question on one tile."""

    kind: Indices
    question: Indices
    crossed_if: NDArray[np.int8]
    """[answer, slot]: 1 where it crosses off picked tiles, 0 where it crosses off the others."""
    weights: Floats
    """[kind and term, answer]. The terms: the hands with a picked tile in each slot, then all."""


@lru_cache(maxsize=4)
def _answers_of(deck: Deck, kinds: tuple[type[Question], ...]) -> _Answers:
    size = deck.rack_size
    asked = [
        (k, q) for k, kind in enumerate(kinds) for q in questions_of(kind, deck, deck.numbers[0])
    ]
    answers = [(k, n, q.verdict(a)) for n, (k, q) in enumerate(asked) for a in q.answers(deck)]
    crossed_if = np.full((len(answers), size), -1, np.int8)
    weights = np.zeros((len(kinds), size + 1, len(answers)))
    for index, (kind, _, (picked, others)) in enumerate(answers):
        crossed_if[index, picked], crossed_if[index, others] = 0, 1
        # Where several slots are named, a picked tile implies picked tiles below it. So the hands
        # are those that reach the last picked slot, less those that reach the next.
        weights[kind, max(range(size)[picked], default=size), index] = 1
        weights[kind, range(size)[others][:1], index] = -1
    kind_of, question_of, _ = zip(*answers, strict=True)
    return _Answers(
        np.array(kind_of), np.array(question_of), crossed_if, weights.reshape(-1, len(answers))
    )


class BatchCounter:
    """A position is a row of ones and zeros, with a column for each tile in the deck's order.

    A tile's questions are in the order of `kinds`, and their answers follow one another.
    """

    def __init__(self, rack: Rack, kinds: tuple[type[Question], ...]) -> None:
        deck = self.deck = rack.deck
        size = self.size = deck.rack_size
        self.width = len(deck.numbers)
        self.slot = np.array(rack.index_by_rank)
        self.slots = [np.flatnonzero(self.slot == index) for index in range(size)]
        self.precedes = [np.less.outer(a, b).astype(float) for a, b in pairwise(self.slots)]
        self._picks = _picks_of(deck, kinds)
        self._picked_in_slot = [self._picks.by_colour[colour] for colour in rack.colours]
        self._answers = _answers_of(deck, kinds)
        self.question_of = self._answers.question
        self.questions = int(self.question_of[-1]) + 1
        self.by_question = np.eye(self.questions)[self.question_of]

    def row(self, tiles: TileSet) -> Floats:
        return _unpacked(tiles, self.width).astype(float)

    def columns(self, numbers: Iterable[int]) -> Indices:
        return np.array([self.deck.rank[number] for number in numbers], np.intp)

    def through(self, rows: Floats, wrong_hands: Iterable[Hand] = ()) -> Floats:
        """[row, tile]: the hands that hold the tile."""
        allowed = [rows[:, slot] for slot in self.slots]
        from_low = [allowed[0]]
        for precedes, tiles in zip(self.precedes, allowed[1:], strict=True):
            from_low.append(from_low[-1] @ precedes * tiles)
        through = np.empty_like(rows)
        through[:, self.slots[-1]] = from_low[-1]
        from_high = allowed[-1]
        for index in range(self.size - 2, -1, -1):
            endings = from_high @ self.precedes[index].T
            through[:, self.slots[index]] = from_low[index] * endings
            from_high = endings * allowed[index]
        for hand in wrong_hands:
            columns = self.columns(hand)
            through[:, columns] -= rows[:, columns].prod(1, keepdims=True)
        return through

    def hands(self, through: Floats) -> Floats:
        return np.asarray(through[:, self.slots[0]].sum(1))

    def answer_counts(self, through: Floats, pools: Indices) -> Floats:
        """[row, tile of that row's pool, answer]: the hands that give the answer."""
        count, sets = len(through), self._picks.set_of[pools]
        row = np.arange(count)[:, None, None]
        terms = np.empty((*sets.shape, self.size + 1))
        terms[..., -1] = self.hands(through)[:, None, None]
        for index, (slot, picked) in enumerate(zip(self.slots, self._picked_in_slot, strict=True)):
            terms[..., index] = (through[:, slot] @ picked)[row, sets]
        weights = self._answers.weights
        counts = terms.reshape(-1, len(weights)) @ weights
        return np.asarray(np.maximum(counts, 0).reshape(*pools.shape, weights.shape[1]))

    def bits(self, counts: Floats, hands: Floats) -> Floats:
        """[row, tile, question]: the entropy of the answer."""
        weighted = (counts * np.log2(np.maximum(counts, 1))) @ self.by_question
        return np.asarray(np.log2(hands)[:, None, None] - weighted / hands[:, None, None])

    def left_by(self, tiles: Indices, answers: Indices) -> Flags:
        """[pair, tile]: what each answer to a question on each tile leaves."""
        picked = self._picks.sets[self._picks.set_of[tiles, self._answers.kind[answers]]]
        crossed_if = self._answers.crossed_if[:, self.slot][answers]
        return np.asarray(picked != crossed_if)


@lru_cache(maxsize=256)
def batch_counter_of(rack: Rack, kinds: tuple[type[Question], ...]) -> BatchCounter:
    return BatchCounter(rack, kinds)


def first_best(scores: Floats) -> int:
    """The earliest of the highest, so that rounding noise never decides a tie."""
    return int(np.argmax(np.round(scores, 9)))
