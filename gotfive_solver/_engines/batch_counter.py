"""Counting hands for many positions at once, with numpy, so that bots can rate moves quickly.

The method is that of `counter`. A question *picks* a set of tiles, such as those below 30, and its
answer says which slots hold a picked tile. A docstring such as "[row, tile]" names an array's axes.

Counts are floats: exact up to 2^53 hands, and good to 15 digits beyond, which is plenty for ranking
moves. Every count that is shown as a whole number comes from the plain counter.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from gotfive_solver._rules.deck import Deck, Hand, Rack, TileSet, ranks
from gotfive_solver._rules.questions import MaskQuestion, Question, questions_of

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]


def _n_log_n(counts: Floats) -> Floats:
    return np.asarray(counts * np.log2(np.maximum(counts, 1)))


_N_LOG_N = _n_log_n(np.arange(5000.0))
"""n log2(n) for every count on the boxed deck. A look-up takes a third of the time."""


class _Picks(NamedTuple):
    """The sets of tiles that the questions pick, each set once."""

    sets: NDArray[np.int8]
    """[set, tile]"""
    set_of: Indices
    """[tile asked with, kind]"""
    by_colour: dict[str, Floats]
    """[tile of that colour, set]"""


def _masks(kind: type[Question], deck: Deck, tile: int) -> list[MaskQuestion]:
    """Only kinds with a mask can be counted here: `hand_table` has the others."""
    return cast(list[MaskQuestion], questions_of(kind, deck, tile))


def _unpacked(tiles: TileSet, width: int) -> NDArray[np.uint8]:
    packed = np.frombuffer(tiles.to_bytes(width // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=width, bitorder="little")


@lru_cache(maxsize=4)
def _picks_of(deck: Deck, kinds: tuple[type[Question], ...]) -> _Picks:
    places: dict[TileSet, int] = {}
    set_of = [
        [places.setdefault(_masks(kind, deck, tile)[0].picked(deck), len(places)) for kind in kinds]
        for tile in deck.numbers
    ]
    sets = np.array([_unpacked(tiles, len(deck.numbers)) for tiles in places], np.int8)
    by_colour = {c: sets.T[[*ranks(tiles)]].astype(float) for c, tiles in deck.of_colour.items()}
    return _Picks(sets, np.array(set_of), by_colour)


class _Answers(NamedTuple):
    """Every answer to every question that one tile can ask, as arrays with an item per answer."""

    kind: Indices
    question: Indices
    crossed_if: NDArray[np.int8]
    """[answer, slot]: 1 where it crosses off picked tiles, 0 where it crosses off the others."""
    weights: Floats
    """[kind and term, answer]. The terms: the hands with a picked tile in each slot, then all."""


@lru_cache(maxsize=4)
def _answers_of(deck: Deck, kinds: tuple[type[Question], ...]) -> _Answers:
    size = deck.rack_size
    asked = [(k, q) for k, kind in enumerate(kinds) for q in _masks(kind, deck, deck.numbers[0])]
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


class _Picked(NamedTuple):
    """The tiles that each question picks, in the two layouts that `after_each_draw` needs."""

    by_answer: NDArray[np.int8]
    """[tile asked with, answer, tile]"""
    by_kind: Floats
    """[kind, tile, tile asked with]. One more kind, last, picks every tile."""


@lru_cache(maxsize=4)
def _picked_of(deck: Deck, kinds: tuple[type[Question], ...]) -> _Picked:
    picks, width = _picks_of(deck, kinds), len(deck.numbers)
    picked = picks.sets[picks.set_of]
    by_kind = np.ones((len(kinds) + 1, width, width))
    by_kind[:-1] = picked.transpose(1, 2, 0)
    return _Picked(picked.take(_answers_of(deck, kinds).kind, 1), by_kind)


class AfterDraws(NamedTuple):
    """For each tile that could be drawn: the hands left, and the bits of each question after it."""

    through: Floats
    """[tile]: the hands that hold the tile, before the draw."""
    tiles: Indices
    """[draw]"""
    hands: Floats
    """[draw]. At least 1, though a tile that is surely mine can't be drawn."""
    bits: Floats
    """[question on the pool and then on the new tile, draw]"""


class BatchCounter:
    """Counts the hands of one rack, and rates questions, for many positions at once.

    A position is a row with a column for each tile in the deck's order: 1 if the tile is still
    allowed, and 0 if it is crossed off. A tile's questions are in the order of `kinds`, and their
    answers follow one another.
    """

    def __init__(self, rack: Rack, kinds: tuple[type[Question], ...]) -> None:
        deck = self.deck = rack.deck
        size = self.size = deck.rack_size
        self.width = len(deck.numbers)
        self.slot = np.array(rack.index_by_rank)
        self.slots = [np.flatnonzero(self.slot == index) for index in range(size)]
        self._by_slot = np.concatenate(self.slots)
        self._by_rank = np.argsort(self._by_slot)
        self._spans = [slice(*ends) for ends in pairwise([0, *accumulate(map(len, self.slots))])]
        self._follows = [np.greater.outer(b, a).astype(float) for a, b in pairwise(self.slots)]
        self._in_first_slot = (self.slot == 0).astype(float)
        self._kinds = kinds
        self._picks = _picks_of(deck, kinds)
        self._picked_in_slot = [self._picks.by_colour[colour] for colour in rack.colours]
        self._answers = _answers_of(deck, kinds)
        self.questions = int(self._answers.question[-1]) + 1
        self.by_question = np.eye(self.questions)[self._answers.question]

    def row(self, tiles: TileSet) -> Floats:
        return _unpacked(tiles, self.width).astype(float)

    def columns(self, numbers: Iterable[int]) -> Indices:
        return np.array([self.deck.rank[number] for number in numbers], np.intp)

    def through(self, rows: Floats, wrong_hands: Iterable[Hand] = ()) -> Floats:
        """[row, tile]: the hands that hold the tile."""
        # Tiles run down the first axis here, slot by slot, so that each slot is one block.
        from_low = rows.T.take(self._by_slot, 0)
        from_high = from_low.copy()
        blocks = [from_low[span] for span in self._spans]
        for follows, below, block in zip(self._follows, blocks, blocks[1:], strict=False):
            block *= follows.dot(below)
        blocks = [from_high[span] for span in reversed(self._spans)]
        for follows, above, block in zip(self._follows[::-1], blocks, blocks[1:], strict=False):
            block *= follows.T.dot(above)
        from_low *= from_high
        through = from_low.take(self._by_rank, 0).T
        for hand in wrong_hands:
            columns = self.columns(hand)
            through[:, columns] -= rows[:, columns].prod(1, keepdims=True)
        return through

    def hands(self, through: Floats) -> Floats:
        return np.asarray(through.dot(self._in_first_slot))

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
        weighted = _n_log_n(counts) @ self.by_question
        return np.asarray(np.log2(hands)[:, None, None] - weighted / hands[:, None, None])

    def after_each_draw(
        self, row: Floats, pool: Indices, tiles: Indices, wrong_hands: Iterable[Hand]
    ) -> AfterDraws:
        """What `through`, `answer_counts` and `bits` would give after each draw, but sooner."""
        tables, (of_picked, of_any) = _picked_of(self.deck, self._kinds), self._tile_weights
        rows = row.repeat(len(tiles) + 1).reshape(self.width, -1)
        rows[tiles, np.arange(len(tiles))] = 0
        through = self.through(rows.T, wrong_hands).T
        before, through = through[:, -1], through[:, :-1].copy()
        hands = np.maximum(self._in_first_slot.dot(through), 1)
        # The pool's tiles are asked with after any draw, and each other tile only after its own.
        of_pool = tables.by_answer.take(pool, 0).astype(float)
        of_pool *= of_picked
        of_pool += of_any
        own = tables.by_kind.take(tiles, 2)
        own *= through
        counts = np.empty((len(pool) + 1, len(of_any), len(tiles)))
        of_pool.reshape(-1, self.width).dot(through, counts[:-1].reshape(-1, len(tiles)))
        self._own_weights.dot(own.reshape(-1, len(tiles)), counts[-1])
        if self.hands(before) < len(_N_LOG_N):
            counts = _N_LOG_N.take(counts.astype(np.intp))
        else:
            counts = _n_log_n(counts)
        weighted = (self.by_question.T @ counts).reshape(-1, len(tiles))
        return AfterDraws(before, tiles, hands, np.log2(hands) - weighted / hands)

    @cached_property
    def _tile_weights(self) -> tuple[Floats, Floats]:
        """[answer, tile]: what the hands through a tile add to an answer, if picked and anyhow."""
        answers = self._answers
        each = np.arange(len(answers.kind))
        weights = answers.weights.reshape(len(self._kinds), -1, len(each))[answers.kind, :, each]
        return weights.take(self.slot, 1), np.outer(weights[:, -1], self._in_first_slot)

    @cached_property
    def _own_weights(self) -> Floats:
        of_picked, of_any = self._tile_weights
        kind = self._answers.kind[:, None]
        return np.hstack([*(of_picked * (kind == k) for k in range(len(self._kinds))), of_any])

    def left_by(self, tiles: Indices, answers: Indices) -> Flags:
        """[pair, tile]: what each answer to a question on each tile leaves."""
        picked = self._picks.sets[self._picks.set_of[tiles, self._answers.kind[answers]]]
        crossed_if = self._answers.crossed_if[:, self.slot][answers]
        return np.asarray(picked != crossed_if)


@lru_cache(maxsize=256)
def batch_counter_of(rack: Rack, kinds: tuple[type[Question], ...]) -> BatchCounter:
    return BatchCounter(rack, kinds)


def first_best(scores: Floats) -> int:
    """The index of the highest score. The first wins a tie, and rounding noise is ignored."""
    return int(scores.round(9).argmax())
