"""Skill and luck, turn by turn."""

from __future__ import annotations

import math
from dataclasses import asdict, dataclass
from typing import Any

from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._analysis.trace import trace
from gotfive_solver._record.game import Game
from gotfive_solver._record.record import Clue, event_index, event_pointer
from gotfive_solver._record.turns import Standing
from gotfive_solver._record.wording import describe_question
from gotfive_solver._strategy.ratings import rate_clue, rate_clues


@dataclass(frozen=True)
class Turn:
    """The entropy of the question asked and of the best on offer, and the fall in log2(hands).

    `asked` and `best` are those two questions in words.
    """

    event: str
    bits: float
    best_bits: float
    gained_bits: float
    asked: str
    best: str


@dataclass(frozen=True)
class Review:
    """`solved_after` is the fewest events that leave one hand; `hands` are left at the end."""

    player: str
    solved_after: int | None
    hands: int
    turns: tuple[Turn, ...]

    def to_dict(self) -> dict[str, Any]:
        return {**asdict(self), "turns": [asdict(turn) for turn in self.turns]}


def review(game: Game, player: str | None = None, *, after: int | None = None) -> Review:
    """Rate each of a player's clues. Guesses are left out."""
    view, knowledge = consistent_view(game, player, after, guesses=False)
    hands, colours = trace(view, knowledge), view.rack.colours
    standing = Standing(view)
    turns = []
    before = knowledge.only(entry for entry in knowledge.by_entry if event_index(entry) is None)
    for index, event in enumerate(view.events):
        if isinstance(event, Clue) and event.player == view.me:
            asked = rate_clue(before, event.question)
            best = rate_clues(before, dict.fromkeys([*standing.pool, event.tile]))[0]
            if best.bits - asked.bits < 1e-9:
                best = asked
            gained = math.log2(hands[index] / hands[index + 1])
            words = (describe_question(colours, rating.question) for rating in (asked, best))
            turns.append(Turn(event_pointer(index), asked.bits, best.bits, gained, *words))
        standing.follow(event)
        # Only events that lower the count are kept, so a long record costs no more a turn.
        if hands[index + 1] < hands[index]:
            before = knowledge.only([*before.by_entry, event_pointer(index)])
    return Review(view.me, hands.index(1) if hands[-1] == 1 else None, hands[-1], tuple(turns))
