"""Handling taps in a game where the players use their own devices."""

from __future__ import annotations

import math
import time
from dataclasses import replace

from gotfive_solver._editing.commands import (
    Command,
    Edit,
    Enter,
    Retile,
    SetCentre,
    SetRack,
    SwapRacks,
    Undo,
    new_event,
)
from gotfive_solver._editing.corrections import NamesHiddenTile
from gotfive_solver._editing.prompts import MustAsk, Option, Prompt, Replies
from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.read_options import sound_rack
from gotfive_solver._game.event_dicts import name_among
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Clue, Draw, Guess, Pass
from gotfive_solver._limits import MAX_COLOURS
from gotfive_solver._page.actions import Action
from gotfive_solver._page.held_entries import HeldEntry, are_tiles_there
from gotfive_solver._page.requests import MovedOn
from gotfive_solver._page.taps import Taps
from gotfive_solver._rules.colour_names import colour_names
from gotfive_solver._table.seats import racks
from gotfive_solver._table.seats.seating import Device, Seating
from gotfive_solver._table.shared import ANSWERS_ANEW
from gotfive_solver._table.table import Outcome, Table
from gotfive_solver._table.witness import NeedsWitness
from gotfive_solver._text.message import joined, tr

_SECONDS_TO_NOTICE_AN_UNDO = 3
NO_SWAP = tr(
    "A swap would show a player their own tiles. If two racks were entered the wrong way round, "
    "their phones have shown them already: deal again."
)


class SharedTaps(Taps):
    """`Taps` for a shared game. It adds the entry of the racks, and checks of fair play.

    It also tells every player when one of them corrects the record.
    """

    def __init__(self, table: Table, seating: Seating) -> None:
        super().__init__(table, seating)
        self.settle()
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
        outcome = Outcome()
        if action.name == "order":
            self._check_colours(seat, action)
        elif action.name == "witness":
            self._witness(seat, action)
        else:
            outcome = super().act(device, seat, action)
        self.settle()
        return outcome

    def settle(self) -> None:
        """Enters the readings that have become safe, and drops the entries that wait in vain."""
        racks.align_racks(self.seating, self.table.game)
        for owner, reading in racks.readings_to_show(self.seating, self.table.game).items():
            checked = Replies(is_witnessed=True)
            self.table.do(SetRack(owner, reading.tiles), reading.entered_by, checked)
            self._note_revision()
        racks.align_racks(self.seating, self.table.game)
        self.held.drop_stale()
        for notice in self.seating.notices:
            if notice.events is None:
                notice.events = len(self.table.game.events)
        for device in self.seating.devices.values() if self.is_over else ():
            device.has_seen = []  # No rack is a secret any more.

    def confirm_seat(self, seat: str, action: Action) -> None:
        """Asks a player to confirm their colours: the wrong seat would show them their tiles."""
        game = self.table.game
        if (hand := game.player(seat).hand) and not self.is_over:
            colours = colour_names(game.deck.colours_of(hand))
            title = tr("Are your own colours {colours}, from - to +?", colours=colours)
            line = tr("If not, this seat is not yours, and would show you your tiles.")
            action.replies.confirm("seat", title, line, tr("Yes, the same order"))

    def _check_colours(self, seat: str, action: Action) -> None:
        game = self.table.game
        task = racks.rack_task(self.seating, game, name_among(action["player"], game.players))
        shown = tuple(action.texts("colours", MAX_COLOURS))
        if task.state != "colours":
            return  # It has been answered already, perhaps by a double tap.
        if task.colours != shown or seat not in task.readers:
            raise MovedOn
        racks.note_colours(self.seating, task.owner, are_right=action["right"].yes_or_no())

    def _witness(self, seat: str, answer: Action) -> None:
        if (entry := self.held.agreed(seat, answer)) is None:
            return
        try:
            self._release(entry)
        except (InvalidInput, MustAsk):  # Its words are for the sender, who sees other racks.
            self.held.tell_lost(entry)
            raise MovedOn from None
        self._note_revision()
        if "starts" in answer:
            self.start()

    def _release(self, entry: HeldEntry) -> Outcome:
        return self._do(entry.command, entry.sender, replace(entry.action, is_witnessed=True))

    def may_swap(self, one: str, other: str) -> bool:
        """Whether two racks may be swapped. In play, a seated owner would see their own tiles."""
        return self.is_over or not {one, other}.intersection(self.seating.held)

    def _check_ready(self) -> None:
        racks.check_ready(self.seating, self.table.game)

    def _do(self, command: Command, seat: str, action: Action) -> Outcome:
        game, seating, revision = self.table.game, self.seating, self.revision
        self._check_meant(command, seat, action)
        if isinstance(command, SetRack) and command.player in self.table.view(seat).unrecorded:
            self._note_reading(command, seat, action)
            return Outcome()
        try:
            outcome = super()._do(command, seat, action)
        except NeedsWitness as need:
            is_draw = isinstance(new_event(command), Draw) and self.table.state.phase == "draw"
            entry = HeldEntry(command, action, self.table.view(seat), need.tiles, is_draw)
            return Outcome() if self.held.keeps(entry) else self._release(entry)
        except NamesHiddenTile:
            news = tr(
                "{name} tapped a tile that is recorded as theirs, and so knows its number.",
                name=seat,
            )
            hint = tr("If that tile is right, read {name}'s rack again.", name=seat)
            seating.announce(joined([news, hint]))
            raise
        if isinstance(command, Undo) and self.revision != revision:
            self._last_undo = seat, time.monotonic()
        if isinstance(command, SetRack) and not seating.started:
            self._note_reading(command, seat, action)
        elif isinstance(guess := new_event(command), Guess | Pass) and guess.player != seat:
            text = tr("{name} entered {owner}'s guess.", name=seat, owner=guess.player)
            if isinstance(guess, Pass):
                text = tr(
                    "{name} entered no last guess for {owner}.", name=seat, owner=guess.player
                )
            seating.announce(text, by=seat)
        # An accepted correction shows its sender that more tiles aren't theirs, so all are told.
        elif outcome.announcement and (seating.started or _corrects_tiles(command, game)):
            seating.announce(outcome.announcement, by=seat)
        return outcome

    def _note_reading(self, command: SetRack, seat: str, action: Action) -> None:
        game, is_repeat = self.table.game, action.name == "repeat"
        tiles = sound_rack(command.tiles, game.deck)
        racks.note_reading(self.seating, game, command.player, seat, tiles, is_repeat=is_repeat)

    def _check_meant(self, command: Command, seat: str, action: Action) -> None:
        if isinstance(command, SetRack) and command.player != seat:
            self._check_reading(command, seat, action)
        if isinstance(new_event(command), Clue) and self.held.has_draw:
            raise InvalidInput(tr("the draw still waits for another player to check it"))
        game = self.table.game
        # Without the racks, nothing could tell that a mis-tapped tile is somebody's.
        may_have_centre = game.centre or all(player.tiles for player in game.players)
        if isinstance(command, SetCentre) and not may_have_centre:
            raise InvalidInput(tr("the pool is entered once every rack has been checked"))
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

    def _check_reading(self, command: SetRack, seat: str, action: Action) -> None:
        recorded = self.table.game.player(command.player).hand
        if action.name == "confirm" and command.tiles != recorded:
            raise MovedOn
        if recorded and command.player in self.seating.held and not self.is_over:
            self._check_unseen(command, seat, action)
        if self.seating.started and command.tiles != recorded:
            action.replies.confirm(
                "reread",
                tr("Is {name}'s rack {tiles}?", name=command.player, tiles=joined(command.tiles)),
                ANSWERS_ANEW,
                tr("Yes, correct it"),
            )

    def _check_unseen(self, command: SetRack, seat: str, action: Action) -> None:
        """Refuses a reading that has a tile which is recorded in another rack.

        Either it is a mis-tap, or the owner has seen their tile there and the game must be dealt
        again.
        """
        owner = command.player
        for other in self.table.view(seat).opponents:
            if other.name != owner and (both := sorted({*command.tiles} & {*(other.tiles or ())})):
                title = are_tiles_there(both, owner)
                line = tr("That is recorded in {name}'s rack.", name=other.name)
                yes = Option("seen", tr("Yes: tell the table"))
                action.replies.to(Prompt(title, (line,), (yes,), drop=tr("No, that was a mis-tap")))
                self.seating.tell_to_deal_again(owner)
                raise InvalidInput(tr("the racks are left as they were; deal again"))


def _corrects_tiles(command: Command, before: Game) -> bool:
    is_second_centre = isinstance(command, SetCentre) and bool(before.centre)
    return is_second_centre or isinstance(command, Retile | SwapRacks)
