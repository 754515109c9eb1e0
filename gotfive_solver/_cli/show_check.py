"""Printing the result of `check`: whether the clues leave one hand, and which are needed."""

from __future__ import annotations

from collections.abc import Collection

from gotfive_solver._cli.screen import Screen
from gotfive_solver._cli.show_sheet import painted_hand
from gotfive_solver._design.any_hand import AnyHand
from gotfive_solver._design.check import Check, is_clue_sequence
from gotfive_solver._design.difficulty import (
    WITH_COUNTS,
    Difficulty,
)
from gotfive_solver._game.view import View
from gotfive_solver._game.wording import describe_entry, describe_event, hands_left
from gotfive_solver._present.check import (
    NEEDED,
    REDUNDANT,
    TRACE,
    WITNESSES,
    check_summary,
    completion_title,
    legality_summary,
    legality_title,
    meanings,
    needed_clues,
    solution_sentences,
    step_effect,
    trace_rows,
)
from gotfive_solver._present.explanations import Walkthrough
from gotfive_solver._rules.rule_words import describe_rules
from gotfive_solver._text.message import figure, joined, labelled, percent, tr, tr_n


def show_meanings(screen: Screen, grades: Collection[Difficulty | None]) -> None:
    for sentence in meanings(grades):
        screen.say(sentence, "dim")


def design_remarks(result: Check) -> list[str]:
    """Short remarks for a row of results.

    The shortcut is named only for the grades that need counts, since it solves any puzzle that has
    only the boxed clues.
    """
    remarks: list[str] = []
    if result.suppositions:
        remarks.append(tr_n("{n} supposition", "{n} suppositions", result.suppositions))
    if result.shortcut and result.difficulty in WITH_COUNTS:
        remarks.append(tr("the shortcut solves it"))
    if result.spare_tiles:
        remarks.append(tr_n("{n} spare tile", "{n} spare tiles", len(result.spare_tiles)))
    return remarks


def any_hand_summary(result: AnyHand) -> str:
    if result.solved == result.hands:
        return tr("these questions solve every hand that fits ({n})", n=figure(result.hands))
    return tr(
        "these questions solve {solved} of {hands} hands ({share}); "
        "at worst they leave {worst} alike",
        solved=figure(result.solved),
        hands=figure(result.hands),
        share=percent(result.solved, result.hands),
        worst=figure(result.worst),
    )


def show_any_hand(screen: Screen, result: AnyHand) -> None:
    screen.say(labelled(result.player, any_hand_summary(result)), "bold")


def show_check(
    screen: Screen,
    view: View,
    result: Check,
    steps: Walkthrough | None,
    *,
    seconds: float,
    is_strict: bool,
) -> None:
    """Prints the whole report. The verdict comes first for a played game, and last for a puzzle."""
    for sentence in describe_rules(view.rules):
        screen.say(sentence, "dim")
    if not is_clue_sequence(view):
        _show_headline(screen, result)
        _show_solution(screen, result)
        screen.line()
    if result.steps is None:
        screen.say(TRACE, "bold")
        screen.table(list(trace_rows(result)), ">><<", headed=False)
    else:
        show_steps(screen, view, result)
    if result.solvable:
        _show_clues(screen, view, result)
    else:
        _show_gap(screen, view, result)
    if not result.proved:
        screen.say(
            tr("{n} s were not enough to prove that no fewer clues would do.", n=figure(seconds)),
            "yellow",
        )
    if is_strict or not is_clue_sequence(view):
        screen.heading(legality_title(result))
        screen.bullets(violation.message for violation in result.violations)
    if steps:
        screen.heading(tr("How {name} gets there", name=steps.player))
        screen.numbered(steps.steps)
    if is_clue_sequence(view):
        screen.line()
        _show_solution(screen, result)
        _show_headline(screen, result, is_strict and not result.legal)


def _show_headline(screen: Screen, result: Check, breaks_rules: bool = False) -> None:
    verdict = joined([check_summary(result), *[legality_summary(result)] * breaks_rules], "; ")
    style = "bold green" if result.solvable and not breaks_rules else "bold red"
    screen.say(labelled(result.player, verdict), style)


def _show_solution(screen: Screen, result: Check) -> None:
    if not result.solution:
        return
    for sentence in solution_sentences(result):
        screen.say(sentence)
    show_meanings(screen, [result.difficulty])


def show_steps(screen: Screen, view: View, result: Check) -> None:
    screen.say(labelled(tr("the set-up"), hands_left(result.trace[0])))
    for number, step in enumerate(result.steps or (), 1):
        screen.say(describe_event(view, view.events[number - 1]), lead=f"{number:>3}. ")
        screen.say(screen.styled(step_effect(step), "cyan"), lead="     ")


def _show_clues(screen: Screen, view: View, result: Check) -> None:
    screen.heading(NEEDED)
    screen.bullets(needed_clues(result))
    if result.redundant:
        screen.heading(REDUNDANT)
        screen.bullets(describe_entry(view, entry) for entry in result.redundant)
        screen.say(
            tr(
                "Deleting one of these also hides its tile, which usually breaks the puzzle. "
                "--minimise drops the answers and keeps the tiles in sight."
            )
        )


def _show_gap(screen: Screen, view: View, result: Check) -> None:
    screen.heading(WITNESSES)
    for hand in result.witnesses or ():
        screen.say(painted_hand(screen, view.deck, hand), lead="  ")
    if result.completion is None:
        screen.say(
            tr(
                "With {name}'s tiles, in the file or in --tiles, it would be finished for you.",
                name=view.me,
            )
        )
        return
    screen.heading(completion_title(result))
    screen.bullets(describe_event(view, clue) for clue in result.added_clues)
    screen.say(tr("--complete prints the file with these added."))
