"""The fewest clues that leave one hand.

Where every clue has a mask, that is a cover of the hand's rivals. Otherwise it is a cover of the
other hands themselves. Those are too many to list, so it starts with none of them, and adds those
that each attempt leaves in.
"""

from __future__ import annotations

import time
from collections.abc import Sequence
from itertools import islice

from gotfive_solver._engines.counter import fitting_hands
from gotfive_solver._engines.cp_sat.cover import Cover, smallest_cover
from gotfive_solver._engines.crossing_off import rivals
from gotfive_solver._engines.knowledge import Answered, Knowledge, Visible
from gotfive_solver._rules.deck import Hand

_HANDS_ADDED = 200


def fewest_clues(
    known: Knowledge, hand: Hand, clues: Sequence[Answered], groups: Sequence[int], seconds: float
) -> Cover:
    """Of true `clues`, one at most from each group. Each also shows its tile."""
    rack, deck = known.rack, known.rack.deck
    targets = rivals(rack, hand) & known.allowed
    if not known.ties and all(clue.question.is_mask for clue in clues):
        crossed = [~clue.allowed(rack) | deck.only(clue.question.tile) for clue in clues]
        return smallest_cover(targets, crossed, groups, seconds)

    deadline = time.monotonic() + seconds
    cover, others, ruled_out = Cover((), True), 0, [0] * len(clues)
    while left := _others_left(known, hand, [clues[index] for index in cover.chosen], targets):
        for index, clue in enumerate(clues):
            for place, other in enumerate(left, others):
                if clue.question.tile in other or not clue.holds_for(deck, other):
                    ruled_out[index] |= 1 << place
        others += len(left)
        cover = smallest_cover((1 << others) - 1, ruled_out, groups, deadline - time.monotonic())
    return cover


def _others_left(known: Knowledge, hand: Hand, clues: list[Answered], near: int) -> list[Hand]:
    """Hands made of rivals are the hardest to tell apart, so they come first."""
    shown = (Visible("", clue.question.tile) for clue in clues)
    after = Knowledge(known.rack, (*known.facts, *clues, *shown))
    for within in (near | known.rack.deck.set_of(hand), -1):
        others = (other for other in fitting_hands(after, within) if other != hand)
        if found := list(islice(others, _HANDS_ADDED)):
            return found
    return []
