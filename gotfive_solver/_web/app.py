"""The routes. Only `/` is public: those under `/internal` change with the page."""

from __future__ import annotations

import asyncio
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from pathlib import Path
from traceback import extract_tb

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from gotfive_solver._analysis.diagnosis import Contradiction
from gotfive_solver._errors import GotFiveError
from gotfive_solver._file.write import dump_game
from gotfive_solver._record.limits import MAX_BYTES
from gotfive_solver._text.languages import find_language
from gotfive_solver._text.message import ENGLISH, Language, tr
from gotfive_solver._web import actions, guards, pages, panels
from gotfive_solver._web.guards import TurnedAway
from gotfive_solver._web.room import Room, UnknownToken

Handler = Callable[[Request, Language], Awaitable[Response]]

SECONDS_TO_WAIT = 10
_MOST_ACTION_BYTES = 8_192
# A change makes every other device ask for the news, so it must cost more than their asking.
_COST = {"GET": 1, "HEAD": 1, "POST": 3}
_STATIC = {"app.js": "text/javascript", "app.css": "text/css", "icon.svg": "image/svg+xml"}


class Site:
    """`address` is where phones reach the table, if they can. `names` are its host names."""

    def __init__(
        self,
        room: Room,
        language: Language,
        address: str | None,
        names: Collection[str],
        tell: Callable[[str], None],
    ) -> None:
        self.room, self.language, self.address, self.names = room, language, address, names
        self._tell = tell
        self._allowances = guards.Allowances()
        self._news = asyncio.Event()
        self._closing = False
        self._busy: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        routes = [
            ("GET", "/", self._shell),
            ("GET", "/internal/static/{name}", self._static),
            ("POST", "/internal/join", self._join),
            ("GET", "/internal/state", self._state),
            ("GET", "/internal/panel/{name}", self._panel),
            ("GET", "/internal/download", self._download),
            ("POST", "/internal/do", self._do),
            ("POST", "/internal/open", self._open),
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

    def _guarded(self, handler: Handler) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            language, version = self._language(request), self.room.version
            try:
                guards.check_site(request, self.names)
                caller = self._known_token(request) or (request.client or [""])[0]
                self._allowances.spend(caller, _COST[request.method])
                response = await handler(request, language)
            except Exception as error:
                status, message = self._refusal(error)
                response = JSONResponse({"error": language.say(message)}, status)
            if request.method == "POST" and self.room.version != version:
                self._spread_news()
            response.headers.update(guards.HEADERS)
            return response

        return endpoint

    def _refusal(self, error: Exception) -> tuple[int, str]:
        """An entry that is refused is an ordinary answer, which a browser should not log."""
        if isinstance(error, TurnedAway):
            return error.status, error.message
        if isinstance(error, UnknownToken):
            return 401, error.message
        if isinstance(error, GotFiveError):
            return 200, tr("Refused: {cause}", cause=error.message)
        if isinstance(error, ValidationError):
            return 400, tr("the request is not understood; reload the page")
        # The error's own words may name a tile, so only its kind and its place are told.
        place = extract_tb(error.__traceback__)[-1]
        fault = f"{type(error).__name__}, {Path(place.filename).name}:{place.lineno}"
        self._tell(tr("That analysis failed ({error}). The game goes on.", error=fault))
        return 500, tr("That failed. The game goes on.")

    def _language(self, request: Request) -> Language:
        """The page's own choice; then the server's, unless that is English; then the browser's."""
        wishes = [request.query_params.get("lang", "")]
        if self.language is not ENGLISH:
            wishes.append(self.language.code)
        wishes += re.split(r"\s*,", request.headers.get("accept-language", ""))[:10]
        return next(filter(None, map(find_language, wishes)), ENGLISH)

    def _known_token(self, request: Request) -> str | None:
        token = request.headers.get("authorization", "").removeprefix("Bearer ")
        return token if token in self.room.seating.devices else None

    def _token(self, request: Request) -> str:
        if (token := self._known_token(request)) is None:
            raise UnknownToken
        return token

    async def _shell(self, request: Request, language: Language) -> Response:
        return HTMLResponse(pages.shell(language))

    async def _static(self, request: Request, language: Language) -> Response:
        if (name := request.path_params["name"]) not in _STATIC:
            return Response(status_code=404)
        data = (Path(__file__).parent / "static" / name).read_bytes()
        return Response(data, media_type=_STATIC[name])

    async def _join(self, request: Request, language: Language) -> Response:
        join = actions.Join.model_validate_json(await guards.read_body(request, _MOST_ACTION_BYTES))
        return JSONResponse({"token": await run_in_threadpool(self.room.join, join)})

    async def _state(self, request: Request, language: Language) -> Response:
        """A long poll: it answers once there is news, or after a while to show that it lives."""
        token, since = self._token(request), request.query_params.get("since")
        if since == self.room.version and not self._closing:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), SECONDS_TO_WAIT)
        if since == self.room.version:
            return JSONResponse({"version": since})

        def render() -> Response:
            return JSONResponse(pages.state(self.room.sight(token), language, self.address))

        return await run_in_threadpool(render)

    async def _panel(self, request: Request, language: Language) -> Response:
        token, name = self._token(request), request.path_params["name"]

        def render() -> Response:
            sight, query = self.room.sight(token), dict(request.query_params)
            return JSONResponse(panels.panel(name, query, sight, language, self.address))

        # One at a time for each device, so that none can keep all the threads busy.
        async with self._busy[token]:
            return await run_in_threadpool(render)

    async def _download(self, request: Request, language: Language) -> Response:
        sight = await run_in_threadpool(self.room.sight, self._token(request))
        if (game := sight.whole_game or sight.view) is None:
            raise TurnedAway(403, tr("take a seat first"))
        return JSONResponse({"file": dump_game(game)})

    async def _do(self, request: Request, language: Language) -> Response:
        token = self._token(request)
        body = await guards.read_body(request, _MOST_ACTION_BYTES)
        submission = actions.Submission.model_validate_json(body)
        try:
            await run_in_threadpool(self.room.submit, token, submission)
        except Contradiction as contradiction:
            return JSONResponse(panels.clash(contradiction, submission, language))
        return JSONResponse({})

    async def _open(self, request: Request, language: Language) -> Response:
        token = self._token(request)
        contents = await guards.read_body(request, MAX_BYTES)
        await run_in_threadpool(self.room.open_file, token, contents)
        return JSONResponse({})
