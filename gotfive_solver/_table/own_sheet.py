"""A player's own pencil marks, and how much help they want."""

from __future__ import annotations

from gotfive_solver._record import edits
from gotfive_solver._record.commands import Cross, SetHelp
from gotfive_solver._record.game import Game
from gotfive_solver._record.physical_checks import existing_tile
from gotfive_solver._record.record import HelpLevel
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
    numbers = sorted({existing_tile(game.deck, number) for number in command.numbers})
    crossed = set(game.player(seat).crossed)
    if command.is_crossed:
        crossed, echo = (
            crossed.union(numbers),
            tr("Crossed off: {numbers}", numbers=joined(numbers)),
        )
    else:
        crossed, echo = (
            crossed.difference(numbers),
            tr("Put back: {numbers}", numbers=joined(numbers)),
        )
    return edits.with_player(game, seat, crossed=tuple(sorted(crossed))), echo
