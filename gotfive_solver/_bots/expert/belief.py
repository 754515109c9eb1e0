"""The hands that the player may hold, each weighted by how well it explains the opponents' play."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from gotfive_solver._bots.expert.doubt import Doubt
from gotfive_solver._bots.expert.play import play_of
from gotfive_solver._bots.expert.tells import Tells
from gotfive_solver._bots.position import Position
from gotfive_solver._engines.batch_counter import BatchCounter, Floats
from gotfive_solver._engines.counter import fitting_hands
from gotfive_solver._rules.deck import Hand, ranks

MOST_LISTED = 64
_SAMPLE = 6


class Belief(NamedTuple):
    """The player's possible hands, and the chance of each.

    With more than `MOST_LISTED` hands, it has only a small sample of them, equally weighted.
    """

    hands: list[Hand]
    holds: Floats
    """[hand, tile]"""
    weights: Floats
    is_listed: bool
    """Whether these are all my hands, weighted by the play, and not just an even sample."""
    habits: dict[str, Floats]
    """What each opponent's play says of that opponent."""

    def thinned(self, most: int) -> Belief:
        """An even sample by weight, for work that is too slow to do for every hand."""
        if len(self.hands) <= most:
            return self
        picks = np.searchsorted(self.weights.cumsum(), (np.arange(most) + 0.5) / most)
        hands = [self.hands[pick] for pick in picks]
        return Belief(hands, self.holds[picks], np.full(most, 1 / most), False, self.habits)

    def given(self, rows: Floats) -> Floats:
        """[row, hand]: the weights of the hands that each row leaves, and 0 for the others."""
        return np.asarray(((1 - rows) @ self.holds.T == 0) * self.weights)


def belief_of(position: Position, reader: Doubt | Tells) -> Belief:
    is_listed, opponents = position.hands <= MOST_LISTED, position.opponents
    hands = list(fitting_hands(position.knowledge)) if is_listed else _spread(position, _SAMPLE)
    holds = holds_of(position.batch, hands)
    weights, habits = reader.read([play_of(opponent, holds) for opponent in opponents])
    if not is_listed:
        weights = np.full(len(hands), 1 / len(hands))
    names = (opponent.name for opponent in opponents)
    return Belief(hands, holds, weights, is_listed, dict(zip(names, habits, strict=True)))


def holds_of(batch: BatchCounter, hands: list[Hand]) -> Floats:
    """[hand, tile]: 1 where the hand holds the tile."""
    holds = np.zeros((len(hands), batch.width))
    columns = batch.columns(tile for hand in hands for tile in hand).reshape(len(hands), -1)
    np.put_along_axis(holds, columns, 1, 1)
    return holds


def _spread(position: Position, count: int) -> list[Hand]:
    """Hands at even steps through the ascending list of them, found without making that list."""
    rack = position.view.rack
    size = len(rack.colours)
    tiles = [(rank, rack.index_by_rank[rank]) for rank in ranks(position.knowledge.allowed)]
    endings, from_high = {}, [0] * size + [1]
    for rank, index in reversed(tiles):
        endings[rank] = from_high[index + 1]
        from_high[index] += endings[rank]
    hands = []
    for step in range(count):
        to_skip, hand = from_high[0] * (2 * step + 1) // (2 * count), list[int]()
        for rank, index in tiles:
            if index != len(hand):
                continue
            if to_skip < endings[rank]:
                hand.append(rack.deck.numbers[rank])
            else:
                to_skip -= endings[rank]
        hands.append(tuple(hand))
    return hands
