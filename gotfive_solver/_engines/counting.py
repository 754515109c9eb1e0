"""The pencil technique of counting, which crosses tiles off by the answers of count clues.

For example, if three of your tiles have one dot, and only three slots still can, all three do.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gotfive_solver._engines.knowledge import Answered
from gotfive_solver._rules.deck import Deck, Rack, TileSet
from gotfive_solver._rules.questions import Count


class Quota(NamedTuple):
    """What count clues say of one number of dots: exactly `size` tiles held have `points`."""

    points: int
    size: int
    counts: tuple[Answered, ...]
    """The answers that say so."""
    is_remainder: bool = False
    """Whether no clue counts these points, and the counts of all the others leave this many."""


class Counted(NamedTuple):
    """A deduction from a quota, which crosses off the tiles `dropped`.

    With `are_all_that_can`, only `slots` can have the quota's points, so they all do. Otherwise
    `slots` must have those points and fill the quota, so no other slot has them.
    """

    quota: Quota
    slots: tuple[int, ...]
    are_all_that_can: bool
    dropped: TileSet


class Miscount(NamedTuple):
    """A quota that can't be met: too few slots can have its points, or too many must.

    It is a dead end, so `dropped` has every tile.
    """

    quota: Quota
    slots: tuple[int, ...]
    are_all_that_can: bool
    dropped: TileSet


def quotas_of(deck: Deck, ties: Sequence[Answered]) -> tuple[Quota, ...]:
    first: dict[int, Quota] = {}
    for tie in ties:
        if isinstance(tie.question, Count):
            points = deck.points[tie.question.tile]
            first.setdefault(points, Quota(points, tie.answer, (tie,)))
    quotas, uncounted = tuple(first.values()), deck.of_points.keys() - first.keys()
    if not quotas or len(uncounted) != 1:
        return quotas
    size = deck.rack_size - sum(quota.size for quota in quotas)
    counts = tuple(quota.counts[0] for quota in quotas)
    return (*quotas, Quota(uncounted.pop(), size, counts, is_remainder=True))


def countings(
    rack: Rack, allowed: TileSet, quotas: Sequence[Quota]
) -> Iterator[Counted | Miscount]:
    """Each step that counting can take from here. Every slot must have a tile left."""
    for quota in quotas:
        tiles = rack.deck.of_points[quota.points]
        alike, unlike = allowed & tiles, allowed & ~tiles
        can = [index for index, slot in enumerate(rack.slots) if slot & alike]
        must = [index for index in can if not rack.slots[index] & unlike]
        if len(can) < quota.size:
            yield Miscount(quota, tuple(can), True, allowed)
        elif len(must) > quota.size:
            yield Miscount(quota, tuple(must), False, allowed)
        elif len(must) < len(can) == quota.size:
            yield Counted(quota, tuple(can), True, unlike & sum(rack.slots[i] for i in can))
        elif len(can) > len(must) == quota.size:
            yield Counted(quota, tuple(must), False, alike & ~sum(rack.slots[i] for i in must))
