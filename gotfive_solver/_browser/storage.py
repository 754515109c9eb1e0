"""The games kept in the browser's database.

The database is asynchronous and a table's `save` is not. So a save only changes the game in memory,
and the app writes the changed games before it answers the tap.
"""

from __future__ import annotations

import json
import os
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from typing import Any, Protocol

from gotfive_solver._errors import InvalidInput
from gotfive_solver._table.puzzle_progress import further
from gotfive_solver._table.store import SaveFailed, Store
from gotfive_solver._text.message import tr

_CAUSES = {
    "full": tr("this browser's storage is full"),
    "blocked": tr("this browser's storage is blocked"),
    "lost": tr("this browser's storage has stopped answering"),
    "overtaken": tr("another tab keeps changing the games"),
}
_WRITE_ATTEMPTS = 5


class Database(Protocol):
    """The browser's database, as `static/database.js` offers it. Data passes as JSON.

    Each write has a random *stamp*, by which a tab can tell that another tab has written since.
    """

    async def read(self, known_stamp: str) -> str:
        """`{"stamp", "games", "days"}`, or null if there is nothing new or nothing can be read."""

    async def write(self, changes: str) -> str:
        """Says "written", or one of the `_CAUSES`."""


@dataclass(frozen=True)
class GameRow:
    """A game as a row of the database. Other releases read it too, so fields may only be added."""

    id: str
    text: str = ""
    parts: dict[str, str] = field(default_factory=dict)
    saved_at: float = 0
    summary: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, row: dict[str, Any]) -> GameRow:
        return cls(**{key: value for key, value in row.items() if key in cls.__annotations__})

    @property
    def when(self) -> datetime:
        return datetime.fromtimestamp(self.saved_at)


class StoredGame(Store):
    """One game in the storage. It is the `Store` that a table saves to."""

    name = tr("this browser")

    def __init__(self, storage: Storage, row: GameRow) -> None:
        self._storage, self.row = storage, row

    def save(self, text: str) -> None:
        if text != self.row.text:
            self.row = replace(self.row, text=text, saved_at=time.time())
        self._storage.games[self.row.id] = self
        if self._storage.failure and self._storage.is_unwritten(self):
            raise SaveFailed(self._storage.failure)

    def keep(self, part: str, text: str) -> None:
        self.row = replace(self.row, parts={**self.row.parts, part: text})

    def kept(self, part: str) -> str | None:
        return self.row.parts.get(part)


class Storage:
    """All the games, in memory, kept in step with the database and so with other tabs."""

    def __init__(self, database: Database) -> None:
        self.games: dict[str, StoredGame] = {}
        self.days: dict[str, str] = {}
        """The texts of the daily puzzles' log."""
        self.failure: str | None = None
        """Why the last write failed. The games go on in memory, and each write tries them again."""
        self.notice: str | None = None
        self._database = database
        self._stamp = ""
        self._written: dict[str, GameRow] = {}
        self._written_days: dict[str, str] = {}

    @property
    def newest_first(self) -> list[GameRow]:
        return sorted((game.row for game in self.games.values()), key=lambda s: -s.saved_at)

    @property
    def has_changes(self) -> bool:
        return bool(self._unwritten() or self._removed() or self._unwritten_days())

    def is_unwritten(self, game: StoredGame) -> bool:
        return game.row != self._written.get(game.row.id)

    def new_game(self) -> StoredGame:
        """It joins the storage when it is first saved."""
        return StoredGame(self, GameRow(_new_name()))

    def find(self, name: str) -> StoredGame:
        if name not in self.games:
            raise InvalidInput(tr("that game has been deleted"))
        return self.games[name]

    @property
    def is_connection_lost(self) -> bool:
        return self.failure == _CAUSES["lost"]

    def unsaved(self) -> dict[str, Any]:
        """What the database has not taken: each game, and the row that it was changed from."""
        changed = [(row, self._written.get(row.id)) for row in self._unwritten()]
        games = [[asdict(row), was and asdict(was)] for row, was in changed]
        return {"games": games, "days": self._unwritten_days()}

    def restore(self, unsaved: dict[str, Any]) -> None:
        """Takes back what `unsaved` returned before a reload. Call it before `catch_up`."""
        self.days.update(unsaved["days"])
        for row, was in unsaved["games"]:
            self.games[row["id"]] = StoredGame(self, GameRow.of(row))
            if was:
                self._written[row["id"]] = GameRow.of(was)

    async def catch_up(self) -> bool:
        """Reads what other tabs have written. Of a game changed in both, both versions are kept."""
        if not (found := json.loads(await self._database.read(self._stamp))):
            return False
        theirs = {row["id"]: GameRow.of(row) for row in found["games"]}
        for name in self._written.keys() | theirs.keys():
            if theirs.get(name) == self._written.get(name):
                continue
            mine = self.games.pop(name, None)
            if mine and self.is_unwritten(mine) and mine.row != theirs.get(name):
                mine.row = replace(mine.row, id=_new_name())
                self.games[mine.row.id] = mine
                self.notice = tr("Another tab changed a game too. Both versions are in My games.")
            if name in theirs:
                self.games[name] = StoredGame(self, theirs[name])
        mine_days = self._unwritten_days()
        for day, text in found["days"].items():
            self.days[day] = further(mine_days.get(day), text) or text
        is_news = (theirs, found["days"]) != (self._written, self._written_days)
        self._written_days = found["days"]
        self._stamp, self._written = found["stamp"], theirs
        return is_news

    async def write(self, screen: Callable[[], dict[str, Any] | None] = lambda: None) -> None:
        """Writes all the changes together, with the screen to show at the next start, if any."""
        for _ in range(_WRITE_ATTEMPTS):
            if (result := await self._try_to_write(screen())) != "overtaken":
                break
            await self.catch_up()
        self.failure = _CAUSES[result] if self.has_changes else None

    async def _try_to_write(self, screen: dict[str, Any] | None) -> str:
        stamp = _new_name()
        put = [asdict(row) for row in self._unwritten()]
        changes: dict[str, Any] = {
            "after": self._stamp,
            "stamp": stamp,
            "put": put,
            "remove": self._removed(),
        }
        changes |= {"days": self._unwritten_days(), "screen": screen}
        result = await self._database.write(json.dumps(changes))
        if result == "written":
            self._stamp, self._written_days = stamp, dict(self.days)
            self._written = {name: game.row for name, game in self.games.items()}
        return result

    def _unwritten(self) -> list[GameRow]:
        return [game.row for game in self.games.values() if self.is_unwritten(game)]

    def _unwritten_days(self) -> dict[str, str]:
        return dict(self.days.items() - self._written_days.items())

    def _removed(self) -> list[str]:
        return [name for name in self._written if name not in self.games]


def _new_name() -> str:
    return os.urandom(8).hex()
