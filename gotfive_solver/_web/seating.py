"""Who is at the table: devices, their tokens, and the seats that they hold or have claimed."""

from __future__ import annotations

import secrets
from typing import Literal

from pydantic import BaseModel, Field

from gotfive_solver._errors import InvalidInput
from gotfive_solver._text.languages import language_codes, named_language
from gotfive_solver._text.message import tr

MOST_DEVICES = 64
MOST_NOTICES = 1_000


def _new_token() -> str:
    return secrets.token_urlsafe(16)


class Device(BaseModel):
    is_host: bool = False
    seat: str | None = None
    has_seen_as: str | None = None
    """A seat held while racks were on show. Any other would show that player their own."""
    claim: str | None = None
    claim_number: int = 0
    approved_by: list[str] = []
    notices_read: int = 0


class Notice(BaseModel):
    """Something done in view of all. It names nothing that any seat may not know."""

    number: int
    words: dict[str, str]
    """By language."""
    for_lobby: bool
    """Whether those without a seat may read it too."""


class RackEntry(BaseModel):
    tiles: tuple[int, ...]
    entered_by: str | None
    confirmed: bool = False


class Seating(BaseModel):
    """All that a restart needs beside the game file."""

    version: Literal[1] = 1
    host_key: str = Field(default_factory=_new_token)
    invite_key: str = Field(default_factory=_new_token)
    devices: dict[str, Device] = {}
    notices: list[Notice] = []
    racks: dict[str, RackEntry] = {}
    whole_table: bool = False
    started: bool = False
    games: int = 0
    starts: int = 0
    claims: int = 0
    moved_to: str | None = None
    """The file in which this table went on, after a rematch."""

    def join(self, key: str, token: str | None) -> str | None:
        """A device's token: the one that it has, or a new one if the key is from a link."""
        is_host = secrets.compare_digest(key.encode(), self.host_key.encode())
        if token in self.devices:
            self.devices[token].is_host |= is_host
            return token
        if not is_host and not secrets.compare_digest(key.encode(), self.invite_key.encode()):
            return None
        if len(self.devices) >= MOST_DEVICES:
            idle = [token for token, device in self.devices.items() if device.seat is None]
            del self.devices[min(idle, key=lambda token: self.devices[token].is_host)]
        self.devices[token := _new_token()] = Device(is_host=is_host, notices_read=self.last_notice)
        return token

    @property
    def held(self) -> list[str]:
        return [device.seat for device in self.devices.values() if device.seat is not None]

    @property
    def last_notice(self) -> int:
        return self.notices[-1].number if self.notices else 0

    def announce(self, text: str, *, for_lobby: bool = False) -> None:
        words = {code: named_language(code).say(text) for code in language_codes()}
        self.notices.append(Notice(number=self.last_notice + 1, words=words, for_lobby=for_lobby))
        del self.notices[:-MOST_NOTICES]

    def claim(self, device: Device, seat: str) -> None:
        if seat in (device.seat, device.claim):
            return
        if device.seat is not None or device.has_seen_as not in (None, seat):
            raise InvalidInput(tr("this device has had another seat, and has seen that rack"))
        if seat in self.held:
            raise InvalidInput(tr("{name}'s seat is taken; the host can free it", name=seat))
        if any(other.claim == seat for other in self.devices.values()):
            raise InvalidInput(tr("another device is waiting for {name}'s seat", name=seat))
        self.claims += 1
        device.claim, device.claim_number, device.approved_by = seat, self.claims, []
        self._seat_the_approved()

    def decide(self, seat: str, claim_number: int, approves: bool) -> None:
        for device in self.devices.values():
            if device.claim is None or device.claim_number != claim_number:
                continue
            if not approves:
                text = tr("{name} refused a claim to {seat}'s seat.", name=seat, seat=device.claim)
                self.announce(text, for_lobby=True)
                device.claim = None
            elif seat not in device.approved_by:
                device.approved_by.append(seat)
        self._seat_the_approved()

    def free(self, seat: str) -> None:
        for device in self.devices.values():
            if device.seat == seat:
                device.seat = None
                if self.whole_table and self.racks:
                    device.has_seen_as = seat
                self.announce(tr("The host freed {name}'s seat.", name=seat), for_lobby=True)
        self._seat_the_approved()

    def _seat_the_approved(self) -> None:
        """Every seat must agree: a player's own yes would let in their second browser."""
        for device in self.devices.values():
            if device.claim is not None and set(self.held) <= set(device.approved_by):
                device.is_host |= not self.held
                device.seat, device.claim = device.claim, None
                self.announce(tr("{name}'s seat is taken.", name=device.seat), for_lobby=True)
                device.notices_read = self.last_notice
                # It is no news to those who have just approved it.
                for other in self.devices.values():
                    if other.seat and other.notices_read == self.last_notice - 1:
                        other.notices_read += 1

    def next_game(self, *, keep_seats: bool) -> None:
        self.games += 1
        self.notices, self.racks, self.started = [], {}, False
        for device in self.devices.values():
            device.seat = device.seat if keep_seats else None
            device.claim, device.has_seen_as, device.notices_read = None, None, 0
