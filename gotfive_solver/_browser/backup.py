"""Exporting one game as a file, and backing up or restoring all the games and daily puzzles."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from gotfive_solver._browser.game_list import summary_of
from gotfive_solver._browser.host import AppHost, resume
from gotfive_solver._browser.storage import GameRow, StoredGame
from gotfive_solver._errors import GotFiveError, InvalidInput
from gotfive_solver._formats.read import read_game
from gotfive_solver._limits import MAX_BYTES
from gotfive_solver._page.page import Page
from gotfive_solver._page.requests import Request
from gotfive_solver._table.puzzle_progress import further, read_progress
from gotfive_solver._table.store import file_text
from gotfive_solver._text.message import tr

MOST_BYTES = 10 * MAX_BYTES
_MARK = "gotfive backup"
_LATEST_TIME = 1e10


def exported(host: AppHost, row: GameRow) -> GameRow:
    """A stored game without the tiles that its player may not see yet.

    A game that can't be read is returned as it is.
    """
    try:
        game = read_game(row.text)
    except InvalidInput:
        return row
    page = Page(host)
    page.resume(game, StoredGame(host.storage, row))
    text = str(page.handle(Request("download")).data["file"])
    # What is kept beside a game that has secrets may hold them too.
    is_whole = page.game is not None and text == file_text(page.game)
    return replace(row, text=text, parts=row.parts if is_whole else {})


def backup(host: AppHost) -> str:
    def entry(row: GameRow) -> dict[str, Any]:
        return {"saved_at": row.saved_at, "file": row.text, "parts": row.parts}

    games = [entry(exported(host, row)) for row in host.storage.newest_first]
    days = filter(read_progress, (text for _, text in sorted(host.storage.days.items())))
    return json.dumps({_MARK: 1, "puzzles": list(map(json.loads, days)), "games": games}, indent=1)


def is_backup(contents: bytes) -> bool:
    return f'"{_MARK}":'.encode() in contents[:100]


def restore_backup(host: AppHost, contents: bytes) -> str:
    """Adds the games and daily puzzles that are missing, and returns a message with the counts.

    It removes nothing, and never replaces a puzzle's progress with less.
    """
    try:
        data = json.loads(contents)
        rows = [_row(entry) for entry in data["games"]]
        days = [json.dumps(day) for day in data["puzzles"]]
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
        raise InvalidInput(tr("this backup is damaged or cut short")) from None
    new_days = sum(_add_day(host, text) for text in days)
    here = host.storage.newest_first
    known = {row.text for row in here} | {row.saved_at for row in here}
    new_rows = [row for row in rows if known.isdisjoint((row.text, row.saved_at))]
    for row in new_rows:
        _add_game(host, row)
    return tr(
        "Restored. Games added: {games}. Daily puzzles added: {days}.",
        games=len(new_rows),
        days=new_days,
    )


def _row(entry: dict[str, Any]) -> GameRow:
    text, parts, saved_at = entry["file"], entry["parts"], float(entry["saved_at"])
    if not all(isinstance(each, str) for each in (text, *parts.values())):
        raise TypeError
    if not 0 <= saved_at < _LATEST_TIME:
        raise ValueError
    return GameRow("", text, parts, saved_at)


def _add_day(host: AppHost, text: str) -> bool:
    if (progress := read_progress(text)) is None or progress.day is None:
        return False
    days, day = host.storage.days, progress.day.isoformat()
    if further(days.get(day), text) == days.get(day):
        return False
    days[day] = text
    return True


def _add_game(host: AppHost, row: GameRow) -> None:
    stored, page = host.storage.new_game(), Page(host)
    stored.row = replace(row, id=stored.row.id)
    # A game that can't be read is kept all the same: it may come from a later release.
    with suppress(GotFiveError):
        resume(page, stored)
        stored.row = replace(stored.row, summary=summary_of(page))
    host.storage.games[stored.row.id] = stored
