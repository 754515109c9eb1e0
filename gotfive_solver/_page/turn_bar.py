"""The foot of the play screen: what the game waits for, and what a tap on a number does."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from gotfive_solver._page.board import Board
from gotfive_solver._page.device_view import DeviceView
from gotfive_solver._present.technique_lessons import techniques_for
from gotfive_solver._text.message import listed, tr

Tool: TypeAlias = Literal["draw", "why", "cross", "favourite", "suppose"]


class TurnBar(NamedTuple):
    """The bar's contents. `due` says what the game waits for; a tool is what a tap can do."""

    due: str
    tools: dict[Tool, str]
    """Each tool with its label. The first is selected to begin with."""
    is_clue_due: bool = False
    names_turn: bool = False
    """Whether it says whose turn it is, which a tap can then correct."""
    supposed: int | None = None
    """The number that is being tried."""


def turn_bar(seen: DeviceView) -> TurnBar:
    board = seen.board
    assert board is not None
    tools: dict[Tool, str] = {}
    if seen.may_mend:
        tools["draw"] = tr("Seen") if board.view.are_entries_light else tr("Draw")
    tools.update({"why": tr("Why")} if board.shows_everything else {"cross": tr("Cross")})
    if seen.dealing:
        due = seen.dealing.due
        if board.view.me in board.state.last_guessers:
            due = tr("Your last chance to guess.")
        elif board.is_solved and not board.ending:
            due = tr("Only one hand fits. Guess it to win.")
        return TurnBar(due, tools, seen.dealing.phase == "ask")
    if board.state.last_guessers:
        return TurnBar(tr("Last guesses: {names}", names=listed(board.state.last_guessers)), tools)
    if not seen.mode.has_turns:
        if not board.shows_everything and (supposing := board.view.player().supposing):
            due = tr("Supposing {number}", number=supposing.number)
            return TurnBar(due, tools, supposed=supposing.number)
        if not board.shows_everything:
            tools["favourite"] = tr("Favourite")
            if techniques_for(board.view):
                return TurnBar(tr("Tap or drag."), tools | {"suppose": tr("Suppose")})
            return TurnBar(tr("Tap to cross off, or drag along a row."), tools)
        return TurnBar(tr("Only one hand fits. Guess it to win."), tools)
    if board.view.are_entries_light:
        return TurnBar(tr("Tap each tile that is turned up"), tools)
    state = board.state
    if seen.waiting and seen.waiting.is_draw and seen.waiting.sender == board.view.me:
        return TurnBar(tr("Waiting for another player"), tools)
    if seen.is_shared and state.turn == board.view.me:
        if state.phase == "draw":
            return TurnBar(tr("Your turn: tap the tile you drew"), tools, False, True)
        if state.phase == "ask":
            return TurnBar(tr("Your turn: tap a tile of the pool"), tools, True, True)
    if state.phase == "draw":
        return TurnBar(tr("{name} draws: tap the tile", name=state.turn), tools, False, True)
    if state.phase != "ask":
        return TurnBar(tr("Nothing is left but to guess"), tools)
    if state.has_drawn:
        return TurnBar(
            tr("{name} asks: tap a tile of the pool", name=state.turn), tools, True, True
        )
    return TurnBar(tr("Nothing to draw. {name} asks", name=state.turn), tools, True, True)


def asker(seen: DeviceView, board: Board) -> str:
    """The player whose clue a tap on the pool enters. A solo player may skip opponents' clues."""
    state = board.state
    if board.view.are_entries_light or not seen.may_mend:
        return board.view.me
    return state.turn if seen.is_shared or state.phase != "draw" else board.view.me
