"""Keeping the seating beside the game."""

from __future__ import annotations

from gotfive_solver._table.seats import kept
from gotfive_solver._table.seats.seating import Seating
from gotfive_solver._table.store import SaveFailed, Store


class SeatingAutosave:
    """Writes only what has changed, or what has moved to another store."""

    def __init__(self) -> None:
        self.failure: str | None = None
        self._written: tuple[Store, str] | None = None

    def save(self, seating: Seating, store: Store) -> None:
        text = kept.dump_seating(seating)
        if self._written == (store, text) and not self.failure:
            return
        try:
            store.keep(kept.PART, text)
            self._written, self.failure = (store, text), None
        except SaveFailed as failure:
            self.failure = failure.message


class NoStore:
    """For trying a game out, before it takes the place of the one in hand."""

    name = ""

    def save(self, text: str) -> None: ...

    def keep(self, part: str, text: str) -> None: ...

    def kept(self, part: str) -> str | None:
        return None

    def moved(self, text: str, where: str | None = None) -> NoStore:
        return self

    def take_notice(self) -> str | None:
        return None

    def close(self) -> None: ...
