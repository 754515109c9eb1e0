"""Measures how high the right correction ranks among the repairs offered for a mistaken entry.

Each kind of mistake is tried equally often.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, islice
from random import Random

from benchmarks.games import table_game
from benchmarks.measure import Row
from gotfive_solver import Contradiction, possible
from gotfive_solver._editing.value_changes import Change, changed
from gotfive_solver._game.record import Clue
from gotfive_solver._game.view import View, first_events, view_of
from gotfive_solver._rules.questions import Points

SLIPS = 500


def _slips(view: View) -> dict[str, list[list[Change]]]:
    """Every slip that this record allows, by kind."""
    kinds: dict[str, list[list[Change]]] = {}
    mirrored = []

    def add(kind: str, *changes: Change) -> None:
        kinds.setdefault(kind, []).append(list(changes))

    for index, clue in enumerate(view.events):
        if not isinstance(clue, Clue) or clue.answer is None:
            continue
        at = f"/events/{index}"
        if clue.player != view.me:
            add("wrong player", Change(f"{at}/player", view.me))
            continue
        if not isinstance(clue.question, Points):
            key, value, values = "gap", clue.answer, range(6)
        else:
            key, value, values = "slot", clue.question.slot, range(1, 6)
            add("yes for no", Change(f"{at}/match", not clue.answer))
        for near in (n for n in (value - 1, value + 1) if n in values):
            add(f"next {key}", Change(f"{at}/{key}", near))
        mirrored.append(Change(f"{at}/{key}", values[0] + values[-1] - value))
        add("wrong end", mirrored[-1])
    at, colours = f"/players/{view.names.index(view.me)}/colours", view.rack.colours
    add("colours reversed", Change(at, colours[::-1]))
    add("rack mirrored", Change(at, colours[::-1]), *mirrored)
    for low in range(5):
        for high in range(low):
            order = list(colours)
            order[low], order[high] = order[high], order[low]
            add("colours swapped", Change(at, tuple(order)))
    return kinds


def _rank(truth: View, slipped: View, after: int) -> int | None:
    """The true correction's place among the repairs; 0 if it is missing; None with no clash."""
    truth, slipped = first_events(truth, after), first_events(slipped, after)
    try:
        possible(slipped, engine="count")
    except Contradiction as contradiction:
        mended = [changed(slipped, repair.changes) for repair in contradiction.repairs]
        return mended.index(truth) + 1 if truth in mended else 0
    return None


def _ranks() -> Iterator[tuple[int, int]]:
    """At the first event that clashes, as in `play`; and with the whole game recorded."""
    for seed in count():
        rng, game = Random(f"slip {seed}"), table_game(seed, 2 + seed % 3)
        truth = first_events(view_of(game, rng.choice(game.names)), len(game.events) - 1)
        kinds = _slips(truth)
        slipped = changed(truth, rng.choice(kinds[rng.choice(sorted(kinds))]))
        if (at_the_end := _rank(truth, slipped, len(truth.events))) is not None:
            ranks = (_rank(truth, slipped, after) for after in count())
            yield next(rank for rank in ranks if rank is not None), at_the_end


def rows() -> Iterator[Row]:
    moments = ("as soon as no hand fits", "at the game's end")
    for moment, ranks in zip(moments, zip(*islice(_ranks(), SLIPS), strict=True), strict=True):
        offered = sum(rank > 0 for rank in ranks)
        first, shown = (sum(0 < rank <= most for rank in ranks) / SLIPS for most in (1, 3))
        yield Row(f"on the list, {moment}", f"{offered} of {SLIPS}", "all", offered == SLIPS)
        yield Row(f"first, {moment}", f"{first:.0%}")
        yield Row(f"in the first three, {moment}", f"{shown:.0%}", "80%", shown >= 0.8)
