"""Rendering panels in background threads, so that a slow one, such as a review, blocks nothing."""

from __future__ import annotations

import asyncio
import threading
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future

from gotfive_solver._page.requests import Reply, Request

SECONDS_TO_WAIT = 2.0
MOST_AT_ONCE = 3


class SlowWork:
    """Runs each request in a thread, and replies "later" if the thread doesn't finish soon.

    The device then repeats the request, and collects the result. The threads are daemons, so the
    server can stop without waiting for them.
    """

    def __init__(self, handle: Callable[[Request], Reply]) -> None:
        self._handle = handle
        self._work: dict[str, dict[tuple[Request, str], Future[Reply]]] = defaultdict(dict)

    async def reply(self, request: Request, version: str) -> Reply:
        work, key = self._work[request.token], (request, version)
        for stale in [other for other in work if other[1] != version and work[other].done()]:
            del work[stale]
        running = [future for future in work.values() if not future.done()]
        if key not in work and len(running) < MOST_AT_ONCE:
            work[key] = self._start(request)
        awaited = [work[key]] if key in work else running
        waits = [asyncio.wrap_future(future) for future in awaited]
        await asyncio.wait(waits, timeout=SECONDS_TO_WAIT, return_when=asyncio.FIRST_COMPLETED)
        if key in work and work[key].done():
            return work.pop(key).result()
        return Reply({"later": True})

    def _start(self, request: Request) -> Future[Reply]:
        future: Future[Reply] = Future()
        future.set_running_or_notify_cancel()

        def run() -> None:
            future.set_result(self._handle(request))

        threading.Thread(target=run, daemon=True).start()
        return future
