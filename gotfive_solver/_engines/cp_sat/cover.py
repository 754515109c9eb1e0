"""Finding the fewest clues that leave only one hand, and proving with CP-SAT that no fewer do.

This is a set cover: each clue rules out some tiles or hands, and the chosen clues must rule out all
the wrong ones. Each set is an int, with a bit for each tile or hand.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from itertools import islice
from operator import or_

from ortools.sat.python import cp_model

from gotfive_solver._engines.counter import fitting_hands
from gotfive_solver._engines.cp_sat.solving import new_solver, solve
from gotfive_solver._engines.crossing_off import rivals, without_spares
from gotfive_solver._engines.knowledge import Answered, Knowledge, Visible
from gotfive_solver._engines.time_limit import OutOfTime, check_time, countdown, time_limit
from gotfive_solver._rules.deck import Hand, TileSet, ranks

_HANDS_ADDED = 200
_GREEDY_SECONDS = 1.0
"""Once the time for a proof is up, greedy choices get this long to finish a cover of hands."""


@dataclass(frozen=True)
class Cover:
    """The candidates that were chosen, and whether it is proved that no fewer would do."""

    chosen: tuple[int, ...]
    """Positions among the candidates, ascending."""
    proved: bool


def smallest_cover(
    targets: TileSet, crossed: Sequence[TileSet], groups: Sequence[int], seconds: float
) -> Cover:
    """The fewest candidates that cross off the targets, one at most from each group.

    On a tie the earliest wins. A greedy choice must be able to finish: it is what is left if
    time runs out.
    """
    best = Cover(tuple(_greedy(targets, crossed, groups)), proved=not targets)
    if targets:
        with suppress(OutOfTime), time_limit(seconds):
            for better in _improved(list(best.chosen), targets, crossed, groups):
                best = better
    return best


def _improved(
    best: list[int], targets: TileSet, crossed: Sequence[TileSet], groups: Sequence[int]
) -> Iterator[Cover]:
    """Yields covers, each at least as good as the last, so the search may be stopped anywhere."""
    model = cp_model.CpModel()
    used = _add_cover(model, targets, crossed, groups)

    def finishes(problem: cp_model.CpModel) -> bool:
        nonlocal best
        solver = new_solver()
        solver.parameters.linearization_level = 2
        outcome = solve(solver, problem)
        if outcome.found:
            found = [index for index, literal in used.items() if solver.value(literal)]
            best = min(best, found, key=lambda chosen: (len(chosen), chosen))
        return outcome.finished

    model.minimize(sum(used.values()))
    proved = finishes(model)
    yield Cover(tuple(best), proved)
    if not proved:
        return
    model.add(sum(used.values()) == len(best))
    for settled in range(len(best)):
        check_time()
        # Make the next choice as early as it can be, then hold it there.
        floor = best[settled - 1] if settled else -1
        trial = model.clone()
        nexts = {i: trial.new_bool_var("") for i in used if floor < i <= best[settled]}
        for index, literal in nexts.items():
            trial.add_implication(literal, used[index])
        trial.add_exactly_one(nexts.values())
        trial.minimize(sum(index * literal for index, literal in nexts.items()))
        if len(nexts) > 1 and not finishes(trial):
            return
        yield Cover(tuple(best), True)
        model.add(used[best[settled]] == 1)


def _add_cover(
    model: cp_model.CpModel, targets: TileSet, crossed: Sequence[TileSet], groups: Sequence[int]
) -> dict[int, cp_model.IntVar]:
    used: dict[int, cp_model.IntVar] = {}
    by_tile = defaultdict(list)
    by_group = defaultdict(list)
    alike: dict[TileSet, set[int]] = defaultdict(set)
    most_chosen = targets.bit_count()
    for index, (tiles, group) in enumerate(zip(crossed, groups, strict=True)):
        check_time()
        tiles &= targets
        # Of candidates that do the same, one more than other choices can block is enough.
        if not tiles or group in alike[tiles] or len(alike[tiles]) >= most_chosen:
            continue
        alike[tiles].add(group)
        used[index] = model.new_bool_var("")
        by_group[group].append(used[index])
        for rank in ranks(tiles):
            by_tile[rank].append(used[index])
    for literals in by_tile.values():
        check_time()
        model.add_bool_or(literals)
    for literals in by_group.values():
        model.add_at_most_one(literals)
    return used


def _greedy(targets: TileSet, crossed: Sequence[TileSet], groups: Sequence[int]) -> list[int]:
    chosen: list[int] = []
    left = targets
    while left:
        check_time()
        taken = {groups[index] for index in chosen}
        free = (index for index, group in enumerate(groups) if group not in taken)
        chosen.append(max(free, key=lambda index: (crossed[index] & left).bit_count()))
        left &= ~crossed[chosen[-1]]
    return sorted(without_spares(targets, crossed, chosen))


def fewest_clues(
    known: Knowledge, hand: Hand, clues: Sequence[Answered], groups: Sequence[int], seconds: float
) -> Cover:
    """The fewest true `clues` that leave one hand, one at most from each group.

    Where every clue has a mask, that is a cover of the hand's rivals. Otherwise it is a cover of
    the other hands themselves. Those are too many to list, so it starts with none of them, and adds
    those that each attempt leaves in. Each clue also shows its tile.
    """
    rack, deck = known.rack, known.rack.deck
    targets = rivals(rack, hand) & known.allowed
    crossed = [~clue.allowed(rack) | deck.only(clue.question.tile) for clue in clues]
    if not known.ties and all(clue.question.is_mask for clue in clues):
        return smallest_cover(targets, crossed, groups, seconds)

    for_proof = countdown(seconds)
    # If time runs out, a cover of the rivals still leaves one hand. So do all the clues together.
    has_cover = not targets & ~reduce(or_, crossed, 0)
    fallback = _greedy(targets, crossed, groups) if has_cover else range(len(clues))
    with suppress(OutOfTime), time_limit(for_proof() + _GREEDY_SECONDS):
        cover, others, ruled_out = Cover((), True), 0, [0] * len(clues)
        while left := _others_left(known, hand, [clues[index] for index in cover.chosen], targets):
            for index, clue in enumerate(clues):
                check_time()
                for place, other in enumerate(left, others):
                    if clue.question.tile in other or not clue.holds_for(deck, other):
                        ruled_out[index] |= 1 << place
            others += len(left)
            cover = smallest_cover((1 << others) - 1, ruled_out, groups, for_proof())
        return cover
    return Cover(tuple(fallback), False)


def _others_left(known: Knowledge, hand: Hand, clues: list[Answered], near: int) -> list[Hand]:
    """Some other hands that fit. Those made of rivals come first, as the hardest to exclude."""
    shown = (Visible("", clue.question.tile) for clue in clues)
    after = Knowledge(known.rack, (*known.facts, *clues, *shown))
    for within in (near | known.rack.deck.set_of(hand), -1):
        others = (other for other in fitting_hands(after, within) if other != hand)
        if found := list(islice(others, _HANDS_ADDED)):
            return found
    return []
