"""What a command came to."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from gotfive_solver._analysis.diagnosis import Contradiction
from gotfive_solver._editing.prompts import Prompt


@dataclass(frozen=True)
class Outcome:
    """All of it is made from the view of the player who gave the command."""

    echo: tuple[str, ...] = ()
    """What was done, in words."""
    doubts: tuple[str, ...] = ()
    """What now looks like a slip, and didn't before."""
    prompt: Prompt | None = None
    """With one, nothing has changed yet."""
    clash: Contradiction | None = None
    """Why no hand would fit, for a prompt on that; or else why none fits now."""
    announcement: str | None = None
    """For everyone at a shared table. It names nothing that any player may not know."""


class Pending(NamedTuple):
    """What an undo or a redo would do."""

    name: str
    label: str
    """A few words, for a button: "draw 30"."""
