"""Deduction as steps that a player can follow with a pencil."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from gotfive_solver._analysis.steps import (
    HandOut,
    InSight,
    Narrowed,
    OnlyHands,
    Squeezed,
    Step,
    Supposed,
    Tried,
)
from gotfive_solver._engines.counter import hands_of
from gotfive_solver._engines.crossing_off import sweeps, trials
from gotfive_solver._engines.knowledge import Answered, Guessed, Knowledge
from gotfive_solver._rules.deck import Rack, TileSet


def crossing_off(knowledge: Knowledge, suppose: int | None = None) -> Iterator[Step]:
    """Cross off tiles, then answers, then what the order leaves no room for, then the rest."""
    rack, allowed = knowledge.rack, knowledge.unseen
    for slot, tiles in enumerate(rack.slots):
        if tiles & ~allowed:
            yield InSight(slot, tiles & ~allowed, tiles & allowed)
    for fact in knowledge.facts:
        if isinstance(fact, Answered | Guessed) and (dropped := allowed & ~fact.allowed(rack)):
            allowed &= ~dropped
            yield Narrowed(fact, dropped, allowed)
    if suppose is not None:
        allowed &= rack.holding(suppose)
        yield Supposed(suppose)
    for squeezed in _squeezing(rack, allowed):
        allowed = squeezed.left
        yield squeezed
    for trial in trials(rack, allowed, knowledge.ties):
        allowed &= ~trial.dropped
        yield Tried(trial, allowed)
    if knowledge.wrong_hands and allowed:
        hands = dict.fromkeys(hands_of(rack, allowed, knowledge.ties))
        yield OnlyHands(tuple(hands))
        for fact in knowledge.facts:
            if isinstance(fact, Guessed) and not fact.correct and fact.hand in hands:
                yield HandOut(fact)


def _squeezing(rack: Rack, allowed: TileSet) -> Iterator[Squeezed]:
    for _, run in groupby(sweeps(rack, allowed), lambda found: {found.slot, found.neighbour}):
        squeezes = tuple(run)
        allowed &= ~sum(found.dropped for found in squeezes)
        yield Squeezed(squeezes, allowed)
