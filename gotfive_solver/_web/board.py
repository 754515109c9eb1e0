"""What follows from a view, worked out once, and only as a page asks for it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from gotfive_solver._analysis.diagnosis import Contradiction
from gotfive_solver._present.possibilities import Possibilities, possible
from gotfive_solver._record.record import Clue, colour_order
from gotfive_solver._record.turns import Standing, ending
from gotfive_solver._record.view import View


@dataclass(frozen=True)
class Board:
    view: View

    @cached_property
    def standing(self) -> Standing:
        return Standing.after(self.view)

    @cached_property
    def _deduced(self) -> Possibilities | Contradiction:
        try:
            return possible(self.view, engine="count")
        except Contradiction as contradiction:
            return contradiction

    @property
    def result(self) -> Possibilities | None:
        return self._deduced if isinstance(self._deduced, Possibilities) else None

    @property
    def contradiction(self) -> Contradiction | None:
        return self._deduced if isinstance(self._deduced, Contradiction) else None

    @property
    def known(self) -> list[int | None]:
        if self.result is None:
            return [None] * self.view.deck.rack_size
        return [min(s.possible) if len(s.possible) == 1 else None for s in self.result.slots]

    @cached_property
    def in_sight(self) -> set[int]:
        """The tiles that are known not to be face down."""
        racked = (tile for player in self.view.players for tile in player.tiles or ())
        return {*self.standing.pool, *self.standing.spent, *racked}

    @property
    def ruled_out(self) -> set[int]:
        return {n for n in self.view.deck.numbers if self.result and not self.result.chance(n)}

    @property
    def last_is_clue(self) -> bool:
        return any(isinstance(event, Clue) for event in self.view.events[-1:])

    @property
    def ending(self) -> str | None:
        return ending(self.standing, self.view.me)

    def colours_of(self, name: str) -> tuple[str, ...] | None:
        return colour_order(self.view, self.view.player(name))
