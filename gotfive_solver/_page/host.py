"""The interface between the page and the program that runs it: `serve`, or the phone app."""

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
    """What runs the page. It provides a store for each game, and may add actions and panels.

    It may also add HTML, as the templates head, body, home, menu and files in its package's
    `templates/host/`.
    """

    package = "gotfive_solver._page"
    """Where its own `templates/` and `static/` are."""
    static_url = "static/"
    has_seats = False
    """Whether devices join by a link. If not, there is one device, and no shared table."""
    lists_games = False
    """Whether the host lists saved games. If so, leaving a saved game needs no confirmation."""
    addresses: Sequence[str] = ()
    """Where other devices reach it, the likeliest first."""

    @cached_property
    def puzzle_log(self) -> PuzzleLog:
        """The daily puzzles played. A host that can keep them sets its own."""
        return PuzzleLog()

    @property
    def has_played(self) -> bool:
        """Whether the user has played before. If not, the guided game is offered first."""
        return self.puzzle_log.statistics().solved > 0

    @property
    def last_players(self) -> tuple[str, ...]:
        """The players of the latest real game that the host has saved."""
        return ()

    @abstractmethod
    def new_store(self) -> Store:
        """An empty store for the next game."""

    def tell(self, line: str) -> None:
        """Shows a message to the person who runs the host. No message names a tile."""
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
