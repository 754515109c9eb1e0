"""Help that is asked for, a step at a time."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from gotfive_solver._analysis.diagnosis import Contradiction
from gotfive_solver._analysis.hints import MarkedSheet
from gotfive_solver._game.record import without_guesses
from gotfive_solver._page.board import Board
from gotfive_solver._page.device_view import DeviceView
from gotfive_solver._page.panels.mending import clash_values
from gotfive_solver._page.panels.query import Query, Values


def steps(seen: DeviceView, board: Board, query: Query) -> Values:
    """How the solution follows."""
    is_solved = board.result is not None and board.result.solution is not None
    if not is_solved and (seen.mode.has_turns or seen.screen != "over"):
        return None
    from gotfive_solver._present.explanations import walkthrough

    return {"walkthrough": walkthrough(board.view if is_solved else without_guesses(board.view))}


def hint(seen: DeviceView, board: Board, query: Query) -> Values:
    from gotfive_solver._present.hints import hint_for

    level = min(max(query.number("level") or 1, 1), 3)
    return _on_the_sheet(
        seen, board, lambda sheet: {"hint": hint_for(sheet, level), "level": level}
    )


def sheet(seen: DeviceView, board: Board, query: Query) -> Values:
    from gotfive_solver._present.hints import sheet_check

    asked: dict[str, Literal["wrong", "more"]] = {"wrong": "wrong", "more": "more"}
    names = asked.get(query.text("which"))
    return _on_the_sheet(seen, board, lambda sheet: {"check": sheet_check(sheet, names=names)})


def _on_the_sheet(seen: DeviceView, board: Board, work: Callable[[MarkedSheet], Values]) -> Values:
    if board.view.player().help != "hints":
        return None
    try:
        return work(MarkedSheet.on_screen(board.view))
    except Contradiction as clash:
        return clash_values(seen, board, clash)
