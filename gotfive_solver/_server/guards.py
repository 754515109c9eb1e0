"""Checks that refuse a request from another site, a flood of requests, or an oversized body."""

from __future__ import annotations

import asyncio
import ipaddress
import time
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.requests import ClientDisconnect, Request

from gotfive_solver._page.requests import TurnedAway
from gotfive_solver._text.message import figure, tr

HEADERS = {
    "Cache-Control": "no-store",
    # Inline styles carry each tile's paint. Scripts come from files alone.
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
BURST = 150
PER_SECOND = 30
_MOST_CALLERS = 1_000
_SECONDS_FOR_A_BODY = 20


def check_site(request: Request, names: Collection[str]) -> None:
    """Refuses a request whose Host or Origin header is not this server's.

    Another site can point its own name at this machine (DNS rebinding), so the Host header must be
    one of `names` or an IP address.
    """
    host = request.headers.get("host", "")
    try:
        name = urlsplit(f"//{host}").hostname or ""
        if name not in names:
            ipaddress.ip_address(name)
    except ValueError:
        raise TurnedAway(400, tr("this is not an address of the table")) from None
    if request.headers.get("origin", f"http://{host}") != f"http://{host}":
        raise TurnedAway(403, tr("another site can't use the table"))


class Allowances:
    """A rate limit (a token bucket) for each caller, so that one caller can't slow the others."""

    def __init__(self) -> None:
        self._left: dict[str, tuple[float, float]] = {}

    def spend(self, caller: str, cost: int) -> None:
        now = time.monotonic()
        left, then = self._left.pop(caller, (BURST, now))
        left = min(left + (now - then) * PER_SECOND, BURST)
        if len(self._left) >= _MOST_CALLERS:
            del self._left[next(iter(self._left))]
        self._left[caller] = left - cost * (left >= cost), now
        if left < cost:
            raise TurnedAway(429, tr("too many requests; wait a moment"))


async def read_body(request: Request, limit: int) -> bytes:
    too_large = TurnedAway(413, tr("that is over the limit of {n} bytes", n=figure(limit)))
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(_SECONDS_FOR_A_BODY):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise TurnedAway(408, tr("the request did not arrive whole")) from None
    return bytes(body)
