"""One game on the page: the table's commands, as taps on screens that may be out of date."""

from __future__ import annotations

from dataclasses import replace

from gotfive_solver._editing.commands import Command, Cross, DrawColour, Enter, PlayOn
from gotfive_solver._editing.prompts import Replies
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.mentions import mentions_of
from gotfive_solver._game.record import Clue, Draw, Event, Guess, Seen, colour_order, tiles_shown
from gotfive_solver._game.state import GameState
from gotfive_solver._game.view import View
from gotfive_solver._page import actions
from gotfive_solver._page.actions import Action
from gotfive_solver._page.requests import MovedOn
from gotfive_solver._table.outcome import Outcome
from gotfive_solver._table.seats.seating import Device, Seating
from gotfive_solver._table.table import Table
from gotfive_solver._text.message import tr
from gotfive_solver._text.words import whole_number


class OpensPanel(Exception):
    """A tap that changes nothing, and opens a panel instead."""

    def __init__(self, panel: str) -> None:
        self.panel = panel


class ServedGame:
    """A game with one player on the page: alone at a real table, in practice, or at a puzzle."""

    def __init__(self, table: Table, seating: Seating) -> None:
        self.table, self.seating = table, seating
        self._run: tuple[Device | None, int] = (None, 0)
        """The device that made the latest steps, and the revision from which it did."""
        game = table.game
        has_colours = colour_order(game, game.player()) is not None
        seating.started = has_colours and bool(
            seating.started or seating.mode.is_dealt or game.events
        )

    @property
    def revision(self) -> str:
        return str(self.table.revision)

    @property
    def seats(self) -> tuple[str, ...]:
        return (self.table.game.me,)

    @property
    def is_over(self) -> bool:
        return self.seating.started and GameState.after(self.table.game).is_over

    @property
    def has_secrets(self) -> bool:
        """Whether the record holds something that a player may not see yet."""
        return self.table.game.player().tiles is not None and not self.is_over

    def seat_of(self, device: Device) -> str | None:
        """The computer needs no seat. All can see it, so it goes blank once a phone plays."""
        is_mine = device.seat or (device.is_owner and not self.seating.held)
        return self.table.game.me if is_mine else None

    def start(self) -> None:
        if not self.seating.started:
            self._check_ready()
            self.seating.started = True
            self.table.forget_history()

    def act(self, device: Device, seat: str, action: Action) -> Outcome:
        if action.name in actions.IN_PLAY and not self.seating.started:
            raise InvalidInput(tr("play has not started yet"))
        view, revision = self.table.view(seat), self.table.revision
        command = actions.command_of(action, view)
        if action.revision != self.revision and _is_made_already(command, view):
            return Outcome()
        if not self._is_up_to_date(device, action, command):
            raise MovedOn
        if action.name in ("draw", "cross") and "tile" in action:
            tile = action["tile"].integer()
            if mentions_of(view, tile):
                raise OpensPanel(f"{'key' if action.name == 'draw' else 'tile'}?tile={tile}")
        names = self.table.game.names
        outcome = self._do(command, seat, action)
        now = self.table.game.names
        for old, new in zip(set(names) - set(now), set(now) - set(names), strict=False):
            self.seating.rename(old, new)
        if self.table.revision != revision and self._run[0] is not device:
            self._run = device, revision
        return outcome if self._is_worth_saying(command) else replace(outcome, echo=())

    def _check_ready(self) -> None:
        game = self.table.game
        if colour_order(game, game.player()) is None:
            raise InvalidInput(tr("your colours are not entered yet"))

    def _do(self, command: Command, seat: str, action: Action) -> Outcome:
        return self.table.do(command, seat, Replies(action.replies))

    def _is_up_to_date(self, device: Device, action: Action, command: Command) -> bool:
        if action.revision == self.revision or action.name in (*actions.SET_UP, *actions.SETTINGS):
            return True
        if (event := new_event(command)) is None:
            return False
        # A guess is a race, and means the same whatever has been entered meanwhile. Other entries
        # may have waited in a queue, behind their sender's own.
        since = whole_number(action.revision)
        author, first = self._run
        return isinstance(event, Guess) or (
            author is device and since is not None and since >= first
        )

    def _is_worth_saying(self, command: Command) -> bool:
        """New turns and marks show on the screen. A puzzle's wrong guess doesn't."""
        if new_event(command) is not None:
            return not self.seating.mode.has_turns and not self.is_over
        return self.seating.started and not isinstance(command, Cross | DrawColour | PlayOn)


def new_event(command: Command) -> Event | None:
    """What a command adds to the end of the log."""
    return command.events[0] if isinstance(command, Enter) and command.before is None else None


def _is_made_already(command: Command, view: View) -> bool:
    """A double tap, or two people entering the same thing."""
    match new_event(command), view.events[-1:]:
        case (Draw(tile=tile), (Draw() | Seen() as last,)):
            return tiles_shown(last) == (tile,)
        case (Clue() as clue, (Clue() as last,)):
            return clue.question == last.question and clue.answer in (None, last.answer)
        case (Guess() as guess, (Guess() as last,)):
            return (guess.player, guess.tiles) == (last.player, last.tiles)
    return False
