"""`check_any_hand`: would a player's questions solve every hand, or only a lucky one?"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._engines.counter import count, split
from gotfive_solver._engines.knowledge import Answered, Knowledge, knowledge_of
from gotfive_solver._engines.time_limit import GRACE, OutOfTime, time_limit
from gotfive_solver._errors import TooLarge
from gotfive_solver._game.game import Game
from gotfive_solver._game.view import view_of
from gotfive_solver._rules.deck import TileSet
from gotfive_solver._text.json_values import json_of
from gotfive_solver._text.message import figure, tr

SECONDS = 10.0


@dataclass(frozen=True)
class AnyHand:
    """How well a player's questions would work on every hand, as `check_any_hand` found.

    Attributes:
        player: The name of the player whose questions were tried.
        hands: How many hands fit the colour order and the visible tiles, before any answer.
        solved: How many of those hands the answers would tell apart from all the others.
        worst: The size of the largest group of hands that would all get the same answers.
    """

    player: str
    hands: int
    solved: int
    worst: int

    def to_dict(self) -> dict[str, Any]:
        """Give the result as `check --any-hand --json` prints it.

        Returns:
            A dict with a key for each attribute.
        """
        return json_of(self)


def check_any_hand(
    game: Game, player: str | None = None, *, after: int | None = None, seconds: float = SECONDS
) -> AnyHand:
    """Find out whether a player's questions would solve every hand, or only a lucky one.

    The recorded answers are ignored. The questions are tried on each hand that fits the player's
    colour order and the visible tiles.

    Args:
        game: The game, from `load_game` or `parse_game`.
        player: The name of the player whose view is taken. By default it is the game's `me`.
        after: Use only this many events, from the start of the game. By default all are used.
        seconds: The time allowed.

    Returns:
        How many hands there are, and how many of them the questions would solve.

    Raises:
        InvalidInput: The game has no such player, lacks the player's colour order, or has fewer
            events than `after`.
        Contradiction: No hand fits the colour order and the visible tiles.
        TooLarge: The time ran out.

    Examples:
        >>> from gotfive_solver import check_any_hand, load_game
        >>> result = check_any_hand(load_game("examples/designer.json"))
        >>> result.solved, result.hands
        (3, 9)
    """
    with time_limit(max(seconds, 0) + GRACE):
        view = view_of(game, player, after)
        knowledge = knowledge_of(view, guesses=False)
        if not (hands := count(view.rack, knowledge.unseen)):
            consistent_view(game, player, after, guesses=False)  # raises the diagnosis
        try:
            with time_limit(seconds):
                return AnyHand(view.me, hands, *_solved_and_worst(knowledge, hands))
        except OutOfTime:
            message = tr("out of time: {n} hands are too many to sort", n=figure(hands))
            raise TooLarge(message) from None


def _solved_and_worst(knowledge: Knowledge, hands: int) -> tuple[int, int]:
    rack = knowledge.rack
    asked_once = dict.fromkeys(fact.question for fact in knowledge.answers)
    questions = sorted(asked_once, key=lambda question: not question.is_mask)
    solved = worst = 0
    # Groups of hands are split by each question in turn, so that few hands are ever listed.
    groups: list[tuple[int, TileSet, tuple[Answered, ...], int]] = [
        (0, knowledge.unseen, (), hands)
    ]
    while groups:
        asked, allowed, ties, size = groups.pop()
        if size == 1 or asked == len(questions):
            solved += size == 1
            worst = max(worst, size)
            continue
        question = questions[asked]
        for answer, left in split(rack, allowed, ties, question).items():
            tied = ties if question.is_mask else (*ties, Answered("", question, answer))
            if left:
                groups.append((asked + 1, allowed & question.allowed(rack, answer), tied, left))
    return solved, worst
