"""How the count of hands falls over a game."""

from __future__ import annotations

from gotfive_solver._engines.counter import count
from gotfive_solver._engines.knowledge import Knowledge, allowed_by
from gotfive_solver._game.record import event_index, event_pointer
from gotfive_solver._game.view import View


def trace(view: View, knowledge: Knowledge) -> tuple[int, ...]:
    """The hands left after 0, 1, 2, ... events. The knowledge must hold no guesses."""
    rack = view.rack
    allowed = allowed_by(rack, (f for f in knowledge.facts if event_index(f.entry) is None))
    counts = [count(rack, allowed)]
    for index in range(len(view.events)):
        before = allowed
        allowed &= allowed_by(rack, knowledge.by_entry.get(event_pointer(index), ()))
        counts.append(counts[-1] if allowed == before else count(rack, allowed))
    return tuple(counts)
