"""How each stored game is named and described under "My games"."""

from __future__ import annotations

from typing import NamedTuple

from gotfive_solver._browser.storage import GameRow
from gotfive_solver._text.message import joined, tr, tr_n


class ListedGame(NamedTuple):
    id: str
    title: str
    details: str
    is_over: bool


def listed_game(row: GameRow) -> ListedGame:
    """The row's summary may come from another release, so any part of it may be missing."""
    summary = row.summary
    winner = summary.get("winner")
    details = [row.when]
    if summary.get("mode") == "puzzle":
        title = tr("A puzzle")
        details += [tr("Solved!")] if winner else []
    else:
        is_practice = summary.get("mode") == "practice"
        title = tr("Practice") if is_practice else ", ".join(summary.get("players", "?"))
        details.append(tr_n("{n} entry", "{n} entries", summary.get("entries", 0)))
        details += [tr("{name} has won", name=winner)] if winner else []
    return ListedGame(row.id, title, joined(details, " · "), bool(winner))
