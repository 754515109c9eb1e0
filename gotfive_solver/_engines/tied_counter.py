"""Counting hands exactly when some answers are *ties*, which bind several slots at once.

Count clues are handled inside the counter's sweeps, which then keep a total for each combination of
points met so far. Any other kind is tried on each hand, up to a limit of `MOST_TRIED` hands.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from gotfive_solver._engines.engine import Tally
from gotfive_solver._engines.knowledge import Answered
from gotfive_solver._engines.time_limit import check_time
from gotfive_solver._errors import TooLarge
from gotfive_solver._rules.deck import Hand, Rack, TileSet, ranks
from gotfive_solver._rules.questions import Count, Question
from gotfive_solver._text.message import figure, quoted, tr

MOST_TRIED = 200_000
_BITS = 5
"""For each number of points in a `Need`: four for a count, and one that shows it overdrawn."""

Need = int
"""How many tiles of each counted number of points are still to be placed, packed in an int."""


def check_triable(hands: int, question: Question) -> None:
    if hands > MOST_TRIED:
        raise TooLarge(
            tr(
                "a clue of the kind {kind} must be tried on each hand, and {n} hands are over the "
                "limit of {most}; use a smaller deck",
                kind=quoted(question.kind),
                n=figure(hands),
                most=figure(MOST_TRIED),
            )
        )


class TiedHands:
    """The hands that can be made of the allowed tiles, and that give these answers."""

    def __init__(self, rack: Rack, allowed: TileSet, ties: Sequence[Answered]) -> None:
        deck = self._deck = rack.deck
        self._size = deck.rack_size
        self._tried = [tie for tie in ties if not isinstance(tie.question, Count)]
        counts = {
            (deck.points[tie.question.tile], tie.answer)
            for tie in ties
            if isinstance(tie.question, Count)
        }
        unit = {points: 1 << _BITS * place for place, (points, _) in enumerate(counts)}
        if len(unit) < len(counts) or sum(count for _, count in counts) > self._size:
            allowed = 0
        self._met: Need = sum(unit.values()) << _BITS - 1
        self._need: Need = self._met + sum(unit[points] * count for points, count in counts)
        self._tiles = [
            (number := deck.numbers[r], rack.index_by_rank[r], unit.get(deck.points[number], 0))
            for r in ranks(allowed)
        ]

    def _sweep(self, rising: bool) -> dict[int, Counter[Need]]:
        """For each tile, the ways to fill the rack up to it (or down to it), by what they leave."""
        filled: list[Counter[Need]] = [Counter() for _ in range(self._size + 1)]
        filled[0][self._need] = 1
        ways = {}
        for number, index, unit in self._tiles if rising else reversed(self._tiles):
            check_time()
            done = index if rising else self._size - 1 - index
            left = ((need - unit, count) for need, count in filled[done].items())
            ways[number] = Counter({need: n for need, n in left if need & self._met == self._met})
            filled[done + 1].update(ways[number])
        return ways

    @cached_property
    def _endings(self) -> dict[int, Counter[Need]]:
        return self._sweep(rising=False)

    def _ways_on(self, number: int, need: Need) -> int:
        """The ways to fill the rack from this tile up that meet a need exactly."""
        return self._endings[number][self._need + self._met - need]

    @property
    def _before_trying(self) -> int:
        return sum(self._ways_on(n, self._need) for n, index, _ in self._tiles if index == 0)

    def count(self) -> int:
        return sum(1 for _ in self) if self._tried else self._before_trying

    def tally(self) -> Tally:
        if self._tried:
            return tally_of(self)
        starts = self._sweep(rising=True)
        through = {
            number: sum(
                n * self._ways_on(number, need + unit) for need, n in starts[number].items()
            )
            for number, _, unit in self._tiles
        }
        return Tally(self._before_trying, {n: hands for n, hands in through.items() if hands})

    def __iter__(self) -> Iterator[Hand]:
        """The hands, in ascending order."""
        slots = [[(n, u) for n, index, u in self._tiles if index == s] for s in range(self._size)]

        def extend(start: Hand, need: Need) -> Iterator[Hand]:
            check_time()
            for number, unit in slots[len(start)]:
                if (not start or number > start[-1]) and self._ways_on(number, need):
                    hand = (*start, number)
                    yield from [hand] if len(hand) == self._size else extend(hand, need - unit)

        if self._tried:
            check_triable(self._before_trying, self._tried[0].question)
        hands = extend((), self._need)
        return (h for h in hands if all(tie.holds_for(self._deck, h) for tie in self._tried))


def tally_of(hands: Iterable[Hand]) -> Tally:
    listed = list(hands)
    return Tally(len(listed), dict(sorted(Counter(chain.from_iterable(listed)).items())))
