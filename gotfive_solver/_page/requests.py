"""What goes to the page, and what comes back."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from gotfive_solver._errors import GotFiveError, InvalidInput
from gotfive_solver._text.message import ENGLISH, Language, tr


@dataclass(frozen=True)
class Request:
    target: str
    """A path and its query, such as `panel/why?tile=31`."""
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
    data: dict[str, Any]
    status: int = 200


class TurnedAway(GotFiveError):
    """A request that no working page sends. A refused entry is an ordinary reply instead."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class UnknownToken(TurnedAway):
    def __init__(self) -> None:
        super().__init__(401, tr("open the link or scan the QR code of this table"))


class NotUnderstood(TurnedAway):
    def __init__(self) -> None:
        super().__init__(400, tr("the request is not understood; reload the page"))


class MovedOn(InvalidInput):
    def __init__(self) -> None:
        super().__init__(tr("the table has moved on; look again"))
