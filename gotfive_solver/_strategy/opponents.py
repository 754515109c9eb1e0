"""How close an opponent is. They see my tiles, so I can know this only as a distribution."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Any

from gotfive_solver._engines.counter import count_fitting, fitting_hands
from gotfive_solver._strategy.position import Position

# Each of my hands costs a sweep of the deck for each opponent. This is a few seconds' worth.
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
    """None where I have too many hands to go through."""
    deck = position.view.deck
    if not position.opponents:
        return []
    if position.hands * len(position.opponents) * len(deck.tiles) > _MOST_STEPS:
        return None
    unseen = [~deck.set_of(hand) for hand in fitting_hands(position.knowledge)]
    return [
        Closeness(
            name, dict(sorted(Counter(count_fitting(known, rest) for rest in unseen).items()))
        )
        for name, known in position.opponents.items()
    ]
