"""What opens over the page at a tap. A panel that no longer applies has no HTML, and closes."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from pydantic import BaseModel

from gotfive_solver._analysis.diagnosis import Contradiction
from gotfive_solver._present.explanations import walkthrough, why
from gotfive_solver._present.strategy import advice_sections
from gotfive_solver._record.record import Clue, Draw, Guess
from gotfive_solver._record.view import View
from gotfive_solver._strategy.advice import advise
from gotfive_solver._strategy.expert import MOST_HANDS_TO_GAMBLE
from gotfive_solver._text.message import Language
from gotfive_solver._web import pages
from gotfive_solver._web.actions import Submission
from gotfive_solver._web.board import Board
from gotfive_solver._web.sight import Sight


class Query(BaseModel):
    """A player is named by seat number, and colours by their places in the deck's list."""

    tile: int | None = None
    seat: int | None = None
    event: int | None = None
    order: str = ""
    purpose: str = "draw"

    def player(self, view: View, default: str) -> str:
        return dict(enumerate(view.names)).get(-1 if self.seat is None else self.seat, default)


Values = dict[str, object] | None


def _clue(sight: Sight, board: Board, query: Query) -> Values:
    standing = board.standing
    if query.tile is None or query.tile not in board.view.deck:
        return None
    if query.event is None and query.tile in standing.spent:
        return None
    # Someone who plays alone may enter only the draws and their own clues.
    due = standing.turn if standing.has_drawn or sight.whole_table else board.view.me
    return {"player": query.player(board.view, due)}


def _pad(sight: Sight, board: Board, query: Query) -> Values:
    if query.purpose not in ("draw", "seen", "clue"):
        return None
    return {"player": query.player(board.view, board.standing.next_to_draw)}


def _event(sight: Sight, board: Board, query: Query) -> Values:
    if query.event is None or not 1 <= query.event <= len(board.view.events):
        return None
    event = board.view.events[query.event - 1]
    kind = {Draw: "draw", Clue: "clue", Guess: "guess"}.get(type(event), "seen")
    return {"event": event, "kind": kind}


def _why(sight: Sight, board: Board, query: Query) -> Values:
    if query.tile is None:
        return {"explanation": None, "walkthrough": walkthrough(board.view)}
    return {"explanation": why(board.view, query.tile)}


def _advice(sight: Sight, board: Board, query: Query) -> Values:
    advice = advise(board.view)
    return {"advice": advice, "sections": advice_sections(advice, board.view.rack.colours)}


def _guess(sight: Sight, board: Board, query: Query) -> Values:
    if not sight.guessers:
        return None
    player = query.player(board.view, sight.guessers[0])
    result = board.result
    is_near = (
        player == board.view.me and result is not None and result.hands <= MOST_HANDS_TO_GAMBLE
    )
    suggested = advise(board.view).guess.tiles if is_near else ()
    return {"player": player, "suggested": suggested}


def _rack(sight: Sight, board: Board, query: Query) -> Values:
    player = query.player(board.view, board.view.me)
    return None if player == board.view.me else {"player": player}


def _colours(sight: Sight, board: Board, query: Query) -> Values:
    by_digit = {str(place): colour for place, colour in enumerate(board.view.deck.colours)}
    return {"chosen": [by_digit[d] for d in dict.fromkeys(query.order) if d in by_digit]}


def _nothing_more(sight: Sight, board: Board, query: Query) -> Values:
    return {}


_IN_PLAY = {
    "clue": _clue,
    "pad": _pad,
    "event": _event,
    "why": _why,
    "advice": _advice,
    "guess": _guess,
    "log": _nothing_more,
}
_FOR_A_SEAT: dict[str, Callable[[Sight, Board, Query], Values]] = {
    "rack": _rack,
    "colours": _colours,
    "centre": _nothing_more,
    "setup": _nothing_more,
}
_FOR_ANYONE = ("menu", "new", "seats")


def panel(
    name: str, asked: Mapping[str, str], sight: Sight, language: Language, address: str | None
) -> dict[str, Any]:
    query = Query.model_validate(asked)
    makers = _FOR_A_SEAT | (_IN_PLAY if sight.screen in ("play", "over") else {})
    values: Values = {} if name in _FOR_ANYONE else None
    if sight.board is not None and name in makers:
        values = makers[name](sight, sight.board, query)
    if values is None:
        return {}
    return pages.fragment(f"panels/{name}", sight, language, address, query=query, **values)


def clash(
    contradiction: Contradiction, submission: Submission, language: Language
) -> dict[str, Any]:
    """Each repair's button sends the same action again, with that repair."""
    action = submission.action.model_dump(mode="json")
    html = pages.render("panels/clash", language, contradiction=contradiction, action=action)
    return {"html": html, "game": submission.game, "revision": submission.revision}
