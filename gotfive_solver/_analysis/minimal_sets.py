"""Finding a few entries of the record that prove a conclusion, none of which can be left out.

An *entry* is an event, or a tile of the centre or of a rack, and is named by its JSON Pointer.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from gotfive_solver._engines.counter import count_fitting
from gotfive_solver._engines.crossing_off import rivals, without_spares
from gotfive_solver._engines.knowledge import Guessed, Knowledge, Visible
from gotfive_solver._rules.deck import Hand, TileSet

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


def few_entries(knowledge: Knowledge, enough: Enough, within: TileSet = -1) -> tuple[str, ...]:
    """A short set with nothing to spare, in the record's order; one entry where one will do.

    `enough` must ask whether any hand of the tiles `within` is left, or any but one.
    """
    if enough([]):
        return ()
    # Of entries that say the same, the first stands for all.
    ties = {tie.entry: (tie.question, tie.answer) for tie in knowledge.ties}
    saying: dict[object, str] = {}
    for entry, allowed in knowledge.allowed_by_entry.items():
        saying.setdefault((allowed, ties.get(entry)), entry)
    saying.pop((knowledge.rack.deck.everything, None), None)
    entries = list(saying.values())
    for entry in entries:
        if enough([entry]):
            return (entry,)
    guesses = wrong_guesses(knowledge, [], within)
    if len(guesses) == 1 and enough(guesses):
        return tuple(guesses)
    if guesses and enough(entries):
        guesses = []
    # An answer crosses off more than a tile does, so trying answers first gives shorter sets.
    answered = {fact.entry for fact in knowledge.facts if not isinstance(fact, Visible)}
    answers = [entry for entry in entries if entry in answered]
    tiles = [entry for entry in entries if entry not in answered]
    orders = ([*answers, *tiles], [*reversed(answers), *tiles])
    best = min((shrink(order, lambda kept: enough(kept + guesses)) for order in orders), key=len)
    chosen = {*best, *(wrong_guesses(knowledge, best, within) if guesses else ())}
    return tuple(entry for entry in knowledge.by_entry if entry in chosen)


def wrong_guesses(knowledge: Knowledge, beside: list[str], within: TileSet = -1) -> list[str]:
    """The entries of the wrong guesses that rule out a hand which the entries `beside` leave.

    Each rules out a different hand, so none is spare.
    """
    known = knowledge.only(beside)
    first: dict[Hand, str] = {}
    for fact in knowledge.facts:
        if isinstance(fact, Guessed) and not fact.correct and fact.hand in knowledge.wrong_hands:
            first.setdefault(fact.hand, fact.entry)
    return [entry for hand, entry in first.items() if known.admits(hand, within)]


def checklist(knowledge: Knowledge, hand: Hand) -> tuple[str, ...]:
    """The few entries that prove a solution: with the colour order, they leave only the hand."""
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
