"""How hard a solvable sequence is with a pencil."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, TypeAlias

from gotfive_solver._engines.crossing_off import passes, trials
from gotfive_solver._engines.knowledge import Answered, Knowledge
from gotfive_solver._errors import InvalidInput
from gotfive_solver._rules.deck import Rack, TileSet
from gotfive_solver._text.message import quoted, tr

Difficulty: TypeAlias = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "medium", "hard")
DIFFICULTY_NAMES = {"easy": tr("easy"), "medium": tr("medium"), "hard": tr("hard")}


def grade(rack: Rack, allowed: TileSet, ties: Sequence[Answered] = ()) -> Difficulty:
    """By the passes along the rack that it takes: none, one, or more.

    So does each trial of a tie but its first, and each trial of several at once.
    """
    dropped = list(passes(rack, allowed))
    tried = [trial.ties for trial in trials(rack, allowed & ~sum(dropped), ties)]
    done = len(dropped) + len(tried) - len({one for one in tried if len(one) == 1})
    return DIFFICULTIES[min(done, len(DIFFICULTIES) - 1)]


def difficulty_of(knowledge: Knowledge) -> Difficulty:
    return grade(knowledge.rack, knowledge.allowed, knowledge.ties)


def known_difficulty(name: object) -> Difficulty:
    if name in DIFFICULTIES:
        return name
    raise InvalidInput(tr("unknown difficulty {name}; use easy, medium or hard", name=quoted(name)))
