"""How much pencil work a solvable sequence takes."""

from __future__ import annotations

from gotfive_solver._analysis.pencil import crossing_off
from gotfive_solver._analysis.steps import InSight, Squeezed, Step
from gotfive_solver._design.difficulty import Difficulty
from gotfive_solver._engines.knowledge import Knowledge

_PER_COLOUR_IN_SIGHT = 1
_PER_ANSWER = 2
_PER_SQUEEZE = 4

BANDS: dict[Difficulty, range] = {
    "easy": range(18),
    "medium": range(19, 26),
    "hard": range(32, 100),
}
"""What `generate` aims at on the boxed deck."""


def effort_of(knowledge: Knowledge) -> int:
    """The work of the walkthrough that uses every answer of this knowledge."""
    return sum(map(_work, crossing_off(knowledge)))


def _work(step: Step) -> int:
    """Copying tiles is routine, an answer must be read, and a squeeze must first be spotted."""
    if isinstance(step, Squeezed):
        return _PER_SQUEEZE * len(step.squeezes)
    return _PER_COLOUR_IN_SIGHT if isinstance(step, InSight) else _PER_ANSWER
