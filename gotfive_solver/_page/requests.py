"""The requests that a host passes to the page, the replies, and the errors that refuse one."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from gotfive_solver._errors import GotFiveError, InvalidInput
from gotfive_solver._text.message import ENGLISH, Language, tr


@dataclass(frozen=True)
class Request:
    """One request from a device, in a form that doesn't depend on HTTP."""

    target: str
    """A path and its query, such as `panel/tile?tile=31`."""
    body: bytes = b""
    language: Language = ENGLISH
    token: str = ""
    """Which device asks, where the host has several."""

    @property
    def path(self) -> str:
        return self.target.partition("?")[0]

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(self.target.partition("?")[2]))


class Reply(NamedTuple):
    """The data to send back as JSON, with an HTTP status."""

    data: dict[str, Any]
    status: int = 200


class TurnedAway(GotFiveError):
    """A request is refused with an HTTP error status, as a malformed or unauthorised one is.

    A player's invalid entry is not turned away: it gets an ordinary reply with a message.
    """

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class UnknownToken(TurnedAway):
    """The device has not joined this table, or its link has the wrong key."""

    def __init__(self) -> None:
        super().__init__(401, tr("open the link or scan the QR code of this table"))


class NotUnderstood(TurnedAway):
    """The request is malformed, or asks for something that the page doesn't offer."""

    def __init__(self) -> None:
        super().__init__(400, tr("the request is not understood; reload the page"))


class MovedOn(InvalidInput):
    """The game has changed since the sender's screen was drawn, so the tap no longer applies."""

    def __init__(self) -> None:
        super().__init__(tr("the table has moved on; look again"))
