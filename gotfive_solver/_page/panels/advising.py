"""Advice and reviews. They need numpy, which is imported only once one is asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gotfive_solver._analysis.diagnosis import Contradiction
from gotfive_solver._editing import edits
from gotfive_solver._game.view import view_of
from gotfive_solver._page.board import Board
from gotfive_solver._page.device_view import DeviceView
from gotfive_solver._page.panels import mending
from gotfive_solver._page.panels.plot import plot_of
from gotfive_solver._page.panels.query import Query, Values

if TYPE_CHECKING:
    from gotfive_solver._advice.chances import Choice

_MOST_RETRIES = 4


def advice(seen: DeviceView, board: Board, query: Query) -> Values:
    if board.result is None:
        return mending.mend(seen, board, query)
    from gotfive_solver._advice.advice import advise
    from gotfive_solver._present.advice import advice_sections

    advised = advise(board.view)
    sections = advice_sections(advised, board.view.rack.colours)
    return {"advice": advised, "sections": sections}


def review(seen: DeviceView, board: Board, query: Query) -> Values:
    """One's own better moves are kept back at first, so that they can be looked for."""
    if seen.screen != "over" or seen.whole_game is None:
        return None
    from gotfive_solver._advice.review import review
    from gotfive_solver._present import review as words

    player = query.player(board.view, board.view.me)
    tiles = seen.real_rack if seen.real_rack and player == board.view.me else None
    try:
        reviewed = review(seen.whole_game, player, tiles=tiles)
    except Contradiction as clash:
        return {"headline": clash.message, "reviewed": None}
    moves = words.rated_moves(reviewed)
    weak = [
        m for m in moves if m.is_weak and m.kind in ("draw", "clue") and player == board.view.me
    ]
    costliest = sorted(weak, key=lambda move: -move.cost)[:_MOST_RETRIES]
    shows_best = not weak or bool(query.number("best"))
    return {
        "reviewed": reviewed,
        "headline": words.review_headline(reviewed, shows_best=shows_best),
        "notes": words.review_notes(reviewed),
        "sections": words.review_sections(reviewed, shows_best=shows_best),
        "plot": plot_of(reviewed.chances, [m for m in moves if m.is_weak]) if moves else None,
        "retries": [(move, words.choice_words(reviewed, move.played)) for move in costliest],
    }


def retry(seen: DeviceView, board: Board, query: Query) -> Values:
    """The position before one of the player's moves, and what another move there is worth."""
    if seen.screen != "over" or seen.whole_game is None:
        return None
    from gotfive_solver._advice.advice import advise
    from gotfive_solver._advice.rated_moves import rate_move
    from gotfive_solver._advice.review import review
    from gotfive_solver._bots.expert.race import MOST_HANDS_TO_GAMBLE
    from gotfive_solver._present.review import move_verdict, retry_verdict

    game, me, index = seen.whole_game, board.view.me, query.number("index")
    reviewed = review(game, me)
    move = next((m for m in reviewed.moves if m.index == index and m.kind != "guess"), None)
    if move is None:
        return None
    then = Board(view_of(edits.with_player(game, me, help="everything"), me, move.index))
    choices: list[Choice] = [
        *(then.state.questions if move.kind == "clue" else then.state.drawable)
    ]
    # The best move may have been a guess. Offering one only then would give that away.
    guess = None
    if then.result and then.result.hands <= MOST_HANDS_TO_GAMBLE:
        choices.append(guess := advise(then.view).guess.likeliest)
    tried = next((c for place, c in enumerate(choices) if place == query.number("choice")), None)
    rated = None if tried is None else rate_move(game, move.index, tried, me)
    verdict = move_verdict(reviewed, move, shows_best=bool(query.number("best")))
    return {
        "move": move,
        "round": reviewed.rounds[move.index],
        "then": then,
        "choices": choices,
        "guess": guess,
        "tried": tried,
        "verdict": retry_verdict(reviewed, rated) if rated else verdict,
        "is_found": rated and rated.win_chance is not None and not rated.is_weak,
    }
