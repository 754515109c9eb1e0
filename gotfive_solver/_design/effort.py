"""Scoring a puzzle's *effort*: the pencil work that it takes, as a weighted count of its steps."""

from __future__ import annotations

import math
from functools import reduce
from itertools import chain, combinations, islice
from operator import or_

from gotfive_solver._analysis.minimal_sets import shrink
from gotfive_solver._analysis.pencil_steps import crossing_off, hardest_needed
from gotfive_solver._analysis.steps import InSight, Moved, Refuted, Squeezed, Step
from gotfive_solver._design.difficulty import Difficulty
from gotfive_solver._engines.counter import count_fitting, hands_of, list_hands
from gotfive_solver._engines.crossing_off import rivals, sweeps, without_spares
from gotfive_solver._engines.knowledge import Knowledge
from gotfive_solver._engines.techniques import Pencil, Supposition, Trial, ties_cited, unfolded
from gotfive_solver._rules.deck import TileSet

_PER_COLOUR_IN_SIGHT = 1
_PER_ANSWER = 2
_PER_SQUEEZE = 4
_PER_COUNTING = 6
_PER_SUPPOSITION = 10
_CHOICES_TRIED = 2**11

BANDS: dict[Difficulty, range] = {
    "easy": range(11, 18),
    "medium": range(19, 26),
    "hard": range(32, 41),
}
"""The range of effort that `generate` aims at for each grade, on the boxed deck."""


def effort_of(knowledge: Knowledge) -> int:
    """The work of the walkthrough that uses every answer of this knowledge."""
    return sum(map(_work, crossing_off(knowledge)))


def _work(step: Step) -> int:
    """Copying tiles is routine, an answer must be read, and a squeeze must first be spotted."""
    if isinstance(step, Squeezed):
        return _PER_SQUEEZE * len(step.squeezes)
    if isinstance(step, Refuted):
        return _PER_SUPPOSITION + sum(map(_work, step.steps))
    if isinstance(step, Moved):
        is_trial = isinstance(step.move, Trial)
        return _PER_COUNTING + is_trial * _PER_ANSWER * (len(ties_cited([step.move])) - 1)
    return _PER_COLOUR_IN_SIGHT if isinstance(step, InSight) else _PER_ANSWER


def shortest_answers(knowledge: Knowledge) -> tuple[str, ...]:
    """The entries whose answers give the walkthrough of least work. One hand must be left.

    An answer that isn't needed may still save squeezes. Every choice is tried of up to eleven
    answers that differ in effect; of more, the smallest choices and two greedy ones.
    """
    if knowledge.ties:
        return _shortest_with_ties(knowledge)
    rack, unseen = knowledge.rack, knowledge.unseen
    entries: dict[TileSet, str] = {}
    for fact in knowledge.answers:
        entries.setdefault(unseen & ~fact.allowed(rack), fact.entry)
    entries.pop(0, None)
    crossed = list(entries)
    targets = rivals(rack, next(hands_of(rack, knowledge.allowed))) & unseen
    everything = list(range(len(crossed)))
    best, least = everything, math.inf
    greedy = (
        without_spares(t, crossed, everything) for t in (targets, unseen & ~knowledge.allowed)
    )
    by_size = (c for size in range(len(crossed) + 1) for c in combinations(everything, size))
    for chosen in chain(greedy, islice(by_size, _CHOICES_TRIED)):
        work = _PER_ANSWER * len(chosen)
        if work < least and not targets & ~(gone := reduce(or_, (crossed[i] for i in chosen), 0)):
            work += _PER_SQUEEZE * sum(1 for _ in sweeps(rack, unseen & ~gone))
            if work < least:
                best, least = list(chosen), work
    return tuple(entries[crossed[index]] for index in best)


def _shortest_with_ties(knowledge: Knowledge) -> tuple[str, ...]:
    """Each choice costs a count, so only the whole and two with nothing to spare are tried.

    No choice may need a harder technique than the whole does.
    """
    others = ~knowledge.rack.deck.set_of(list_hands(knowledge, 1)[0])
    hardest = hardest_needed(knowledge, others)

    def solves(entries: list[str]) -> bool:
        kept = knowledge.with_answers_of(set(entries))
        return hardest_needed(kept, others) <= hardest and count_fitting(kept) == 1

    entries = [fact.entry for fact in knowledge.answers]
    choices = [shrink(entries, solves), shrink(entries[::-1], solves)[::-1], entries]
    distinct = dict.fromkeys(map(tuple, choices))
    return min(distinct, key=lambda kept: effort_of(knowledge.with_answers_of(kept)))


def suppositions_in(knowledge: Knowledge) -> int:
    """How many the walkthrough makes that uses every answer of this knowledge."""
    moves = Pencil(knowledge.rack, knowledge.ties).moves(knowledge.allowed)
    return sum(isinstance(move, Supposition) for move in unfolded(moves))
