"""The result of `simulate` in words and tables, for a terminal and for a notebook."""

from __future__ import annotations

from collections.abc import Sequence

from gotfive_solver._present.layout import Bar, Section
from gotfive_solver._present.variant_words import deck_name
from gotfive_solver._simulation.simulation import Simulation
from gotfive_solver._text.message import figure, percent, tr, tr_n

_BAR = 40
_MOST_BARS = 24


def simulation_title(result: Simulation) -> str:
    deck = deck_name(result.deck)
    return tr_n("{n} game on {deck}", "{n} games on {deck}", result.games, deck=deck)


def win_rates(result: Simulation) -> list[Section]:
    """Two tables with no title: the wins of each strategy, and the wins of each seat."""
    seats = range(1, len(result.strategies) + 1)
    by_strategy = _rates(result, tr("strategy"), _told_apart(result.strategies), result.wins)
    by_seat = _rates(result, tr("seat"), seats, result.seat_wins)
    if result.rules.equal_turns:
        shared = percent(result.shared, result.games, decimals=1)
        by_seat.remarks.append(tr("{share} of the wins are shared, and are split.", share=shared))
    return [by_strategy, by_seat]


def _told_apart(names: Sequence[str]) -> list[str]:
    return [
        f"{name} #{names[: index + 1].count(name)}" if names.count(name) > 1 else name
        for index, name in enumerate(names)
    ]


def _rates(
    result: Simulation, title: str, names: Sequence[object], wins: Sequence[float]
) -> Section:
    rows: list[list[object]] = [[title, tr("wins"), tr("rate"), tr("95% interval")]]
    for name, won in zip(names, wins, strict=True):
        low, high = (percent(end, decimals=1) for end in result.interval(won))
        rate = percent(won, result.games, decimals=1)
        count = figure(float(won), 1 if result.shared else 0)
        rows.append([name, count, rate, tr("{low} to {high}", low=low, high=high)])
    return Section("", rows, "<>>>", [])


def rounds_title(result: Simulation) -> str:
    mean, margin = figure(result.mean_rounds, 2), figure(result.rounds_margin, 2)
    return tr("Rounds: {mean} on average, give or take {margin}", mean=mean, margin=margin)


def rounds_histogram(result: Simulation) -> list[list[object]]:
    """A row for each length of game, or for each range of lengths if there are many."""
    shortest, longest = min(result.rounds), max(result.rounds)
    step = (longest - shortest) // _MOST_BARS + 1
    bins = {
        f"{start}-{start + step - 1}" if step > 1 else str(start): sum(
            result.rounds.get(length, 0) for length in range(start, start + step)
        )
        for start in range(shortest, longest + 1, step)
    }
    tallest = max(bins.values())
    return [[name, figure(n), Bar(n / tallest, _BAR)] for name, n in bins.items()]
