"""What every engine can be asked."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

from gotfive_solver._engines.knowledge import Knowledge
from gotfive_solver._rules.deck import Hand

EngineName: TypeAlias = Literal["cp-sat", "count"]


@dataclass(frozen=True)
class Tally:
    hands: int
    through: dict[int, int]
    """For each possible number, ascending, the hands that hold it."""


class Finder(Protocol):
    def __call__(
        self, entries: Collection[str], holding: int | None = None, other_than: Hand | None = None
    ) -> Hand | None:
        """The lowest hand that fits these entries alone, or None if it is proved that none does."""


class Engine(Protocol):
    def tally(self, knowledge: Knowledge) -> Tally: ...

    def count_fitting(self, knowledge: Knowledge) -> int: ...

    def list_hands(self, knowledge: Knowledge, limit: int) -> list[Hand]:
        """The lowest hands, ascending."""

    def finder(self, knowledge: Knowledge) -> Finder: ...
