"""Rating moves from a numpy table of every hand that fits.

It replaces `batch_counter` where a kind of clue does more than cross tiles off, as count clues and
a user's own kinds do. A docstring such as "[slot, hand]" names an array's axes.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from gotfive_solver._engines.batch_counter import AfterDraws, Floats, Indices
from gotfive_solver._engines.counter import fitting_hands
from gotfive_solver._engines.knowledge import Answered, Knowledge
from gotfive_solver._errors import TooLarge
from gotfive_solver._rules.deck import Deck, Hand
from gotfive_solver._rules.questions import (
    Answer,
    Count,
    Higher,
    Interval,
    Points,
    Question,
    checked_answer,
    questions_of,
)
from gotfive_solver._text.message import figure, tr

_MOST_CELLS = 1_000_000
"""Hands times tiles: to rate a draw, every tile is tried on every hand."""

Kinds = tuple[type[Question], ...]


class HandTable:
    """Every hand that a player may hold. A tile is stored as its index in the deck's order."""

    def __init__(self, deck: Deck, tiles: Indices, ties: int) -> None:
        self.deck = deck
        self._tiles = tiles
        """[slot, hand]"""
        self._ties = ties
        """How many of the player's ties it has taken in."""

    @classmethod
    def of(cls, knowledge: Knowledge, hands: int) -> HandTable:
        deck = knowledge.rack.deck
        if hands > (most := _MOST_CELLS // len(deck.tiles)):
            raise TooLarge(
                tr(
                    "with these kinds of clue, moves are rated hand by hand, and {n} hands are "
                    "over the limit of {most}; use a smaller deck",
                    n=figure(hands),
                    most=figure(most),
                )
            )
        numbers = np.fromiter(chain.from_iterable(fitting_hands(knowledge)), np.intp)
        tiles = np.searchsorted(deck.numbers, numbers).reshape(-1, deck.rack_size).T
        return cls(deck, np.ascontiguousarray(tiles), len(knowledge.ties))

    def __len__(self) -> int:
        return int(self._tiles.shape[1])

    def narrowed(self, allowed: Floats, ties: Sequence[Answered]) -> HandTable:
        """The same player's table, later in the game."""
        table = HandTable(self.deck, self._tiles[:, allowed[self._tiles].all(0)], len(ties))
        if new := ties[self._ties :]:
            kept = [all(tie.holds_for(self.deck, hand) for tie in new) for hand in table._hands]
            return HandTable(self.deck, table._tiles.compress(kept, 1), len(ties))
        return table

    @cached_property
    def through(self) -> Floats:
        """[tile]: the hands that hold it."""
        return np.bincount(self._tiles.ravel(), minlength=len(self.deck.tiles)).astype(float)

    def bits(self, kinds: Kinds, pool: Indices) -> Floats:
        """[question]: the entropy of the answer."""
        groups, starts = self._groups(kinds, pool)
        return _entropy(np.bincount(groups.ravel()), starts, float(len(self)))

    def share_left(self, kinds: Kinds, pool: Indices) -> Floats:
        """[question]: the share of the hands that it leaves, on average."""
        groups, starts = self._groups(kinds, pool)
        return np.asarray(np.add.reduceat((np.bincount(groups.ravel()) / len(self)) ** 2, starts))

    def after_each_draw(self, kinds: Kinds, pool: Indices, tiles: Indices) -> AfterDraws:
        holds = np.zeros((len(self.deck.tiles), len(self)), bool)
        holds[self._tiles, np.arange(len(self))] = True
        hands = np.maximum(len(self) - self.through[tiles], 1)

        groups, starts = self._groups(kinds, tiles)
        each = len(groups) // len(tiles)
        sizes = np.bincount(groups.ravel(), np.repeat(~holds[tiles], each, 0).ravel())
        bits = _entropy(sizes, starts, np.repeat(hands, each)).reshape(-1, each).T
        if len(pool):
            groups, starts = self._groups(kinds, pool)
            sizes, width = np.bincount(groups.ravel()), len(holds)
            cells = groups[:, None] * width + self._tiles
            holding = np.bincount(cells.ravel(), minlength=len(sizes) * width).reshape(-1, width)
            bits = np.vstack([_entropy(sizes[:, None] - holding[:, tiles], starts, hands), bits])
        return AfterDraws(self.through, tiles, hands, bits)

    def _groups(self, kinds: Kinds, tiles: Indices) -> tuple[Indices, Indices]:
        """[question, hand]: a number for each answer to each question; and where each starts."""
        answers = np.concatenate([self._answers(kind, tiles) for kind in kinds], 1, dtype=np.intp)
        answers = answers.reshape(-1, len(self))
        widths = answers.max(1) + 1
        starts = widths.cumsum() - widths
        return answers + starts[:, None], starts

    def _answers(self, kind: type[Question], tiles: Indices) -> Indices:
        """[tile, question, hand], numbered from 0. The built-in kinds are only a short cut."""
        deck, mine, asked = self.deck, self._tiles, tiles[:, None, None]
        if kind in (Interval, Higher):
            is_picked = mine < asked if kind is Interval else mine > asked
        elif kind in (Points, Count):
            points = np.array([deck.points[number] for number in deck.numbers])
            is_picked = points[mine] == points[asked]
        else:
            questions = (questions_of(kind, deck, deck.numbers[tile]) for tile in tiles)
            return np.array([[self._tried(one) for one in of_tile] for of_tile in questions])
        return np.asarray(is_picked if kind.fields else is_picked.sum(1, keepdims=True))

    def _tried(self, question: Question) -> list[int]:
        seen: dict[Answer, int] = {}
        answers = (checked_answer(question, self.deck, hand) for hand in self._hands)
        return [seen.setdefault(answer, len(seen)) for answer in answers]

    @cached_property
    def _hands(self) -> list[Hand]:
        return list(map(tuple, np.take(self.deck.numbers, self._tiles.T).tolist()))


def _entropy(sizes: Floats | Indices, starts: Indices, hands: Floats | float) -> Floats:
    weighted = np.add.reduceat(sizes * np.log2(np.maximum(sizes, 1)), starts)
    return np.asarray(np.log2(hands) - weighted / hands)
