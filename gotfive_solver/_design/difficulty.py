"""Grading a puzzle, from easy to fiendish, by the hardest pencil technique that it needs.

`_engines/techniques.py` describes the techniques.
"""

from __future__ import annotations

from itertools import islice
from typing import Literal, TypeAlias

from gotfive_solver._engines.counter import count
from gotfive_solver._engines.crossing_off import passes, squeezed
from gotfive_solver._engines.knowledge import Knowledge, allowed_by
from gotfive_solver._engines.techniques import Pencil
from gotfive_solver._errors import InvalidInput
from gotfive_solver._rules.deck import Hand, Rack, TileSet
from gotfive_solver._rules.questions import Count
from gotfive_solver._text.message import listed, quoted, tr
from gotfive_solver._text.words import bare

Difficulty: TypeAlias = Literal["easy", "medium", "hard", "tricky", "fiendish"]
BY_PASSES: tuple[Difficulty, ...] = ("easy", "medium", "hard")
"""The grades that crossing off and squeezing solve, by the passes that it takes: 0, 1, or more."""
WITH_COUNTS: tuple[Difficulty, ...] = ("tricky", "fiendish")
DIFFICULTIES = (*BY_PASSES, *WITH_COUNTS)
DIFFICULTY_NAMES = {
    "easy": tr("easy"),
    "medium": tr("medium"),
    "hard": tr("hard"),
    "tricky": tr("tricky"),
    "fiendish": tr("fiendish"),
}
# Options are read alike in every language, so French is known without its catalogue.
_FRENCH = dict(
    zip(("facile", "moyen", "difficile", "corse", "diabolique"), DIFFICULTIES, strict=True)
)
DIFFICULTY_MEANINGS = {
    "easy": tr("crossing off is enough"),
    "medium": tr("it needs squeezing, in one pass along the rack"),
    "hard": tr("it needs squeezing, in several passes"),
    "tricky": tr("it needs counting, or a kind of clue of your own"),
    "fiendish": tr("it needs supposing"),
}


def grade_by_passes(rack: Rack, allowed: TileSet) -> Difficulty:
    return BY_PASSES[len([*islice(passes(rack, allowed), len(BY_PASSES) - 1)])]


def difficulty_of(knowledge: Knowledge) -> Difficulty:
    """The grade of a puzzle. Exactly one hand must fit."""
    rack, allowed, ties = knowledge.rack, knowledge.allowed, knowledge.ties
    if squeezed(rack, allowed).bit_count() == len(rack.slots):
        return grade_by_passes(rack, allowed)
    counts = [tie for tie in ties if isinstance(tie.question, Count)]
    is_counted = Pencil(rack, counts).settled(allowed).bit_count() == len(rack.slots)
    needs_own_kind = len(counts) < len(ties) and count(rack, allowed, counts) > 1
    return "tricky" if is_counted or needs_own_kind else "fiendish"


def has_shortcut(knowledge: Knowledge, hand: Hand) -> bool:
    """Whether the solution is simply the lowest or the highest hand that fits.

    Answers that bind several slots, such as counts, are ignored.
    """
    rack, ties = knowledge.rack, set(knowledge.ties)
    return is_at_an_end(rack, allowed_by(rack, (f for f in knowledge.facts if f not in ties)), hand)


def is_at_an_end(rack: Rack, allowed: TileSet, hand: Hand) -> bool:
    left = squeezed(rack, allowed)
    ends = (rack.deck.lowest, rack.deck.highest)
    return any(hand == tuple(end(slot & left) for slot in rack.slots) for end in ends)


def grade_in_english(typed: str) -> str:
    """Any word that is not a French grade stays as it is."""
    return _FRENCH.get(bare(typed), typed)


def known_difficulty(name: object) -> Difficulty:
    if name in DIFFICULTIES:
        return name
    names = listed(DIFFICULTIES, either=True)
    raise InvalidInput(tr("unknown difficulty {name}; use {names}", name=quoted(name), names=names))
