"""The games kept in the browser.

A browser's database can't be waited for in the middle of a call. So a save only marks a game, and
the app writes the marked ones before it lets the screen show the tap as made.
"""

from __future__ import annotations

import json
import os
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Protocol

from gotfive_solver._errors import InvalidInput
from gotfive_solver._table.store import SaveFailed
from gotfive_solver._text.message import tr

_CAUSES = {
    "full": tr("this browser's storage is full"),
    "blocked": tr("this browser's storage is blocked"),
    "overtaken": tr("another tab keeps changing the games"),
}
_WRITE_ATTEMPTS = 5


class Database(Protocol):
    """static/database.js, spoken to in JSON. A stamp names the latest write, by any tab."""

    async def read(self, known_stamp: str) -> str:
        """`{"stamp", "games"}`, or null if there is nothing new or nothing can be read."""

    async def write(self, changes: str) -> str:
        """Says "written", or one of the `_CAUSES`."""


@dataclass(frozen=True)
class Saved:
    """A row of the database. Other releases read it too, so fields may only be added."""

    id: str
    text: str = ""
    parts: dict[str, str] = field(default_factory=dict)
    saved_at: float = 0
    summary: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, row: dict[str, Any]) -> Saved:
        return cls(**{key: value for key, value in row.items() if key in cls.__annotations__})

    @property
    def when(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.saved_at))


class ShelvedGame:
    """The `Store` of one game."""

    name = tr("this browser")

    def __init__(self, shelf: Shelf, saved: Saved) -> None:
        self._shelf, self.saved = shelf, saved

    def save(self, text: str) -> None:
        if text != self.saved.text:
            self.saved = replace(self.saved, text=text, saved_at=time.time())
        self._shelf.games[self.saved.id] = self
        if self._shelf.failure and self._shelf.is_unwritten(self):
            raise SaveFailed(self._shelf.failure)

    def keep(self, part: str, text: str) -> None:
        self.saved = replace(self.saved, parts={**self.saved.parts, part: text})

    def kept(self, part: str) -> str | None:
        return self.saved.parts.get(part)

    def moved(self, text: str, where: str | None = None) -> ShelvedGame:
        """A browser has only the one place."""
        self.save(text)
        return self

    def take_notice(self) -> str | None:
        return None

    def close(self) -> None:
        pass


class Shelf:
    def __init__(self, database: Database) -> None:
        self.games: dict[str, ShelvedGame] = {}
        self.failure: str | None = None
        """Why the last write failed. The games go on in memory, and each write tries them again."""
        self.notice: str | None = None
        self._database = database
        self._stamp = ""
        self._written: dict[str, Saved] = {}

    @property
    def newest_first(self) -> list[Saved]:
        return sorted((game.saved for game in self.games.values()), key=lambda s: -s.saved_at)

    @property
    def has_changes(self) -> bool:
        return bool(self._unwritten() or self._removed())

    def is_unwritten(self, game: ShelvedGame) -> bool:
        return game.saved != self._written.get(game.saved.id)

    def new_game(self) -> ShelvedGame:
        """It joins the shelf when it is first saved."""
        return ShelvedGame(self, Saved(_new_name()))

    def find(self, name: str) -> ShelvedGame:
        if name not in self.games:
            raise InvalidInput(tr("that game has been deleted"))
        return self.games[name]

    async def catch_up(self) -> bool:
        """Takes in what other tabs have written. A game changed both there and here is doubled."""
        if not (found := json.loads(await self._database.read(self._stamp))):
            return False
        theirs = {row["id"]: Saved.of(row) for row in found["games"]}
        for name in self._written.keys() | theirs.keys():
            if theirs.get(name) == self._written.get(name):
                continue
            if (mine := self.games.pop(name, None)) and self.is_unwritten(mine):
                mine.saved = replace(mine.saved, id=_new_name())
                self.games[mine.saved.id] = mine
                self.notice = tr("Another tab changed a game too. Both versions are in My games.")
            if name in theirs:
                self.games[name] = ShelvedGame(self, theirs[name])
        is_news = theirs != self._written
        self._stamp, self._written = found["stamp"], theirs
        return is_news

    async def write(self, screen: Callable[[], dict[str, Any] | None] = lambda: None) -> None:
        """Writes every change at once, with the screen that shows them, if it still does."""
        for _ in range(_WRITE_ATTEMPTS):
            if (result := await self._try_to_write(screen())) != "overtaken":
                break
            await self.catch_up()
        self.failure = _CAUSES[result] if self.has_changes else None

    async def _try_to_write(self, screen: dict[str, Any] | None) -> str:
        stamp = _new_name()
        put = [asdict(saved) for saved in self._unwritten()]
        changes = {"after": self._stamp, "stamp": stamp, "put": put, "remove": self._removed()}
        result = await self._database.write(json.dumps({**changes, "screen": screen}))
        if result == "written":
            self._stamp = stamp
            self._written = {name: game.saved for name, game in self.games.items()}
        return result

    def _unwritten(self) -> list[Saved]:
        return [game.saved for game in self.games.values() if self.is_unwritten(game)]

    def _removed(self) -> list[str]:
        return [name for name in self._written if name not in self.games]


def _new_name() -> str:
    return os.urandom(8).hex()
