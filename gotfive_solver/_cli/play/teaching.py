"""The lessons on counting and supposing, on a terminal."""

from __future__ import annotations

from contextlib import suppress

from gotfive_solver._cli import context
from gotfive_solver._cli.screen import Screen
from gotfive_solver._present.technique_lessons import TechniqueName, technique_lesson
from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.deck import BOXED

TOPICS: dict[str, TechniqueName] = {
    **dict.fromkeys(("counting", "count", "comptage", "compter"), "counting"),
    **dict.fromkeys(("supposing", "suppose", "supposition", "supposer"), "supposing"),
}
"""What may follow `help`."""


def show_lesson(screen: Screen, name: TechniqueName) -> None:
    lesson = technique_lesson(name)
    screen.heading(lesson.title)
    screen.say(lesson.idea)
    screen.say(lesson.setting)
    rows = [
        [colour_name(colour), *(f"{number} {'•' * BOXED.points[number]}" for number in row), ""][:3]
        for colour, row in zip(BOXED.colours, lesson.rows, strict=True)
    ]
    screen.table(rows, "<<<", headed=False)
    screen.say(screen.with_paint(BOXED, lesson.step))
    screen.line()


def teach_once(screen: Screen, name: TechniqueName) -> None:
    """Shows a lesson unless a file in the settings says that the user has seen it."""
    marker = context.settings_folder() / f"taught-{name}"
    with suppress(OSError):
        if marker.exists():
            return
        marker.parent.mkdir(parents=True, exist_ok=True)
        marker.touch()
    show_lesson(screen, name)
