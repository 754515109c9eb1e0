"""Advice and reviews. They need numpy, which is imported only here, and only when asked for."""

from __future__ import annotations

from gotfive_solver._page.board import Board
from gotfive_solver._page.device_view import DeviceView
from gotfive_solver._page.panels.query import Query, Values


def advice(seen: DeviceView, board: Board, query: Query) -> Values:
    from gotfive_solver._present.strategy import advice_sections
    from gotfive_solver._strategy.advice import advise

    if board.result is None:
        return {"template": "mend", "clash": board.contradiction} if board.contradiction else None
    advised = advise(board.view)
    return {"advice": advised, "sections": advice_sections(advised, board.view.rack.colours)}


def review(seen: DeviceView, board: Board, query: Query) -> Values:
    from gotfive_solver._present.strategy import review_section
    from gotfive_solver._strategy.review import review

    if seen.screen != "over" or seen.whole_game is None:
        return None
    return {
        "part": review_section(review(seen.whole_game, query.player(board.view, board.view.me)))
    }


def retry(seen: DeviceView, board: Board, query: Query) -> Values:
    return None


def real(seen: DeviceView, board: Board, query: Query) -> Values:
    return None
