"""Random choices that a seed makes alike in every version of Python."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")


class StableRandom:
    """Of `Random`'s methods, only `random` is promised to give the same in every Python."""

    def __init__(self, seed: str) -> None:
        self.fraction = Random(seed).random

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self.fraction() * len(items))]

    def some(self, items: Iterable[Item], count: int | None = None) -> list[Item]:
        """In a random order; all of them by default."""
        return sorted(items, key=lambda _: self.fraction())[:count]
