"""Testing which differences between variants of the game are real, and which may be chance.

Variants play the same deals, so they are compared deal by deal. The more comparisons there are, the
higher the bar for each (Bonferroni), so that a whole report is misled at most 1 time in 20.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import permutations
from statistics import NormalDist
from typing import NamedTuple

from gotfive_solver._engines.batch_counter import Floats
from gotfive_solver._simulation.measures import Results

FEWEST_GAMES = 50
"""With fewer, the normal approximation can't be trusted, and nothing is called real."""
_RISK = 0.05


class Difference(NamedTuple):
    """How one variant's figures differ from those of a baseline variant."""

    variant: Results
    baseline: Results
    real: dict[str, float]
    """The change in each figure that chance can't explain."""


class Comparison(NamedTuple):
    """The findings for one group of variants: which is fairest, and how the others differ."""

    fairest: Results
    """It has the smallest gap between its best seat and its worst."""
    as_fair: list[Results]
    """Those that these games can't tell from it."""
    is_uneven: bool
    """Whether even the fairest has seats that really differ."""
    differences: list[Difference]
    """How each later variant differs from the group's first."""


def compare(variants: Sequence[Results]) -> list[Comparison]:
    return list(map(judge_of(variants).comparison, groups_of(variants)))


def groups_of(variants: Sequence[Results]) -> list[list[Results]]:
    """Groups the variants by number of players, unless that number is all that is varied."""
    groups: dict[int, list[Results]] = {}
    for results in variants:
        groups.setdefault(results.variant.players * (len(results.settings) > 1), []).append(results)
    return list(groups.values())


def judge_of(variants: Sequence[Results]) -> Judge:
    # Any variant's pair of seats may be set against any variant of its group, or against even.
    claims = sum(
        len(group) * math.perm(results.variant.players, 2) + 2 * len(results.by_deal)
        for group in groups_of(variants)
        for results in group
    )
    return Judge(-NormalDist().inv_cdf(_RISK / claims))


class Judge(NamedTuple):
    """A significance test: it calls a difference real if the mean over the deals clears `bar`."""

    bar: float
    """In standard errors."""

    def comparison(self, group: list[Results]) -> Comparison:
        fairest, (first, *others) = min(group, key=lambda results: results.seat_gap), group
        return Comparison(
            fairest,
            [other for other in group if other is not fairest and not self.fairer(fairest, other)],
            self.is_above_zero(widest_gap(fairest)),
            [Difference(other, first, self.real_changes(other, first)) for other in others],
        )

    def real_changes(self, variant: Results, baseline: Results) -> dict[str, float]:
        real = {}
        if self.fairer(variant, baseline) or self.fairer(baseline, variant):
            real["seat_gap"] = variant.seat_gap - baseline.seat_gap
        for key, values in variant.by_deal.items():
            change = values - baseline.by_deal[key]
            if self.is_above_zero(change) or self.is_above_zero(-change):
                real[key] = float(change.mean())
        if variant.variant.players != baseline.variant.players:
            # More opponents lower any share.
            return {key: real[key] for key in real if key not in ("first_seat", "skill")}
        return real

    def fairer(self, one: Results, other: Results) -> bool:
        return all(map(self.is_above_zero, leads(one, other)))

    def is_above_zero(self, values: Floats) -> bool:
        if (games := len(values)) < FEWEST_GAMES:
            return False
        student = self.bar * (1 + (self.bar**2 + 1) / (4 * games))  # Student's t, to first order
        return bool(values.mean() > student * values.std(ddof=1) / math.sqrt(games))


def leads(one: Results, other: Results) -> list[Floats]:
    """Deal by deal, the widest gap of `other` minus the gap between each pair of seats of `one`.

    Every pair is tried, since these games can't show which gap of `one` is truly its widest.
    """
    widest = widest_gap(other)
    return [widest - (a - b) for a, b in permutations(one.wins, 2)]


def widest_gap(results: Results) -> Floats:
    """[deal]: the wins of the best seat, less those of the worst."""
    shares = results.wins.mean(1)
    gap: Floats = results.wins[shares.argmax()] - results.wins[shares.argmin()]
    return gap
