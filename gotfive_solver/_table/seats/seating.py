"""The devices that have joined a game, and which player's seat each one holds or asks for.

A device joins with the key in a link, and gets a token that identifies it from then on. It then
*claims* a seat, and takes that seat once every seated player has approved.
"""

from __future__ import annotations

import os
from dataclasses import dataclass, field

from gotfive_solver._errors import InvalidInput
from gotfive_solver._table.mode import Mode
from gotfive_solver._text.languages import language_codes, named_language, plain
from gotfive_solver._text.message import joined, tr

PART = "seats"
"""A store keeps the seating under this name, beside the game and never in it."""
MOST_DEVICES = 64
MOST_NOTICES = 1_000


def new_key() -> str:
    return os.urandom(16).hex()


@dataclass
class Device:
    """One browser that has joined: its seat, or its claim to one, and what it has been shown."""

    is_owner: bool = False
    """Whether it joined by the host's link, and so belongs to whoever runs the server."""
    seat: str | None = None
    has_seen: list[str] = field(default_factory=list)
    """The players whose racks it was shown, in a seat that it has since left."""
    claim: str | None = None
    claim_number: int = 0
    approved_by: list[str] = field(default_factory=list)
    notices_read: int = 0
    move_key: str | None = None
    """A key that works once, and gives this device's seat to the browser that joins with it."""


@dataclass
class Notice:
    """A message for all the players. It names nothing that any of them may not know."""

    number: int
    words: dict[str, str]
    """By language."""
    for_lobby: bool
    """Whether those without a seat may read it too."""
    events: int | None = None
    """How many events the game had when the notice was given."""


@dataclass
class RackReading:
    """A rack as an opponent has read it."""

    tiles: tuple[int, ...]
    entered_by: str | None
    confirmed: bool = False
    """Whether a second reading has agreed with it."""
    has_right_colours: bool = False


@dataclass
class Seating:
    """The state that is not in the game file: devices, seats, notices, readings and the mode.

    It is saved beside the game, so that a restart loses none of it.
    """

    host_key: str = field(default_factory=new_key)
    invite_key: str = field(default_factory=new_key)
    devices: dict[str, Device] = field(default_factory=dict)
    host_seat: str | None = None
    notices: list[Notice] = field(default_factory=list)
    racks: dict[str, RackReading] = field(default_factory=dict)
    shown: dict[str, list[int]] = field(default_factory=dict)
    """For each player, every tile that the others have been shown as theirs, rightly or not."""
    mode: Mode = Mode.SOLO
    teaches: bool = False
    """Whether a practice game is the guided one."""
    steps_read: int = 0
    steps_back: int = 0
    started: bool = False
    real_rack: list[int] = field(default_factory=list)
    """The player's real tiles, if they entered them after a wrong guess."""
    had_slips: bool = False
    """Whether any entry disagreed with `real_rack` when that was entered."""
    games: int = 0
    claims: int = 0

    def join(self, key: str, token: str | None) -> str | None:
        """A device's token: the one that it has, or a new one if the key is from a link."""
        giver = next((d for d in self.devices.values() if _is_key(key, d.move_key)), None)
        is_owner = _is_key(key, self.host_key)
        if token is None or token not in self.devices:
            if not (is_owner or giver or _is_key(key, self.invite_key)):
                return None
            token = self._admit()
        self.devices[token].is_owner |= is_owner
        if giver:
            self._move(giver, self.devices[token])
        return token

    def _admit(self) -> str:
        if len(self.devices) >= MOST_DEVICES:
            idle = [token for token, device in self.devices.items() if device.seat is None]
            del self.devices[min(idle, key=lambda token: self.devices[token].is_owner)]
        self.devices[token := new_key()] = Device(notices_read=self.last_notice)
        return token

    @property
    def held(self) -> list[str]:
        return [device.seat for device in self.devices.values() if device.seat is not None]

    def is_host(self, device: Device) -> bool:
        return device.is_owner or (device.seat is not None and device.seat == self.host_seat)

    @property
    def last_notice(self) -> int:
        return self.notices[-1].number if self.notices else 0

    def announce(self, text: str, *, by: str | None = None, for_lobby: bool = False) -> None:
        """Adds a notice for everyone. The player `by` caused it, and so needn't read it."""
        words = {code: plain(named_language(code)).say(text) for code in language_codes()}
        for device in self.devices.values():
            if by is not None and device.seat == by and device.notices_read == self.last_notice:
                device.notices_read += 1
        self.notices.append(Notice(self.last_notice + 1, words, for_lobby))
        del self.notices[:-MOST_NOTICES]

    def tell_to_deal_again(self, name: str) -> None:
        news = tr("{name} has been shown at least one of their own tiles.", name=name)
        self.announce(joined([news, tr("Deal again: the host taps More, then Rematch.")]))

    def seat(self, device: Device, seat: str) -> None:
        device.seat, device.claim = seat, None
        self.host_seat = self.host_seat or seat

    def claim(self, device: Device, seat: str) -> None:
        if seat in (device.seat, device.claim):
            return
        if device.seat is not None:
            raise InvalidInput(tr("leave your own seat first"))
        if seat in self.held:
            raise InvalidInput(tr("{name}'s seat is taken; the host can free it", name=seat))
        if any(other.claim == seat for other in self.devices.values()):
            raise InvalidInput(tr("another device is waiting for {name}'s seat", name=seat))
        self.claims += 1
        device.claim, device.claim_number, device.approved_by = seat, self.claims, []
        self._seat_the_approved()

    def awaited(self, device: Device) -> list[str]:
        """The seated players who have yet to approve a device's claim.

        All must approve. If one were enough, a player could admit their own second browser to
        another seat, and see their own tiles there.
        """
        return [seat for seat in self.held if seat not in device.approved_by]

    def decide(self, seat: str, claim_number: int, approves: bool) -> None:
        for device in self.devices.values():
            if device.claim is None or device.claim_number != claim_number:
                continue
            if not approves:
                text = tr("{name} refused a claim to {seat}'s seat.", name=seat, seat=device.claim)
                self.announce(text, by=seat, for_lobby=True)
                device.claim = None
            elif seat not in device.approved_by:
                device.approved_by.append(seat)
        self._seat_the_approved()

    def may_free(self, device: Device, seat: str) -> bool:
        """Any player may free the host's seat, or a lost phone would leave the table no host."""
        is_seated = device.seat is not None
        return self.is_host(device) or (is_seated and seat in (device.seat, self.host_seat))

    def free(self, seat: str, by: Device) -> None:
        if not self.may_free(by, seat):
            raise InvalidInput(tr("only the host can do that"))
        text = tr("{name} freed {seat}'s seat.", name=by.seat or tr("The host"), seat=seat)
        for device in self.devices.values():
            if device.seat == seat:
                self.announce(text, by=by.seat, for_lobby=True)
                self._unseat(device)
        if self.host_seat not in self.held:
            self.host_seat = by.seat or next(iter(self.held), None)
        self._seat_the_approved()

    def rename(self, old: str, new: str) -> None:
        def now(name: str) -> str:
            return new if name == old else name

        self.host_seat = self.host_seat and now(self.host_seat)
        self.racks = {now(name): reading for name, reading in self.racks.items()}
        self.shown = {now(name): tiles for name, tiles in self.shown.items()}
        for reading in self.racks.values():
            reading.entered_by = reading.entered_by and now(reading.entered_by)
        for device in self.devices.values():
            device.seat = device.seat and now(device.seat)
            device.claim = device.claim and now(device.claim)
            device.has_seen = [*map(now, device.has_seen)]
            device.approved_by = [*map(now, device.approved_by)]

    def next_game(self, mode: Mode, *, keep_seats: bool) -> None:
        self.games += 1
        self.mode, self.notices, self.racks, self.started = mode, [], {}, False
        self.shown, self.steps_back = {}, 0
        self.teaches, self.steps_read, self.real_rack, self.had_slips = False, 0, [], False
        self.host_seat = self.host_seat if keep_seats else None
        for device in self.devices.values():
            device.seat = device.seat if keep_seats else None
            device.claim, device.has_seen, device.notices_read = None, [], 0
            device.move_key = None

    def _unseat(self, device: Device) -> None:
        device.has_seen = sorted({*device.has_seen, *self.shown.keys() - {device.seat}})
        device.seat = device.move_key = None

    def _move(self, giver: Device, taker: Device) -> None:
        """Moves a seat to another browser, unless that one has a seat or has seen this rack."""
        seat = giver.seat
        if seat is not None and taker.seat is None and seat not in taker.has_seen:
            self._unseat(giver)
            self.seat(taker, seat)
            taker.notices_read = giver.notices_read
            self.announce(tr("{name} moved to another browser.", name=seat), by=seat)

    def _seat_the_approved(self) -> None:
        for device in self.devices.values():
            if (seat := device.claim) is not None and not self.awaited(device):
                self.seat(device, seat)
                device.notices_read = self.last_notice
                if seat in device.has_seen:
                    self.tell_to_deal_again(seat)


def _is_key(given: str, key: str | None) -> bool:
    from hmac import compare_digest

    return key is not None and compare_digest(given.encode(errors="replace"), key.encode())
