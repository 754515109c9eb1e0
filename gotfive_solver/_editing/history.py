"""Undo and redo, for games in progress and for transcript files.

Each step keeps the whole game as it was, so no command needs an inverse.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias

from gotfive_solver._editing import edits
from gotfive_solver._editing.commands import Cross, GameChange, Marking, RecordChange
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._text.message import tr

Snapshot: TypeAlias = Callable[[], Game]
"""Makes a game only when it is wanted. Raises `InvalidInput` if what was stored is damaged."""


class UndoStep(NamedTuple):
    """One command that can be undone or redone."""

    other: Snapshot
    """The game before a step that is done, or after one that is undone."""
    marker: str | None = None
    """Who made it, if it is a pencil mark. Nobody else can undo that."""
    sheet: str | None = None
    """Whose sheet that mark is on."""


class Retrace(NamedTuple):
    """An undo or a redo that is ready to be made: its step, and the game that it would leave."""

    step: UndoStep
    game: Game
    is_undo: bool
    is_known: bool = True
    """If not, no step is on record, and the undo takes back the last event."""


@dataclass
class History:
    """The steps that can be undone, and those that can be redone. Each list ends with the next."""

    done: list[UndoStep] = field(default_factory=list)
    undone: list[UndoStep] = field(default_factory=list)
    has_lost_steps: bool = False
    """Whether there were steps before the first, which are no longer known."""

    def copy(self) -> History:
        return replace(self, done=[*self.done], undone=[*self.undone])

    def note(self, command: GameChange, before: Snapshot, seat: str) -> None:
        """Records a command as a step, and drops the redo steps that it makes out of date.

        A pencil mark drops only its maker's undone marks, since no other player can see it.
        """
        if isinstance(command, Marking):
            sheet = command.player if isinstance(command, Cross) else None
            self.done.append(UndoStep(before, seat, sheet or seat))
            self.undone = [step for step in self.undone if step.marker != seat]
        elif isinstance(command, RecordChange):
            self.done.append(UndoStep(before))
            self.undone = [step for step in self.undone if step.marker not in (None, seat)]

    def next(self, game: Game, seat: str, *, is_undo: bool) -> Retrace:
        steps = reversed(self.done if is_undo else self.undone)
        if step := next((step for step in steps if step.marker in (None, seat)), None):
            with suppress(InvalidInput):
                return Retrace(step, _across(step, game), is_undo)
        if not is_undo:
            raise InvalidInput(tr("there is nothing to redo"))
        if not game.events:
            raise InvalidInput(tr("there is nothing to undo"))
        shorter = replace(game, events=game.events[:-1])
        return Retrace(UndoStep(lambda: shorter), shorter, is_undo, is_known=False)

    def retrace(self, move: Retrace, game: Game) -> None:
        source, target = (self.done, self.undone) if move.is_undo else (self.undone, self.done)
        if move.is_known:
            source.remove(move.step)
        target.append(move.step._replace(other=lambda: game))


def _across(step: UndoStep, game: Game) -> Game:
    if step.sheet is None:
        return with_settings_of(game, step.other())
    return edits.with_sheet_of(step.other().player(step.sheet), game, step.sheet)


def with_settings_of(source: Game, game: Game) -> Game:
    """`game` with the pencil marks and the settings of `source`, which undo must leave alone."""
    for player in source.players:
        name = edits.seat_in(game, source, player.name)
        game = edits.with_player(edits.with_sheet_of(player, game, name), name, help=player.help)
    return replace(game, entries=source.entries, note=source.note)
