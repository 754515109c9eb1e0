"""The foot of the play screen: what the game waits for, and what a tap on a number does."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from gotfive_solver._page.board import Board
from gotfive_solver._page.device_view import DeviceView
from gotfive_solver._text.message import tr

Tool: TypeAlias = Literal["draw", "why", "cross"]


class Dock(NamedTuple):
    due: str
    tools: dict[Tool, str]
    """With their names. The first is in hand."""
    is_clue_due: bool = False


def dock_of(seen: DeviceView) -> Dock:
    board = seen.board
    assert board is not None
    tools: dict[Tool, str] = {}
    if seen.may_mend:
        tools["draw"] = tr("Seen") if seen.are_entries_light else tr("Draw")
    tools.update({"why": tr("Why")} if board.shows_everything else {"cross": tr("Cross")})
    if seen.dealing:
        return Dock(seen.dealing.due, tools, seen.dealing.phase == "ask")
    if seen.mode == "puzzle":
        return Dock(tr("Cross off what you can't have, then guess."), tools)
    if seen.are_entries_light:
        return Dock(tr("Tap each tile that is turned up"), tools)
    state = board.state
    if state.has_drawn:
        return Dock(tr("{name} asks: tap a tile of the pool", name=state.turn), tools, True)
    if state.face_down > 0:
        return Dock(tr("{name} draws: tap the tile", name=state.turn), tools)
    if state.pool:
        return Dock(tr("Nothing to draw. {name} asks", name=state.turn), tools, True)
    return Dock(tr("Nothing is left but to guess"), tools)


def asker(seen: DeviceView, board: Board) -> str:
    """Whose clue a tap on the pool is taken for. Alone, one may skip the opponents' clues."""
    state = board.state
    if seen.are_entries_light or not seen.may_mend:
        return board.view.me
    is_due = state.has_drawn or seen.is_shared or state.face_down <= 0
    return state.turn if is_due else board.view.me
