"""Cutting a set of entries down to one with nothing to spare."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from gotfive_solver._engines.knowledge import Knowledge, Visible

Enough = Callable[[list[str]], bool]


def shrink(entries: Sequence[str], enough: Enough) -> list[str]:
    """Some of the entries that are enough, and none of which can be dropped; early ones first.

    All of them together must be enough. This is Junker's QuickXplain: it halves the list, so a
    long record costs few questions. It asks only yes or no, so every engine gives the same set.
    """

    def needed(kept: list[str], candidates: list[str], kept_grew: bool) -> list[str]:
        if kept_grew and enough(kept):
            return []
        if len(candidates) <= 1:
            return candidates
        early, late = candidates[: len(candidates) // 2], candidates[len(candidates) // 2 :]
        late = needed(kept + early, late, True)
        return needed(kept + late, early, bool(late)) + late

    return needed([], list(entries), True)


def few_entries(knowledge: Knowledge, enough: Enough) -> tuple[str, ...]:
    """A short set with nothing to spare, in the record's order; one entry where one will do."""
    entries = list(knowledge.by_entry)
    if enough([]):
        return ()
    for entry in entries:
        if enough([entry]):
            return (entry,)
    # An answer crosses off more than a tile does, so trying answers first gives shorter sets.
    answers = dict.fromkeys(f.entry for f in knowledge.facts if not isinstance(f, Visible))
    tiles = [entry for entry in entries if entry not in answers]
    orders = ([*answers, *tiles], [*reversed(answers), *tiles])
    best = min((set(shrink(order, enough)) for order in orders), key=len)
    return tuple(entry for entry in entries if entry in best)
