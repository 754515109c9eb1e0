"""Finding the game that `serve` resumes, through any rematches."""

from __future__ import annotations

import os
import time
from contextlib import suppress
from pathlib import Path

from gotfive_solver._disk.file_store import FileStore, open_store
from gotfive_solver._table.seats.seating import PART
from gotfive_solver._table.store import SaveFailed, Store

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
