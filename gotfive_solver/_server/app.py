"""The server's HTTP routes. Only `/` is stable: those under `/internal` may change."""

from __future__ import annotations

import asyncio
import mimetypes
import re
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request as HttpRequest
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles

from gotfive_solver._limits import MAX_BYTES
from gotfive_solver._page.host import Host
from gotfive_solver._page.page import Page
from gotfive_solver._page.requests import Reply, Request, TurnedAway, UnknownToken
from gotfive_solver._page.screens import shell
from gotfive_solver._server import guards
from gotfive_solver._server.slow_work import SlowWork
from gotfive_solver._text.languages import find_language
from gotfive_solver._text.message import ENGLISH, Language

Handler = Callable[[HttpRequest, Request], Awaitable[Response | Reply]]

SECONDS_TO_WAIT = 10
_MOST_ACTION_BYTES = 8_192
# What a request costs in the rate limit. A POST costs more, since it makes every device poll again.
_COST = {"GET": 1, "HEAD": 1, "POST": 3}
# Windows' registry may call a script plain text, which a browser then refuses to run.
mimetypes.add_type("text/javascript", ".js")


class Site:
    """The Starlette app, which checks each HTTP request and passes it to the `Page`.

    `names` are the host names by which the server may be reached.
    """

    def __init__(self, page: Page, language: Language, names: Collection[str]) -> None:
        self.page, self.language, self.names = page, language, names
        self._files = StaticFiles(
            packages=[(Host.package, "static"), (page.host.package, "static")]
        )
        self._allowances = guards.Allowances()
        self._slow_work = SlowWork(page.handle)
        self._news = asyncio.Event()
        self._closing = False
        self._just_drawn: tuple[str, Language, dict[str, Any]] | None = None
        """The screen that answered the last tap, which that device's poll is about to ask for."""
        routes: list[tuple[str, str, Handler]] = [
            ("GET", "/", self._shell),
            ("GET", "/internal/static/{path}", self._static),
            ("GET", "/internal/state", self._state),
            ("GET", "/internal/panel/{name}", self._panel),
            ("GET", "/internal/download", self._handle),
            ("POST", "/internal/join", self._post),
            ("POST", "/internal/do", self._post),
            ("POST", "/internal/open", self._post),
        ]
        self.app = Starlette(
            routes=[Route(path, self._guarded(to), methods=[how]) for how, path, to in routes]
        )

    def stop_waiting(self) -> None:
        self._closing = True
        self._spread_news()

    def _spread_news(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    def _guarded(self, handler: Handler) -> Callable[[HttpRequest], Awaitable[Response]]:
        async def endpoint(http: HttpRequest) -> Response:
            request, version = self._request(http), self.page.version
            try:
                guards.check_site(http, self.names)
                caller = request.token or (http.client or [""])[0]
                self._allowances.spend(caller, _COST[http.method])
                response = await handler(http, request)
            except TurnedAway as error:
                response = Reply({"error": request.language.say(error.message)}, error.status)
            if isinstance(response, Reply):
                response = JSONResponse(response.data, response.status)
            if http.method == "POST" and self.page.version != version:
                self._spread_news()
            response.headers.update(guards.HEADERS)
            return response

        return endpoint

    def _request(self, http: HttpRequest) -> Request:
        """The page's form of an HTTP request. An unknown token is left out."""
        token = http.headers.get("authorization", "").removeprefix("Bearer ")
        path = http.scope["path"].removeprefix("/internal/")
        return Request(
            f"{path}?{http.query_params}",
            language=self._language(http),
            token=token if token in self.page.seating.devices else "",
        )

    def _language(self, http: HttpRequest) -> Language:
        """The page's own choice; then the server's, unless that is English; then the browser's."""
        wishes = [http.query_params.get("lang", "")]
        if self.language is not ENGLISH:
            wishes.append(self.language.code)
        wishes += re.split(r"\s*,", http.headers.get("accept-language", ""))[:10]
        return next(filter(None, map(find_language, wishes)), ENGLISH)

    async def _shell(self, http: HttpRequest, request: Request) -> Response:
        return HTMLResponse(shell(self.page.host, request.language))

    async def _static(self, http: HttpRequest, request: Request) -> Response:
        return await self._files.get_response(http.path_params["path"], http.scope)

    async def _state(self, http: HttpRequest, request: Request) -> Reply:
        """A long poll: it answers when the page changes, or after `SECONDS_TO_WAIT` at most."""
        _check_known(request)
        since = request.query.get("since")
        if since == self.page.version and not self._closing:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), SECONDS_TO_WAIT)
        if since == self.page.version:
            return Reply({"version": since})
        if since and self._just_drawn:
            token, language, state = self._just_drawn
            wanted = request.token, request.language, self.page.version
            if (token, language, state["version"]) == wanted:
                return Reply(state)
        return await self._handle(http, request)

    async def _panel(self, http: HttpRequest, request: Request) -> Reply:
        _check_known(request)
        return await self._slow_work.reply(request, self.page.version)

    async def _post(self, http: HttpRequest, request: Request) -> Reply:
        if request.path != "join":
            _check_known(request)
        limit = MAX_BYTES if request.path == "open" else _MOST_ACTION_BYTES
        body = await guards.read_body(http, limit)
        reply = await self._handle(http, replace(request, body=body))
        if state := reply.data.get("state"):
            self._just_drawn = request.token, request.language, state
        return reply

    async def _handle(self, http: HttpRequest, request: Request) -> Reply:
        return await run_in_threadpool(self.page.handle, request)


def _check_known(request: Request) -> None:
    if not request.token:
        raise UnknownToken
