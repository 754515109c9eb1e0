"""A simulation's results, on a terminal."""

from __future__ import annotations

from collections.abc import Sequence

from gotfive_solver._cli.screen import Screen
from gotfive_solver._rules.colour_names import colour_names
from gotfive_solver._rules.deck import BOXED
from gotfive_solver._simulation.simulation import Simulation
from gotfive_solver._text.message import figure, percent, tr, tr_n

_BAR = 40
_MOST_BARS = 24


def show_simulation(screen: Screen, result: Simulation) -> None:
    deck = tr("the boxed deck")
    if result.deck != BOXED:
        colours = colour_names(result.deck.colours)
        deck = tr("a deck of {n} tiles ({colours})", n=len(result.deck.tiles), colours=colours)
    screen.say(tr_n("{n} game on {deck}", "{n} games on {deck}", result.games, deck=deck), "bold")
    if not result.games:
        return
    seats = range(1, len(result.strategies) + 1)
    _show_rates(screen, result, tr("strategy"), result.strategies, result.wins)
    _show_rates(screen, result, tr("seat"), seats, result.seat_wins)
    mean, margin = figure(result.mean_rounds, 2), figure(result.rounds_margin, 2)
    screen.heading(tr("Rounds: {mean} on average, give or take {margin}", mean=mean, margin=margin))
    shortest, longest = min(result.rounds), max(result.rounds)
    step = (longest - shortest) // _MOST_BARS + 1
    bins = {
        f"{start}-{start + step - 1}" if step > 1 else str(start): sum(
            result.rounds.get(length, 0) for length in range(start, start + step)
        )
        for start in range(shortest, longest + 1, step)
    }
    tallest = max(bins.values())
    rows = [[name, figure(n), screen.bar(n / tallest, _BAR)] for name, n in bins.items()]
    screen.table(rows, ">><", headed=False)


def _show_rates(
    screen: Screen, result: Simulation, title: str, names: Sequence[object], wins: Sequence[int]
) -> None:
    rows: list[list[object]] = [[title, tr("wins"), tr("rate"), tr("95% interval")]]
    for name, won in zip(names, wins, strict=True):
        low, high = (percent(end, decimals=1) for end in result.interval(won))
        rate = percent(won, result.games, decimals=1)
        rows.append([name, figure(won), rate, tr("{low} to {high}", low=low, high=high)])
    screen.line()
    screen.table(rows, "<>>>")
