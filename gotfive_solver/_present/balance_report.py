"""The tables and plots of `balance`."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from gotfive_solver._present.layout import Section
from gotfive_solver._rules.clue_words import words_of
from gotfive_solver._rules.colour_names import colour_names
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._rules.rule_words import rules_to_dict
from gotfive_solver._simulation.measures import Results
from gotfive_solver._simulation.variants import typed_value
from gotfive_solver._text.message import figure, joined, labelled, percent, tr, tr_n

_SEATS = tr("Each seat's share of the wins")
_ROUNDS = tr("Rounds in a game")
_LEAD = tr("Changes of lead in a game")
_ABOUT_LEAD = tr("The leader has the fewest hands left after a round, or has won.")
_ABOUT_BITS = tr("One bit halves the hands that are left.")
_MOST_TICKS = 6


def deck_name(deck: Deck) -> str:
    if deck == BOXED:
        return tr("the boxed deck")
    colours = colour_names(deck.colours)
    return tr("a deck of {n} tiles ({colours})", n=len(deck.tiles), colours=colours)


def headline(variants: Sequence[Results], strategy: str) -> str:
    """With all that the variants have in common."""
    first = variants[0].variant
    common: list[object] = []
    if "players" not in first.settings:
        common.append(tr("{n} players", n=first.players))
    if len({results.variant.deck for results in variants}) == 1:
        common.append(deck_name(first.deck))
    common += [
        f"{key}={typed_value(value)}"
        for key, value in rules_to_dict(first.rules).items()
        if key not in first.settings
    ]
    games = tr_n(
        "{n} game of {strategy} for each variant, on the same deals",
        "{n} games of {strategy} for each variant, on the same deals",
        variants[0].games,
        strategy=strategy,
    )
    return labelled(games, joined(common, ", ")) if common else games


def balance_sections(variants: Sequence[Results], strategy: str) -> list[Section]:
    seats = range(max(results.variant.players for results in variants))
    kinds = _kind_names(variants)
    margin = max((high - low) / 2 for each in variants for low, high in each.seat_intervals)

    def section(
        title: str, heads: list[object], cells: Callable[[Results], list[object]], *remarks: str
    ) -> Section:
        rows = [[tr("variant"), *heads], *([each.name, *cells(each)] for each in variants)]
        return Section(title, rows, "<" + ">" * len(heads), list(remarks))

    def shares(results: Results) -> list[object]:
        empty = [""] * (len(seats) - len(results.seat_shares))
        return [*map(_share, results.seat_shares), *empty, figure(100 * results.seat_gap, 1)]

    def course(results: Results) -> list[object]:
        skill = "" if results.skill is None else _share(results.skill)
        rounds, lead_changes = figure(results.mean_rounds, 2), figure(results.lead_changes, 2)
        return [rounds, _share(results.shared_wins), lead_changes, skill]

    def clue(results: Results, kind: str) -> object:
        if (bits := results.clue_bits.get(kind)) is None:
            return percent(results.clue_shares[kind]) if kind in results.clue_shares else ""
        return joined([percent(results.clue_shares[kind]), " (", figure(bits, 2), ")"], "")

    return [
        section(
            _SEATS,
            [*(_seat(seat) for seat in seats), tr("best - worst")],
            shares,
            tr("Give or take {n} points. A shared win is split.", n=figure(100 * margin, 1)),
        ),
        section(
            tr("How a game goes"),
            [tr("rounds"), tr("shared wins"), tr("lead changes"), tr("skill")],
            course,
            _ABOUT_LEAD,
            _about_skill(strategy),
        ),
        section(
            tr("Each kind's share of the clues (and the bits that it tells)"),
            list(kinds.values()),
            lambda results: [clue(results, kind) for kind in kinds],
            _ABOUT_BITS,
        ),
    ]


def _kind_names(variants: Sequence[Results]) -> dict[str, str]:
    rules = (results.variant.rules.kinds_for(results.variant.deck) for results in variants)
    return {kind.kind: words_of(kind).name for kinds in rules for kind in kinds}


def _share(share: float) -> str:
    return percent(share, decimals=1)


def _seat(seat: int) -> str:
    return tr("seat {n}", n=seat + 1)


def _about_skill(strategy: str) -> str:
    return tr(
        "Skill is the share that one {strategy} player wins when all the others are casual.",
        strategy=strategy,
    )


class Bar(NamedTuple):
    value: float
    interval: tuple[float, float] | None = None
    series: int = 0


class Group(NamedTuple):
    name: str
    bars: list[Bar]
    even: float | None = None
    """Where a line marks an even share."""


class Plot(NamedTuple):
    title: str
    remark: str
    groups: list[Group]
    legend: Sequence[str] = ()
    is_share: bool = False

    @property
    def ticks(self) -> list[float]:
        """Round numbers from 0 to the end of the longest bar."""
        ends = (max([bar.value, *(bar.interval or ())]) for g in self.groups for bar in g.bars)
        top = max([0.05, *ends, *(group.even or 0 for group in self.groups)])
        unit = 10.0 ** math.floor(math.log10(top / _MOST_TICKS))
        step = next(unit * n for n in (1, 2, 5, 10) if unit * n * _MOST_TICKS >= top)
        return [round(step * n, 6) for n in range(math.ceil(round(top / step, 6)) + 1)]

    def label(self, value: float) -> str:
        return _share(value) if self.is_share else figure(value, 2)

    def tick_label(self, value: float) -> str:
        return percent(value) if self.is_share else figure(value, len(f"{value % 1:g}"[2:]))


def balance_plots(variants: Sequence[Results], strategy: str) -> Iterator[Plot]:
    kinds = _kind_names(variants)
    seats = [_seat(seat) for seat in range(max(each.variant.players for each in variants))]

    def groups(bars: Callable[[Results], list[Bar]], *, even: bool = False) -> list[Group]:
        return [Group(v.name, bars(v), 1 / v.variant.players if even else None) for v in variants]

    def around(mean: float, margin: float) -> list[Bar]:
        return [Bar(mean, (max(mean - margin, 0), mean + margin))]

    def by_kind(values: Mapping[str, float | None]) -> list[Bar]:
        found = ((series, values.get(kind)) for series, kind in enumerate(kinds))
        return [Bar(value, None, series) for series, value in found if value is not None]

    even = tr("The dashed line is an even share.")
    shares = groups(
        lambda v: list(map(Bar, v.seat_shares, v.seat_intervals, range(len(seats)))), even=True
    )
    yield Plot(_SEATS, even, shares, seats, is_share=True)
    yield Plot(_ROUNDS, "", groups(lambda v: around(v.mean_rounds, v.rounds_margin)))
    yield Plot(_LEAD, _ABOUT_LEAD, groups(lambda v: around(v.lead_changes, v.lead_changes_margin)))
    if variants[0].skill is not None:
        skill = groups(lambda v: [Bar(v.skill or 0, v.skill_interval)], even=True)
        remark = joined([_about_skill(strategy), even])
        yield Plot(tr("How much skill pays"), remark, skill, is_share=True)
    used, names = groups(lambda v: by_kind(v.clue_shares)), list(kinds.values())
    yield Plot(tr("Each kind's share of the clues"), "", used, names, is_share=True)
    told = groups(lambda v: by_kind(v.clue_bits))
    yield Plot(tr("The bits that a clue tells"), _ABOUT_BITS, told, names)
