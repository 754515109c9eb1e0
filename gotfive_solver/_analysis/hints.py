"""Choosing a hint: the simplest next step, given what the player has crossed off so far."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._analysis.pencil_steps import pencilled
from gotfive_solver._analysis.steps import (
    HandOut,
    InSight,
    Narrowed,
    Pencilled,
)
from gotfive_solver._engines import counter
from gotfive_solver._engines.counter import hands_of
from gotfive_solver._engines.engine import Tally
from gotfive_solver._engines.knowledge import Guessed, Knowledge, Visible
from gotfive_solver._engines.techniques import Pencil, ties_cited
from gotfive_solver._game.game import Game
from gotfive_solver._game.mentions import mentions
from gotfive_solver._game.physical_checks import existing_tile
from gotfive_solver._game.view import View
from gotfive_solver._rules.deck import TileSet


@dataclass(frozen=True)
class Nudge:
    """The content of a hint: numbers of one slot to cross off, or that were crossed off wrongly.

    The slot is counted from 0. `because` points to the entries that the step rests on.
    """

    slot: int
    numbers: TileSet
    step: InSight | Narrowed | Pencilled | HandOut | None
    """The reasoning. None for a wrong cross, since the hand that proves it may be the solution."""
    because: tuple[str, ...] = ()


@dataclass(frozen=True)
class MarkedSheet:
    """The numbers that a player has crossed off, beside what they could know."""

    view: View
    knowledge: Knowledge
    crossed: TileSet

    @classmethod
    def of(
        cls,
        game: Game,
        player: str | None = None,
        after: int | None = None,
        crossed: Iterable[int] | None = None,
    ) -> MarkedSheet:
        """The sheet of a player in a game. `crossed` gives the marks of a paper sheet.

        Without it the game's own marks are used. The tiles in sight then count as crossed off too,
        unless the player's level of help is "everything".
        """
        view, knowledge = consistent_view(game, player, after)
        deck, owner = view.deck, view.player()
        if crossed is not None:
            return cls(view, knowledge, deck.set_of(existing_tile(deck, n) for n in crossed))
        in_sight = 0 if owner.help == "everything" else deck.everything & ~knowledge.unseen
        return cls(view, knowledge, deck.set_of(owner.crossed) | in_sight)

    @classmethod
    def on_screen(cls, view: View) -> MarkedSheet:
        return cls.of(view, crossed=[*view.player().crossed, *(m.tile for m in mentions(view))])

    @cached_property
    def _tally(self) -> Tally:
        return counter.tally(self.knowledge)

    @property
    def has_one_hand(self) -> bool:
        return self._tally.hands == 1

    @property
    def wrongly_crossed(self) -> TileSet:
        return self.crossed & self.view.deck.set_of(self._tally.through)

    @property
    def could_go(self) -> TileSet:
        deck = self.view.deck
        return deck.everything & ~self.crossed & ~deck.set_of(self._tally.through)

    @cached_property
    def nudge(self) -> Nudge | None:
        """A mistake comes first, so that every later step can trust the marks."""
        if self.wrongly_crossed:
            return Nudge(*self._first_slot(self.wrongly_crossed), None)
        return next(self._steps(), None) if self.could_go else None

    def _first_slot(self, tiles: TileSet) -> tuple[int, TileSet]:
        slots = enumerate(self.view.rack.slots)
        return next((index, slot & tiles) for index, slot in slots if slot & tiles)

    def _steps(self) -> Iterator[Nudge]:
        """The easiest first: a tile in sight, one answer, a technique, a wrong guess."""
        knowledge, rack, deck = self.knowledge, self.view.rack, self.view.deck
        left = deck.everything & ~self.crossed
        if left & ~knowledge.unseen:
            slot, seen = self._first_slot(left & ~knowledge.unseen)
            shown = {f.tile: f.entry for f in reversed(knowledge.facts) if isinstance(f, Visible)}
            because = dict.fromkeys(shown[number] for number in deck.numbers_in(seen))
            yield Nudge(
                slot, seen, InSight(slot, seen, rack.slots[slot] & left & ~seen), tuple(because)
            )
        for fact in knowledge.facts:
            if left & ~fact.allowed(rack):
                slot, dropped = self._first_slot(left & ~fact.allowed(rack))
                yield Nudge(slot, dropped, Narrowed(fact, dropped, left & ~dropped), (fact.entry,))
        first_move = [*islice(Pencil(rack, knowledge.ties).moves(left), 1)]
        for made in pencilled(rack, left, first_move):
            slot, dropped = self._first_slot(left & ~made.left)
            cited = {tie.entry for tie in ties_cited(first_move)}
            yield Nudge(slot, dropped, made, tuple(e for e in knowledge.by_entry if e in cited))
        number = deck.lowest(self.could_go)
        hands = set(hands_of(rack, left & rack.holding(number), knowledge.ties))
        guesses = {f.hand: f for f in knowledge.facts if isinstance(f, Guessed) and f.hand in hands}
        because = dict.fromkeys(guess.entry for guess in guesses.values())
        yield Nudge(
            rack.index_of(number), deck.only(number), HandOut(guesses[min(hands)]), tuple(because)
        )
