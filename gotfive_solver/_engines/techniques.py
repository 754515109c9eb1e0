"""Solving as a person does with a pencil, by the simplest technique that makes progress.

*Squeezing* uses the order of the rack (see `crossing_off`), and *counting* uses count clues (see
`counting`). *Supposing* tries a number, and crosses it off if that leads to a dead end. A *move* is
one use of a technique, and a *tie* is an answer that binds several slots at once.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from heapq import nsmallest
from typing import NamedTuple, TypeAlias

from gotfive_solver._engines.counter import tally_within
from gotfive_solver._engines.counting import Counted, Miscount, countings, quotas_of
from gotfive_solver._engines.crossing_off import Squeeze, squeezed, squeezes, sweeps
from gotfive_solver._engines.knowledge import Answered
from gotfive_solver._engines.time_limit import check_time
from gotfive_solver._rules.deck import Rack, TileSet
from gotfive_solver._rules.questions import Count

_MOST_SHEETS = 400
"""The search for a shortest chain keeps this many chains at each depth, so it may miss it."""
_NUMBERS_TRIED = 12
_MOST_INSIDE = 4
"""A supposition with more than these inside it is harder to check than a trial."""


class Technique(IntEnum):
    """The pencil techniques, from the easiest to the hardest."""

    SQUEEZING = 0
    COUNTING = 1
    SUPPOSING = 2


class Trial(NamedTuple):
    """A move made by checking hands: it drops the tiles that are in no hand with these answers.

    If no hand gives the answers, it drops every tile.
    """

    ties: tuple[Answered, ...]
    dropped: TileSet


class Supposition(NamedTuple):
    """A move that crosses off a number: if it is held, `moves` leave some slot with no number."""

    number: int
    moves: tuple[Move, ...]
    dropped: TileSet


Move: TypeAlias = Squeeze | Counted | Miscount | Trial | Supposition
Chain: TypeAlias = tuple[Move, ...]


class Pencil:
    """Finds the pencil moves for one rack, from its order and from the answers that are ties."""

    def __init__(self, rack: Rack, ties: Sequence[Answered]) -> None:
        self.rack, self._quotas = rack, quotas_of(rack.deck, ties)
        distinct = {(tie.question, tie.answer): tie for tie in reversed(ties)}
        self._own = [tie for tie in distinct.values() if not isinstance(tie.question, Count)][::-1]
        self._counts = [quota.counts[0] for quota in self._quotas if not quota.is_remainder]

    def is_dead_end(self, allowed: TileSet) -> bool:
        return not all(slot & allowed for slot in self.rack.slots)

    def settled(self, allowed: TileSet) -> TileSet:
        """What squeezing and counting leave: nothing, if they reach a dead end."""
        check_time()
        while (allowed := squeezed(self.rack, allowed)) and (move := self._counting(allowed)):
            allowed &= ~move.dropped
        return allowed

    def hardest_needed(self, allowed: TileSet, unwanted: TileSet) -> Technique:
        """The technique that crosses off the unwanted tiles: supposing, if counting can't."""
        if not squeezed(self.rack, allowed) & unwanted:
            return Technique.SQUEEZING
        return Technique.SUPPOSING if self.settled(allowed) & unwanted else Technique.COUNTING

    def moves(
        self, allowed: TileSet, *, is_supposed: bool = False, counts_early: bool = False
    ) -> Iterator[Move]:
        """Always the simplest move, until a dead end or until every tile left is in some hand.

        With `counts_early`, a count doesn't wait for squeezes that make no difference to it.
        """
        while not self.is_dead_end(allowed):
            after, move = squeezed(self.rack, allowed), None
            due = self._counting(after) if after and counts_early else None
            for squeeze in sweeps(self.rack, allowed):
                if due and (move := self._counting_like(due, allowed)):
                    break
                yield squeeze
                if self.is_dead_end(allowed := allowed & ~squeeze.dropped):
                    return
            found = (
                move
                or self._counting(allowed)
                or self._trial(allowed, [(tie,) for tie in self._own])
                or self._supposition(allowed, may_nest=not is_supposed)
                or self._trial(allowed, [(*self._counts, *self._own)])
            )
            if found is None:
                return
            yield found
            allowed &= ~found.dropped

    def shortest_chain(self, allowed: TileSet, unwanted: TileSet) -> Chain:
        """The fewest moves that cross off the unwanted tiles, which `settled` must do."""
        if self.is_dead_end(allowed):
            return ()
        return min(self._shortest({allowed: ()}, unwanted), key=_hardness)

    def _counting(self, allowed: TileSet) -> Counted | Miscount | None:
        moves = countings(self.rack, allowed, self._quotas)
        return min(moves, key=lambda move: isinstance(move, Counted), default=None)

    def _counting_like(self, due: Counted | Miscount, allowed: TileSet) -> Move | None:
        moves = countings(self.rack, allowed, self._quotas)
        return next((move for move in moves if move._replace(dropped=due.dropped) == due), None)

    def _trial(self, allowed: TileSet, choices: Iterable[tuple[Answered, ...]]) -> Trial | None:
        trials = (Trial(ties, self._in_no_hand(allowed, ties)) for ties in choices if ties)
        return next((trial for trial in trials if trial.dropped), None)

    def _in_no_hand(self, allowed: TileSet, ties: Sequence[Answered]) -> TileSet:
        return allowed & ~self.rack.deck.set_of(tally_within(self.rack, allowed, ties).through)

    def _supposition(self, allowed: TileSet, may_nest: bool) -> Supposition | None:
        """The shortest supposition. Among equals, the one that leads to the most crossing off."""
        if not self._counts:
            return None
        rack, deck = self.rack, self.rack.deck
        wrong = deck.numbers_in(self._in_no_hand(allowed, self._counts))
        starts = {allowed & rack.holding(number): number for number in wrong}
        # The first move of a chain stands for its supposition.
        chains: dict[TileSet, Chain] = {
            start: (Supposition(number, (), deck.only(number)),)
            for start, number in starts.items()
            if not self.settled(start)
        }
        if not chains:
            return self._nested(starts) if may_nest else None
        first, *moves = min(
            self._shortest(chains, allowed),
            key=lambda chain: (
                self.settled(allowed & ~chain[0].dropped).bit_count(),
                _hardness(chain),
            ),
        )
        assert isinstance(first, Supposition)
        return first._replace(moves=tuple(moves))

    def _nested(self, starts: dict[TileSet, int]) -> Supposition | None:
        found = []
        for start in nsmallest(_NUMBERS_TRIED, starts, key=lambda s: self.settled(s).bit_count()):
            moves: list[Move] = []
            for move in self.moves(start, is_supposed=True):
                moves.append(move)
                inside = sum(isinstance(made, Supposition) for made in moves)
                if isinstance(move, Trial) or inside > _MOST_INSIDE:
                    break
            else:
                number = starts[start]
                found.append(Supposition(number, tuple(moves), self.rack.deck.only(number)))
        return min(found, key=lambda supposition: len([*unfolded([supposition])]), default=None)

    def _shortest(self, chains: dict[TileSet, Chain], unwanted: TileSet) -> list[Chain]:
        """Lengthens each chain by every move, until some leave no unwanted tile, or no hand.

        `chains` is keyed by what they leave. Moves only cross off, so no move spoils a later one,
        and whichever chains are kept will get there.
        """
        rack = self.rack
        ends: list[Chain] = []
        while not ends:
            assert chains
            longer: dict[TileSet, Chain] = {}
            for before in nsmallest(_MOST_SHEETS, chains, key=int.bit_count):
                check_time()
                for move in (*squeezes(rack, before), *countings(rack, before, self._quotas)):
                    left, chain = before & ~move.dropped, (*chains[before], move)
                    if self.is_dead_end(left) or not left & unwanted:
                        ends.append(chain)
                    longer[left] = min(longer.get(left, chain), chain, key=_hardness)
            chains = longer
        return ends


def _hardness(chain: Chain) -> list[bool]:
    """Of chains of one length, a person finds first the one that squeezes before it counts."""
    return [not isinstance(move, Squeeze) for move in chain]


def unfolded(moves: Iterable[Move]) -> Iterator[Move]:
    """Each move, and each one inside a supposition."""
    for move in moves:
        yield move
        if isinstance(move, Supposition):
            yield from unfolded(move.moves)


def ties_cited(moves: Iterable[Move]) -> list[Answered]:
    cited: list[Answered] = []
    for move in unfolded(moves):
        if isinstance(move, Counted | Miscount):
            cited += move.quota.counts
        elif isinstance(move, Trial):
            cited += move.ties
    return list(dict.fromkeys(cited))
