"""Where a table keeps its game, and what goes with it."""

from __future__ import annotations

from typing import Protocol

from gotfive_solver._errors import GotFiveError


class SaveFailed(GotFiveError):
    pass


class Store(Protocol):
    @property
    def name(self) -> str:
        """The place, for people."""

    def save(self, text: str) -> None:
        """Returns only once the game file is safe, or raises `SaveFailed`."""

    def keep(self, part: str, text: str) -> None:
        """Keeps something private beside the game, such as its seats, or raises `SaveFailed`."""

    def kept(self, part: str) -> str | None:
        return None

    def moved(self, text: str, where: str | None = None) -> Store:
        """Saves a game in the place named, or else in a new one, and goes on there.

        If that raises `SaveFailed`, this store is still the one in use.
        """
        return self

    def take_notice(self) -> str | None:
        """Something that its owner should be told, once."""
        return None

    def close(self) -> None: ...


class NoStore(Store):
    """For trying a game out, before it takes the place of the one in hand."""

    name = ""

    def save(self, text: str) -> None: ...

    def keep(self, part: str, text: str) -> None: ...

    def close(self) -> None: ...
