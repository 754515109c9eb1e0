"""How hard a solvable sequence is with a pencil."""

from __future__ import annotations

from typing import Literal, TypeAlias

from gotfive_solver._engines.crossing_off import passes
from gotfive_solver._errors import InvalidInput
from gotfive_solver._rules.deck import Rack, TileSet
from gotfive_solver._text.message import quoted, tr

Difficulty: TypeAlias = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "medium", "hard")
DIFFICULTY_NAMES = {"easy": tr("easy"), "medium": tr("medium"), "hard": tr("hard")}


def grade(rack: Rack, allowed: TileSet) -> Difficulty:
    """By the passes along the rack that it takes: none, one, or more."""
    return DIFFICULTIES[min(sum(1 for _ in passes(rack, allowed)), len(DIFFICULTIES) - 1)]


def known_difficulty(name: object) -> Difficulty:
    for difficulty in DIFFICULTIES:
        if difficulty == name:
            return difficulty
    raise InvalidInput(tr("unknown difficulty {name}; use easy, medium or hard", name=quoted(name)))
