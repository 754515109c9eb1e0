"""The input and the result of a search for a puzzle."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from gotfive_solver._rules.deck import Deck, Hand
from gotfive_solver._rules.questions import Question

MOST_SPARE = 3
"""The most tiles in sight that a puzzle could each do without. A few help to keep it easy."""


@dataclass(frozen=True)
class PuzzleSpec:
    """The conditions that a puzzle must meet. A `hand` or `passes` of None may be anything.

    `clues` is how many clues it may have, and `most_seen` how many other tiles it may show.
    """

    deck: Deck
    hand: Hand | None
    clues: range
    most_seen: int
    kinds: tuple[type[Question], ...]
    needs_each_kind: bool
    passes: int | None
    """The passes of squeezing that solve it: 0, 1, or 2 for two or more."""

    @property
    def limits_spare_tiles(self) -> bool:
        """Whether the search must keep to `MOST_SPARE`. Otherwise it can drop spare tiles later."""
        return self.passes in (0, 1) and self.most_seen > MOST_SPARE


class Found(NamedTuple):
    """A puzzle that a search found: its solution, its questions, and the other tiles in sight."""

    hand: Hand
    questions: list[Question]
    seen: list[int]
