"""The page's host under `serve`: it saves games as files, and finds the game to resume."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from gotfive_solver._disk.file_store import FileStore, open_store
from gotfive_solver._game.physical_checks import EVERYONE
from gotfive_solver._page.host import Host
from gotfive_solver._page.page import Page
from gotfive_solver._rules.deck import Deck
from gotfive_solver._rules.rules import BOXED_RULES, Rules
from gotfive_solver._table.puzzle_log import PuzzleLog
from gotfive_solver._table.seats.seating import PART
from gotfive_solver._table.store import SaveFailed, Store
from gotfive_solver._text.message import tr

_NEXT = "next"
_MOST_GAMES = 1_000
_ONE_EVENING = 12 * 3600


def note_next_game(store: Store, next_file: Path | None) -> None:
    if next_file or store.kept(_NEXT):
        with suppress(SaveFailed):
            store.keep(_NEXT, str(next_file or ""))


def tonights_store(named: str | None) -> FileStore:
    """The store that `serve` opens, so that running the same command again resumes the game.

    It follows rematches to the latest file, if that was saved in the last 12 hours. With no file
    named, it takes the last game served from this folder in those 12 hours, or else a new file.
    """
    if named is None:
        served = Path().glob(f".*.{PART}")
        games = (Path(path.name[1:].removesuffix(f".{PART}")) for path in served)
        latest = max(games, key=_last_saved, default=None)
        if latest is None or not _is_tonights(latest):
            return open_store(None)
        named = str(latest)
    trail = [open_store(named)]
    while trail[0].real.exists() and (following := _following(trail)):
        trail[-1].close()
        trail.append(open_store(following))
    if len(trail) == 1 or _is_tonights(trail[-1].real):
        return trail[-1]
    trail[-1].close()
    return open_store(named)


def _following(trail: list[FileStore]) -> str | None:
    path = trail[-1].kept(_NEXT)
    is_new = path and all(Path(path) != store.real for store in trail)
    return path if path and is_new and os.path.isfile(path) and len(trail) < _MOST_GAMES else None


def _last_saved(game_file: Path) -> float:
    with suppress(OSError):
        return game_file.stat().st_mtime
    return 0


def _is_tonights(game_file: Path) -> bool:
    return time.time() - _last_saved(game_file) < _ONE_EVENING


class ServerHost(Host):
    """The `Host` for `serve`. It resumes the game in `store`, or saves the first game there."""

    package = "gotfive_solver._server"
    static_url = "internal/static/"
    has_seats = True

    def __init__(
        self,
        store: FileStore,
        deck: Deck,
        addresses: Sequence[str],
        tell: Callable[[str], None],
        rules: Rules = BOXED_RULES,
        puzzle_log: PuzzleLog | None = None,
    ) -> None:
        self.addresses, self._first, self._tell = addresses, store, tell
        self.puzzle_log = puzzle_log or PuzzleLog()
        self.page = Page(self, deck, rules)
        if game := store.load(EVERYONE):
            self.page.resume(game, store)
            note_next_game(store, None)

    def new_store(self) -> Store:
        if (last := self.page.store) is None:
            return self._first
        store = FileStore.unused(Path(last.name).parent)
        note_next_game(last, store.real)
        self.tell(tr("Saving to {path}", path=store.name))
        return store

    def tell(self, line: str) -> None:
        self._tell(line)
