"""What the page needs of whatever runs it, and the places where a host may add to it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from gotfive_solver._page.actions import Action
from gotfive_solver._page.requests import NotUnderstood
from gotfive_solver._table.puzzle_log import PuzzleLog
from gotfive_solver._table.store import Store


class Host(ABC):
    """Its package's `templates/host/` may hold head, body, home, menu and files, as HTML."""

    package = "gotfive_solver._page"
    """Where its own `templates/` and `static/` are."""
    static_url = "static/"
    has_seats = False
    """Whether devices join by a link. If not, there is one device, and no shared table."""
    lists_games = False
    """Whether a game that is left can be picked from a list, and so leaving it asks nothing."""
    addresses: Sequence[str] = ()
    """Where other devices reach it, the likeliest first."""

    @cached_property
    def puzzle_log(self) -> PuzzleLog:
        """The daily puzzles played. A host that can keep them sets its own."""
        return PuzzleLog()

    @property
    def has_played(self) -> bool:
        """If not, the guided game is offered first."""
        return self.puzzle_log.statistics().solved > 0

    @property
    def last_players(self) -> tuple[str, ...]:
        """Of the latest game at a real table that it has kept."""
        return ()

    @abstractmethod
    def new_store(self) -> Store:
        """An empty store for the next game."""

    def tell(self, line: str) -> None:
        """Takes a line for whoever runs it. No line names a tile."""
        return

    def link_to(self, seen: Any) -> str:
        """An address at which anyone can open the game of a `DeviceView`, if the host has one."""
        return ""

    def act(self, action: Action, page: Any) -> None:
        """Carries out an action of its own, on the `Page`."""
        raise NotUnderstood

    def panel(self, name: str, query: Mapping[str, str], seen: Any) -> dict[str, Any] | None:
        """The values for a panel of its own, `panels/NAME.html`, from a `DeviceView`."""
        return None
