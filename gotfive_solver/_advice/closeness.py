"""How close each opponent is to knowing their rack: how many hands they have left.

An opponent sees the player's tiles, so the count depends on which hand the player holds. It is
worked out for every hand that the player may hold.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from gotfive_solver._bots.opponent_knowledge import Opponent
from gotfive_solver._bots.position import Position
from gotfive_solver._engines.batch_counter import Flags, Indices
from gotfive_solver._engines.counter import count, fitting_hands, hands_of
from gotfive_solver._rules.deck import Hand, ranks
from gotfive_solver._text.json_values import json_of

# Each of my hands costs a sweep of the deck for each opponent. This is about a second's worth.
_MOST_STEPS = 20_000_000


@dataclass(frozen=True)
class Closeness:
    """How many hands one opponent has left, as far as the player can tell.

    `distribution` maps each possible count to the number of the player's own hands that give it.
    """

    name: str
    distribution: dict[int, int]

    @property
    def expected_hands(self) -> float:
        total = sum(theirs * mine for theirs, mine in self.distribution.items())
        return total / sum(self.distribution.values())

    @property
    def min_hands(self) -> int:
        return min(self.distribution)

    @property
    def max_hands(self) -> int:
        return max(self.distribution)

    @property
    def solved_chance(self) -> float:
        return self.distribution.get(1, 0) / sum(self.distribution.values())

    def to_dict(self) -> dict[str, Any]:
        cases = [{"hands": n, "cases": k} for n, k in self.distribution.items()]
        figures = json_of(self, "name expected_hands min_hands max_hands solved_chance")
        return figures | {"distribution": cases}


def closeness(position: Position) -> list[Closeness] | None:
    """Of the opponents still in whose play is all recorded. None where I have too many hands."""
    state, deck = position.state, position.view.deck
    left_out = {*state.out, *position.missing.without_clues}
    opponents = [opponent for opponent in position.opponents if opponent.name not in left_out]
    if not opponents:
        return []
    width = len(deck.numbers)
    steps = (
        count(opponent.rack, opponent.allowed) if opponent.ties else width for opponent in opponents
    )
    if position.hands * sum(steps) > _MOST_STEPS:
        return None
    mine = [deck.rank[tile] for hand in fitting_hands(position.knowledge) for tile in hand]
    is_free = np.ones((width, position.hands), bool)
    is_free[mine, np.arange(position.hands).repeat(deck.rack_size)] = False
    return [Closeness(opponent.name, _distribution(opponent, is_free)) for opponent in opponents]


def _distribution(opponent: Opponent, is_free: Flags) -> dict[int, int]:
    """`is_free` is [tile, my hand]: whether that hand leaves them the tile."""
    rack, deck = opponent.rack, opponent.rack.deck

    def left(hands: Iterable[Hand]) -> Indices:
        total = np.zeros(is_free.shape[1], np.intp)
        for hand in hands:
            total += is_free[[deck.rank[tile] for tile in hand]].all(0)
        return total

    def fits(hand: Hand) -> bool:
        return (
            rack.holds(hand)
            and count(rack, opponent.allowed & deck.set_of(hand), opponent.ties) > 0
        )

    counts = (
        left(hands_of(rack, opponent.allowed, opponent.ties))
        if opponent.ties
        else _swept(opponent, is_free)
    )
    wrong = filter(fits, set(opponent.guessed) - {opponent.hand})
    return dict(sorted(Counter((counts - left(wrong)).tolist()).items()))


def _swept(opponent: Opponent, is_free: Flags) -> Indices:
    """The counter's sweep, for all my hands at once."""
    rack = opponent.rack
    is_small = math.prod(slot.bit_count() for slot in rack.slots) < 2**63
    filled = np.zeros((len(rack.colours) + 1, is_free.shape[1]), np.int64 if is_small else object)
    filled[0] = 1
    for rank in ranks(opponent.allowed):
        index = rack.index_by_rank[rank]
        filled[index + 1] += filled[index] * is_free[rank]
    return np.asarray(filled[-1])
