"""Deduction as steps that a player can follow with a pencil."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._analysis.minimal_sets import few_entries, shrink, wrong_guesses
from gotfive_solver._analysis.steps import (
    Argument,
    Bounded,
    Cause,
    EndOfColour,
    Excluded,
    HandOut,
    InSight,
    Narrowed,
    NoHandLeft,
    OneHand,
    OnlyHands,
    Order,
    Squeezed,
    Step,
    StillPossible,
    Supposed,
    Tried,
)
from gotfive_solver._engines.choose_engine import load_engine
from gotfive_solver._engines.counter import count_fitting, hands_of, list_hands, tally
from gotfive_solver._engines.crossing_off import sweeps, trials
from gotfive_solver._engines.knowledge import Answered, Guessed, Knowledge, Visible
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._game.physical_checks import existing_tile
from gotfive_solver._game.view import View
from gotfive_solver._rules.deck import Rack, TileSet
from gotfive_solver._text.message import figure, tr

_ALL_TILES = "visible tiles"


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


def solution_steps(game: Game, player: str | None, after: int | None, engine: str) -> Argument:
    """How the one hand follows. `because` has the answers needed beside the visible tiles."""
    view, knowledge = consistent_view(game, player, after, engine=engine)
    if (hands := count_fitting(knowledge)) > 1:
        raise InvalidInput(
            tr(
                "{n} hands still fit, so there is no walkthrough yet; name a number",
                n=figure(hands),
            )
        )
    # A clue's tile stays in sight without its answer, so tiles are put under an entry apart.
    facts = [replace(f, entry=_ALL_TILES) if isinstance(f, Visible) else f for f in knowledge.facts]
    split = Knowledge(view.rack, tuple(facts))
    tiles = [entry for entry in split.by_entry if entry == _ALL_TILES]
    find = load_engine(engine, view.deck).finder(split)
    solution = find(split.by_entry)

    def enough(kept: list[str]) -> bool:
        return find([*tiles, *kept], other_than=solution) is None

    # Each wrong guess removes its own hand, so they are set aside, and then counted off.
    answers = [
        f.entry for f in facts if isinstance(f, Answered) or (isinstance(f, Guessed) and f.correct)
    ]
    guesses = [] if enough(answers) else wrong_guesses(split, tiles)
    kept = shrink(answers, lambda kept: enough(kept + guesses))
    needed = {*kept, *(wrong_guesses(split, [*tiles, *kept]) if guesses else ())}
    rests_on = [entry for entry in split.by_entry if entry in needed]
    return walk_through(view, knowledge, tuple(rests_on))


def walk_through(view: View, knowledge: Knowledge, answers: tuple[str, ...]) -> Argument:
    """`answers`, with the visible tiles, must leave one hand."""
    used = knowledge.with_answers_of(set(answers))
    (solution,) = list_hands(used, 2)
    return Argument(view, (*crossing_off(used), OneHand(solution)), answers)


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
    because = few_entries(
        knowledge, lambda entries: find(entries, holding=number) is None, view.rack.holding(number)
    )
    return Argument(view, tuple(_steps(knowledge.only(because), number)), because)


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
    yield from crossing_off(knowledge, suppose=number)
    yield Excluded(NoHandLeft(), number)


class _Chain:
    """Bounds pushed along the rack: floors up from the low end, or ceilings down from the high."""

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
