"""What a search for a puzzle is given, and what it finds."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from gotfive_solver._rules.deck import Deck, Hand
from gotfive_solver._rules.questions import Question

MOST_SPARE = 3
"""The tiles in sight that could each be left out alone. Some keep a puzzle easy."""


@dataclass(frozen=True)
class PuzzleSpec:
    deck: Deck
    hand: Hand | None
    clues: range
    most_seen: int
    kinds: tuple[type[Question], ...]
    needs_each_kind: bool
    passes: int | None
    """The passes along the rack that it takes: 0, 1, or 2 for any more."""

    @property
    def limits_spare_tiles(self) -> bool:
        """Whether a search must count them. At other grades, all can be dropped afterwards."""
        return self.passes in (0, 1) and self.most_seen > MOST_SPARE


class Found(NamedTuple):
    hand: Hand
    questions: list[Question]
    seen: list[int]
