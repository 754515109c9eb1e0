"""Would these questions solve every deal with this colour order, or only the lucky one?"""

from __future__ import annotations

import time
from dataclasses import asdict, dataclass
from typing import Any

from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._engines.counter import count
from gotfive_solver._engines.knowledge import knowledge_of
from gotfive_solver._errors import TooLarge
from gotfive_solver._game.game import Game
from gotfive_solver._game.view import view_of
from gotfive_solver._text.message import figure, tr

SECONDS = 10.0


@dataclass(frozen=True)
class AnyHand:
    """Of the `hands` that fit the colours and the visible tiles, the questions single out
    `solved`. `worst` is the largest group that they can't tell apart."""

    player: str
    hands: int
    solved: int
    worst: int

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def check_any_hand(
    game: Game, player: str | None = None, *, after: int | None = None, seconds: float = SECONDS
) -> AnyHand:
    """Keep a player's questions, and try them on every hand."""
    view = view_of(game, player, after)
    rack, knowledge = view.rack, knowledge_of(view, guesses=False)
    hands = count(rack, knowledge.unseen)
    if not hands:
        consistent_view(game, player, after, guesses=False)  # raises the diagnosis
    splits = [
        [question.allowed(rack, answer) for answer in question.answers(view.deck)]
        for question in dict.fromkeys(fact.question for fact in knowledge.answers)
    ]
    deadline = time.monotonic() + seconds
    solved = worst = 0
    # Groups of hands are split by each question in turn, so no hand is ever listed.
    groups = [(0, knowledge.unseen, hands)]
    while groups:
        asked, allowed, size = groups.pop()
        if size == 1 or asked == len(splits):
            solved += size == 1
            worst = max(worst, size)
            continue
        if time.monotonic() > deadline:
            raise TooLarge(tr("out of time: {n} hands are too many to sort", n=figure(hands)))
        parts = (allowed & tiles for tiles in splits[asked])
        groups += [(asked + 1, part, left) for part in parts if (left := count(rack, part))]
    return AnyHand(view.me, hands, solved, worst)
