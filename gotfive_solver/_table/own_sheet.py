"""A player's own pencil marks, and how much help they want."""

from __future__ import annotations

from collections.abc import Collection

from gotfive_solver._editing import edits
from gotfive_solver._editing.commands import Cross, SetHelp
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import HelpLevel
from gotfive_solver._text.message import joined, tr

HELP_NAMES: dict[HelpLevel, str] = {
    "everything": tr("everything"),
    "hints": tr("hints"),
    "none": tr("none"),
}


def with_sheet_changed(game: Game, command: Cross | SetHelp, seat: str) -> tuple[Game, str]:
    """The game, and what was done in words."""
    if isinstance(command, SetHelp):
        echo = tr("Help for {name}: {level}.", name=seat, level=HELP_NAMES[command.level])
        return edits.with_player(game, seat, help=command.level), echo
    marked, numbers = edits.with_marks(game, seat, command), joined(sorted(set(command.numbers)))
    if command.is_crossed:
        return marked, tr("Crossed off: {numbers}", numbers=numbers)
    return marked, tr("Put back: {numbers}", numbers=numbers)


class PencilHistory:
    """One player's marks to undo and redo, each with its place among the record's steps."""

    def __init__(self) -> None:
        self.done: list[tuple[int, Cross]] = []
        self.undone: list[tuple[int, Cross]] = []

    def note(self, place: int, marks: Cross, crossed_before: Collection[int]) -> None:
        if numbers := sorted(
            {n for n in marks.numbers if (n in crossed_before) != marks.is_crossed}
        ):
            self.done.append((place, Cross(tuple(numbers), marks.is_crossed)))
            self.undone.clear()

    def next(self, place: int, is_undo: bool) -> Cross | None:
        """The marks that an undo or a redo comes to, before any step of the record."""
        for at, marks in (self.done if is_undo else self.undone)[-1:]:
            if at >= place if is_undo else at <= place:
                return marks
        return None

    def retrace(self, is_undo: bool) -> Cross:
        """Returns what to do to the sheet."""
        source, target = (self.done, self.undone) if is_undo else (self.undone, self.done)
        target.append(source.pop())
        marks = target[-1][1]
        return Cross(marks.numbers, marks.is_crossed != is_undo)


def marks_label(marks: Cross) -> str:
    numbers = joined([marks.numbers[0], "…"] if marks.numbers[2:] else marks.numbers)
    if marks.is_crossed:
        return tr("cross {numbers}", numbers=numbers)
    return tr("uncross {numbers}", numbers=numbers)
