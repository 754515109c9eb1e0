"""What a player knows of their own rack, as a list of small facts for the engines.

Each fact's `entry` is a JSON Pointer to the part of the game file that it came from.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from gotfive_solver._game.record import (
    Clue,
    Draw,
    Event,
    Guess,
    Pool,
    Seen,
    answer_of,
    event_pointer,
)
from gotfive_solver._game.view import View
from gotfive_solver._rules.deck import Deck, Hand, Rack, TileSet
from gotfive_solver._rules.questions import Answer, Question, checked_answer


@dataclass(frozen=True, slots=True)
class Visible:
    """The fact that the player can see a tile, which therefore isn't theirs."""

    entry: str
    tile: int

    def allowed(self, rack: Rack) -> TileSet:
        return rack.deck.everything ^ rack.deck.only(self.tile)


@dataclass(frozen=True, slots=True)
class Answered:
    """The fact that one of the player's own questions got this answer."""

    entry: str
    question: Question
    answer: Answer

    def allowed(self, rack: Rack) -> TileSet:
        return self.question.allowed(rack, self.answer)

    def holds_for(self, deck: Deck, hand: Hand) -> bool:
        return checked_answer(self.question, deck, hand) == self.answer


@dataclass(frozen=True, slots=True)
class Guessed:
    """The fact that the player guessed a hand. A wrong guess rules out that hand, but no tile."""

    entry: str
    hand: Hand
    correct: bool

    def allowed(self, rack: Rack) -> TileSet:
        return rack.deck.set_of(self.hand) if self.correct else rack.deck.everything


Fact: TypeAlias = Visible | Answered | Guessed


@dataclass(frozen=True)
class Knowledge:
    """The order of a player's colours, and every fact that they have about their tiles."""

    rack: Rack
    facts: tuple[Fact, ...]

    @cached_property
    def allowed(self) -> TileSet:
        """The tiles that no fact crosses off, before the order of the rack is considered."""
        return allowed_by(self.rack, self.facts)

    @cached_property
    def ties(self) -> tuple[Answered, ...]:
        """The answers that bind several slots at once, so that `allowed` can't express them."""
        return ties_among(self.facts)

    def admits(self, hand: Hand, within: TileSet = -1) -> bool:
        """Whether a hand of this rack fits every fact, leaving wrong guesses aside."""
        deck = self.rack.deck
        is_allowed = not deck.set_of(hand) & ~(self.allowed & within)
        return is_allowed and all(tie.holds_for(deck, hand) for tie in self.ties)

    @cached_property
    def unseen(self) -> TileSet:
        return allowed_by(self.rack, (fact for fact in self.facts if isinstance(fact, Visible)))

    @cached_property
    def wrong_hands(self) -> frozenset[Hand]:
        return frozenset(
            fact.hand
            for fact in self.facts
            if isinstance(fact, Guessed) and not fact.correct and self.rack.holds(fact.hand)
        )

    @cached_property
    def by_entry(self) -> dict[str, list[Fact]]:
        """The facts of each entry, in the order of the record."""
        entries: dict[str, list[Fact]] = {}
        for fact in self.facts:
            entries.setdefault(fact.entry, []).append(fact)
        return entries

    @property
    def answers(self) -> list[Answered]:
        return [fact for fact in self.facts if isinstance(fact, Answered)]

    @cached_property
    def allowed_by_entry(self) -> dict[str, TileSet]:
        return {entry: allowed_by(self.rack, facts) for entry, facts in self.by_entry.items()}

    def only(self, entries: Iterable[str]) -> Knowledge:
        facts = self.by_entry
        return Knowledge(self.rack, tuple(fact for entry in entries for fact in facts[entry]))

    def with_answers_of(self, entries: Collection[str]) -> Knowledge:
        """Every visible tile, and the answers of these entries alone."""
        kept = (fact for fact in self.facts if isinstance(fact, Visible) or fact.entry in entries)
        return Knowledge(self.rack, tuple(kept))


def ties_among(facts: Iterable[Fact]) -> tuple[Answered, ...]:
    return tuple(f for f in facts if isinstance(f, Answered) and not f.question.is_mask)


def allowed_by(rack: Rack, facts: Iterable[Fact]) -> TileSet:
    allowed = rack.deck.everything
    for fact in facts:
        allowed &= fact.allowed(rack)
    return allowed


def knowledge_of(view: View, *, guesses: bool = True) -> Knowledge:
    facts: list[Fact] = [
        Visible(f"/players/{seat}/tiles/{index}", tile)
        for seat, player in enumerate(view.players)
        for index, tile in enumerate(player.tiles or ())
    ]
    facts += (Visible(f"/centre/{index}", tile) for index, tile in enumerate(view.centre))
    for index, event in enumerate(view.events):
        if guesses or not isinstance(event, Guess):
            facts += _event_facts(view, event, event_pointer(index))
    return Knowledge(view.rack, tuple(facts))


def _event_facts(view: View, event: Event, entry: str) -> Iterator[Fact]:
    match event:
        case Draw():
            yield Visible(entry, event.tile)
        case Seen() | Pool():
            yield from (Visible(entry, tile) for tile in dict.fromkeys(event.tiles))
        case Clue():
            yield Visible(entry, event.tile)
            if event.player == view.me:
                yield Answered(entry, event.question, answer_of(view, event))
        case Guess() if event.player == view.me and event.tiles:
            yield Guessed(entry, tuple(sorted(event.tiles)), bool(answer_of(view, event)))
