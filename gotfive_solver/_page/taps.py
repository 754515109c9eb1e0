"""Carrying out a player's taps on the current game, even if their screen was out of date."""

from __future__ import annotations

from dataclasses import replace

from gotfive_solver._editing.commands import (
    Command,
    DrawColour,
    Marking,
    PlayOn,
    Redo,
    Undo,
    new_event,
)
from gotfive_solver._editing.edits import seat_in
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._game.mentions import mentions_of
from gotfive_solver._game.record import Guess, Pass, colour_order, guesses_of
from gotfive_solver._game.view import View, first_events, redacted
from gotfive_solver._page import actions
from gotfive_solver._page.actions import Action
from gotfive_solver._page.held_entries import HeldEntries
from gotfive_solver._page.requests import MovedOn
from gotfive_solver._page.staleness import command_rests_on, is_same_entry, is_so_already
from gotfive_solver._table.seats.seating import Device, Seating
from gotfive_solver._table.table import Outcome, Table
from gotfive_solver._text.message import tr
from gotfive_solver._text.words import whole_number

_MOST_PAST = 200


class OpensPanel(Exception):
    """Raised to answer a tap with a panel, instead of a new screen."""

    def __init__(self, panel: str) -> None:
        self.panel = panel


class Taps:
    """Turns taps into commands for one `Table`. It drops repeated taps, and refuses stale ones.

    This class serves one player: solo at a real game, in practice, or at a puzzle.
    """

    def __init__(self, table: Table, seating: Seating) -> None:
        self.table, self.seating = table, seating
        self._run: tuple[Device | None, int] = (None, 0)
        """The device that made the latest steps, and the revision from which it did."""
        self.held = HeldEntries(table, seating)
        """Empty, except at a shared table."""
        game = table.game
        self._past = {self.revision: game}
        """The game at each recent revision, to know what a device was looking at."""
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
        return self.seating.started and self.table.is_closed

    @property
    def has_secrets(self) -> bool:
        """Whether the record holds something that a player may not see yet."""
        return self.table.game.player().tiles is not None and not self.is_over

    def seat_of(self, device: Device) -> str | None:
        """The player whose view a device gets, if any.

        The serving computer needs no seat. Everyone can see it, so it loses the view once a phone
        takes the seat.
        """
        is_mine = device.seat or (device.is_owner and not self.seating.held)
        return self.table.game.me if is_mine else None

    def view_at(self, revision: str, seat: str) -> View | None:
        if revision == self.revision:
            return self.table.view(seat)
        game = self._past.get(revision)
        return redacted(game, seat_in(game, self.table.game, seat)) if game else None

    def may_swap(self, one: str, other: str) -> bool:
        return True

    def settle(self) -> None:
        """Does whatever a change of the seats, or a step of the set-up, has made due."""

    def confirm_seat(self, seat: str, action: Action) -> None:
        """Asks whatever must be known before a device may claim a seat."""

    def start(self) -> None:
        if not self.seating.started:
            self._check_ready()
            self.seating.started = True
            self.table.forget_history()

    def act(self, device: Device, seat: str, action: Action) -> Outcome:
        if action.name in actions.IN_PLAY and not self.seating.started:
            raise InvalidInput(tr("play has not started yet"))
        view, revision = self.table.view(seat), self.table.revision
        try:
            command = actions.command_of(action, view)
        except InvalidInput as error:  # An old screen may name a player who has been renamed.
            raise error if action.revision == self.revision else MovedOn from None
        if action.revision != self.revision:
            then = self.view_at(action.revision, seat)
            if _is_made_already(action, command, then, view):
                return Outcome()
            if not self._still_holds(device, action, command, then, view):
                raise MovedOn
        if action.name in ("draw", "cross") and "tile" in action:
            tile = action["tile"].integer()
            if mentions_of(view, tile):
                if not self.seating.mode.has_turns:  # A panel would swallow the next quick tap.
                    return Outcome()
                raise OpensPanel(f"{'key' if action.name == 'draw' else 'tile'}?tile={tile}")
        before = self.table.game
        outcome = self._do(command, seat, action)
        self._note_revision()
        names, now = before.names, self.table.game.names
        for old, new in zip(set(names) - set(now), set(now) - set(names), strict=False):
            self.seating.rename(old, new)
        if self.table.revision != revision and self._run[0] is not device:
            self._run = device, revision
        return outcome if self._is_worth_saying(command, before) else replace(outcome, echo=())

    def _note_revision(self) -> None:
        self._past = dict([*self._past.items(), (self.revision, self.table.game)][-_MOST_PAST:])

    def _check_ready(self) -> None:
        game = self.table.game
        if colour_order(game, game.player()) is None:
            raise InvalidInput(tr("your colours are not entered yet"))

    def _do(self, command: Command, seat: str, action: Action) -> Outcome:
        # A pass is confirmed first, except an opponent's in a solo game, which can be undone.
        event = new_event(command)
        if isinstance(event, Pass) and (event.player == seat or self.seating.mode.is_shared):
            title = tr("No last guess from {name}?", name=event.player)
            line = tr("Without one, the win goes to those who have guessed right.")
            action.replies.confirm("pass", title, line, tr("No guess"))
        return self.table.do(command, seat, action.replies)

    def _still_holds(
        self, device: Device, action: Action, command: Command, then: View | None, now: View
    ) -> bool:
        """Whether a command from an out-of-date screen still means the same in the current game."""
        if action.name in actions.SETTINGS or is_so_already(command, now):
            return True
        if action.name in actions.SET_UP:
            rests_on = command_rests_on(command, now)
            return then is not None and command_rests_on(command, then) == rests_on
        if (event := new_event(command)) is None:
            return False
        # A guess is a race, so it holds unless that player has guessed meanwhile. Other entries
        # may have waited in a queue, behind their sender's own.
        if isinstance(event, Guess | Pass):
            return guesses_of(now, event.player) == (guesses_of(then, event.player) if then else [])
        since = whole_number(action.revision)
        author, first = self._run
        return author is device and since is not None and since >= first

    def _is_worth_saying(self, command: Command, before: Game) -> bool:
        """Whether to show a command's outcome in words. New turns and marks show on the screen."""
        if new_event(command) is not None:
            if self.seating.mode.has_turns:  # An entry may have come with a correction.
                return first_events(self.table.game, len(before.events)) != before
            return not self.is_over
        if isinstance(command, Undo | Redo):
            return self.seating.mode.has_turns
        return self.seating.started and not isinstance(command, Marking | DrawColour | PlayOn)


def _is_made_already(action: Action, command: Command, then: View | None, now: View) -> bool:
    if (sent := new_event(command)) is None:
        return False
    since = [e for e in now.events if e not in then.events] if then else now.events[-1:]
    return any(is_same_entry(sent, made, names_player=action.name != "draw") for made in since)
