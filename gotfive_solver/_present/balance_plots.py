"""The plots in the report of `balance`: fairness against a game's length, and bar charts."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from gotfive_solver._present.balance_report import (
    ABOUT_BITS,
    ABOUT_LEAD,
    SEATS,
    Report,
    about_skill,
    seat_name,
)
from gotfive_solver._simulation.choice import LEEWAY, Ranking
from gotfive_solver._simulation.measures import Results
from gotfive_solver._text.message import figure, joined, percent, tr

_MOST_TICKS = 6
_WIDTH, _HEIGHT = 400, 250
"""Of the scatter's frame, in the units of its drawing."""
_LABEL_PLACES = [(x * far, y * far) for far in (1, 1.8) for y in (0, -13, 13) for x in (15, -15)]


def _ticks(low: float, high: float) -> list[float]:
    """Round numbers for an axis, from `low` or below to `high` or above."""
    unit = 10.0 ** math.floor(math.log10((high - low) / _MOST_TICKS))
    step = next(unit * n for n in (1, 2, 5, 10) if unit * n * _MOST_TICKS >= high - low)
    first, last = math.floor(round(low / step, 6)), math.ceil(round(high / step, 6))
    return [round(step * n, 6) for n in range(first, last + 1)]


def _tick_label(value: float) -> str:
    return figure(value, len(f"{value % 1:g}"[2:]))


class Dot(NamedTuple):
    """One variant on the scatter plot, with the position of its label."""

    number: int
    at: tuple[float, float]
    label_at: tuple[float, float]
    is_chosen: bool
    has_shared_wins: bool


class Scatter(NamedTuple):
    """The scatter plot: a game's length across, and the gap between the seats' wins upwards."""

    dots: list[Dot]
    across: list[tuple[float, str]]
    """The place and the label of each tick."""
    up: list[tuple[float, str]]
    wanted: tuple[float, float] | None
    """The edges of the band of lengths that would do."""
    width: int = _WIDTH
    height: int = _HEIGHT


def scatter(ranking: Ranking) -> Scatter:
    variants, rounds = ranking.variants, ranking.rounds
    lengths = [each.mean_rounds for each in variants] + ([rounds] if rounds else [])
    across = _ticks(min(lengths) - LEEWAY, max(lengths) + LEEWAY)
    up = _ticks(0, max(5, *(105 * each.seat_gap for each in variants)))

    def x(length: float) -> float:
        return round(_WIDTH * (length - across[0]) / (across[-1] - across[0]), 1)

    def y(points: float) -> float:
        return round(_HEIGHT * (1 - points / up[-1]), 1)

    places = [(x(each.mean_rounds), y(100 * each.seat_gap)) for each in variants]
    taken, dots = list(places), []
    for each, at in zip(variants, places, strict=True):
        # Variants of one deck are about as long, so their labels would often cover each other.
        label_at = max(
            ((at[0] + dx, at[1] + dy) for dx, dy in _LABEL_PLACES),
            key=lambda place: min(14, *(round(math.dist(place, other)) for other in taken)),
        )
        taken.append(label_at)
        is_chosen = ranking.is_chosen(each)
        dots.append(Dot(ranking.number(each), at, label_at, is_chosen, each.shared_wins > 0))
    return Scatter(
        dots[::-1],  # The best are drawn last, on top.
        [(x(tick), _tick_label(tick)) for tick in across],
        [(y(tick), _tick_label(tick)) for tick in up],
        (x(rounds - LEEWAY), x(rounds + LEEWAY)) if rounds else None,
    )


class PlotBar(NamedTuple):
    """One bar, with its confidence interval if it has one. `series` is its place in the legend."""

    value: float
    interval: tuple[float, float] | None = None
    series: int = 0


class Group(NamedTuple):
    """The bars of one variant."""

    name: str
    bars: list[PlotBar]
    even: float | None = None
    """Where a line marks an even share."""


class Plot(NamedTuple):
    """A bar chart, with a group of bars for each variant. `is_share` means percentages."""

    title: str
    remark: str
    groups: list[Group]
    legend: Sequence[str] = ()
    is_share: bool = False

    @property
    def ticks(self) -> list[float]:
        """Round numbers from 0 to the end of the longest bar."""
        ends = (max([bar.value, *(bar.interval or ())]) for g in self.groups for bar in g.bars)
        return _ticks(0, max([0.05, *ends, *(group.even or 0 for group in self.groups)]))

    def label(self, value: float) -> str:
        return percent(value, decimals=1) if self.is_share else figure(value, 2)

    def tick_label(self, value: float) -> str:
        return percent(value) if self.is_share else _tick_label(value)


def bar_plots(report: Report) -> Iterator[Plot]:
    variants, kinds = report.ranking.variants, report.kind_names()
    seats = [seat_name(seat) for seat in range(max(each.variant.players for each in variants))]

    def groups(bars: Callable[[Results], list[PlotBar]], *, even: bool = False) -> list[Group]:
        return [
            Group(report.label(v), bars(v), 1 / v.variant.players if even else None)
            for v in variants
        ]

    def around(mean: float, margin: float) -> list[PlotBar]:
        return [PlotBar(mean, (max(mean - margin, 0), mean + margin))]

    def by_kind(values: Mapping[str, float | None]) -> list[PlotBar]:
        found = ((series, values.get(kind)) for series, kind in enumerate(kinds))
        return [PlotBar(value, None, series) for series, value in found if value is not None]

    even = tr("The dashed line is an even share.")
    shares = groups(
        lambda v: list(map(PlotBar, v.seat_shares, v.seat_intervals, range(len(seats)))), even=True
    )
    yield Plot(SEATS, even, shares, seats, is_share=True)
    yield Plot(tr("Rounds in a game"), "", groups(lambda v: around(v.mean_rounds, v.rounds_margin)))
    changes = groups(lambda v: around(v.lead_changes, v.lead_changes_margin))
    yield Plot(tr("Changes of lead in a game"), ABOUT_LEAD, changes)
    if report.has_skill:
        skill = groups(lambda v: [PlotBar(v.skill or 0, v.skill_interval)], even=True)
        remark = joined([about_skill(report.strategy), even])
        yield Plot(tr("How much skill pays"), remark, skill, is_share=True)
    used, names = groups(lambda v: by_kind(v.clue_shares)), list(kinds.values())
    yield Plot(tr("Each kind's share of the clues"), "", used, names, is_share=True)
    told = groups(lambda v: by_kind(v.clue_bits))
    yield Plot(tr("The bits that a clue tells"), ABOUT_BITS, told, names)
