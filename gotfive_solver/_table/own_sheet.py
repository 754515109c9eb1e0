"""A player's own pencil marks, and how much help they want."""

from __future__ import annotations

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
