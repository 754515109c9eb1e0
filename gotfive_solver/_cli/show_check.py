"""Printing the result of `check`: whether the clues leave one hand, and which are needed."""

from __future__ import annotations

import json
import math
from collections.abc import Collection
from itertools import groupby

from gotfive_solver._cli.screen import Screen
from gotfive_solver._cli.show_sheet import painted_hand
from gotfive_solver._design.any_hand import AnyHand
from gotfive_solver._design.check import Check, is_clue_sequence
from gotfive_solver._design.difficulty import (
    DIFFICULTIES,
    DIFFICULTY_MEANINGS,
    DIFFICULTY_NAMES,
    WITH_COUNTS,
    Difficulty,
)
from gotfive_solver._game.view import View
from gotfive_solver._game.wording import describe_entry, describe_event, hands_left
from gotfive_solver._present.explanations import Walkthrough
from gotfive_solver._rules.rule_words import describe_rules
from gotfive_solver._text.message import capitalised, figure, joined, labelled, percent, tr, tr_n

_BAR = 12
_EFFORT_MEANING = tr("Effort: all the pencil work, so a hard puzzle with few clues can be quick.")


def show_meanings(screen: Screen, grades: Collection[Difficulty | None]) -> None:
    for grade in (grade for grade in DIFFICULTIES if grade in grades):
        name = capitalised(DIFFICULTY_NAMES[grade])
        screen.say(joined([labelled(name, DIFFICULTY_MEANINGS[grade]), "."], ""), "dim")
    screen.say(_EFFORT_MEANING, "dim")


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


def check_summary(result: Check) -> str:
    if result.difficulty is None:
        return tr("not solvable, {hands}", hands=hands_left(result.hands))
    return tr_n(
        "solvable, {grade}, effort {effort}, {n} clue needed",
        "solvable, {grade}, effort {effort}, {n} clues needed",
        len(result.needed or ()),
        grade=DIFFICULTY_NAMES[result.difficulty],
        effort=result.effort,
    )


def legality_summary(result: Check) -> str:
    if result.legal:
        return tr("a legal game")
    return tr_n("{n} rule broken", "{n} rules broken", len(result.violations))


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
        _show_trace(screen, view, result.trace)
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
        screen.heading(tr("Legality: {verdict}", verdict=legality_summary(result)))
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
    screen.say(tr("CP-SAT proves that only {hand} fits.", hand=joined(result.solution)))
    screen.say(
        tr("Event {n} solves it.", n=result.solved_after)
        if result.solved_after
        else tr("It is solved before any event.")
    )
    if result.suppositions:
        screen.say(
            tr_n(
                "Its walkthrough makes {n} supposition.",
                "Its walkthrough makes {n} suppositions.",
                result.suppositions,
            )
        )
    screen.say(
        tr("A shortcut solves it: take each colour's lowest allowed number, or each one's highest.")
        if result.shortcut
        else tr("No shortcut: taking each colour's lowest allowed number, or its highest, fails.")
    )
    if result.spare_tiles:
        tiles = joined(result.spare_tiles)
        screen.say(tr("Spare tiles, any one of which could be left out: {tiles}.", tiles=tiles))
    show_meanings(screen, [result.difficulty])


def _show_trace(screen: Screen, view: View, trace: tuple[int, ...]) -> None:
    """Events that change nothing share the row of the last one that did."""
    screen.say(tr("Hands left after each event (bars on a log scale)"), "bold")
    rows = []
    for hands, run in groupby(range(len(trace)), key=trace.__getitem__):
        first, *rest = run
        rows.append(
            [
                f"{first}-{rest[-1]}" if rest else first,
                figure(hands),
                screen.bar(math.log(2 * hands) / math.log(2 * trace[0]), _BAR),
                describe_event(view, view.events[first - 1]) if first else tr("the set-up"),
            ]
        )
    screen.table(rows, ">><<", headed=False)


def show_steps(screen: Screen, view: View, result: Check) -> None:
    screen.say(labelled(tr("the set-up"), hands_left(result.trace[0])))
    for number, step in enumerate(result.steps or (), 1):
        gone = joined(step["ruled_out"]) or tr("no number")
        screen.say(describe_event(view, view.events[number - 1]), lead=f"{number:>3}. ")
        effect = tr("rules out {numbers}: {hands}", numbers=gone, hands=hands_left(step["hands"]))
        screen.say(screen.styled(effect, "cyan"), lead="     ")


def _show_clues(screen: Screen, view: View, result: Check) -> None:
    screen.heading(tr("Needed, with all the visible tiles"))
    screen.bullets(
        [describe_entry(view, entry) for entry in result.needed or ()] or [tr("no clue")]
    )
    if result.redundant:
        screen.heading(tr("Redundant answers"))
        screen.bullets(describe_entry(view, entry) for entry in result.redundant)
        screen.say(
            tr(
                "Deleting one of these also hides its tile, which usually breaks the puzzle. "
                "--minimise drops the answers and keeps the tiles in sight."
            )
        )


def _show_gap(screen: Screen, view: View, result: Check) -> None:
    screen.heading(tr("Two hands that it can't tell apart"))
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
    fewest, some = tr("The fewest clues that would finish it"), tr("Clues that would finish it")
    screen.heading(fewest if result.proved else some)
    for event in result.completion:
        screen.line("  ", json.dumps(event, ensure_ascii=False))
    screen.say(tr("--complete prints the file with these added."))
