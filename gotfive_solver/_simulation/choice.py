"""Choosing the fairest variant of the game among those of the wanted length.

The fairest has the smallest *gap* between the best and the worst seat's share of the wins. If the
games played can't settle the choice, this also estimates how many games would.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from statistics import NormalDist
from typing import NamedTuple

from gotfive_solver._simulation.comparison import (
    FEWEST_GAMES,
    Judge,
    groups_of,
    judge_of,
    leads,
    widest_gap,
)
from gotfive_solver._simulation.measures import Results
from gotfive_solver._text.message import tr
from gotfive_solver._text.words import wrong_value

LEEWAY = 0.5
"""How many rounds a variant may be from the length that is wanted."""
_MOST_ROUNDS = 1000
_SMALLEST_DIFFERENCE = 0.05
"""The least difference in gap to plan for. Without it, a near tie would need millions of games."""
# A gap is tested from both sides. If each passes 9 times in 10, both do at least 8 times in 10.
_POWER = NormalDist().inv_cdf(0.9)


def wanted_rounds(given: object, place: str) -> float | None:
    """A number, or one as it is typed in English or French."""
    if given is None:
        return None
    with suppress(ValueError):
        if 1 <= (rounds := float(str(given).replace(",", "."))) <= _MOST_ROUNDS:
            return rounds
    raise wrong_value(place, tr("a number from {low} to {high}", low=1, high=_MOST_ROUNDS), given)


class Need(NamedTuple):
    """How many games it would take to settle a choice."""

    games: int
    difference: float
    """What so many games should show, as a share of the wins."""


class Choice(NamedTuple):
    """The best variant in one group from `groups_of`, and how sure that choice is."""

    ranked: list[Results]
    """Those of the right length come first, and each part is in order of fairness."""
    fitting: list[Results]
    best: Results
    """The fairest of the right length. If there is none, the nearest in length."""
    rivals: list[Results]
    """Those of the right length that these games can't tell from the best."""
    is_uneven: bool
    need: Need | None


class Ranking:
    """Ranks variants: those of the wanted number of `rounds` first, and the fairest first."""

    def __init__(self, variants: Sequence[Results], rounds: float | None) -> None:
        self.rounds = rounds
        self.choices = [self._choice(group, judge_of(variants)) for group in groups_of(variants)]
        self.variants = [each for choice in self.choices for each in choice.ranked]
        self.chosen = min(filter(self.fits, variants), key=_gap, default=None)
        self.need = max((choice.need for choice in self.choices if choice.need), default=None)

    def number(self, results: Results) -> int:
        """Its row in the ranked table."""
        return self.variants.index(results) + 1

    def excess(self, results: Results) -> float:
        """By how many rounds it is too long."""
        return 0 if self.rounds is None else round(results.mean_rounds - self.rounds, 9)

    def fits(self, results: Results) -> bool:
        return abs(self.excess(results)) <= LEEWAY

    def is_chosen(self, results: Results) -> bool:
        return self.fits(results) and any(results is choice.best for choice in self.choices)

    def _choice(self, group: list[Results], judge: Judge) -> Choice:
        ranked = sorted(group, key=lambda each: (not self.fits(each), each.seat_gap))
        fitting = list(filter(self.fits, ranked))
        best = min(fitting, key=_gap) if fitting else min(ranked, key=lambda v: abs(self.excess(v)))
        rivals = [other for other in fitting[1:] if not judge.fairer(best, other)]
        is_uneven = judge.is_above_zero(widest_gap(best))
        is_open = rivals or (len(fitting) < 2 and not is_uneven)
        need = _need(best, rivals, judge) if is_open else None
        return Choice(ranked, fitting, best, rivals, is_uneven, need)


def _gap(results: Results) -> float:
    return float(results.seat_gap)


def _need(best: Results, rivals: list[Results], judge: Judge) -> Need:
    """The games needed to tell the best variant from its rivals or, if none, from even seats."""
    if best.games < FEWEST_GAMES:
        # Nothing measured can be trusted yet, so take each game to be a fair draw of lots.
        seen, spread = 0.0, math.sqrt((4 if rivals else 2) / best.variant.players)
    else:
        seen = min((other.seat_gap - best.seat_gap for other in rivals), default=best.seat_gap)
        tested = [lead for other in rivals for lead in leads(best, other)] or [widest_gap(best)]
        spread = max(float(values.std(ddof=1)) for values in tested)
    difference = max(round(seen, 2), _SMALLEST_DIFFERENCE)
    games = max(math.ceil(((judge.bar + _POWER) * spread / difference) ** 2), FEWEST_GAMES)
    step = 10 ** (len(str(games)) - 2)  # Two figures are all that an estimate is worth.
    return Need(math.ceil(games / step) * step, difference)
