"""The four ways to play, and what each allows."""

from __future__ import annotations

from enum import StrEnum


class Mode(StrEnum):
    """A way to play.

    In `SOLO`, one player records a real game. In `SHARED`, the players of a real game join on their
    own devices. `PRACTICE` is a game against bots, and `PUZZLE` is a set of clues to solve.
    """

    SOLO = "solo"
    SHARED = "shared"
    PRACTICE = "practice"
    PUZZLE = "puzzle"

    @property
    def is_shared(self) -> bool:
        """Whether each player has a device."""
        return self is Mode.SHARED

    @property
    def is_dealt(self) -> bool:
        """Whether the program deals. If not, people enter a real game, and may make mistakes."""
        return self in (Mode.PRACTICE, Mode.PUZZLE)

    @property
    def has_turns(self) -> bool:
        return self is not Mode.PUZZLE

    @property
    def is_typed_alone(self) -> bool:
        """Whether one player enters what they like of a game, and can change any of it."""
        return self is Mode.SOLO
