"""One tab of the phone app. It answers its JavaScript's requests, saving any change first."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cache
from importlib import import_module
from typing import Any, TypeAlias

from gotfive_solver._browser import backup
from gotfive_solver._browser.game_list import drop_duplicates, summary_of
from gotfive_solver._browser.host import AppHost, resume
from gotfive_solver._browser.precompiled import use_precompiled
from gotfive_solver._browser.storage import Database, Storage, StoredGame
from gotfive_solver._errors import GotFiveError
from gotfive_solver._page.page import Page
from gotfive_solver._page.requests import Request
from gotfive_solver._rules.own_kinds import is_phone_app
from gotfive_solver._text.languages import named_language
from gotfive_solver._text.message import Language, capitalised

Data: TypeAlias = dict[str, Any]


class App:
    """The page and the storage of one tab."""

    most_bytes = backup.MOST_BYTES

    def __init__(self, database: Database, site: str, release: str, last_game: str) -> None:
        self._storage = Storage(database)
        self._host = AppHost(self._storage, site)
        self._page = Page(self._host)
        self._release = release
        self._to_resume: str | None = last_game

    async def answer(self, target: str, body: bytes, language_code: str, now: str) -> str:
        """JSON: the page's reply as `data`, and what the script must know of the storage."""
        before = is_phone_app.set(True)
        try:
            return await self._answer(Request(target, bytes(body), _language(language_code)), now)
        finally:
            is_phone_app.reset(before)

    async def _answer(self, request: Request, now: str) -> str:
        self._host.now = datetime.fromisoformat(now)
        storage, is_first = self._storage, self._to_resume is not None
        await self._catch_up()
        had_changes = storage.has_changes
        if had_changes:
            await self._write(None, request.language)

        games = len(storage.games)
        data = self._handle(request)
        self._summarise()
        if is_first or len(storage.games) > games:
            drop_duplicates(storage, self._current)
        had_changes |= storage.has_changes
        state = data if request.target == "state" else data.get("state")
        # The screen is saved, to be shown at the next start. A tab that is only catching up with
        # another leaves that to the tab in use.
        if storage.has_changes or "state" in data or is_first:
            version = self._page.version
            await self._write(state, request.language)
            if state and self._page.version != version:
                state.update(self._page.handle(Request("state", b"", request.language)).data)
        if storage.notice and "state" in data:
            data["said"], storage.notice = request.language.say(storage.notice), None

        return json.dumps(
            {
                "data": data,
                "hasWritten": had_changes and not storage.has_changes,
                "unsaved": self._unsaved(),
                "isConnectionLost": storage.is_connection_lost,
            }
        )

    def restore(self, unsaved: str) -> None:
        """Recovers the changes that could not be saved before the page was reloaded, if any."""
        with suppress(ValueError, TypeError, KeyError):
            found = json.loads(unsaved)
            self._storage.restore(found)
            self._to_resume = found["current"]

    def warm_up(self) -> None:
        """Imports numpy before any advice is asked for."""
        import_module("gotfive_solver._advice.advice")

    @property
    def _current(self) -> StoredGame | None:
        return store if isinstance(store := self._page.store, StoredGame) else None

    @property
    def _is_overtaken(self) -> bool:
        """Whether another tab has changed or deleted the current game."""
        current = self._current
        return current is not None and current is not self._storage.games.get(current.row.id)

    def _unsaved(self) -> str:
        """The unsaved changes as JSON, which the script keeps for `restore` after a reload."""
        if not self._storage.has_changes:
            return ""
        current = self._current.row.id if self._current else ""
        return json.dumps({**self._storage.unsaved(), "current": current})

    async def _catch_up(self) -> None:
        if await self._storage.catch_up():
            self._page.touch()
        current, wanted, self._to_resume = self._current, self._to_resume, None
        if current and self._is_overtaken:
            wanted = current.row.id
            self._page.leave()
        # A game that can't be read stays in the list, which says why when it is chosen.
        with suppress(GotFiveError):
            if wanted:
                resume(self._page, self._storage.find(wanted))

    async def _write(self, state: Data | None, language: Language) -> None:
        await self._storage.write(lambda: self._screen(state, language))
        # Saving again is how the table learns that writing has failed, or that it works again.
        if self._storage.failure or self._page.unsaved:
            self._page.save()

    def _screen(self, state: Data | None, language: Language) -> Data | None:
        if state is None or self._is_overtaken:
            return None
        game = self._current.row.id if self._current else ""
        return {"state": state, "game": game, "language": language.code, "release": self._release}

    def _summarise(self) -> None:
        if (current := self._current) and self._storage.is_unwritten(current):
            current.row = replace(current.row, summary=summary_of(self._page))

    def _handle(self, request: Request) -> Data:
        """The page answers every request but those for the storage's own files."""
        say = request.language.say
        try:
            if request.target == "export":
                row = self._storage.find(request.body.decode()).row
                name = f"game-{row.when:%Y-%m-%d-%H%M}.json"
                return {"name": name, "file": backup.exported(self._host, row).text}
            if request.target == "backup":
                name = f"got-five-backup-{self._host.puzzle_log.today}.json"
                return {"name": name, "file": backup.backup(self._host)}
            if request.target == "open" and backup.is_backup(request.body):
                said = backup.restore_backup(self._host, request.body)
                self._page.touch()
                state = self._page.handle(replace(request, target="state")).data
                return {"state": state, "said": say(said), "opens": "games"}
        except GotFiveError as error:
            return {"error": say(capitalised(error.message))}
        return self._page.handle(request).data


@cache
def _language(code: str) -> Language:
    language = named_language(code)
    use_precompiled(language)
    return language
