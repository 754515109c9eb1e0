"""The results of `simulate` and `balance`, on a terminal."""

from __future__ import annotations

from collections.abc import Sequence

from gotfive_solver._cli.screen import Screen
from gotfive_solver._present.balance import Balance
from gotfive_solver._present.variant_words import deck_name
from gotfive_solver._rules.rule_words import describe_rules
from gotfive_solver._simulation.simulation import Simulation, expert_caveat
from gotfive_solver._text.message import figure, labelled, percent, tr, tr_n

_BAR = 40
_MOST_BARS = 24


def show_simulation(screen: Screen, result: Simulation) -> None:
    deck = deck_name(result.deck)
    screen.say(tr_n("{n} game on {deck}", "{n} games on {deck}", result.games, deck=deck), "bold")
    screen.bullets(describe_rules(result.rules))
    if caveat := expert_caveat(result.strategies, result.deck, result.rules):
        screen.say(caveat, "yellow")
    if not result.games:
        return
    seats = range(1, len(result.strategies) + 1)
    _show_rates(screen, result, tr("strategy"), _told_apart(result.strategies), result.wins)
    _show_rates(screen, result, tr("seat"), seats, result.seat_wins)
    if result.rules.equal_turns:
        shared = percent(result.shared, result.games, decimals=1)
        screen.say(tr("{share} of the wins are shared, and are split.", share=shared), lead="  ")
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


def _told_apart(names: Sequence[str]) -> list[str]:
    return [
        f"{name} #{names[: index + 1].count(name)}" if names.count(name) > 1 else name
        for index, name in enumerate(names)
    ]


def _show_rates(
    screen: Screen, result: Simulation, title: str, names: Sequence[object], wins: Sequence[float]
) -> None:
    rows: list[list[object]] = [[title, tr("wins"), tr("rate"), tr("95% interval")]]
    for name, won in zip(names, wins, strict=True):
        low, high = (percent(end, decimals=1) for end in result.interval(won))
        rate = percent(won, result.games, decimals=1)
        rows.append(
            [
                name,
                figure(float(won), 1 if result.shared else 0),
                rate,
                tr("{low} to {high}", low=low, high=high),
            ]
        )
    screen.line()
    screen.table(rows, "<>>>")


def show_balance(screen: Screen, result: Balance, command: str) -> None:
    if not result.games:
        return
    report = result.report(command)
    if result.title:
        screen.say(result.title, "bold")
    for place, finding in enumerate(report.findings):
        if place or result.title:
            screen.line()
        screen.say(finding.answer, "bold green")
        screen.bullets(finding.reasons)
    for caution in report.cautions:
        screen.line()
        screen.say(caution, "yellow")
    screen.sections([report.ranked(), *report.details()])
    screen.heading(tr("How this was measured"))
    screen.bullets(labelled(*fact) for fact in report.facts())
    screen.heading(tr("To repeat it"))
    screen.line("  ", command)  # On one line, to be copied.
