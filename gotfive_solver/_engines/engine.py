"""What every engine can be asked, and how one is chosen."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

from gotfive_solver._engines.knowledge import Knowledge
from gotfive_solver._errors import InvalidInput
from gotfive_solver._rules.deck import BOXED, Deck, Hand
from gotfive_solver._text.message import quoted, tr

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

    def list_hands(self, knowledge: Knowledge, limit: int) -> list[Hand]:
        """The lowest hands, ascending."""

    def finder(self, knowledge: Knowledge) -> Finder: ...


def load_engine(name: str | None, deck: Deck) -> Engine:
    """Imported on demand: ortools takes longer to load than anything here takes to run."""
    if name is None:
        name = "cp-sat" if deck == BOXED else "count"
    if name == "count":
        from gotfive_solver._engines import counter

        return counter
    if name == "cp-sat":
        from gotfive_solver._engines.cp_sat import search

        return search
    raise InvalidInput(tr("unknown engine {name}; use cp-sat or count", name=quoted(name)))
