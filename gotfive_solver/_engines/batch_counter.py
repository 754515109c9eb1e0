"""The counter on many positions at once, with numpy.

Counts are floats: exact up to 2^53 hands, and good to 15 digits beyond, which is plenty for
ranking moves. Every count that is shown as a whole number comes from the plain counter.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from gotfive_solver._rules.deck import Hand, Rack, TileSet

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]


class BatchCounter:
    """A position is a row of ones and zeros, with a column for each tile in the deck's order.

    The answers to a tile's questions are laid out as: each gap, each slot's yes, each slot's no.
    """

    def __init__(self, rack: Rack) -> None:
        deck = self.deck = rack.deck
        size = self.size = deck.rack_size
        self.width = len(deck.numbers)
        self.slot = np.array(rack.index_by_rank)
        self.slots = [np.flatnonzero(self.slot == index) for index in range(size)]
        self.precedes = [np.less.outer(a, b).astype(float) for a, b in pairwise(self.slots)]
        self.by_slot = np.concatenate(self.slots)
        self.starts = np.cumsum([0, *map(len, self.slots)])[:-1]
        columns = np.arange(self.width)
        self.lower = np.stack([np.searchsorted(s, columns) for s in self.slots], 1) + self.starts
        points = [deck.points[number] for number in deck.numbers]
        self.points = np.unique(points, return_inverse=True)[1]
        self.kinds = np.zeros((self.width, (self.points.max() + 1) * size))
        self.kinds[columns, self.points * size + self.slot] = 1
        asked = np.arange(1, size + 1)
        self.question_of = np.concatenate([np.zeros(size + 1, np.intp), asked, asked])
        self.by_question = np.eye(size + 1)[self.question_of]

    def row(self, tiles: TileSet) -> Floats:
        packed = np.frombuffer(tiles.to_bytes(self.width // 8 + 1, "little"), np.uint8)
        return np.unpackbits(packed, count=self.width, bitorder="little").astype(float)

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
        """[row, tile of that row's pool, answer]: the hands that give the answer.

        Both questions come down to single slots: a tile stands past gap g exactly when the
        tile in slot g + 1 is lower.
        """
        count, size = len(through), self.size
        row = np.arange(count)[:, None]
        hands = self.hands(through)[:, None, None]
        running = np.zeros((count, self.width + 1))
        np.cumsum(through[:, self.by_slot], 1, out=running[:, 1:])
        lower = running[row[:, :, None], self.lower[pools]] - running[:, None, self.starts]
        same = (through @ self.kinds).reshape(count, -1, size)[row, self.points[pools]]
        gaps = [hands - lower[..., :1], lower[..., :-1] - lower[..., 1:], lower[..., -1:]]
        return np.asarray(np.maximum(np.concatenate([*gaps, same, hands - same], 2), 0))

    def bits(self, counts: Floats, hands: Floats) -> Floats:
        """[row, tile, question]: the entropy of the answer."""
        weighted = (counts * np.log2(np.maximum(counts, 1))) @ self.by_question
        return np.asarray(np.log2(hands)[:, None, None] - weighted / hands[:, None, None])

    def left_by(self, tiles: Indices, answers: Indices) -> Flags:
        """[pair, tile]: what each answer to a question on each tile leaves."""
        size, answer = self.size, answers[:, None]
        in_gap = (np.arange(self.width) < tiles[:, None]) == (self.slot < answer)
        same = self.points == self.points[tiles, None]
        on_points = (self.slot != (answer - 1) % size) | (same == (answer <= 2 * size))
        return np.asarray(np.where(answer <= size, in_gap, on_points))


batch_counter_of = lru_cache(maxsize=128)(BatchCounter)


def first_best(scores: Floats) -> int:
    """The earliest of the highest, so that rounding noise never decides a tie."""
    return int(np.argmax(np.round(scores, 9)))
