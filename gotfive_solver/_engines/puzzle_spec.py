"""What a search for a puzzle is given, and what it finds."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from gotfive_solver._rules.deck import Deck, Hand
from gotfive_solver._rules.questions import Question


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


class Found(NamedTuple):
    hand: Hand
    questions: list[Question]
    seen: list[int]
