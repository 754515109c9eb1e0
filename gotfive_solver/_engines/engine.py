"""The interface that both engines offer: the counter and CP-SAT."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

from gotfive_solver._engines.knowledge import Knowledge
from gotfive_solver._rules.deck import Hand

EngineName: TypeAlias = Literal["cp-sat", "count"]


@dataclass(frozen=True)
class Tally:
    """How many hands fit: in all, and for each number."""

    hands: int
    through: dict[int, int]
    """For each possible number, ascending, the hands that hold it."""


class Finder(Protocol):
    """A function that looks for a hand, using only some of the record's entries."""

    def __call__(
        self, entries: Collection[str], holding: int | None = None, other_than: Hand | None = None
    ) -> Hand | None:
        """The lowest hand that fits these entries alone, or None if it is proved that none does."""


class Engine(Protocol):
    """Counts, lists and finds the hands that fit what a player knows. Each engine is a module."""

    def tally(self, knowledge: Knowledge) -> Tally: ...

    def count_fitting(self, knowledge: Knowledge) -> int: ...

    def list_hands(self, knowledge: Knowledge, limit: int) -> list[Hand]:
        """The lowest hands, ascending."""

    def finder(self, knowledge: Knowledge) -> Finder: ...
