"""How close an opponent is. They see my tiles, so I can know this only as a distribution."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from gotfive_solver._bots.opponent_knowledge import Rival
from gotfive_solver._bots.position import Position
from gotfive_solver._engines.batch_counter import Flags
from gotfive_solver._engines.counter import fitting_hands
from gotfive_solver._rules.deck import ranks

# Each of my hands costs a sweep of the deck for each opponent. This is about a second's worth.
_MOST_STEPS = 20_000_000


@dataclass(frozen=True)
class Closeness:
    """`distribution` maps the hands that they may have left to how many of mine give that."""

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
        return {
            "name": self.name,
            "expected_hands": self.expected_hands,
            "min_hands": self.min_hands,
            "max_hands": self.max_hands,
            "solved_chance": self.solved_chance,
            "distribution": [{"hands": n, "cases": k} for n, k in self.distribution.items()],
        }


def closeness(position: Position) -> list[Closeness] | None:
    """Of the opponents still in whose play is all recorded. None where I have too many hands."""
    left_out = {*position.state.out, *position.gaps.without_clues}
    rivals = [rival for rival in position.rivals if rival.name not in left_out]
    batch = position.batch
    if not rivals:
        return []
    if position.hands * len(rivals) * batch.width > _MOST_STEPS:
        return None
    mine = batch.columns(chain.from_iterable(fitting_hands(position.knowledge)))
    is_free = np.ones((batch.width, position.hands), bool)
    is_free[mine, np.arange(position.hands).repeat(batch.size)] = False
    return [Closeness(rival.name, _distribution(rival, is_free)) for rival in rivals]


def _distribution(rival: Rival, is_free: Flags) -> dict[int, int]:
    """The counter's sweep, for all my hands at once. `is_free` is [tile, my hand]."""
    rack = rival.rack
    is_small = math.prod(slot.bit_count() for slot in rack.slots) < 2**63
    filled = np.zeros((len(rack.colours) + 1, is_free.shape[1]), np.int64 if is_small else object)
    filled[0] = 1
    for rank in ranks(rival.allowed):
        index = rack.index_by_rank[rank]
        filled[index + 1] += filled[index] * is_free[rank]
    return dict(sorted(Counter(filled[-1].tolist()).items()))
