"""Whom the page's advice assumes that a player faces, and when it speaks up unasked."""

from __future__ import annotations

from gotfive_solver._editing import edits
from gotfive_solver._game.game import Game
from gotfive_solver._game.view import view_of
from gotfive_solver._page.board import Board
from gotfive_solver._page.device_view import DeviceView


def opposed(seen: DeviceView, game: Game, player: str) -> tuple[Game, str | None]:
    """The game to rate, and `against` whom. Only a seated player's level of help is known."""
    if not seen.is_shared:
        return game, None
    for name in seen.empty_seats:
        game = edits.with_player(game, name, help="none")
    is_helped = any(p.help == "everything" for p in game.players if p.name != player)
    return game, "helped" if is_helped else None


def is_time_to_gamble(seen: DeviceView, board: Board) -> bool:
    """Whether the advice is to guess, which at a shared table may come during anyone's turn.

    Other games don't ask, since a phone that runs the page itself would have to load numpy.
    """
    if not (seen.is_shared and board.result):
        return False
    from gotfive_solver._advice.chances import expert_against
    from gotfive_solver._bots.expert.race import MOST_HANDS_TO_GAMBLE
    from gotfive_solver._bots.position import Position

    if board.ending or not 1 < board.result.hands <= MOST_HANDS_TO_GAMBLE:
        return False
    game, against = opposed(seen, board.view, board.view.me)
    return expert_against(against).guess(Position(view_of(game))) is not None
