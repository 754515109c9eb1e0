"""Why a number is ruled out, or a hand that shows that it isn't."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._analysis.pencil import (
    at_least,
    at_most,
    crossing_off,
    order_reason,
    reason,
    so,
)
from gotfive_solver._analysis.shrink import few_entries
from gotfive_solver._engines.counter import tally
from gotfive_solver._engines.engine import EngineName, load_engine
from gotfive_solver._engines.knowledge import Knowledge
from gotfive_solver._record.colours import colour_name
from gotfive_solver._record.game import Game
from gotfive_solver._record.physical_checks import existing_tile
from gotfive_solver._record.view import View
from gotfive_solver._rules.deck import Hand, TileSet
from gotfive_solver._text.message import joined, percent, tr, tr_n


@dataclass(frozen=True)
class Explanation:
    """With the colour order, the entries in `because` rule the number out; none can be dropped.

    For a number that is still possible, `hands` hold it, and `example` is one of them.
    """

    number: int
    possible: bool
    steps: tuple[str, ...]
    because: tuple[str, ...] = ()
    hands: int = 0
    example: Hand | None = None

    def to_dict(self) -> dict[str, Any]:
        head = {"number": self.number, "possible": self.possible}
        if self.example is not None:
            return {**head, "hands": self.hands, "example": list(self.example)}
        return {**head, "because": list(self.because), "steps": list(self.steps)}


def why(
    game: Game,
    number: int,
    player: str | None = None,
    *,
    after: int | None = None,
    engine: EngineName = "count",
) -> Explanation:
    """Explain why a player can't have a number, or show a hand in which they do."""
    existing_tile(game.deck, number)
    view, knowledge = consistent_view(game, player, after, engine=engine)
    find = load_engine(engine, view.deck).finder(knowledge)
    if example := find(knowledge.by_entry, holding=number):
        counts = tally(knowledge)
        hands = counts.through[number]
        step = tr_n(
            "{number} is still possible ({chance}): {n} hand has it, {example}.",
            "{number} is still possible ({chance}): {n} hands have it, such as {example}.",
            hands,
            number=number,
            chance=percent(hands, counts.hands),
            example=joined(example),
        )
        return Explanation(number, True, (step,), hands=hands, example=example)
    because = few_entries(knowledge, lambda entries: find(entries, holding=number) is None)
    return Explanation(number, False, tuple(_steps(view, knowledge.only(because), number)), because)


def _steps(view: View, knowledge: Knowledge, number: int) -> Iterator[str]:
    rack = view.rack
    slot = rack.index_of(number)
    colour = colour_name(rack.colours[slot])
    verdict = tr("your {colour} tile can't be {number}", colour=colour, number=number)
    for fact in knowledge.facts:
        if not fact.allowed(rack) & view.deck.only(number):
            yield so(reason(view, fact), verdict)
            return
    for rising in (True, False):
        chain = _Chain(view, knowledge, rising)
        if slots := chain.slots_that_crowd_out(number):
            yield from chain.steps(slots)
            yield so(order_reason(rack, slot, slots[-1]), verdict)
            return
    # The order leaves room for the number, so only wrong guesses can have ruled it out.
    yield from crossing_off(view, knowledge, suppose=number)
    yield so(tr("No hand is left"), verdict)


class _Chain:
    """Bounds pushed along the rack: floors up from the low end, or ceilings down from the high."""

    def __init__(self, view: View, knowledge: Knowledge, rising: bool) -> None:
        self.view, self.knowledge, self.rising = view, knowledge, rising
        deck = view.deck
        self.first = deck.lowest if rising else deck.highest
        self.beyond = deck.above if rising else deck.below
        self.limit = at_least if rising else at_most

    def slots_that_crowd_out(self, number: int) -> list[int]:
        rack = self.view.rack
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

    def steps(self, slots: list[int]) -> Iterator[str]:
        rack = self.view.rack
        room = rack.deck.everything
        for position, slot in enumerate(slots):
            tiles = rack.slots[slot] & room
            if position:
                yield so(order_reason(rack, slot, slots[position - 1]), self._bound(slot, tiles))
            elif self._first_is_allowed(tiles):
                yield so(self._extreme(slot, tiles), self._bound(slot, tiles))
            while not self._first_is_allowed(tiles):
                fact = (max if self.rising else min)(
                    self.knowledge.facts, key=lambda fact: self.first(tiles & fact.allowed(rack))
                )
                bound = self.first(tiles & fact.allowed(rack))
                tiles &= self.beyond(bound) | rack.deck.only(bound)
                yield so(reason(self.view, fact), self._bound(slot, tiles))
            room = self.beyond(self.first(tiles))

    def _first_is_allowed(self, tiles: TileSet) -> bool:
        return bool(self.view.deck.only(self.first(tiles)) & self.knowledge.allowed)

    def _bound(self, slot: int, tiles: TileSet) -> str:
        colour = colour_name(self.view.rack.colours[slot])
        limit = self.limit(self.first(tiles))
        return tr("your {colour} tile is {limit}", colour=colour, limit=limit)

    def _extreme(self, slot: int, tiles: TileSet) -> str:
        values = {"colour": colour_name(self.view.rack.colours[slot]), "tile": self.first(tiles)}
        if self.rising:
            return tr("The lowest {colour} tile is {tile}", **values)
        return tr("The highest {colour} tile is {tile}", **values)
