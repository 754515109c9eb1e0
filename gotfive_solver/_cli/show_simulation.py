"""The results of `simulate` and `balance`, on a terminal."""

from __future__ import annotations

from gotfive_solver._cli.screen import Screen
from gotfive_solver._present.balance import Balance
from gotfive_solver._present.simulation import (
    rounds_histogram,
    rounds_title,
    simulation_title,
    win_rates,
)
from gotfive_solver._rules.rule_words import describe_rules
from gotfive_solver._simulation.simulation import Simulation, expert_caveat
from gotfive_solver._text.message import labelled, tr


def show_simulation(screen: Screen, result: Simulation) -> None:
    screen.say(simulation_title(result), "bold")
    screen.bullets(describe_rules(result.rules))
    if caveat := expert_caveat(result.strategies, result.deck, result.rules):
        screen.say(caveat, "yellow")
    if not result.games:
        return
    for rates in win_rates(result):
        screen.line()
        screen.table(rates.rows, rates.align)
        for remark in rates.remarks:
            screen.say(remark, lead="  ")
    screen.heading(rounds_title(result))
    screen.table(rounds_histogram(result), ">><", headed=False)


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
