"""How the number of hands that a player may hold falls, event by event."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from gotfive_solver._engines.counter import count, tally_within
from gotfive_solver._engines.knowledge import Answered, Knowledge, allowed_by, ties_among
from gotfive_solver._game.record import event_index, event_pointer
from gotfive_solver._game.view import View
from gotfive_solver._rules.deck import TileSet


def trace(view: View, knowledge: Knowledge) -> tuple[int, ...]:
    """The hands left after 0, 1, 2, ... events. The knowledge must hold no guesses."""
    counted = cache(count)
    return tuple(counted(view.rack, *known) for known in _after_each(view, knowledge))


def ruled_out_by_each(view: View, knowledge: Knowledge) -> tuple[dict[str, Any], ...]:
    """For each event, the hands that it leaves, and the numbers that were possible until then."""
    tallied = cache(tally_within)
    tallies = (tallied(view.rack, *known) for known in _after_each(view, knowledge))
    return tuple(
        {
            "event": event_pointer(index),
            "hands": after.hands,
            "ruled_out": sorted(before.through.keys() - after.through.keys()),
        }
        for index, (before, after) in enumerate(pairwise(tallies))
    )


def _after_each(view: View, knowledge: Knowledge) -> Iterator[tuple[TileSet, tuple[Answered, ...]]]:
    rack = view.rack
    allowed = allowed_by(rack, (f for f in knowledge.facts if event_index(f.entry) is None))
    ties: tuple[Answered, ...] = ()
    yield allowed, ties
    for index in range(len(view.events)):
        facts = knowledge.by_entry.get(event_pointer(index), ())
        allowed &= allowed_by(rack, facts)
        ties += ties_among(facts)
        yield allowed, ties
