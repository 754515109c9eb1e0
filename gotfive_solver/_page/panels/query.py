"""Reading the parameters in a panel's address, such as `tile=31`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from gotfive_solver._game.record import Event
from gotfive_solver._game.view import View
from gotfive_solver._text.words import whole_number

Values: TypeAlias = dict[str, Any] | None
"""The values for a panel's template, or None to close a panel that no longer applies."""


@dataclass(frozen=True)
class Query:
    """A panel's parameters, read as numbers, tiles, events or players (by seat number, from 0)."""

    asked: Mapping[str, str]

    def text(self, key: str) -> str:
        return self.asked.get(key, "")

    def number(self, key: str) -> int | None:
        return whole_number(self.text(key))

    def tile(self, view: View, key: str = "tile") -> int | None:
        number = self.number(key)
        return number if number is not None and number in view.deck else None

    def hand(self, view: View) -> list[int] | None:
        """One number for each slot of the player's rack, if the address has them."""
        tiles = [whole_number(word) or 0 for word in self.text("hand").split()]
        colours = tuple(map(view.deck.colour.get, tiles))
        return tiles if colours == view.rack.colours else None

    def player(self, view: View, default: str) -> str:
        seat = self.number("seat")
        return view.names[seat] if seat is not None and 0 <= seat < len(view.names) else default

    def event(self, view: View) -> Event | None:
        """The event that is being edited, if any."""
        number = self.number("number") or 0
        return view.events[number - 1] if 1 <= number <= len(view.events) else None

    @property
    def place(self) -> dict[str, int]:
        """Where in the log an entry goes, if not at its end."""
        numbers = {key: self.number(key) for key in ("number", "before")}
        return {key: number for key, number in numbers.items() if number is not None}
