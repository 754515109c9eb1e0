"""Counting: what a `count` says about the slots that can, or must, have some number of points."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gotfive_solver._engines.knowledge import Answered
from gotfive_solver._rules.deck import Deck, Rack, TileSet
from gotfive_solver._rules.questions import Count


class Quota(NamedTuple):
    """Exactly `size` tiles of the hand have these points."""

    points: int
    size: int
    counts: tuple[Answered, ...]
    """The answers that say so."""
    is_remainder: bool = False
    """Whether no clue counts these points, and the counts of all the others leave this many."""


class Counted(NamedTuple):
    """A quota that is just met: only these slots can have its points, or else these must."""

    quota: Quota
    slots: tuple[int, ...]
    are_all_that_can: bool
    dropped: TileSet


class Miscount(NamedTuple):
    """A dead end, which drops every tile: too few slots can have the points, or too many must."""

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
