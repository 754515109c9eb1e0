"""The panels that help a player: advice, reviews, walkthroughs and hints.

The code behind each is imported only when its panel opens.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from gotfive_solver._analysis.diagnosis import Contradiction
from gotfive_solver._analysis.hints import MarkedSheet
from gotfive_solver._editing import edits
from gotfive_solver._game.record import without_guesses
from gotfive_solver._game.view import view_of
from gotfive_solver._page.board import Board
from gotfive_solver._page.device_view import DeviceView
from gotfive_solver._page.opposition import opposed
from gotfive_solver._page.panels import mending
from gotfive_solver._page.panels.chance_plot import plot_of
from gotfive_solver._page.panels.mending import clash_values
from gotfive_solver._page.panels.query import Query, Values
from gotfive_solver._present.lesson import dictated_events
from gotfive_solver._present.technique_lessons import technique_of

_MOST_RETRIES = 4


def advice(seen: DeviceView, board: Board, query: Query) -> Values:
    if board.result is None:
        return mending.mend(seen, board, query)
    from gotfive_solver._advice.advice import advise
    from gotfive_solver._present.advice import advice_sections

    game, against = opposed(seen, board.view, board.view.me)
    advised = advise(game, against=against)
    sections = advice_sections(advised, board.view.rack.colours)
    return {"advice": advised, "sections": sections}


def review(seen: DeviceView, board: Board, query: Query) -> Values:
    """A player's review. The user's own better moves are hidden at first, for them to find."""
    assert seen.whole_game is not None
    from gotfive_solver._advice.review import review
    from gotfive_solver._present import review as words

    player = query.player(board.view, board.view.me)
    tiles = seen.real_rack if seen.real_rack and player == board.view.me else None
    game, against = opposed(seen, seen.whole_game, player)
    try:
        reviewed = review(game, player, tiles=tiles, against=against)
    except Contradiction as clash:
        return {"headline": clash.message, "reviewed": None}
    if player == board.view.me and (dictated := dictated_events(seen.whole_game)):
        # The guide chose these moves to teach with, and they are not the player's to answer for.
        chosen, passes = (
            [m for m in made if m.index >= dictated] for made in (reviewed.moves, reviewed.passes)
        )
        reviewed = replace(reviewed, moves=tuple(chosen), passes=tuple(passes))
    moves = words.rated_moves(reviewed)
    weak = [move for move in moves if move.is_weak]
    to_retry = [move for move in weak if move.choices and player == board.view.me]
    costliest = sorted(to_retry, key=lambda move: -move.cost)[:_MOST_RETRIES]
    shows_best = not to_retry or bool(query.number("best"))
    return {
        "reviewed": reviewed,
        "against": against,
        "headline": words.review_headline(reviewed, shows_best=shows_best),
        "notes": words.review_notes(reviewed),
        "sections": words.review_sections(reviewed, shows_best=shows_best),
        "plot": plot_of(reviewed.chances, weak) if moves else None,
        "retries": [(move, words.choice_words(reviewed, move.played)) for move in costliest],
    }


def retry(seen: DeviceView, board: Board, query: Query) -> Values:
    """The position before one of the player's moves, and what another move there is worth."""
    assert seen.whole_game is not None
    from gotfive_solver._advice.advice import advise
    from gotfive_solver._advice.rated_moves import rate_move
    from gotfive_solver._advice.review import review
    from gotfive_solver._bots.expert.race import MOST_HANDS_TO_GAMBLE
    from gotfive_solver._present.review import move_verdict, retry_verdict

    me, index = board.view.me, query.number("index")
    game, against = opposed(seen, seen.whole_game, me)
    reviewed = review(game, me, against=against)
    move = next((m for m in reviewed.moves if m.index == index and m.choices), None)
    if move is None:
        return None
    then = Board(view_of(edits.with_player(game, me, help="everything"), me, move.index))
    choices = [*move.choices]
    # The best move may have been a guess. Offering one only then would give that away.
    guess = None
    if then.result and then.result.hands <= MOST_HANDS_TO_GAMBLE:
        choices.append(guess := advise(then.view, against=against).guess.likeliest)
    tried = (choice for place, choice in enumerate(choices) if place == query.number("choice"))
    rated = next(
        (rate_move(game, move.index, choice, me, against=against) for choice in tried), None
    )
    shows_best = bool(query.number("best"))
    verdict = move_verdict(reviewed, move, shows_best=shows_best)
    return {
        "move": move,
        "round": reviewed.rounds[move.index],
        "then": then,
        "choices": choices,
        "chosen": rated.played if rated else move.best if shows_best else None,
        "guess": guess,
        "verdict": retry_verdict(reviewed, rated) if rated else verdict,
        "is_found": rated and rated.win_chance is not None and not rated.is_weak,
    }


def steps(seen: DeviceView, board: Board, query: Query) -> Values:
    """How the solution follows."""
    if not board.is_solved and (seen.mode.has_turns or seen.screen != "over"):
        return None
    from gotfive_solver._present.explanations import walkthrough

    view = board.view if board.is_solved else without_guesses(board.view)
    return {"walkthrough": walkthrough(view)}


def hint(seen: DeviceView, board: Board, query: Query) -> Values:
    from gotfive_solver._present.hints import hint_for

    level = min(max(query.number("level") or 1, 1), 3)

    def values(sheet: MarkedSheet) -> Values:
        return {"hint": hint_for(sheet, level), "level": level, "technique": technique_of(sheet)}

    return _on_the_sheet(seen, board, values)


def sheet(seen: DeviceView, board: Board, query: Query) -> Values:
    from gotfive_solver._present.hints import sheet_check

    asked: dict[str, Literal["wrong", "more"]] = {"wrong": "wrong", "more": "more"}
    names = asked.get(query.text("which"))
    if names == "more" and seen.puzzle and not seen.puzzle.saw_answer:
        names = None  # In a puzzle that is the solution, and the player is asked first.
    return _on_the_sheet(seen, board, lambda sheet: {"check": sheet_check(sheet, names=names)})


def _on_the_sheet(seen: DeviceView, board: Board, work: Callable[[MarkedSheet], Values]) -> Values:
    if board.view.player().help != "hints":
        return None
    try:
        return work(MarkedSheet.on_screen(board.view))
    except Contradiction as clash:
        return clash_values(seen, board, clash)
