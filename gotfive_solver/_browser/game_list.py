"""How each stored game is summarised, named and described under "My games"."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple

from gotfive_solver._browser.storage import GameRow, Storage, StoredGame
from gotfive_solver._game.state import GameState
from gotfive_solver._game.wording import spoken_names
from gotfive_solver._page.page import Page
from gotfive_solver._present.lesson import is_guided_deal
from gotfive_solver._present.puzzles import clock, long_date, short_title
from gotfive_solver._table.mode import Mode
from gotfive_solver._table.puzzle import PuzzleTable
from gotfive_solver._table.puzzle_progress import Marks, Progress, progress_text, read_progress
from gotfive_solver._text.message import joined, listed, tr, tr_n


class ListedGame(NamedTuple):
    """One game's line under "My games"."""

    id: str
    title: str
    details: str
    is_over: bool


def summary_of(page: Page) -> dict[str, Any]:
    """What the list shows of the page's game. It is stored, so that listing parses no game file."""
    assert page.game is not None
    state = GameState.after(page.game)
    summary = {
        "mode": page.seating.mode,
        "players": list(page.game.names),
        "is_guided": is_guided_deal(page.game),
        "entries": len(page.game.events),
        "winners": state.winners if state.is_over else [],
    }
    if isinstance(page.table, PuzzleTable):
        summary["puzzle"] = progress_text(replace(page.table.progress, marks=Marks(), tried=()))
    return summary


def listed_game(row: GameRow) -> ListedGame:
    """A stored game's line. A summary that another release wrote may lack any key."""
    is_puzzle = row.summary.get("mode") == Mode.PUZZLE
    title, details = _of_a_puzzle(row) if is_puzzle else _of_a_game(row)
    return ListedGame(row.id, title, joined(details, " · "), bool(_winners(row)))


def drop_duplicates(storage: Storage, current: StoredGame | None) -> None:
    """Of the copies of one game, or of one day's puzzle, keeps the current or else the newest."""
    kept = set()
    for row in [*([current.row] if current else []), *storage.newest_first]:
        # The log has all that a daily puzzle's copies have.
        same = _progress(row).day or (row.text, row.summary.get("mode"))
        if same in kept and storage.games[row.id] is not current:
            del storage.games[row.id]
        kept.add(same)


def _winners(row: GameRow) -> list[str]:
    """Before 1.2, a summary had a single `winner`."""
    return list(filter(None, row.summary.get("winners", [row.summary.get("winner")])))


def _progress(row: GameRow) -> Progress:
    return read_progress(row.summary.get("puzzle")) or Progress()


def _when(row: GameRow) -> str:
    return joined([long_date(row.when), f"{row.when:%H:%M}"], ", ")


def _of_a_puzzle(row: GameRow) -> tuple[str, list[str]]:
    progress = _progress(row)
    state = tr("Solved!") if _winners(row) else tr("Not solved yet")
    times = [clock(progress.seconds)] if progress.is_solved else []
    when = long_date(progress.day) if progress.day else _when(row)
    return short_title(progress), [when, joined([state, *times])]


def _of_a_game(row: GameRow) -> tuple[str, list[str]]:
    summary = row.summary
    title = joined(spoken_names(summary.get("players", "?")), ", ")
    if summary.get("is_guided"):
        title = tr("Learn to play")
    elif summary.get("mode") == Mode.PRACTICE:
        title = joined([tr("Practice"), title], " · ")
    details = [_when(row), tr_n("{n} move", "{n} moves", summary.get("entries", 0))]
    if len(winners := _winners(row)) > 1:
        details.append(tr("{names} share the win", names=listed(winners)))
    elif winners:
        details.append(tr("{name} has won", name=winners[0]))
    return title, details
