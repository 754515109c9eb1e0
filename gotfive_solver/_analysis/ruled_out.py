"""Explaining why one number is ruled out, by a simple argument from few entries of the record."""

from __future__ import annotations

from collections.abc import Iterator

from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._analysis.minimal_sets import few_entries
from gotfive_solver._analysis.pencil_steps import (
    crossing_off,
    hardest_needed,
    pencilled,
    routine_steps,
    with_remainder,
)
from gotfive_solver._analysis.steps import (
    Argument,
    Bounded,
    Cause,
    EndOfColour,
    Excluded,
    Moved,
    NoHandLeft,
    Order,
    Squeezed,
    Step,
    StillPossible,
)
from gotfive_solver._engines.choose_engine import load_engine
from gotfive_solver._engines.counter import tally
from gotfive_solver._engines.counting import Counted
from gotfive_solver._engines.knowledge import Knowledge
from gotfive_solver._engines.techniques import Pencil, Technique
from gotfive_solver._game.game import Game
from gotfive_solver._game.physical_checks import existing_tile
from gotfive_solver._rules.deck import TileSet

_NO_CHAIN = len(Technique)


def argue(game: Game, number: int, player: str | None, after: int | None, engine: str) -> Argument:
    """Why a number is ruled out, or a hand that shows that it isn't."""
    existing_tile(game.deck, number)
    view, knowledge = consistent_view(game, player, after, engine=engine)
    find = load_engine(engine, view.deck).finder(knowledge)
    if example := find(knowledge.by_entry, holding=number):
        counts = tally(knowledge)
        return Argument(
            view, (StillPossible(number, counts.through[number], counts.hands, example),)
        )
    holding = view.rack.holding(number)

    def rules_out(entries: list[str]) -> bool:
        return find(entries, holding=number) is None

    if knowledge.ties and (simplest := _ease(knowledge, number)) < _NO_CHAIN:
        # Of the sets with nothing to spare, look first among entries that give the simplest reason.
        simple = few_entries(
            knowledge, lambda entries: _ease(knowledge.only(entries), number) <= simplest, holding
        )
        knowledge = knowledge.only(simple)
    because = few_entries(knowledge, rules_out, holding)
    return Argument(view, tuple(_steps(knowledge.only(because), number)), because)


def _ease(knowledge: Knowledge, number: int) -> int:
    """The simplest technique that rules a number out with no supposition inside another."""
    pencil, rack = Pencil(knowledge.rack, knowledge.ties), knowledge.rack
    if pencil.settled(knowledge.allowed & rack.holding(number)):
        return _NO_CHAIN
    return hardest_needed(knowledge, rack.deck.only(number))


def _steps(knowledge: Knowledge, number: int) -> Iterator[Step]:
    rack = knowledge.rack
    for fact in knowledge.facts:
        if not fact.allowed(rack) & rack.deck.only(number):
            yield Excluded(fact, number)
            return
    for rising in (True, False):
        chain = _Chain(knowledge, rising)
        if slots := chain.slots_that_crowd_out(number):
            yield from chain.steps(slots)
            yield Excluded(Order(rack.index_of(number), slots[-1]), number)
            return
    # The order leaves room for the number, so ties or wrong guesses must have ruled it out.
    allowed, unwanted = knowledge.allowed, rack.deck.only(number)
    if hardest_needed(knowledge, unwanted) is Technique.COUNTING:
        moves = Pencil(rack, knowledge.ties).shortest_chain(allowed, unwanted)
        *steps, last = with_remainder(pencilled(rack, allowed, moves))
        yield from (*routine_steps(knowledge), *steps)
        cause = last.move if isinstance(last, Moved) else last
        assert isinstance(cause, Counted | Squeezed)
        yield Excluded(cause, number)
        return
    yield from crossing_off(knowledge, suppose=number)
    yield Excluded(NoHandLeft(), number)


class _Chain:
    """An argument that the order of the rack leaves no room for a number.

    If `rising`, each slot's lowest possible number raises that of the next slot, from the low end.
    Otherwise the highest possible numbers are lowered in turn, from the high end.
    """

    def __init__(self, knowledge: Knowledge, rising: bool) -> None:
        self.rack, self.knowledge, self.rising = knowledge.rack, knowledge, rising
        deck = self.rack.deck
        self.first = deck.lowest if rising else deck.highest
        self.beyond = deck.above if rising else deck.below

    def slots_that_crowd_out(self, number: int) -> list[int]:
        rack = self.rack
        target = rack.index_of(number)
        slots = range(target) if self.rising else range(len(rack.slots) - 1, target, -1)
        chain: list[int] = []
        room = rack.deck.everything
        for slot in slots:
            tiles = rack.slots[slot] & self.knowledge.allowed
            bound = self.first(tiles & room)
            # Where the slots before it push a slot no further, the argument can start afresh.
            chain = [slot] if bound == self.first(tiles) else [*chain, slot]
            room = self.beyond(bound)
        return [] if room & rack.deck.only(number) else chain

    def steps(self, slots: list[int]) -> Iterator[Step]:
        rack = self.rack
        room = rack.deck.everything
        for position, slot in enumerate(slots):
            tiles = rack.slots[slot] & room
            if position:
                yield self._bounded(Order(slot, slots[position - 1]), slot, tiles)
            elif self._first_is_allowed(tiles):
                yield self._bounded(EndOfColour(slot, self.first(tiles), self.rising), slot, tiles)
            while not self._first_is_allowed(tiles):
                fact = (max if self.rising else min)(
                    self.knowledge.facts, key=lambda fact: self.first(tiles & fact.allowed(rack))
                )
                bound = self.first(tiles & fact.allowed(rack))
                tiles &= self.beyond(bound) | rack.deck.only(bound)
                yield self._bounded(fact, slot, tiles)
            room = self.beyond(self.first(tiles))

    def _first_is_allowed(self, tiles: TileSet) -> bool:
        return bool(self.rack.deck.only(self.first(tiles)) & self.knowledge.allowed)

    def _bounded(self, cause: Cause, slot: int, tiles: TileSet) -> Bounded:
        return Bounded(cause, slot, self.first(tiles), self.rising)
