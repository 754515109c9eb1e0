"""The result of `check` in words, for a terminal and for a notebook."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator
from itertools import groupby
from typing import Any

from gotfive_solver._design.check import Check
from gotfive_solver._design.difficulty import (
    DIFFICULTIES,
    DIFFICULTY_MEANINGS,
    DIFFICULTY_NAMES,
    Difficulty,
)
from gotfive_solver._game.wording import describe_entry, describe_event, hands_left
from gotfive_solver._present.layout import Bar
from gotfive_solver._text.message import capitalised, figure, joined, labelled, tr, tr_n

_BAR = 12
_EFFORT_MEANING = tr("Effort: all the pencil work, so a hard puzzle with few clues can be quick.")
TRACE = tr("Hands left after each event (bars on a log scale)")
NEEDED = tr("Needed, with all the visible tiles")
REDUNDANT = tr("Redundant answers")
WITNESSES = tr("Two hands that it can't tell apart")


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


def legality_title(result: Check) -> str:
    return tr("Legality: {verdict}", verdict=legality_summary(result))


def completion_title(result: Check) -> str:
    fewest, some = tr("The fewest clues that would finish it"), tr("Clues that would finish it")
    return fewest if result.proved else some


def meanings(grades: Collection[Difficulty | None]) -> Iterator[str]:
    """A sentence that explains each of these grades, then one that explains effort."""
    for grade in (grade for grade in DIFFICULTIES if grade in grades):
        name = capitalised(DIFFICULTY_NAMES[grade])
        yield joined([labelled(name, DIFFICULTY_MEANINGS[grade]), "."], "")
    yield _EFFORT_MEANING


def solution_sentences(result: Check) -> Iterator[str]:
    if not result.solution:
        return
    yield tr("CP-SAT proves that only {hand} fits.", hand=joined(result.solution))
    if result.solved_after:
        yield tr("Event {n} solves it.", n=result.solved_after)
    else:
        yield tr("It is solved before any event.")
    if result.suppositions:
        yield tr_n(
            "Its walkthrough makes {n} supposition.",
            "Its walkthrough makes {n} suppositions.",
            result.suppositions,
        )
    yield (
        tr("A shortcut solves it: take each colour's lowest allowed number, or each one's highest.")
        if result.shortcut
        else tr("No shortcut: taking each colour's lowest allowed number, or its highest, fails.")
    )
    if result.spare_tiles:
        tiles = joined(result.spare_tiles)
        yield tr("Spare tiles, any one of which could be left out: {tiles}.", tiles=tiles)


def needed_clues(result: Check) -> list[str]:
    return [describe_entry(result.view, entry) for entry in result.needed or ()] or [tr("no clue")]


def trace_rows(result: Check) -> Iterator[list[object]]:
    """The hands left after each event. An event that changes nothing joins the row before it."""
    view, trace = result.view, result.trace
    for hands, run in groupby(range(len(trace)), key=trace.__getitem__):
        first, *rest = run
        yield [
            f"{first}-{rest[-1]}" if rest else first,
            figure(hands),
            Bar(math.log(2 * hands) / math.log(2 * trace[0]), _BAR),
            describe_event(view, view.events[first - 1]) if first else tr("the set-up"),
        ]


def step_effect(step: dict[str, Any]) -> str:
    """What one of a check's `steps` rules out."""
    gone = joined(step["ruled_out"]) or tr("no number")
    return tr("rules out {numbers}: {hands}", numbers=gone, hands=hands_left(step["hands"]))
