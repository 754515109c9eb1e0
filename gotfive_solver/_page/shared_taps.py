"""A game with a device for each player: the racks' two readings, and what all must hear of."""

from __future__ import annotations

import math
import time

from gotfive_solver._editing.commands import (
    Command,
    Edit,
    Enter,
    Retile,
    SetCentre,
    SetRack,
    SwapRacks,
    Undo,
)
from gotfive_solver._editing.corrections import NamesHiddenTile
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Guess, Pass
from gotfive_solver._page.actions import Action
from gotfive_solver._page.requests import MovedOn
from gotfive_solver._page.taps import Taps, new_event
from gotfive_solver._table.seats import racks
from gotfive_solver._table.seats.seating import Device, Seating
from gotfive_solver._table.shared import ANSWERS_ANEW
from gotfive_solver._table.table import Outcome, Table
from gotfive_solver._text.message import joined, tr

_SECONDS_TO_NOTICE_AN_UNDO = 3
NO_SWAP = tr(
    "A swap would show a player their own tiles. If two racks were entered the wrong way round, "
    "their phones have shown them already: deal again."
)


class SharedTaps(Taps):
    def __init__(self, table: Table, seating: Seating) -> None:
        super().__init__(table, seating)
        racks.align_racks(seating, table.game)
        self._last_undo = ("", -math.inf)

    @property
    def seats(self) -> tuple[str, ...]:
        return self.table.game.names

    @property
    def has_secrets(self) -> bool:
        return not self.is_over

    def seat_of(self, device: Device) -> str | None:
        return device.seat

    def act(self, device: Device, seat: str, action: Action) -> Outcome:
        outcome = super().act(device, seat, action)
        racks.align_racks(self.seating, self.table.game)
        return outcome

    def may_swap(self, one: str, other: str) -> bool:
        """Whichever way round is right, a player who is shown both has seen their own tiles."""
        return self.is_over or not {one, other}.intersection(self.seating.held)

    def _check_ready(self) -> None:
        racks.check_ready(self.seating, self.table.game)

    def _do(self, command: Command, seat: str, action: Action) -> Outcome:
        game, seating, revision = self.table.game, self.seating, self.revision
        self._check_meant(command, seat, action)
        try:
            outcome = super()._do(command, seat, action)
        except NamesHiddenTile:
            news = tr("{name} tapped a tile of their own rack, so it didn't count.", name=seat)
            hint = tr("If that tile is right, read {name}'s rack again.", name=seat)
            seating.announce(joined([news, hint]))
            raise
        if isinstance(command, Undo) and self.revision != revision:
            self._last_undo = seat, time.monotonic()
        if isinstance(command, SetRack) and not seating.started:
            is_repeat = action.name == "repeat"
            racks.note_reading(seating, command.player, seat, command.tiles, is_repeat=is_repeat)
        elif isinstance(guess := new_event(command), Guess | Pass) and guess.player != seat:
            text = tr("{name} entered {owner}'s guess.", name=seat, owner=guess.player)
            seating.announce(text, by=seat)
        # A correction that is accepted tells its sender of more tiles that aren't theirs.
        elif outcome.announcement and (seating.started or _corrects_tiles(command, game)):
            seating.announce(outcome.announcement, by=seat)
        return outcome

    def _check_meant(self, command: Command, seat: str, action: Action) -> None:
        if isinstance(command, SetRack) and command.player != seat:
            self._check_reading(command, action)
        if isinstance(command, SwapRacks):
            self._check_swap(command, action)
        if (
            isinstance(command, Undo)
            and command.step == self.revision
            and (pending := self.table.pending(seat, is_undo=True))
        ):
            who, when = self._last_undo
            if who != seat and time.monotonic() - when < _SECONDS_TO_NOTICE_AN_UNDO:
                action.replies.confirm(
                    "undo",
                    tr("{name} has just undone something.", name=who),
                    tr("The next to go would be: {step}.", step=pending.label),
                    tr("Undo that too"),
                )
        events = command.events if isinstance(command, Enter | Edit) else ()
        for name in (event.player for event in events if isinstance(event, Guess | Pass)):
            if name != seat and name in self.seating.held:
                raise InvalidInput(tr("{name} has a seat, and makes their own guess", name=name))

    def _check_swap(self, command: SwapRacks, action: Action) -> None:
        if not self.may_swap(command.one, command.other):
            raise InvalidInput(NO_SWAP)
        action.replies.confirm(
            "swap",
            tr("Swap the racks of {one} and {other}", one=command.one, other=command.other),
            ANSWERS_ANEW,
            tr("Yes, correct it"),
        )

    def _check_reading(self, command: SetRack, action: Action) -> None:
        recorded = self.table.game.player(command.player).hand
        if action.name == "confirm" and command.tiles != recorded:
            raise MovedOn
        if self.seating.started and command.tiles != recorded:
            action.replies.confirm(
                "reread",
                tr("Is {name}'s rack {tiles}?", name=command.player, tiles=joined(command.tiles)),
                ANSWERS_ANEW,
                tr("Yes, correct it"),
            )


def _corrects_tiles(command: Command, before: Game) -> bool:
    is_second_centre = isinstance(command, SetCentre) and bool(before.centre)
    return is_second_centre or isinstance(command, Retile | SwapRacks)
