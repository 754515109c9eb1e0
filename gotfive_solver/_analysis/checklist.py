"""The few entries that prove a solution: if they match the table, so does the hand."""

from __future__ import annotations

from gotfive_solver._analysis.minimal_sets import few_entries
from gotfive_solver._engines.counter import count_fitting
from gotfive_solver._engines.crossing_off import rivals, without_spares
from gotfive_solver._engines.knowledge import Knowledge
from gotfive_solver._rules.deck import Hand, TileSet


def checklist(knowledge: Knowledge, hand: Hand) -> tuple[str, ...]:
    """With the colour order alone these leave only the hand, and none can be dropped."""
    rack = knowledge.rack
    targets = rivals(rack, hand)
    # With a tie, or a rival that only a wrong guess rules out, this is no cover of tiles.
    if knowledge.ties or targets & knowledge.allowed:
        return few_entries(knowledge, lambda entries: count_fitting(knowledge.only(entries)) == 1)
    first: dict[TileSet, str] = {}
    for entry, allowed in knowledge.allowed_by_entry.items():
        first.setdefault(targets & ~allowed, entry)
    crossed, entries = list(first), list(first.values())
    return tuple(entries[index] for index in sorted(_short_cover(targets, crossed)))


def _short_cover(targets: TileSet, crossed: list[TileSet]) -> list[int]:
    """Entries that alone cross off some tile come first; then whichever crosses off most."""
    once = twice = 0
    for tiles in crossed:
        once, twice = once | tiles, twice | once & tiles
    chosen = [index for index, tiles in enumerate(crossed) if tiles & ~twice]
    left = targets
    for index in chosen:
        left &= ~crossed[index]
    while left:
        gains = [(tiles & left).bit_count() for tiles in crossed]
        chosen.append(gains.index(max(gains)))
        left &= ~crossed[chosen[-1]]
    return without_spares(targets, crossed, chosen)
