"""Measures whether the checklist exposes every wrong solution that mistyped entries lead to.

The checklist is the few entries that a player checks before guessing. Its length is measured too.
"""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from statistics import median

from benchmarks.measure import Row
from benchmarks.scribe import Scribe, greedy_games
from gotfive_solver._analysis.diagnosis import Contradiction
from gotfive_solver._analysis.possible import Deduction
from gotfive_solver._game.game import Game
from gotfive_solver._game.mentions import mentions
from gotfive_solver._game.record import Clue
from gotfive_solver._game.view import view_of
from gotfive_solver._present.checklist import checklist_items

GAMES = 1_000
SEED = 52_114


def _first_solution(record: Game) -> Deduction | None:
    """What the player is shown when one hand is first left, unless the record clashes sooner."""
    for after in range(len(record.events) + 1):
        try:
            result = Deduction.of(record, after=after)
        except Contradiction:
            return None
        if result.solution:
            return result
    return None


def has_a_false_item(result: Deduction, game: Game) -> bool:
    """Whether a player would find an item false, against the real rack and the tiles in sight."""
    hand, in_sight = game.player().hand or (), {m.tile for m in mentions(view_of(game))}
    real_clues = [
        (e.question, e.answer) for e in game.events if isinstance(e, Clue) and e.player == game.me
    ]
    for item in checklist_items(result)[1:]:
        clue = result.view.events[(item.event or 1) - 1] if item.tile is None else None
        if isinstance(clue, Clue) and (clue.question, clue.answer) not in real_clues:
            return True
        if item.tile is not None and item.tile not in in_sight:
            return True
    return not result.view.rack.holds(hand)


def rows() -> Iterator[Row]:
    games = greedy_games(GAMES, SEED)
    shown = [
        (_first_solution(Scribe(game, Random(n)).record), game) for n, game in enumerate(games)
    ]
    wrong = [
        (result, game) for result, game in shown if result and result.solution != game.player().hand
    ]
    caught = sum(has_a_false_item(*pair) for pair in wrong)
    yield Row('games with a wrong "Got five!"', f"{len(wrong)} of {GAMES:,}")
    yield Row(
        "of those, with a false entry on the checklist",
        f"{caught}",
        "all",
        caught == len(wrong) > 0,
    )
    clean = [Deduction.of(game) for game in games]
    length = median(len(result.checklist or ()) for result in clean)
    entries = median(len(result.knowledge.by_entry) for result in clean)
    yield Row(
        "entries on the checklist, out of the whole game's",
        f"{length:g} of {entries:g}",
        "at most 9",
        length <= 9,
    )
