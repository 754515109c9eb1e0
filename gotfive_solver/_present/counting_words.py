"""Sentences for deductions from counts: clues that say how many of your tiles have certain dots.

A sentence names each clue by its tile, as in "the count with 47".
"""

from __future__ import annotations

from collections.abc import Sequence

from gotfive_solver._engines.counting import Counted, Miscount, Quota
from gotfive_solver._engines.knowledge import Answered
from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.deck import Rack
from gotfive_solver._rules.kind_words import describe_dots
from gotfive_solver._text.message import capitalised, joined, listed, tr, tr_n


def points_of(quota: Quota) -> str:
    return describe_dots(quota.points)


def clues_of(counts: Sequence[Answered]) -> str:
    tiles = [count.question.tile for count in counts]
    return tr_n(
        "the count with {tiles}", "the counts with {tiles}", len(tiles), tiles=listed(tiles)
    )


def _how_many(quota: Quota) -> str:
    if quota.size == 0:
        return tr("none of your tiles does ({clues})", clues=clues_of(quota.counts))
    return tr_n(
        "exactly {n} of your tiles does ({clues})",
        "exactly {n} of your tiles do ({clues})",
        quota.size,
        clues=clues_of(quota.counts),
    )


def _slots(move: Counted | Miscount, rack: Rack) -> str:
    """Which slots can have the points, or must."""
    size, points = len(move.slots), points_of(move.quota)
    values = {"colours": listed(colour_name(rack.colours[i]) for i in move.slots), "points": points}
    if not move.slots:
        return tr("No colour can have {points}", points=points)
    if move.are_all_that_can:
        return tr_n(
            "Only {colours} can have {points}", "Only {colours} can have {points}", size, **values
        )
    return capitalised(
        tr_n("{colours} must have {points}", "{colours} must have {points}", size, **values)
    )


def counting_words(move: Counted, rack: Rack) -> str:
    """The reason for a deduction from counts, as the start of a sentence."""
    quota = move.quota
    if not move.slots:
        values = {"points": points_of(quota), "clues": clues_of(quota.counts)}
        return tr("None of your tiles has {points} ({clues})", **values)
    return tr("{slots}, and {quota}", slots=_slots(move, rack), quota=_how_many(quota))


def counted_words(move: Counted, rack: Rack) -> str:
    """`counting_words`, followed by what it means for the colours."""
    outcome = tr("so no other colour does")
    if move.are_all_that_can:
        outcome = tr_n("so it does", "so they all do", len(move.slots))
    return joined([counting_words(move, rack), *[outcome] * bool(move.slots)], ", ")


def miscount_words(move: Miscount, rack: Rack) -> str:
    clash = tr("{slots}, but {quota}", slots=_slots(move, rack), quota=_how_many(move.quota))
    return tr("{clash}: a dead end.", clash=clash)


def remainder_words(quota: Quota, rack_size: int) -> str:
    values = {"clues": clues_of(quota.counts), "points": points_of(quota), "size": rack_size}
    if quota.size == 0:
        return tr("All your tiles are covered by {clues}, so none has {points}.", **values)
    return tr_n(
        "{n} of your {size} tiles is not covered by {clues}, so it has {points}.",
        "{n} of your {size} tiles are not covered by {clues}, so they have {points}.",
        quota.size,
        **values,
    )
