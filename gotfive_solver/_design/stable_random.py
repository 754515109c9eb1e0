"""Random choices that are the same for a given seed in every version of Python."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import TypeVar

from gotfive_solver._engines.puzzle_spec import PuzzleSpec
from gotfive_solver._rules.deck import Deck, Hand

Item = TypeVar("Item")
_LARGE_DECK = 100


class StableRandom:
    """Picks and shuffles using only `Random.random`, the one method that Python keeps stable."""

    def __init__(self, seed: str) -> None:
        self.fraction = Random(seed).random

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self.fraction() * len(items))]

    def some(self, items: Iterable[Item], count: int | None = None) -> list[Item]:
        """In a random order; all of them by default."""
        return sorted(items, key=lambda _: self.fraction())[:count]


def deal(rng: StableRandom, deck: Deck, narrow: bool) -> Hand:
    """A random hand. With `narrow`, its numbers tend to lie close together.

    On a large deck, only such a hand can be pinned down by a dozen clues.
    """
    window = deck.everything
    if narrow:
        width = round(deck.rack_size * (len(deck.tiles) / deck.rack_size) ** rng.fraction())
        window = ((1 << width) - 1) << rng.pick(range(len(deck.tiles) - width + 1))
    choices = (deck.numbers_in(tiles & window or tiles) for tiles in deck.of_colour.values())
    return tuple(sorted(rng.pick(numbers) for numbers in choices))


def hands_to_try(
    rng: StableRandom, spec: PuzzleSpec, attempts: int, deadline: float
) -> Iterator[Hand]:
    """A hand for each attempt before the deadline: the one that was asked for, or a random one."""
    for _ in range(attempts):
        if time.monotonic() > deadline:
            return
        yield spec.hand or deal(rng, spec.deck, narrow=len(spec.deck.tiles) > _LARGE_DECK)
